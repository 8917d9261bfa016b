#!/bin/bash
# test-on-conda-llvm.sh BUILD MAJOR: runs the tests of the rules with the programs of BUILD working
# on conda-forge's libLLVM of that version. Without micromamba it says so and succeeds.
set -euo pipefail
build=$1 major=$2
root=$(dirname "$0")/../../..
status=0
folder=$("$root/tools/conda-environment.sh" "clang$major" "clang=$major") || status=$?
if [ $status = 77 ]; then
    echo "Skipped the tests on LLVM $major: they need micromamba."
    exit 0
fi
[ $status = 0 ] || exit $status
lit=$(sed -n 's/^WAVEFOLD_LIT:FILEPATH=//p' "$build/CMakeCache.txt")
exec "$lit" -sv --no-progress-bar "$build/tests" --param "llvm=$folder/lib/libLLVM-$major.so" \
    --filter ':: (rules|cases|versions)/'
