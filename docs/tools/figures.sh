#!/usr/bin/env bash
# Draws the figures in docs/ from simulations on a daemon of its own. Usage: figures.sh BIN_FOLDER
set -euo pipefail
bin=$(cd "$1" && pwd)
cd "$(dirname "${BASH_SOURCE[0]}")"
unset "${!HEARSAY_@}"
scratch=$(mktemp -d)
export HEARSAY_CONNECT=unix:$scratch/socket
daemon=
trap '[[ -z $daemon ]] || { kill "$daemon" && wait "$daemon"; }; rm -rf "$scratch"' EXIT

"$bin/hearsayd" --data "$scratch/data" --listen "$HEARSAY_CONNECT" --http off 2>"$scratch/log" &
daemon=$!
until "$bin/hearsay" call hello >/dev/null 2>&1; do
    kill -0 "$daemon" 2>/dev/null || { daemon= && cat "$scratch/log" >&2 && exit 1; }
    sleep 0.05
done

# draw SIMULATION FIGURE. A failure leaves the old figure as it was.
draw() {
    "$bin/hearsay" --json sim "$1" >"$scratch/$1.json"
    /usr/bin/python3 -B "plot_$2.py" <"$scratch/$1.json" >"$scratch/$2.svg"
    cp "$scratch/$2.svg" ..
    echo "Drew docs/$2.svg"
}

draw shaman records
draw student concepts
