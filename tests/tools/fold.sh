#!/bin/bash
# fold.sh [--no-llc] [--undecided] [OPTION...] INPUT: print wavefold's output, after holding it
# to the laws: it verifies, a second run changes nothing, its machine code has no fault that
# the input's lacks, and the checker finds it the same as the input.
#   --no-llc     for inputs that llc cannot compile either
#   --undecided  for inputs that the checker cannot decide; "differs" still fails
#   --trials=N   for very many simple functions
set -euo pipefail
compile=true undecided=false options=() target=() trials=()
for argument in "${@:1:$#-1}"; do
    case $argument in
    --no-llc) compile=false ;;
    --undecided) undecided=true ;;
    --trials=*) trials=("$argument") ;;
    -mcpu=* | -mattr=* | -mtriple=*) target+=("$argument") options+=("$argument") ;;
    *) options+=("$argument") ;;
    esac
done
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
fail() {
    echo "fold.sh: $1" >&2
    exit 1
}
# Comments list predecessors in the order of uses, and the bitcode reader makes up a data layout.
is_unchanged() {
    local noise='s/ *; preds = .*//; /^target datalayout/d'
    diff <(sed "$noise" "$work/once.ll") <(sed "$noise" "$1") >&2
}

cat "${!#}" > "$work/input.ll"
wavefold "${options[@]}" - < "$work/input.ll" > "$work/once.ll"
# Reading the output verifies it.
wavefold "${options[@]}" - < "$work/once.ll" > "$work/twice.ll" 2> "$work/errors" ||
    fail "the output is not valid: $(cat "$work/errors")"
is_unchanged "$work/twice.ll" || fail "a second run changed the output"
# On another LLVM, from its bitcode and from that of this build's, which it upgrades as it reads.
for writer in ${WAVEFOLD_ON_OWN_LLVM:+wavefold "$WAVEFOLD_ON_OWN_LLVM"}; do
    "$writer" --limit=0 --emit=bc - < "$work/input.ll" > "$work/input.bc" 2> /dev/null || continue
    wavefold "${options[@]}" - < "$work/input.bc" > "$work/again.ll" 2> "$work/errors" ||
        fail "the input is not valid as bitcode: $(cat "$work/errors")"
    is_unchanged "$work/again.ll" || fail "the bitcode of $writer gives another output"
done
if $compile; then
    wavefold-faults --llc=llc "${target[@]}" --input="$work/input.ll" "$work/once.ll" > "$work/faults" ||
        fail "the machine code is not sound: $(cat "$work/faults")"
    ! grep ': abort: ' "$work/faults" >&2 || fail "llc cannot compile the output"
fi
status=0
wavefold check "${options[@]}" "${trials[@]}" "$work/input.ll" "$work/once.ll" > "$work/verdict" 2>&1 || status=$?
if [ $status != 0 ] && ! { [ $status = 3 ] && $undecided; }; then
    fail "the checker does not confirm the output: $(cat "$work/verdict")"
fi
cat "$work/once.ll"
