# shellcheck shell=bash
# For a script that has set $bin: a daemon of its own, whose data goes when the script ends.
: "${bin:?}"
unset "${!HEARSAY_@}"
scratch=$(mktemp -d)
export HEARSAY_CONNECT=unix:$scratch/socket
daemon=
trap '[[ -z $daemon ]] || { kill "$daemon" && wait "$daemon"; }; rm -rf "$scratch"' EXIT

# It takes any free port, and a session of its own so that Ctrl-C at the prompt does not reach it.
start_daemon() {
    setsid "$bin/hearsayd" --data "$scratch/data" --listen "$HEARSAY_CONNECT" --http 127.0.0.1:0 \
        2>"$scratch/log" &
    daemon=$!
    until "$bin/hearsay" call hello >/dev/null 2>&1; do
        kill -0 "$daemon" 2>/dev/null || { daemon= && cat "$scratch/log" >&2 && exit 1; }
        sleep 0.05
    done
}
