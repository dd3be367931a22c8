# shellcheck shell=bash
# Part of ./run: configures and compiles.

BUILD_PACKAGES=(gcc libc6-dev cmake ninja-build pkg-config libuv1-dev libmsgpack-dev libsqlite3-dev
    libjansson-dev libxxhash-dev libutf8proc-dev libedit-dev zlib1g-dev libmicrohttpd-dev libyaml-dev
    libcsv-dev libstemmer-dev node-d3-hierarchy node-d3-path node-d3-shape)
TEST_PACKAGES=(libcriterion-dev python3 python3-msgpack)

# configure FOLDER [CMAKE OPTIONS]. A newer compiler's new warnings stop CI, but not a user.
configure() {
    need "${BUILD_PACKAGES[@]}"
    cmake -S . -B "$1" -G Ninja --log-level=WARNING -DHEARSAY_WERROR="${CI:-OFF}" "${@:2}" >/dev/null
}

# compile FOLDER [TARGETS]. Away from a terminal, only problems are worth printing.
compile() {
    if [[ -t 1 ]]; then
        ninja -C "$@"
    else
        ninja -C "$@" >"$1/ninja.log" || { grep -v '^\[' "$1/ninja.log"; return 1; }
    fi
}

# configure_with_tests FOLDER [CMAKE OPTIONS]
configure_with_tests() {
    need "${BUILD_PACKAGES[@]}" "${TEST_PACKAGES[@]}"
    configure "$1" -DHEARSAY_TESTS=ON -DCMAKE_BUILD_TYPE=Test "${@:2}"
}

# The daemon that the Python suites start.
build_test_daemon() {
    configure_with_tests build/test
    compile build/test hearsayd-faulty
}

# configure_sanitized FOLDER [CMAKE OPTIONS]: with ASan and UBSan, and the fuzz targets.
configure_sanitized() {
    need clang libclang-rt-dev
    CC=clang configure_with_tests "$1" -DHEARSAY_FUZZ=ON -DHEARSAY_SANITIZE=address,undefined "${@:2}"
}

build() {
    configure build -DCMAKE_BUILD_TYPE=Release
    compile build hearsayd hearsay hearsay_client
}
