# shellcheck shell=bash
# Part of ./run: gets the packages and tools that are missing. Nothing here starts a service.

TOOLS=build/tools

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

update_lists() {
    [[ -n ${lists_are_fresh:-} ]] || as_root apt-get update -qq
    lists_are_fresh=true
}

# apt_get install|satisfy ARGUMENTS
apt_get() {
    update_lists
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get "$1" -y -qq --no-install-recommends "${@:2}" >/dev/null
}

has_apt_for() {
    command -v dpkg-query >/dev/null && return
    echo "This is not Debian or Ubuntu, so install the equivalents of: $*" >&2
    return 1
}

need() {
    has_apt_for "$@" || return 0
    local package missing=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${Status}' "$package" 2>/dev/null) == *' installed' ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing ${missing[*]}" >&2
    apt_get install "${missing[@]}"
}

# need_unpacked PACKAGE FILE [--with-dependencies]: for a package that would start a service if it
# were installed. Unless the machine has /FILE, that one file goes to the same path under $TOOLS.
need_unpacked() {
    [[ -e /$2 || -e $TOOLS/$2 ]] && return
    has_apt_for "$1" || return 0
    echo "Unpacking $1 in $TOOLS" >&2
    update_lists
    local download
    download=$(mktemp -d)
    chmod 755 "$download"
    ((EUID != 0)) || chown _apt "$download"
    (cd "$download" && apt-get download -qq "$1")
    [[ -z ${3:-} ]] || apt_get satisfy "$(dpkg-deb --field "$download"/*.deb Depends)"
    mkdir -p "$TOOLS"
    dpkg-deb --fsys-tarfile "$download"/*.deb | tar -x -C "$TOOLS" "./$2"
    rm -r "$download"
}

# The package redis-server is only a service, and another name for this program.
need_redis() {
    PATH+=":$PWD/$TOOLS/usr/bin"
    command -v redis-server >/dev/null && return
    need redis-tools
    mkdir -p "$TOOLS/usr/bin"
    ln -sf /usr/bin/redis-check-rdb "$TOOLS/usr/bin/redis-server"
}

# need_node_modules FOLDER. Node from anywhere will do, and Debian's npm conflicts with others.
need_node_modules() {
    command -v npm >/dev/null || need nodejs npm
    [[ $1/node_modules/.package-lock.json -nt $1/package-lock.json ]] ||
        (cd "$1" && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error >/dev/null)
}

# Debian 12 has no ruff.
need_ruff() {
    PATH+=":$PWD/$TOOLS/ruff/bin"
    command -v ruff >/dev/null && return
    if command -v micromamba >/dev/null; then
        micromamba create -q -y -p "$PWD/$TOOLS/ruff" -c conda-forge ruff >&2
    else
        need python3-venv
        /usr/bin/python3 -m venv "$TOOLS/ruff"
        "$TOOLS/ruff/bin/pip" install -q ruff >&2
    fi
}
