#!/bin/bash
# compare-loops.sh BEFORE.s AFTER.s: prints the vector instructions inside loops, side by side.
set -euo pipefail

vector_instructions() { # FILE
    awk '/^(\.LBB|; %bb)/ { in_loop = /Loop/ } in_loop && /^\tv_/ { $1 = $1; print }' "$1"
}

column_of() { # TITLE FILE
    echo "$1: $(vector_instructions "$2" | wc -l) vector instructions in the loop"
    vector_instructions "$2"
}

pr --merge --omit-header --width=110 <(column_of Before "$1") <(column_of After "$2") | expand
