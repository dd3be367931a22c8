#!/usr/bin/env bash
# Five days in the village of Underbough, on a daemon of its own. Usage: demo.sh BIN_FOLDER
set -euo pipefail
bin=$(cd "$1" && pwd)
cd "$(dirname "${BASH_SOURCE[0]}")"
unset "${!HEARSAY_@}"
scratch=$(mktemp -d)
export HEARSAY_CONNECT=unix:$scratch/socket
daemon=
trap '[[ -z $daemon ]] || { kill "$daemon" && wait "$daemon"; }; rm -rf "$scratch"' EXIT

start_daemon() {
    "$bin/hearsayd" --data "$scratch/data" --listen "$HEARSAY_CONNECT" --http off 2>"$scratch/log" &
    daemon=$!
    until "$bin/hearsay" call hello >/dev/null 2>&1; do
        kill -0 "$daemon" 2>/dev/null || { daemon= && cat "$scratch/log" >&2 && exit 1; }
        sleep 0.05
    done
}

say() {
    printf '\n# %s\n' "$*"
}

show() {
    local word line='$ hearsay'
    for word in "$@"; do
        [[ $word == *[\ \{]* ]] && line+=" '$word'" || line+=" $word"
    done
    printf '\n%s\n' "$line"
    "$bin/hearsay" "$@" 2>&1
}

start_daemon
say "A game streams what its characters do. Here, five days of it come from a file."
show import village.jsonl
show ask "what did Marta do yesterday morning?"

say "Nothing that was synced is lost. We kill the daemon with SIGKILL, and start it again."
{ kill -9 "$daemon" && wait "$daemon"; } 2>/dev/null || true
start_daemon
show ask "what did Wren do on Wednesday evening?"
show call why '{"npc": "wren", "episode": "the-cake"}'

say "Only Marta saw that. But people talk, and the guard across town can say who told him."
show call opinion '{"npc": "guard:east", "of": "wren"}'

say "The rumour's whole path. Wren has told Old Nan that it was the pedlar."
show call trace '{"episode": "the-cake"}'

say "Details fade first. Four days on, only the outline of Monday is left."
show ask "what did Marta do on Monday?"

say "Names may repeat. Ids do not."
show ask "what did the Guard do last night?" || true
show ask "what did guard:east do last night?"

say "A month later the routine is gone, and what mattered stays."
show call advance '{"t": 3024000}'
show ask "what did Marta do?"

say "Her days have blended. She no longer knows on which she baked, but she knows when she does."
show call when '{"npc": "marta", "about": "bake"}'

say "After three months the guard has forgotten the theft, but not the grudge."
show call advance '{"t": 7776000}'
show call opinion '{"npc": "guard:east", "of": "wren"}'
