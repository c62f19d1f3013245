#!/usr/bin/env bash
# Installs Rollkeeper outside the checkout, from a wheel and from a git URL, and runs each command there.
# The git install sees only what is committed. The smoke test is left to release.py, which freezes the same wheel.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

uv build --quiet --wheel --out-dir "$scratch/dist" "$checkout"
uv export --quiet --project "$checkout" --no-dev --no-emit-project --no-hashes >"$scratch/pins.txt"
cp -r "$checkout/profiles/wanderer" "$scratch/samples"
cd "$scratch"

for source in dist/*.whl "git+file://$checkout"; do
    rm -rf venv board.png
    uv venv --quiet venv
    uv pip install --quiet --python venv --constraint pins.txt "$source"
    venv/bin/rollkeeper check samples/aria.json
    venv/bin/rollkeeper export samples/aria.json --json | grep -c trait_codes
    venv/bin/rollkeeper play samples/*.rk --json | grep -c '"round": 3'
    venv/bin/rollkeeper board samples/*.rk --as html | grep -c Packleader
    QT_QPA_PLATFORM=offscreen venv/bin/rollkeeper board samples/*.rk --as png -o board.png
    test -s board.png
    echo "Installed from $source: works"
done
