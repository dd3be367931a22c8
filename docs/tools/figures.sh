#!/usr/bin/env bash
# Draws the figures in docs/ from simulations on a daemon of its own. Usage: figures.sh BIN_FOLDER
set -euo pipefail
bin=$(cd "$1" && pwd)
cd "$(dirname "${BASH_SOURCE[0]}")"
# shellcheck source=client/demo/scratch_daemon.sh
source ../../client/demo/scratch_daemon.sh
start_daemon

# draw SIMULATION FIGURE. A failure leaves the old figure as it was.
draw() {
    "$bin/hearsay" --json sim "$1" >"$scratch/$1.json"
    /usr/bin/python3 -B "plot_$2.py" <"$scratch/$1.json" >"$scratch/$2.svg"
    cp "$scratch/$2.svg" ..
    echo "Drew docs/$2.svg"
}

draw shaman records
draw student concepts
HEARSAY_BIN=$bin /usr/bin/python3 -B ../../tests/inspector/screenshot.py
