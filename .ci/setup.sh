# shellcheck shell=bash
# Part of ./run: gets the packages and tools that are missing. Nothing here starts a service.

TOOLS=build/tools

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# apt_get ARGUMENTS. apt can wait for dpkg's lock, but not for those on its lists and its cache.
apt_get() {
    local errors lock announced=
    until errors=$(as_root env LC_ALL=C DEBIAN_FRONTEND=noninteractive \
        apt-get -y -qq --no-install-recommends "$@" 2>&1 >/dev/null); do
        lock=$(grep -m 1 '^E: Could not get lock' <<<"$errors") || { echo "$errors" >&2 && return 1; }
        [[ $lock == "$announced" ]] || echo "Waiting for the lock${lock#*get lock}" >&2
        announced=$lock
        sleep 1
    done
    [[ -z $errors ]] || echo "$errors" >&2
}

# If one source is broken, the others' lists may still do.
update_lists() {
    [[ -n ${lists_are_fresh:-} ]] || apt_get update || true
    lists_are_fresh=true
}

has_apt_for() {
    has_program dpkg-query && return
    echo "This is not Debian or Ubuntu, so install the equivalents of: $*" >&2
    return 1
}

# Whether apt has a package of that very name, rather than one that stands in for it.
is_offered() {
    has_program dpkg-query && update_lists &&
        [[ $(LC_ALL=C apt-cache policy "$1") == *'Candidate: '[0-9]* ]]
}

# has_program NAMES: any one of them.
has_program() {
    command -v "$@" >/dev/null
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
    update_lists
    apt_get install "${missing[@]}"
}

# need_unpacked PACKAGE FILE [--with-dependencies]: for a package that would start a service if it
# were installed. Unless the machine has /FILE, that one file goes to the same path under $TOOLS.
need_unpacked() {
    [[ -e /$2 || -e $TOOLS/$2 ]] && return
    has_apt_for "$1" || return 1
    echo "Unpacking $1 in $TOOLS" >&2
    update_lists
    local download status=0
    download=$(mktemp -d)
    chmod 755 "$download"
    ((EUID != 0)) || chown _apt "$download"
    mkdir -p "$TOOLS"
    (cd "$download" && apt-get download -qq "$1") &&
        { [[ -z ${3:-} ]] || apt_get satisfy "$(dpkg-deb --field "$download"/*.deb Depends)"; } &&
        dpkg-deb --fsys-tarfile "$download"/*.deb | tar -x -C "$TOOLS" "./$2" || status=1
    rm -r "$download"
    return "$status"
}

# need_program NAME PACKAGES
need_program() {
    has_program "$1" || { need "${@:2}" && has_program "$1"; }
}

# need_modules NAMES: for the system's Python.
need_modules() {
    local module
    need "${@/#/python3-}"
    for module in "$@"; do
        /usr/bin/python3 -c "import $module" 2>/dev/null || return 1
    done
}

# The package redis-server is only a service, and another name for this program.
need_redis() {
    PATH+=":$PWD/$TOOLS/usr/bin"
    has_program redis-server && return
    need_program redis-check-rdb redis-tools || return 1
    mkdir -p "$TOOLS/usr/bin"
    ln -sf "$(command -v redis-check-rdb)" "$TOOLS/usr/bin/redis-server"
}

# Before Debian 13, it comes with the Prometheus server.
need_promtool() {
    has_program promtool "$TOOLS/usr/bin/promtool" && return
    if is_offered promtool; then need promtool; else need_unpacked prometheus usr/bin/promtool; fi
}

# Before Debian 13, it has its old name.
need_luanti() {
    local luanti=usr/libexec/luanti/luantiserver minetest=usr/lib/minetest/minetestserver
    has_program luantiserver minetestserver {,"$TOOLS"}/{"$luanti","$minetest"} && return
    if is_offered luanti-server; then
        need_unpacked luanti-server "$luanti" --with-dependencies
    else
        need_unpacked minetest-server "$minetest" --with-dependencies
    fi
}

# On Ubuntu, apt only stands in for a snap, which brings a service. That is the user's to install.
need_browser() {
    if ! has_program chromium.chromedriver chromedriver; then
        is_offered chromium-driver && need chromium chromium-driver || return 1
        ! is_offered chromium-headless-shell || need chromium-headless-shell
    fi
    need fonts-dejavu-core && need_modules selenium
}

# need_node_modules FOLDER. Node from anywhere will do, and Debian's npm conflicts with others.
need_node_modules() {
    need_program npm nodejs npm || return 1
    [[ $1/node_modules/.package-lock.json -nt $1/package-lock.json ]] ||
        (cd "$1" && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error >/dev/null)
}

# need_conda PROGRAM PACKAGE: for what Debian lacks.
need_conda() {
    PATH+=":$PWD/$TOOLS/$1/bin"
    has_program "$1" && return
    has_program micromamba && micromamba create -q -y -p "$PWD/$TOOLS/$1" -c conda-forge "$2" >&2
}

# The version that docs/deploy/replica runs.
need_litestream() {
    need_conda litestream litestream=0.5.10 && need_program sqlite3 sqlite3
}

# Debian 12 has no ruff.
need_ruff() {
    need_conda ruff ruff && return
    need python3-venv
    /usr/bin/python3 -m venv "$TOOLS/ruff"
    "$TOOLS/ruff/bin/pip" install -q ruff >&2
}

# Debian has no .NET. It is told to send no telemetry, and to check nothing online.
need_dotnet() {
    export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_GENERATE_ASPNET_CERTIFICATE=false \
        DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 NUGET_CERT_REVOCATION_MODE=offline \
        DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 DOTNET_CLI_HOME=$PWD/$TOOLS/dotnet-home
    PATH+=":$PWD/$TOOLS/dotnet/lib/dotnet"
    has_program dotnet && return
    has_program micromamba || { echo "Install the .NET SDK, 8 or later." >&2 && return 1; }
    micromamba create -q -y -p "$PWD/$TOOLS/dotnet" -c conda-forge dotnet-sdk >&2
}

# Unlike npm, it can install one folder of a git repository.
need_pnpm() {
    PATH+=":$PWD/$TOOLS/pnpm/node_modules/.bin"
    has_program pnpm ||
        npm install --prefix "$TOOLS/pnpm" --ignore-scripts --no-audit --no-fund --silent pnpm@9
}
