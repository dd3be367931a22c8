#!/usr/bin/env bash
# Fills the man pages' templates from the programs' own help, so that the two cannot differ.
# Usage: generate.sh BIN_FOLDER OUTPUT_FOLDER
set -euo pipefail
here=$(dirname "${BASH_SOURCE[0]}")
bin=$1
output=$2

roff() {
    awk -v heading="${1:-}" -f "$here/help.awk"
}

# The first word of each entry under a heading of `hearsay --help`.
listed_under() {
    "$bin/hearsay" --help | sed -n "/^$1/,/^\$/s/^  \([a-z][^ ]*\).*/\1/p"
}

describe_command_line() {
    local general command help
    general=$("$bin/hearsay" --help)
    sed '/^Methods:/,$d' <<<"$general" | roff
    for command in $(listed_under Commands:); do
        help=$("$bin/hearsay" "$command" --help)
        [[ $help == "$general" ]] || roff ".SH ${command^^}" <<<"$help"
    done
}

describe_methods() {
    local method
    for method in $(listed_under Methods:); do
        "$bin/hearsay" help "$method" | sed '1s/^[a-z_]*: //; 1s/^[a-z_]* (admin):/Admin only./' |
            roff ".SS $method"
    done
}

fill() {
    local line version
    version=$("$bin/hearsay" --version)
    while IFS= read -r line; do
        case $line in
        @DAEMON@) "$bin/hearsayd" --help | roff ;;
        @COMMAND_LINE@) describe_command_line ;;
        @METHODS@) describe_methods ;;
        *) printf '%s\n' "${line//@VERSION@/${version##* }}" ;;
        esac
    done
}

today=$(date -u -d "@${SOURCE_DATE_EPOCH:-$(date +%s)}" +%F)
for template in "$here"/*.in; do
    page=$output/$(basename "$template" .in).gz
    rm -f "$page" # an earlier install may have left it as root's
    sed "s/@DATE@/$today/" "$template" | fill | gzip -9n >"$page"
done
