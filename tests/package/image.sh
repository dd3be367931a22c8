#!/usr/bin/env bash
# Builds the container images with buildah, and checks that they do the main job. It needs root,
# buildah, crun, mmdebstrap and iproute2, but no container engine and no registry.
# Usage: image.sh FOLDER, which keeps the base image from one run to the next.
set -euo pipefail
script=$(realpath "${BASH_SOURCE[0]}")
root=${script%/tests/package/*}
folder=$(realpath -m "${1:?Usage: image.sh FOLDER}")
buildah=(buildah --root "$folder/storage" --runroot "$folder/run" --storage-driver vfs)
export BUILDAH_ISOLATION=chroot

fail() {
    echo "image.sh: $*" >&2
    tail -n 20 "$folder"/*.log >&2
    exit 1
}

build_images() {
    local base sources=/etc/apt/sources.list.d/debian.sources
    [[ -f $sources ]] || sources=
    [[ -f $folder/base.tar ]] ||
        mmdebstrap --quiet --variant=minbase bookworm "$folder/base.tar" ${sources:+"$sources"}
    rm -rf "${folder:?}"/{storage,run,*.log}
    base=$("${buildah[@]}" from scratch)
    "${buildah[@]}" add --quiet "$base" "$folder/base.tar" /
    "${buildah[@]}" commit --quiet --rm "$base" base
    # Only Docker's format keeps a HEALTHCHECK.
    local build=("${buildah[@]}" bud --format docker --pull-never --build-arg BASE=localhost/base)
    "${build[@]}" --tag hearsay "$root"
    "${build[@]}" --tag game --file "$root/docs/deploy/game/Dockerfile" "$root"
}

# Makes a container whose files cannot be written, and gives its name.
read_only_container() {
    local container files
    container=$("${buildah[@]}" from --pull-never "localhost/$1")
    files=$("${buildah[@]}" mount "$container")
    # An engine would add these mount points before it made the root read-only.
    touch "$files"/etc/{hosts,hostname,resolv.conf}
    mkdir -p "$files/data"
    mount --bind -o ro "$files" "$files"
    # buildah makes and removes files of its own here, as root.
    mount -t tmpfs -o mode=755 run "$files/run"
    echo "$container"
}

inside() {
    "${buildah[@]}" run "${mounts[@]}" --env HEARSAY_TOKEN_FILE=/run/secrets/token "$@"
}

# configured IMAGE FIELD: a list of words from the image's configuration.
configured() {
    "${buildah[@]}" inspect --type image --format "{{range .Docker.Config.$2}}{{.}} {{end}}" "$1"
}

await() {
    local deadline=$((SECONDS + 60))
    until "$@" >/dev/null 2>&1; do
        ((SECONDS < deadline)) || fail "gave up waiting for: $*"
        sleep 0.2
    done
}

# start IMAGE CONTAINER runs the image's own command, and stop IMAGE SIGNAL gives its exit status.
declare -A runner
start() {
    inside "$2" sh -c "echo \$\$ >/data/$1.pid; exec $(configured "$1" Cmd)" \
        >"$folder/$1.log" 2>&1 &
    runner[$1]=$!
}

stop() {
    local job=${runner[$1]}
    unset "runner[$1]"
    kill "-$2" "$(<"$folder/data/$1.pid")"
    wait "$job"
}

stop_all() {
    local image
    for image in "${!runner[@]}"; do stop "$image" KILL || true; done
}

is_healthy() {
    inside "$1" sh -c "$(configured hearsay Healthcheck.Test | sed 's/^CMD //')"
}

# A new container each time, so that only the volume carries anything over.
start_daemon() {
    daemon=$(read_only_container hearsay)
    start hearsay "$daemon"
    await is_healthy "$daemon"
}

expect() {
    local wanted=$1 output
    output=$("${@:2}" 2>&1) || true
    [[ $output == *"$wanted"* ]] || fail "${*:2} should have said \"$wanted\", but said: $output"
    echo "ok: $wanted"
}

check_images() {
    ip link set lo up
    rm -rf "${folder:?}"/{data,secrets}
    install -d -o 7433 -g 7433 -m 1777 "$folder/data"
    install -D -m 444 <(echo "a token for this test") "$folder/secrets/token"
    mounts=(--volume "$folder/data:/data" --volume "$folder/secrets:/run/secrets:ro")
    trap stop_all EXIT

    start_daemon
    expect "uid=7433(hearsay)" inside "$daemon" id
    expect "Read-only file system" inside "$daemon" touch /tmp/file
    expect "without a token" inside "$daemon" timeout 10 env HEARSAY_TOKEN_FILE= hearsayd
    expect "token" inside "$daemon" env HEARSAY_TOKEN_FILE= hearsay call stats
    inside "$daemon" hearsay --world village import - <"$root/client/demo/village.jsonl"
    inside "$daemon" hearsay call backup '{"name": "nightly"}'
    start game "$(read_only_container game)"
    await grep -q '\.$' "$folder/game.log"
    stop game TERM || fail "the game did not stop cleanly"
    stop hearsay TERM || fail "the daemon did not stop cleanly"
    if is_healthy "$daemon" 2>/dev/null; then fail "a stopped daemon passed the health check"; fi

    start_daemon
    expect "seed cake" inside "$daemon" hearsay --world village ask "what did Wren do on Wednesday?"
    expect "bake bread" inside "$daemon" hearsay ask "what did Marta do?"
    inside "$daemon" hearsay call "do" '{"actor": "Tom", "task": "juggle"}'
    stop hearsay KILL || true

    start_daemon
    expect "juggle" inside "$daemon" hearsay ask "what did Tom do?"
    echo "The images pass."
}

mkdir -p "$folder"
if [[ ${2:-} == --check ]]; then
    check_images
else
    build_images
    # A network and mounts of its own, so that the image's real addresses can be used.
    unshare --net --mount "$script" "$folder" --check
fi
