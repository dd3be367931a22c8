# shellcheck shell=bash
# Part of ./run: packs each client library, and tries the packages as a game would.

LIBRARIES=$PWD/build/libraries

version() {
    sed -nE 's/^project\(hearsay VERSION ([^ ]+) .*/\1/p' CMakeLists.txt
}

pack_c() {
    local name
    name=hearsay-$(version)-linux-$(uname -m)
    configure build/library -DHEARSAY_LIBRARY_ONLY=ON -DCMAKE_INSTALL_LIBDIR=lib
    compile build/library
    cmake --install build/library --strip --prefix "$1/$name" >/dev/null
    cp client/sdk/c/example.c "$1/$name/share/doc/hearsay"
    tar -czf "$LIBRARIES/$name.tar.gz" --owner=0 --group=0 -C "$1" "$name"
}

# From a copy, because setuptools would pack whatever an earlier build left in the folder.
pack_python() {
    need_modules pip setuptools venv wheel
    cp -r client/sdk/python/{hearsay,LICENSE,pyproject.toml} "$1"
    /usr/bin/python3 -m pip wheel -q --no-index --no-deps --no-build-isolation -w "$LIBRARIES" "$1"
}

pack_csharp() {
    need_dotnet
    dotnet pack client/sdk/csharp/Hearsay.csproj --verbosity quiet --disable-build-servers \
        --source "$1" --artifacts-path "$1/artifacts" --output "$LIBRARIES"
}

# Unity's packages have the layout of npm's.
pack_unity() {
    need_program npm nodejs npm
    npm pack --silent --pack-destination "$LIBRARIES" ./client/sdk/csharp/Hearsay >/dev/null
}

pack_node() {
    need_node_modules client/sdk/node
    npm pack --silent --pack-destination "$LIBRARIES" ./client/sdk/node >/dev/null
}

libraries() {
    local library
    rm -rf build/packing "$LIBRARIES"/*.{tar.gz,whl,nupkg,tgz}
    for library in c python csharp unity node; do
        mkdir -p "$LIBRARIES" "build/packing/$library"
        "pack_$library" "$PWD/build/packing/$library"
    done
    ls -d build/libraries/*
    need git
    need_pnpm
    build_test_daemon
    python_suite build/test tests/libraries
}
