#!/bin/bash
# A clang that shows no libLLVM, like one that is linked statically, and runs its jobs through this
# script. REAL is the clang that does the work, VERSION what it claims to be, and FAULT what it does
# with wavefold's DPP: "crashes" or "miscompiles".
real=${REAL:-clang-22}
if [ "$1" = --version ] && [ -n "${VERSION:-}" ]; then
    echo "AMD clang version $VERSION"
    exit
fi
words=("$@")
[ "$1" = -cc1 ] || words=(-no-canonical-prefixes "$@")

case ${FAULT:-}:$* in
crashes:-cc1*" -S "*"-x ir -")
    kill -SEGV $$
    ;;
miscompiles:-O3*"-x ir -"*)
    sed '/call.*update\.dpp/s/i32 177/i32 27/' | "$real" "$@"
    exit
    ;;
esac
exec -a "$0" "$real" "${words[@]}"
