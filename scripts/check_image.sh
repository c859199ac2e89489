#!/bin/bash
# Builds docker/Dockerfile and runs the image, with no Docker engine and no image registry.
# Needs root on Debian or Ubuntu, with buildah, debootstrap, curl and Python's pip.
# The base image and the wheels are kept in the folder given as the argument, for the next run.
set -euo pipefail
work=$(realpath -m "${1:-${TMPDIR:-/tmp}/sapper-image}")
cd "$(dirname "$0")/.."
mkdir -p "$work/wheels"
export BUILDAH_ISOLATION=chroot
buildah=(buildah --root "$work/storage" --runroot "$work/run" --storage-driver vfs)

make_base() {
    rm -rf "$work/root"
    debootstrap --variant=minbase --include=python3-venv bookworm "$work/root" >"$work/debootstrap.log"
    local base
    base=$("${buildah[@]}" from scratch)
    "${buildah[@]}" add --quiet "$base" "$work/root" /
    "${buildah[@]}" config --env PATH=/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin "$base"
    "${buildah[@]}" commit --quiet --rm "$base" localhost/base
    rm -rf "$work/root"
}

build_image() {
    python3 -m pip download --quiet --only-binary :all: --python-version 3.11 --dest "$work/wheels" \
        -r docker/requirements.txt hatchling
    printf '[global]\nno-index = true\nfind-links = /wheels\n' >"$work/pip.conf"
    "${buildah[@]}" bud --format docker --pull-never --build-arg BASE=localhost/base \
        -v "$work/wheels:/wheels:ro" -v "$work/pip.conf:/etc/pip.conf:ro" -f docker/Dockerfile -t localhost/sapper .
}

inside() {
    # buildah run has no --read-only, so the folders that this user could write to are mounted read-only.
    local volumes=(-v "$work/shm:/dev/shm")
    for folder in /tmp /var/tmp /run/lock; do volumes+=(-v "$work/empty:$folder:ro"); done
    # Only on loopback, because chroot isolation shares this machine's network.
    "${buildah[@]}" run "${volumes[@]}" --env SAPPER_HOST=127.0.0.1 --env SAPPER_PORT="$port" \
        --env SAPPER_WORKERS=2 "$container" -- "$@"
}

# Reads a command of the image, such as its entry point, into the array `command`.
read_command() {
    mapfile -t command < <("${buildah[@]}" inspect --format "{{range $1}}{{println .}}{{end}}" "$container" | grep .)
}

expect() {
    echo "== $1"
    shift
    "$@" || { cat "$work/log"; echo "FAILED: $*"; exit 1; }
}

is_healthy() {
    read_command .Docker.Config.Healthcheck.Test
    inside "${command[@]:1}" 2>/dev/null
}

becomes_healthy() {
    for _ in $(seq 60); do is_healthy && return; sleep 1; done
    return 1
}

answers() {
    curl --silent --noproxy '*' "http://127.0.0.1:$port$1" "${@:3}" | grep --fixed-strings -- "$2" >/dev/null
}

fails() { ! "$@"; }

clean_up() {
    [[ -n ${server:-} ]] && kill "$server" && wait
    [[ -n ${container:-} ]] && "${buildah[@]}" rm "$container" >/dev/null
    "${buildah[@]}" rmi localhost/sapper >/dev/null
}

"${buildah[@]}" inspect localhost/base &>/dev/null || make_base
build_image
trap 'set +e; clean_up' EXIT
port=$(python3 -c "import socket; print(socket.create_server(('127.0.0.1', 0)).getsockname()[1])")
rm -rf "$work/shm" && : >"$work/log"
install -d -m 1777 "$work/shm" "$work/empty"
container=$("${buildah[@]}" from --pull-never localhost/sapper)

expect "the user is not root" test "$(inside id -u)" != 0
expect "it can write nowhere but in /dev" inside sh -c \
    '! find / -path /dev -prune -o -path /proc -prune -o -path /sys -prune -o ! -type l -writable -print 2>/dev/null | grep .'
expect "the health check fails with no server" fails is_healthy

read_command .Docker.Config.Entrypoint
inside "${command[@]}" serve &>"$work/log" &
running=$!
expect "the health check passes" becomes_healthy
server=$(sed -n 's/.*Started parent process \[\([0-9]*\)\].*/\1/p' "$work/log")
expect "a board is solved" answers /analyze '"safe_cells":[{"row":0,"col":2}]' \
    --data '{"board": ["1.."], "mines": 1}'
expect "the page is served" answers / '<html'
expect "the metrics are served" answers /metrics 'sapper_requests_total{route="/analyze",status="200"} 1'
expect "no kernel was compiled at run time" fails grep Compiling "$work/log"
kill "$server"
server=
expect "SIGTERM ends it cleanly" wait "$running"
echo "The image works."
