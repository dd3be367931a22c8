# shellcheck shell=bash
# Part of ./run: the test suites, the sanitizers and the fuzzers.

# criterion PROGRAM [OPTIONS]
criterion() {
    local suite=$1 log="$1.log"
    "$@" --tap="$(results_of "$suite")" 2>&1 | tee "$log" || record_bad_exit "$suite"
    # What a filter leaves out was not asked for.
    [[ $* != *--filter* ]] || sed -i '/# SKIP test was skipped/d' "$(results_of "$suite")"
    # Criterion only warns of a crash in a set-up or tear-down, where daemons stop and leaks show.
    if grep -q 'setup or teardown' "$log"; then record "$suite" 'not ok - a set-up or tear-down'; fi
}

# python_suite BUILD PATH: a folder of tests, or one file. It prints only once it has ended.
python_suite() {
    local log=$1/${2//\//-}.log
    HEARSAY_BIN="$PWD/$1/bin" /usr/bin/python3 -B .ci/python_suite.py "$2" "$(results_of "$2")" \
        >"$log" 2>&1 || record_bad_exit "$2"
    echo "-- $2"$'\n'"$(<"$log")"
}

# Gets the outside programs that a suite drives, or else leaves in `lack` what cannot be had.
equip() {
    lack=
    case $1 in
    */test_cookbook.py) need_program jq jq && need_program curl curl || lack='jq or curl' ;;
    */test_mcp_clients.py) need_node_modules tests/mcp || lack="Node.js or the MCP clients" ;;
    */test_failover.py) need_litestream || lack='Litestream or sqlite3' ;;
    */test_pynvim.py) need_modules pynvim || lack=pynvim ;;
    */test_monitoring.py) need_promtool || true ;; # the one test that needs it says so itself
    tests/ci) need clang clang-tidy || true ;; # likewise
    */test_c_package.py) need_program c++ g++ && need_program git git || lack='g++ or git' ;;
    */test_csharp.py) need_program mcs mono-mcs || lack=Mono ;;
    */test_luanti.py) need_luanti || lack='the Luanti server' ;;
    */test_node.py) need_node_modules client/sdk/node || lack="Node.js or the library's modules" ;;
    tests/inspector)
        need_browser || lack='Chromium or Selenium (on Ubuntu, try "sudo snap install chromium")'
        ;;
    tests/package)
        has_program dpkg-deb && need dpkg-dev file mandoc zsh systemd ||
            lack='dpkg-dev, file, mandoc, zsh or systemd'
        ;;
    esac
    [[ -z $lack ]]
}

# run_suite BUILD SUITE
run_suite() {
    if [[ $2 == tests/* ]]; then
        python_suite "$@"
    else
        criterion "$1/bin/$2" ${C_TEST_FILTER:+--filter "$C_TEST_FILTER"}
    fi
}

# run_tests BUILD PYTHON_SUITES: those, and the C tests. The longest should come first.
run_tests() {
    local suite lack suites=(unit-tests server-tests)
    for suite in "${@:2}"; do
        if equip "$suite"; then suites+=("$suite"); else record_lack "$suite" "$lack"; fi
    done
    compile "$1"
    # They spend much of their time waiting, so there are more than cores.
    export -f run_suite criterion python_suite results_of record record_bad_exit
    printf '%s\n' "${suites[@]}" |
        xargs -P "$(($(nproc) + 1))" -n 1 bash -o pipefail -c 'run_suite "$@"' - "$1"
}

protocol_doc() {
    build/test/bin/protocol-doc <docs/tools/protocol.md.in
}

docs_are_fresh() {
    protocol_doc | diff docs/protocol.md - &&
        build/test/bin/node-methods names | diff client/sdk/node/src/methods.js - &&
        build/test/bin/node-methods types | diff client/sdk/node/types/methods.d.ts - &&
        build/test/bin/rules-doc | diff docs/rules.yaml - && return
    echo "Stale: run ./run docs" >&2
    return 1
}

benchmark_runs() {
    build/test/bin/hearsay-bench --smoke >build/bench.log 2>&1 ||
        { cat build/bench.log && return 1; }
}

benchmark_refuses_this_build() {
    [[ $(build/test/bin/hearsay-bench named --npcs 20 --runs 1 2>&1) == *'not a release build'* ]]
}

demo_runs() {
    client/demo/demo.sh build/test/bin >build/demo.log &&
        grep -q '(guard:east) heard it from the Guard (guard:west)' build/demo.log
}

test_all() {
    configure_with_tests build/test
    run_tests build/test tests/inspector tests/package tests/ci tests/{sdk,outside}/test_*.py
    check docs docs_are_fresh
    if need_redis; then check benchmark benchmark_runs; else record_lack benchmark Redis; fi
    check benchmark benchmark_refuses_this_build
    check demo demo_runs
}

# What `./run sanitize brief` leaves to `./run test`: the long sweeps, and the suites that send
# nothing odd.
SWEEPS='disk_faults/*|full_disk/*|load/*|*/a_backup_under_load*|*/the_files_and_memory*'
SWEEPS+='|*/worlds_that_fill_the_cache*|*/skipping_many_nights*|*/a_flipped_byte*'
SWEEPS+='|*/no_short_run_of*|*/a_power_cut*'
SUITES_OF_ODD_INPUT='http|import|import_variants|large_minds|mcp|move|players|prompt'

# sanitize [brief]
sanitize() {
    local suite suites=() wanted='!(sim_*|bench|play)' filter=
    [[ ${1:-} != brief ]] || wanted=$SUITES_OF_ODD_INPUT filter="!($SWEEPS)"
    for suite in tests/outside/test_*.py; do
        [[ $suite != */test_@($wanted).py ]] || suites+=("$suite")
    done
    configure_sanitized build/asan
    # Keeping a long stack for every allocation is a fifth of the time. It finds nothing more.
    ASAN_OPTIONS=abort_on_error=1:malloc_context_size=4:${ASAN_OPTIONS:-} HEARSAY_CRASH_KILLS=8 \
        C_TEST_FILTER=$filter run_tests build/asan "${suites[@]}"
    # This build tells them nothing of the store's coverage, which so few runs could hardly use.
    check fuzz run_fuzzers build/asan seeded &
    # Criterion's runner cannot run under TSan, so the plain tests drive daemons that do.
    configure_with_tests build/tsan -DHEARSAY_SANITIZE=thread
    compile build/tsan hearsayd hearsayd-faulty
    configure_with_tests build/test
    compile build/test server-tests
    # Those left out are long, and give the other threads nothing new to do.
    SANITIZED_DAEMONS="$PWD/build/tsan/bin" TSAN_OPTIONS=halt_on_error=1 \
        criterion build/test/bin/server-tests \
        --filter '@(load|durability|wire)/!(the_files_and_memory*|a_thousand_*|many_clients_*)'
    wait
}

# crash [KILLS]
crash() {
    configure_with_tests build/test
    compile build/test hearsayd server-tests
    HEARSAY_CRASH_KILLS=${1:-1000} criterion build/test/bin/server-tests --filter 'crash/*'
}

# failover [OPTIONS]
failover() {
    if ! { need_litestream && need_conda weed seaweedfs && need_modules msgpack; }; then
        echo "This needs litestream and SeaweedFS's weed, or micromamba to get them." >&2
        return 1
    fi
    build
    HEARSAY_BIN="$PWD/build/bin" /usr/bin/python3 -B tests/failover/rounds.py "$@"
}

# run_fuzzers BUILD CORPUS [SECONDS]. Without those, each makes a few runs from a fixed seed.
run_fuzzers() {
    local corpus=$1/$2 entry target limit
    [[ -n ${3:-} ]] || rm -rf "$corpus"
    "$1/bin/fuzz-seeds" "$corpus" || return
    for entry in frames:1000 words:4000 checkpoint:6000; do
        target=${entry%:*}
        limit=(-seed=1 -runs="${entry#*:}")
        [[ -z ${3:-} ]] || limit=(-max_total_time="$3")
        "$1/bin/fuzz-$target" "$corpus/$target" -dict="$corpus/names.dict" -max_len=4096 \
            -artifact_prefix="$1/" "${limit[@]}" 2>"$1/$target.log" ||
            { tail -n 60 "$1/$target.log" && return 1; }
        echo "fuzz-$target: $(tail -n 1 "$1/$target.log")"
    done
}

# fuzz [SECONDS]
fuzz() {
    configure_sanitized build/fuzz -DCMAKE_C_FLAGS=-fsanitize=fuzzer-no-link
    compile build/fuzz fuzz-seeds fuzz-frames fuzz-words fuzz-checkpoint
    if (($#)); then run_fuzzers build/fuzz corpus "$1"; else run_fuzzers build/fuzz seeded; fi
}
