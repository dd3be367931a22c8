#!/usr/bin/env bash
# Runs Litestream for one Hearsay daemon, as the daemon's user. See ../../replication.md.
#
# Litestream lets anybody write to a replica. So whoever means to write first uploads a *claim*, a
# tiny database with a random token, and writes only while that claim is the latest.
set -euo pipefail
shopt -s inherit_errexit
umask 027

usage() {
    cat >&2 <<'END'
Usage: replica.sh COMMAND

  start       Before the daemon: restores an empty data folder, or takes over from a standby.
  replicate   Beside the daemon: copies its database to the replica.
  follow      Instead of the daemon: keeps a standby's copy up to date, until it takes over.
  take-over   Tells `follow` to take over.
  overwrite   Instead of `start`: lets this folder's database, such as a backup, replace the replica.
END
    exit 2
}

(($# == 1)) || usage
base=${REPLICA_URL:?give the address of the store, such as s3://BUCKET/PATH?region=REGION}
shard=${base%%\?*}
options=${base#"$shard"}
shard=${shard%/}/shard-${REPLICA_SHARD:-0}
claims_url=$shard/claims$options
data=${HEARSAY_DATA:-/data}
standby=$data/standby
interval=${REPLICA_CHECK_SECONDS:-2}
# The longest from one check of the claims to the failure of the next, and so to Litestream's end.
check_timeout=$((2 * interval))
notice_seconds=$((2 * check_timeout + interval))
child=

export LOG_LEVEL=${LOG_LEVEL:-warn}
# litestream.yml reads these.
export REPLICA_DATABASE_URL=$shard/database$options
export REPLICA_SCRATCH=${REPLICA_SCRATCH:-/var/lib/litestream}
export REPLICA_SOCKET=${REPLICA_SOCKET:-/run/litestream/socket}
REPLICA_DATABASE=$(realpath -m "$data/hearsay.db")
export REPLICA_DATABASE

say() {
    echo "replica.sh: $*" >&2
}

die() {
    say "$@"
    exit 1
}

# Unlike a plain sleep, it lets a trap run.
pause() {
    sleep "$1" &
    wait $!
}

start_child() {
    setpriv --pdeathsig KILL litestream "$@" &
    child=$!
}

has_child() {
    [[ $child ]] && kill -0 "$child" 2>/dev/null
}

# stop_child SIGNAL
stop_child() {
    if has_child; then
        kill "-$1" "$child"
        wait "$child" 2>/dev/null || true
    fi
    child=
}

# list URL [LEVEL]: a line for each file. It fails if the store does not answer.
list() {
    local output
    if ! output=$(timeout -s KILL "$check_timeout" litestream ltx -level "${2:-0}" "$1"); then
        say "cannot list $1: $(grep -o 'error=.*' <<<"$output" || echo no answer in time)"
        return 1
    fi
    sed -n '/^[0-9]/p' <<<"$output"
}

# Prints the token of the latest claim.
owner() {
    rm -f "$REPLICA_SCRATCH"/owner.db* &&
        timeout -s KILL 30 litestream restore -o "$REPLICA_SCRATCH/owner.db" "$claims_url" >&2 &&
        sqlite3 "$REPLICA_SCRATCH/owner.db" 'SELECT token FROM claim'
}

# Prints the token of a new claim.
claim() {
    local folder=$REPLICA_SCRATCH/claim token
    rm -rf "$folder"
    mkdir "$folder"
    token=$(sqlite3 "$folder/claim.db" \
        'CREATE TABLE claim AS SELECT hex(randomblob(16)) AS token; SELECT token FROM claim')
    litestream replicate -once "$folder/claim.db" "$claims_url" >&2
    [[ $(owner) == "$token" ]] || die "cannot claim $shard, or another daemon did so at once"
    echo "$token"
}

keep_claim() {
    echo "$1" >"$data/hearsay.db-claim.new"
    sync "$data/hearsay.db-claim.new"
    mv "$data/hearsay.db-claim.new" "$data/hearsay.db-claim"
    sync "$data"
}

refuse_if_superseded() {
    [[ ! -e $data/hearsay.db-superseded ]] ||
        die "another daemon has taken over $shard. To start from the replica here, empty $data"
}

# False if the store does not answer. If the claim is another's, the daemon is told, and this exits.
check_claim() {
    local token
    token=$(owner) || return 1
    [[ $token == "$(<"$data/hearsay.db-claim")" ]] || touch "$data/hearsay.db-superseded"
    refuse_if_superseded
}

overwrite() {
    [[ -e $REPLICA_DATABASE ]] || die "there is no $REPLICA_DATABASE"
    local token
    token=$(claim)
    keep_claim "$token"
    rm -f "$data/hearsay.db-superseded"
}

claim_if_empty() {
    local files
    files=$(list "$REPLICA_DATABASE_URL" all)
    [[ -z $files ]] || die "$shard has a replica, and $REPLICA_DATABASE did not come from it." \
        "Empty $data to start from the replica, or run \"replica.sh overwrite\" to replace it"
    overwrite
}

# Leaves the standby's copy as the replica is, or fails. Litestream can be stopped in the middle of
# a transaction, so it is frozen until the list has shown that there was none left to apply.
catch_up() {
    local deadline=$((SECONDS + 60)) applied files latest
    while has_child && ((SECONDS < deadline)); do
        if [[ -e $standby/hearsay.db-txid ]]; then
            kill -STOP "$child"
            applied=$(<"$standby/hearsay.db-txid")
            files=$(list "$REPLICA_DATABASE_URL") || return 1
            read -r _ _ latest _ <<<"${files##*$'\n'}"
            [[ $applied != "$latest" ]] || return 0
            kill -CONT "$child"
        else
            deadline=$((SECONDS + 60)) # it is still making its first copy
        fi
        pause 0.1
    done
    return 1
}

# The claim comes first, so that a daemon which is still alive stops taking writes.
restore() {
    local token files is_current=
    [[ ! -e $REPLICA_DATABASE-wal && ! -e $data/hearsay.db-mark ]] ||
        die "$REPLICA_DATABASE is missing, but its other files are there. Put it back, or empty $data"
    files=$(list "$REPLICA_DATABASE_URL" all)
    token=$(claim)
    if catch_up; then is_current=true; fi
    stop_child KILL
    if [[ $files ]]; then
        if [[ ! $is_current ]]; then
            rm -f "$standby"/hearsay.db*
            litestream restore -o "$standby/hearsay.db" "$REPLICA_DATABASE_URL"
        fi
        # As in a backup, so that a client's receipt is never matched against later commits.
        sqlite3 "$standby/hearsay.db" 'UPDATE ledger SET lineage = random()'
        mv "$standby/hearsay.db" "$REPLICA_DATABASE"
        say "restored $REPLICA_DATABASE from $shard"
    else
        say "$shard has no replica yet, so the daemon starts with no worlds"
    fi
    rm -f "$data/hearsay.db-superseded"
    keep_claim "$token"
}

# One `start` or `follow` at a time.
lock_standby() {
    exec {lock}<"$standby"
    flock "$@" "$lock"
}

clear_standby() {
    rm -f "$standby"/*
}

take_over() {
    ! lock_standby --nonblock || die "no standby is following in $data"
    touch "$standby/take-over"
}

start() {
    lock_standby --nonblock || { touch "$standby/take-over" && flock "$lock"; }
    local claims
    if [[ ! -e $REPLICA_DATABASE ]]; then
        restore
    elif [[ ! -e $data/hearsay.db-claim ]]; then
        claim_if_empty
    elif ! claims=$(list "$claims_url"); then
        say "the daemon starts, and is not replicated until the store answers"
    elif [[ $claims ]]; then
        check_claim || true # `replicate` tries again
    else
        claim_if_empty
    fi
    clear_standby
    refuse_if_superseded
}

follow() {
    lock_standby
    local claims followed='' listed_at=0
    until [[ -e $REPLICA_DATABASE ]]; do
        if claims=$(list "$claims_url"); then
            # Another writer's transactions need not follow from those of the last. After hours
            # without the store, the next ones may have been deleted.
            if [[ $claims != "$followed" ]] || ((EPOCHSECONDS > listed_at + 3600)); then
                stop_child KILL
            fi
            followed=$claims listed_at=$EPOCHSECONDS
            if [[ -e $standby/take-over ]]; then
                restore
                break
            elif [[ $claims ]] && ! has_child; then
                rm -f "$standby"/hearsay.db*
                start_child restore -f -follow-interval 500ms -o "$standby/hearsay.db" \
                    "$REPLICA_DATABASE_URL"
            fi
        fi
        for _ in $(seq $((10 * interval))); do
            pause 0.1
            [[ ! -e $standby/take-over ]] || break
        done
    done
    clear_standby
}

# Until an earlier owner must have noticed. A first claim waits only for one of the same second,
# which the list would not show.
await_notice() {
    local seconds=1
    [[ $1 != *$'\n'* ]] || seconds=$notice_seconds
    (($(stat -c %Y "$data/hearsay.db-claim") + seconds < EPOCHSECONDS)) || pause "$seconds"
}

replicate() {
    trap 'stop_child TERM; exit 0' TERM INT # Litestream then uploads what is left
    refuse_if_superseded
    [[ -e $data/hearsay.db-claim ]] || die "$data has no claim. Run \"replica.sh start\" first"
    local claims checked=none
    for (( ; ; )); do
        if ! claims=$(list "$claims_url"); then
            stop_child KILL
        elif [[ $claims != "$checked" ]]; then
            stop_child KILL
            if [[ -z $claims ]]; then # the store has been emptied
                claim_if_empty
                continue
            fi
            await_notice "$claims"
            if check_claim; then checked=$claims && continue; fi
        elif ! has_child; then
            rm -rf "$REPLICA_SCRATCH/staged" "$REPLICA_SOCKET"
            start_child replicate -config "$(dirname "$0")/litestream.yml"
        fi
        pause "$interval"
    done
}

mkdir -p "$data" "$standby" "$REPLICA_SCRATCH"
# An interrupted `start` or `follow` must not look like one that has let the daemon go ahead.
trap 'exit 1' TERM INT
case $1 in
start | replicate | follow | overwrite) "$1" ;;
take-over) take_over ;;
*) usage ;;
esac
