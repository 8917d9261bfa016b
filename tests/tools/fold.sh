#!/bin/bash
# fold.sh [--no-llc] [--undecided] [OPTION...] INPUT: print wavefold's output, after holding it
# to the laws: it verifies, a second run changes nothing, its machine code has no fault that
# the input's lacks, and the checker finds it the same as the input.
#   --no-llc     for inputs that llc cannot compile either
#   --undecided  for inputs that the checker cannot decide; "differs" still fails
#   --fires      fail unless at least half of the functions change
#   --trials=N   for very many simple functions
set -euo pipefail
compile=true undecided=false fires=false options=() target=() trials=()
# Only set on another LLVM. The long search has been made on this build's own LLVM.
[ -z "${WAVEFOLD_BITCODE_WRITER:-}" ] || trials=(--trials=8)
for argument in "${@:1:$#-1}"; do
    case $argument in
    --no-llc) compile=false ;;
    --fires) fires=true ;;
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
# Comments list predecessors in the order of uses.
is_unchanged() { # FILE [SED_SCRIPT]
    local noise="s/ *; preds = .*//; ${2:-}"
    diff <(sed "$noise" "$work/once.ll") <(sed "$noise" "$1") >&2
}

cat "${!#}" > "$work/input.ll"
wavefold "${options[@]}" - < "$work/input.ll" > "$work/once.ll" 2> "$work/notes" ||
    fail "$(cat "$work/notes")"
cat "$work/notes" >&2
! grep -q 'did not settle' "$work/notes" || fail "the rules reached the cap on rounds"
# Reading the output verifies it.
wavefold "${options[@]}" - < "$work/once.ll" > "$work/twice.ll" 2> "$work/errors" ||
    fail "the output is not valid: $(cat "$work/errors")"
is_unchanged "$work/twice.ll" || fail "a second run changed the output"
# On another LLVM, also from bitcode: that of this build's if it can, or else its own.
# Its reader makes up a data layout, reorders declarations that it renames, and respells an attribute.
upgrades='/^\(target datalayout\|declare \|; Function Attrs\|$\)/d; s/\(uniform-work-group-size"\)="true"/\1/'
if [ -n "${WAVEFOLD_BITCODE_WRITER:-}" ]; then
    "$WAVEFOLD_BITCODE_WRITER" --limit=0 - -o "$work/input.bc" < "$work/input.ll" 2> /dev/null ||
        wavefold --limit=0 - -o "$work/input.bc" < "$work/input.ll"
    wavefold "${options[@]}" - < "$work/input.bc" > "$work/again.ll" 2> "$work/errors" ||
        fail "the input is not valid as bitcode: $(cat "$work/errors")"
    is_unchanged "$work/again.ll" "$upgrades" || fail "bitcode gives another output"
fi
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
if $fires && (($(grep -c 'unchanged' "$work/verdict") * 2 > $(grep -c '^@' "$work/verdict"))); then
    fail "most functions are unchanged"
fi
if [ "${WAVEFOLD_LLVM_MAJOR:-0}" -ge 23 ] && grep -qE 'f0x|[+-](inf|[qs]?nan)|[0-9]e[+-]|/\*' "$work/once.ll"; then
    python3 -IS "$(dirname "$0")/../versions/tools/older_spelling.py" < "$work/once.ll"
else
    cat "$work/once.ll"
fi
