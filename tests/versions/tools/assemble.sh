#!/bin/bash
# assemble.sh CLANG ARGUMENT...: stands in for llvm-mc, as the detector of faults calls it.
set -euo pipefail
clang=$1 flags=()
shift
while [ $# -gt 0 ]; do
    case $1 in
    -triple) flags+=(-triple "$2") && shift ;;
    -mcpu) flags+=(-target-cpu "$2") && shift ;;
    -mattr)
        for feature in ${2//,/ }; do
            flags+=(-target-feature "$feature")
        done
        shift
        ;;
    --assemble) ;;
    --disassemble) # The stand-in for llc prints no encodings, so there should be none.
        ! grep -q . || { echo "error: this stand-in cannot disassemble" >&2 && exit 1; }
        exit 0
        ;;
    *) echo "error: this stand-in does not know '$1'" >&2 && exit 1 ;;
    esac
    shift
done
exec "$clang" -cc1as "${flags[@]}" -filetype asm -o - -
