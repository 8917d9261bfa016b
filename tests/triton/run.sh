#!/bin/bash
# run.sh DEB [UNITTEST_ARGUMENT...]: unpacks the package, installs its Python part with pip, and tests
# that and its program with Triton from conda-forge. Without micromamba it says that it skipped this.
set -euo pipefail
deb=$(realpath "$1")
shift
root=$(realpath "$(dirname "$0")/../..")

environment=$("$root/tools/conda-environment.sh" triton triton=3.6 pip flit-core) || {
    status=$?
    exit $((status == 77 ? 0 : status))
}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
dpkg-deb --extract "$deb" .
unset WAVEFOLD_OPTIONS WAVEFOLD_PROGRAM
# Triton finds NVIDIA's assembler in the environment.
export PATH=$work/usr/bin:$PATH:$environment/bin PYTHONDONTWRITEBYTECODE=1
python=$environment/bin/python

PYTHONPATH=usr/lib/python3/dist-packages "$python" -W error::UserWarning -c 'import wavefold.triton'
"$python" -m pip install --quiet --no-index --no-build-isolation --no-cache-dir \
    --root-user-action=ignore --disable-pip-version-check --target packages usr/share/wavefold/python
PYTHONPATH=$work/packages:$work/usr/share/doc/wavefold/examples/triton \
    "$python" -m unittest discover --start-directory "$root/tests/triton" "$@"
