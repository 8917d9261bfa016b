#!/bin/bash
# count-shuffles.sh COUNT FILE [PROCESSOR]: fails unless the device code in FILE has COUNT shuffles
# through LDS. FILE is assembly or a code object. With PROCESSOR, it is a host object or program.
set -euo pipefail
file=$2
if [ $# -gt 2 ]; then
    llvm-objcopy-22 --dump-section=.hip_fatbin="$file.bundle" "$file" "$file.copy"
    clang-offload-bundler-22 --unbundle --type=o --targets="hipv4-amdgcn-amd-amdhsa--$3" \
        --input="$file.bundle" --output="$file.$3"
    file=$file.$3
fi
if [[ $file == *.s ]]; then code=$(cat "$file"); else code=$(llvm-objdump-22 -d "$file"); fi
count=$(grep -c ds_bpermute <<< "$code") || true
if [ "$count" -ne "$1" ] || [[ $code != *s_endpgm* ]]; then
    echo "$file has $count shuffles through LDS, not $1, or no kernel" >&2
    exit 1
fi
