#!/usr/bin/env bash
# Five days in the village of Underbough, on a daemon of its own. Usage: demo.sh BIN_FOLDER
# On a terminal it ends at the prompt, with the inspector up. Anywhere else it ends by itself.
set -euo pipefail
bin=$(cd "$1" && pwd)
cd "$(dirname "${BASH_SOURCE[0]}")"
# shellcheck source=client/demo/scratch_daemon.sh
source scratch_daemon.sh

say() {
    printf '\n# %s\n' "$*"
}

show() {
    local word line='$ hearsay'
    for word in "$@"; do
        case $word in
        \{*) line+=" '$word'" ;;
        *\ *) line+=" \"$word\"" ;;
        *) line+=" $word" ;;
        esac
    done
    printf '\n%s\n' "$line"
    "$bin/hearsay" "$@" 2>&1
}

# Lines for the prompt, each shown with its answer.
chat() {
    local line answer
    printf '\n$ hearsay\n'
    printf '%s\n' "$@" | "$bin/hearsay" 2>&1 | for line in "$@"; do
        read -r answer
        printf '> %s\n%s\n' "$line" "$answer"
    done
}

start_daemon
say "A game streams what its characters do. Here, five days of it come from a file."
show import village.jsonl
show ask "what did Marta do yesterday morning?"

say "She can tell it herself, at any length. No language model is involved."
chat "talk to Marta" "sum up your week in two sentences" "now in six sentences"

say "Nothing that was synced is lost. We kill the daemon with SIGKILL, and start it again."
{ kill -9 "$daemon" && wait "$daemon"; } 2>/dev/null || true
start_daemon
show ask "why did Wren steal the cake?"

say "Only Marta saw that. But people talk, and the guard across town can say who told him."
chat "talk to guard:east" "what do you think of Wren, and why?"

say "Wren has been talking too."
show ask "what does Old Nan know about the theft?"
show ask "who knows about the theft?"

say "That was the designer's view. To a player, an NPC keeps its secrets, and keeps to its lies."
chat "talk to Wren" "who stole the cake?" "as Old Nan" "who stole the cake?"

say "A game can have any answer as data."
show call why '{"npc": "wren", "episode": "the-cake"}'

say "Details fade first. Four days on, only the outline of Monday is left."
show ask "what did Marta do on Monday?"

say "Names may repeat. Ids do not."
show ask "what did the Guard do last night?" || true
show ask "sum up what guard:east did last night"

say "A month later her days have blended, and what mattered stays."
show call advance '{"t": 3024000}'
show ask "sum up Marta's life in three sentences"
show ask "what does Marta usually do in the morning?"

say "After three months the guard has forgotten the theft, but not the grudge."
show call advance '{"t": 7776000}'
chat "talk to guard:east" "what do you think of Wren?"

say "Here is the village again, on its fifth day, in a world of its own."
export HEARSAY_WORLD=village
"$bin/hearsay" import village.jsonl >/dev/null
http=$(sed -n 's/.*serving HTTP on //p' "$scratch/log")
printf '\nThe inspector: http://%s/#rumours?world=village&key=the-cake\n\n' "$http"
if [[ -t 0 && -t 1 ]]; then
    printf 'It stays up until you leave this prompt. Try: talk to Old Nan\n\n'
    HEARSAY_HISTORY=$scratch/history "$bin/hearsay"
else
    echo "It stops now. On a terminal the demo stays up, at the prompt."
fi
