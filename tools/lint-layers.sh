#!/bin/bash
# Checks what docs/architecture.md says of the layers: what each may include, that only the engine
# changes IR, and that only ir/version.h asks which LLVM this is.
set -uo pipefail
cd "$(dirname "$0")/.." || exit
status=0

refuse() { # WHY PATTERN PATH...
    if grep -rnE "${@:2}" >&2; then
        echo "lint-layers.sh: $1" >&2
        status=1
    fi
}

above=check
for layer in api rules engine analysis target ir support; do
    refuse "src/$layer may not include a layer above it" "#include \"($above)/" "src/$layer"
    above+="|$layer"
done
refuse "front ends reach the optimizer only through wavefold.h" \
    '#include "(api|rules|engine|analysis|target)/' cli plugin
refuse "the checker shares nothing with the rules" \
    '#include "(api|rules|engine|analysis|target)/' src/check

changes='Replace|Set|Add|Remove|Delete|Move|Append|Insert|Position|Instruction(Erase|Remove|Set)'
refuse "only the engine changes IR: see engine/edit.h" \
    "\bLLVM($changes)[A-Za-z0-9]*\(|\bLLVMBuildCall" src/rules src/analysis src/target
refuse "what differs between LLVM versions belongs in ir/version.h" \
    'LLVM_VERSION_MAJOR|llvm_major\(\) *[<>=!]' --exclude=version.h src
exit $status
