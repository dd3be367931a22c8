#!/usr/bin/env bash
# `hearsay play` on a daemon of its own. Usage: play.sh BIN_FOLDER [OPTIONS OF THE GAME]
set -euo pipefail
bin=$1
shift
# shellcheck source=client/demo/scratch_daemon.sh
source "$(dirname "${BASH_SOURCE[0]}")/../demo/scratch_daemon.sh"

start_daemon
"$bin/hearsay" play "$@"
if [[ -t 0 && -t 1 ]] && "$bin/hearsay" call worlds | grep -q play; then
    read -rp $'\nThe town and its inspector stay up until you press Enter. ' || echo
fi
