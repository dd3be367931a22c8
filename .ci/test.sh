# shellcheck shell=bash
# Part of ./run: the test suites, the sanitizers and the fuzzers.

BROWSER_PACKAGES=(chromium chromium-driver python3-selenium fonts-dejavu-core)

# Criterion only warns of a crash in a test's set-up or tear-down, where daemons stop and leaks show.
criterion() {
    local log="$1.log"
    "$@" 2>&1 | tee "$log"
    if grep -q 'setup or teardown' "$log"; then return 1; fi
}

# python_suite BUILD PATH: a folder of tests, or one file. It prints only once it has ended.
python_suite() {
    local log=$1/${2//\//-}.log selection=(-s "$2") status=0
    [[ -d $2 ]] || selection=(-s "${2%/*}" -p "${2##*/}")
    HEARSAY_BIN="$PWD/$1/bin" /usr/bin/python3 -B -m unittest discover -v "${selection[@]}" \
        >"$log" 2>&1 || status=1
    echo "-- $2"$'\n'"$(<"$log")"
    ((status == 0)) || echo "$2" >>"$1/failed-suites"
    return "$status"
}

# python_suites BUILD PATHS. They spend much of their time waiting, so there are more than cores.
python_suites() {
    rm -f "$1/failed-suites"
    export -f python_suite
    printf '%s\n' "${@:2}" | xargs -P "$(($(nproc) + 1))" -n 1 bash -c 'python_suite "$@"' - "$1" ||
        { sed 's/^/Failed: /' "$1/failed-suites" >&2 && return 1; }
}

# run_tests BUILD [MORE PYTHON SUITES]
run_tests() {
    need jq python3-pynvim
    need_unpacked prometheus usr/bin/promtool
    compile "$1"
    criterion "$1/bin/unit-tests"
    criterion "$1/bin/server-tests"
    python_suites "$@" tests/outside/test_*.py
}

# What tests/sdk and tests/package drive.
need_client_tools() {
    need g++ git python3-pip python3-setuptools python3-wheel mono-mcs dpkg-dev file mandoc zsh systemd
    need_unpacked minetest-server usr/lib/minetest/minetestserver --with-dependencies
    need_node_modules client/sdk/node
}

protocol_doc() {
    build/bin/protocol-doc <docs/tools/protocol.md.in
}

test_all() {
    configure_with_tests build
    need_client_tools
    need "${BROWSER_PACKAGES[@]}"
    run_tests build tests/inspector tests/package tests/sdk/test_*.py
    protocol_doc | diff docs/protocol.md - || { echo "Stale: run ./run docs" >&2 && exit 1; }
    build/bin/rules-doc | diff docs/rules.yaml - || { echo "Stale: run ./run docs" >&2 && exit 1; }
    need_redis
    build/bin/hearsay-bench --smoke >build/bench.log 2>&1 || { cat build/bench.log && exit 1; }
    client/demo/demo.sh build/bin >build/demo.log
    grep -q '(guard:east) heard it from the Guard (guard:west)' build/demo.log
}

sanitize() {
    configure_with_tests build/asan -DHEARSAY_SANITIZE=address,undefined
    ASAN_OPTIONS=abort_on_error=1 HEARSAY_CRASH_KILLS=8 run_tests build/asan
    # Criterion's runner cannot run under TSan, so the plain tests drive daemons that do.
    configure_with_tests build/tsan -DHEARSAY_SANITIZE=thread
    compile build/tsan hearsayd hearsayd-faulty
    configure_with_tests build
    compile build server-tests
    SANITIZED_DAEMONS="$PWD/build/tsan/bin" TSAN_OPTIONS=halt_on_error=1 \
        criterion build/bin/server-tests --filter '@(load|durability|wire)/*'
}

fuzz() {
    need clang libclang-rt-dev
    CC=clang configure_with_tests build/fuzz -DHEARSAY_FUZZ=ON -DHEARSAY_SANITIZE=address,undefined
    compile build/fuzz fuzz-seeds fuzz-frames fuzz-words fuzz-checkpoint
    local corpus=build/fuzz/corpus entry target limit
    if (($# == 0)); then
        corpus=build/fuzz/seeded
        rm -rf "$corpus"
    fi
    build/fuzz/bin/fuzz-seeds "$corpus"
    for entry in frames:3000 words:100000 checkpoint:15000; do
        target=${entry%:*}
        limit=(-seed=1 -runs="${entry#*:}")
        (($# == 0)) || limit=(-max_total_time="$1")
        "build/fuzz/bin/fuzz-$target" "$corpus/$target" -dict="$corpus/names.dict" -max_len=4096 \
            -artifact_prefix=build/fuzz/ "${limit[@]}" 2>"build/fuzz/$target.log" ||
            { tail -n 60 "build/fuzz/$target.log" && exit 1; }
        echo "fuzz-$target: $(tail -n 1 "build/fuzz/$target.log")"
    done
}
