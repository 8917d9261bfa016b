#!/bin/bash
# Builds examples/driver as an outside project that fetches wavefold from a local git URL.
set -euo pipefail
root=$(realpath "$(dirname "$0")/../..")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# A repository of the working tree, so that changes count before they are committed.
git init --quiet --initial-branch=main origin
cp -r "$root"/{CMakeLists.txt,cmake,include,src} origin
git -C origin add --all
git -C origin -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false \
    commit --quiet --message "The working tree"

cp -r "$root/examples/driver" driver
# Under link-time optimization too, the static library must keep its own names to itself.
echo 'int run_engine(void) { return 0; }' >> driver/driver.c
cmake -G Ninja -S driver -B build -DWAVEFOLD_URL="file://$work/origin" -DCMAKE_C_FLAGS=-flto \
    > /dev/null
cmake --build build --target driver > /dev/null
build/driver gfx1150 < "$root/examples/resolve.ll" | grep -qE '^[1-9][0-9]* rewrites$'
echo "FetchContent: 1 passed, 0 failed"
