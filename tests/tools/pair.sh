#!/bin/bash
# pair.sh VERDICT [OPTION...] FILE: check the parts "before.ll" and "after.ll" of a split-file,
# print the result, and fail unless every function gets VERDICT. A part "common.ll", if there is
# one, is added to both.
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
