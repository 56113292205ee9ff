#!/usr/bin/env bash
# Installs the committed project outside the checkout, from a wheel and from a git URL, and runs it.
set -euo pipefail
project=$(git rev-parse --show-toplevel)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export XDG_CACHE_HOME=$scratch/cache PIP_CACHE_DIR=${PIP_CACHE_DIR:-$HOME/.cache/pip}

"${PYTHON:-python3}" -m venv env
env/bin/pip wheel --quiet --no-deps "$project"
for source in ./*.whl "git+file://$project"; do
    env/bin/pip install --quiet "$source"
    env/bin/panlex-mwe score --demo --method paper "ivory tower" "swimming pool" | tee scores.tsv
    [ "$(cut -f 4 scores.tsv | grep -c '^ok$')" = 2 ]
    env/bin/panlex-mwe reproduce --demo >/dev/null 2>log || { cat log; exit 1; }
    env/bin/pip uninstall --quiet --yes panlex-mwe
done
