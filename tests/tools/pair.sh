#!/bin/bash
# pair.sh VERDICT [OPTION...] FILE: check the parts "before.ll" and "after.ll" of a split-file,
# print the result, and fail unless every function gets VERDICT. A part "common.ll", if there is
# one, is added to both. For "differs", FILE says why with a line for each function, such as
#   ; DIFFERS @f: poison in the result
#   ; DIFFERS @g: a wrong value in memory
#   ; DIFFERS @h: undefined behaviour: a branch on poison
set -euo pipefail
verdict=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
split-file --leading-lines "${!#}" "$work"
if [ -f "$work/common.ll" ]; then
    for part in before after; do
        # A triple must come first, so it moves to the top.
        cat <(grep '^target ' "$work/common.ll") "$work/$part.ll" \
            <(grep -v '^target ' "$work/common.ll") > "$work/joined.ll"
        mv "$work/joined.ll" "$work/$part.ll"
    done
fi
status=0
wavefold check --run-unchanged "${@:2:$#-2}" "$work/before.ll" "$work/after.ll" > "$work/out" ||
    status=$?
cat "$work/out"
if [ $status = 2 ] || ! grep -q '^@' "$work/out" || grep '^@' "$work/out" | grep -v ": $verdict" >&2; then
    echo "pair.sh: expected \"$verdict\" for every function" >&2
    exit 1
fi

reasons() {
    awk '/^@/ { name = $1 }
         sub(/^  AFTER has /, "") { sub(/, at .*/, ""); print name, $0 }
         $1 == "place:" { place = $2 == "the" ? "the result" : $2 == "side" ? "a side effect" : "memory" }
         $1 == "after:" { print name, ($2 ~ /^poison/ ? "poison" : "a wrong value"), "in", place }' "$work/out"
}
if ! diff <(sed -n 's/^; DIFFERS //p' "${!#}") <(reasons) >&2; then
    echo "pair.sh: the reasons (>) are not those that the test states (<)" >&2
    exit 1
fi
