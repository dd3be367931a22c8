# shellcheck shell=bash
# Part of ./run: cross-builds libhearsay for Windows, packs it, and tests it under Wine.

WINDOWS=$PWD/build/windows

# cross_build SOURCE FOLDER [CMAKE OPTIONS]
cross_build() {
    PKG_CONFIG_LIBDIR=$WINDOWS/needs/lib/pkgconfig PKG_CONFIG_PATH='' \
        cmake -S "$1" -B "$2" -G Ninja --log-level=WARNING -Wno-deprecated -Wno-dev \
        -DCMAKE_TOOLCHAIN_FILE="$PWD/.ci/mingw.cmake" -DCMAKE_BUILD_TYPE=Release "${@:3}" >/dev/null
    compile "$2"
}

# need_sources FOLDER PACKAGES: unpacks their sources there, and leaves apt's own lists alone.
need_sources() {
    local apt=(apt-get -qq -o APT::Sandbox::User="$(id -un)" -o Dir::Cache="$1/cache"
        -o Dir::Etc::SourceList="$1/sources.list" -o Dir::Etc::SourceParts=-
        -o Dir::State::Lists="$1/lists")
    need dpkg-dev
    update_lists
    mkdir -p "$1/lists/partial"
    # shellcheck disable=SC2016 # apt fills these in
    apt-get indextargets --format '$(ORIGIN) deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' |
        sed -nE 's/^(Debian|Ubuntu) (.*[^)])$/\2/p' | sort -u >"$1/sources.list"
    "${apt[@]}" update
    (cd "$1" && "${apt[@]}" source "${@:2}" >/dev/null)
}

# build_need PACKAGE [CMAKE OPTIONS]: as a static library, with its licence.
build_need() {
    local source=("$WINDOWS/sources/$1"-*/)
    cross_build "${source[0]}" "$WINDOWS/sources/build-$1" -DBUILD_SHARED_LIBS=OFF \
        -DCMAKE_INSTALL_PREFIX="$WINDOWS/needs" "${@:2}"
    cmake --install "$WINDOWS/sources/build-$1" >/dev/null
    install -D -m 644 -t "$WINDOWS/needs/licences/$1" "${source[0]}"LICENSE*
}

build_needs() {
    [[ ! -e $WINDOWS/needs/complete ]] || return 0
    echo "Building jansson, utf8proc and msgpack-c for Windows" >&2
    rm -rf "$WINDOWS/sources"
    need_sources "$WINDOWS/sources" jansson utf8proc msgpack-c
    # With sched_yield, a game would have to ship MinGW's library of threads.
    build_need jansson -DJANSSON_{BUILD_DOCS,EXAMPLES}=OFF -DJANSSON_WITHOUT_TESTS=ON \
        -DHAVE_SCHED_YIELD=OFF
    build_need utf8proc
    # It asks for a C++ compiler, which only its tests use.
    build_need msgpack-c -DMSGPACK_{BUILD_TESTS,BUILD_EXAMPLES,ENABLE_SHARED}=OFF \
        -DCMAKE_CXX_COMPILER=x86_64-w64-mingw32-gcc -DCMAKE_CXX_COMPILER_FORCED=ON
    touch "$WINDOWS/needs/complete"
}

# The DLL holds the other libraries. A game that takes the static one links them itself.
pack_for_windows() {
    local name
    name=hearsay-$(version)-windows-x64
    rm -rf "${WINDOWS:?}/$name" "$LIBRARIES"/*.zip
    cmake --install "$WINDOWS/library" --strip --prefix "$WINDOWS/$name" >/dev/null
    cp "$WINDOWS"/needs/lib/lib{jansson,utf8proc}.a "$WINDOWS/$name/lib"
    cp -r "$WINDOWS"/needs/licences/* client/sdk/c/example.c "$WINDOWS/$name/share/doc/hearsay"
    mkdir -p "$LIBRARIES"
    cmake -E chdir "$WINDOWS" cmake -E tar cf "$LIBRARIES/$name.zip" --format=zip "$name"
}

windows() {
    need "${BUILD_PACKAGES[@]}" gcc-mingw-w64-x86-64-posix wine wine64 libwine-dev clang git
    build_needs
    cross_build . "$WINDOWS/library" -DHEARSAY_TESTS=ON -DHEARSAY_WERROR="${CI:-OFF}"
    pack_for_windows
    build_test_daemon
    python_suite build/test tests/windows
}
