#!/bin/sh
# Pins the image's dependencies again from pyproject.toml. Needs uv; --upgrade takes newer releases.
set -eu
cd "$(dirname "$0")/.."
uv pip compile --quiet pyproject.toml --python-version 3.11 --python-platform linux --no-annotate \
    --custom-compile-command scripts/pin.sh --output-file docker/requirements.txt "$@"
