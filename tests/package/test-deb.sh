#!/bin/bash
# test-deb.sh DEB: uses the package as a user would, away from the checkout.
# With CI=true, as root, dpkg installs it and removes it again. Otherwise it is unpacked in a
# temporary folder, so that testing changes nothing on a developer's system.
set -euo pipefail
deb=$(realpath "$1")
tests=$(dirname "$(realpath "$0")")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

if [ "${CI:-}" = true ] && [ "$(id -u)" -eq 0 ]; then
    trap 'dpkg --purge wavefold > /dev/null; rm -rf "$work"' EXIT
    # Container images tell dpkg to leave out documents.
    dpkg --path-include='/usr/share/*' --install "$deb" > /dev/null
    prefix=/usr
else
    dpkg-deb --extract "$deb" root
    prefix=$work/root/usr
fi
library=$(dirname "$(dpkg-deb --contents "$deb" | grep -o '/lib/.*libwavefold\.a')")
library=$prefix$library
examples=$prefix/share/doc/wavefold/examples
export PATH=$prefix/bin:$PATH PKG_CONFIG_PATH=$library/pkgconfig

passed=0
expect() { # PATTERN COMMAND...
    local output
    if ! output=$("${@:2}" 2>&1) || ! grep -qE -- "$1" <<< "$output"; then
        printf 'FAILED: %s\nexpected /%s/ in:\n%s\n' "${*:2}" "$1" "$output" >&2
        exit 1
    fi
    passed=$((passed + 1))
}

foreign_symbols() { # NM_ARGUMENT...
    nm --defined-only "$@" | awk 'NF == 3 && $3 !~ /^wavefold_/ { n++; print } END { print n + 0 }'
}

expect libllvm22 dpkg-deb --field "$deb" Depends
expect "^$prefix/bin/wavefold" command -v wavefold
expect 'image\.zero-lod' wavefold -mcpu=gfx1150 --stats "$examples/resolve.ll" -o out.bc
expect image_msaa_load llc-22 out.bc -o -
expect '1 helped' wavefold report -mcpu=gfx1150 "$examples/resolve.ll"
expect 'sample\.lz' opt-22 -load-pass-plugin="$library/wavefold-plugin.so" -passes=wavefold \
    -mcpu=gfx1150 -S "$examples/resolve.ll"

expect 'SONAME +libwavefold\.so\.0$' objdump -p "$library/libwavefold.so"
expect ' T wavefold_optimize' nm --dynamic "$library/libwavefold.so"
expect '^0$' foreign_symbols --dynamic "$library/libwavefold.so"
expect '^0$' foreign_symbols --extern-only "$library/libwavefold.a"
expect '^0$' bash -c "nm '$library/libwavefold.a' | grep -cE ' [bBC] | U (_?exit|abort|__assert_fail)$'; true"

read -ra flags <<< "$(pkg-config --cflags --libs wavefold)"
cc "$examples/driver/driver.c" "${flags[@]}" -Wl,-rpath,"$library" -o driver
expect '^[1-9][0-9]* rewrites' ./driver gfx1150 < "$examples/resolve.ll"

cmake -S "$examples/driver" -B found -DCMAKE_PREFIX_PATH="$prefix" > /dev/null
cmake --build found > /dev/null
expect '^[1-9][0-9]* rewrites' found/driver gfx1150 < "$examples/resolve.ll"

expect '^HIP project built' "$tests/test-hip-project.sh" "$prefix"

expect '--remarks' groff -man -Tascii -P-cbou "$prefix/share/man/man1/wavefold.1"
expect '^$' groff -man -ww -z "$prefix/share/man/man1/wavefold.1"
expect _wavefold bash -c "source '$prefix/share/bash-completion/completions/wavefold'; complete -p"
echo "deb: $passed passed, 0 failed"
