# shellcheck shell=bash
# Part of ./run: the linters and type checkers.

# The project's files that match these patterns, whether or not they are committed yet.
files() {
    git ls-files --cached --others --exclude-standard "$@"
}

lint_python() {
    need mypy python3-msgpack
    need_ruff
    ruff check --no-cache .
    files '*.py' | xargs ruff format --no-cache --check
    files '*.py' ':!tests' | xargs mypy --config-file .ci/mypy.ini --no-error-summary
}

lint_shell() {
    need shellcheck
    { files '*.sh' '*.bash' && git grep --untracked -lE '^#!/(usr/)?bin/(env )?(ba)?sh$' ':!*.md'; } |
        sort -u | xargs shellcheck --external-sources
}

lint_lua() {
    need lua-check
    files '*.lua' | xargs luacheck --quiet --config client/sdk/luanti/.luacheckrc
}

lint_javascript() {
    local folder
    for folder in client/sdk/node client/inspector tests/mcp; do
        need_node_modules "$folder"
        npm run --silent --prefix "$folder" lint
    done
}

lint_layers() {
    need python3
    files {common,proto,store,server,client}/'*.'{c,h,def} | xargs /usr/bin/python3 -B .ci/layers.py
}

lint_c() {
    need clang clang-format clang-tidy
    files '*.c' '*.h' | xargs clang-format --dry-run --Werror
    CC=clang configure_with_tests build/lint -DHEARSAY_FUZZ=ON -DCMAKE_BUILD_TYPE=Debug
    # The analyser's usual budget for each function, 225000, would take longer than all the tests.
    files '*.c' | xargs /usr/bin/python3 -B .ci/tidy.py build/lint "${HEARSAY_ANALYSER_NODES:-10000}"
}

# lint [LANGUAGES]
lint() {
    need git
    local language
    (($#)) || set -- python shell lua javascript layers c
    for language in "$@"; do
        declare -F "lint_$language" >/dev/null || { usage >&2 && exit 2; }
        "lint_$language"
    done
}
