#!/bin/bash
# compilers.sh WAVEFOLD MAJOR...: one wavefold compiles examples/hip with each version of clang.
# 19 and 22 are Debian's. The others come from conda-forge, and are skipped without micromamba.
set -euo pipefail
wavefold=$(realpath "$1")
root=$(realpath "$(dirname "$0")/../..")
shuffles=$root/tests/cc/tools/count-shuffles.sh
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# conda-forge has no lld or offload tools of 23 yet, so that clang cannot link with LTO.
find_clang() { # MAJOR
    local folder
    case $1 in
    19 | 22) folder=/usr/lib/llvm-$1 ;;
    23) folder=$("$root/tools/conda-environment.sh" clang23 clang=23) || return ;;
    *) folder=$("$root/tools/conda-environment.sh" "hip$1" {clang,clang-tools,lld,llvm-tools}="$1") || return ;;
    esac
    echo "$folder/bin/clang"
}

test_command() { # WORD...
    local command=("$@" -x hip -O3 -nogpuinc -nogpulib --offload-arch={gfx942,gfx1100} -c
        "$root/examples/hip/reduce.hip" -o "$work/out.o")
    "$wavefold" cc --require "${command[@]}"
    "$shuffles" 1 "$work/out.o" gfx942
    "$shuffles" 1 "$work/out.o" gfx1100

    "${command[@]}"
    mv "$work/out.o" "$work/own.o"
    "$wavefold" cc --require --disable='*' "${command[@]}"
    cmp "$work/out.o" "$work/own.o"
}

for major in "${@:2}"; do
    status=0
    clang=$(find_clang "$major") || status=$?
    if [ $status -eq 77 ]; then
        echo "cc with clang $major: skipped"
        continue
    fi
    [ $status -eq 0 ] || exit $status
    if [ "$major" -eq 23 ]; then
        test_command "$clang" --no-offload-new-driver -B/usr/lib/llvm-22/bin
    else
        test_command "$clang"
        test_command "$clang" -foffload-lto
    fi
    "$wavefold" cc --require --check "$clang" -x hip -O3 -nogpuinc -nogpulib --offload-arch=gfx1100 \
        --cuda-device-only -S "$root/examples/hip/reduce.hip" -o /dev/null 2>&1 |
        grep 'same: 3 changed functions' > /dev/null
    echo "cc with clang $major: passed"
done
