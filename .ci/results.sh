# shellcheck shell=bash
# Part of ./run: keeps each suite's results as lines of TAP, and sums them up.

summarise() {
    awk -f .ci/summary.awk "$RESULTS"/*
}

# with_summary FUNCTION [ARGUMENTS]. It goes on past a test that fails, and fails at the end.
with_summary() {
    export RESULTS=build/results/$1
    rm -rf "$RESULTS"
    mkdir -p "$RESULTS"
    trap 'record run "not ok - it stopped before the last suite"; summarise' EXIT
    "$@"
    trap - EXIT
    summarise
}

# results_of SUITE: the name of its file.
results_of() {
    echo "$RESULTS/${1//\//+}"
}

# record SUITE LINE
record() {
    echo "$2" >>"$(results_of "$1")"
}

# check NAME COMMAND: a suite of one test.
check() {
    if "${@:2}"; then record "$1" "ok - $2"; else record "$1" "not ok - $2"; fi
}

# record_bad_exit SUITE. A runner that crashes has blamed no test.
record_bad_exit() {
    grep -qs '^not ok' "$(results_of "$1")" || record "$1" 'not ok - it ended with an error'
}

# record_lack SUITE PROGRAM. CI must have everything.
record_lack() {
    if [[ ${CI:-} == true ]]; then
        record "$1" "not ok - $2 cannot be had"
    else
        record "$1" "ok - the whole suite # SKIP $2 cannot be had"
    fi
}
