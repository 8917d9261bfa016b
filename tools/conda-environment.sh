#!/bin/bash
# conda-environment.sh NAME PACKAGE...: prints the folder of an environment that holds these
# packages of conda-forge, and makes it if need be. Without micromamba it says "skipped" on stderr
# and exits with 77. The environments are kept in WAVEFOLD_CONDA_CACHE, by default build/conda.
set -euo pipefail
if [ $# -lt 2 ]; then
    echo "Usage: conda-environment.sh NAME PACKAGE..." >&2
    exit 2
fi
name=$1
shift
cache=$(realpath -m "${WAVEFOLD_CONDA_CACHE:-$(dirname "$0")/../build/conda}")
folder=$cache/$name
# Written last, so that an environment that was cut short is made again.
receipt=$folder/wavefold-packages.txt

mkdir -p "$cache"
exec 9> "$cache/.lock"
flock 9
if [ "$(cat "$receipt" 2> /dev/null)" != "$*" ]; then
    if ! command -v micromamba > /dev/null; then
        echo "$name: skipped, because micromamba is not there to install $*" >&2
        exit 77
    fi
    echo "Installing $* from conda-forge in $folder" >&2
    rm -rf "${folder:?}"
    micromamba create --yes --quiet --prefix "$folder" --override-channels --channel conda-forge \
        "$@" >&2 9>&-
    echo "$*" > "$receipt"
fi
echo "$folder"
