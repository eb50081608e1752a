# Shell functions for installing system packages. Sourced, not run.

has() {
    command -v "$1" >/dev/null 2>&1
}

fail() {
    echo "$*" >&2
    exit 1
}

as_root() {
    if [ "$(id -u)" = 0 ]; then
        "$@"
    elif has sudo; then
        sudo "$@"
    else
        fail "There is no sudo here. Have this run as root, then try again: $*"
    fi
}

apt_install() {
    if [ -z "${apt_lists_are_fresh:-}" ]; then
        # One unreachable third-party source should not stop an install from the others.
        as_root apt-get update -qq || true
        apt_lists_are_fresh=yes
    fi
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
}
