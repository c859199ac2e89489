#!/bin/sh
set -eu
# Numba will not even read a cache that it cannot write to, so it gets a copy of the compiled kernels.
mkdir -p "$NUMBA_CACHE_DIR"
cp -R /opt/sapper/kernels/. "$NUMBA_CACHE_DIR"
exec sapper "$@"
