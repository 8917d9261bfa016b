#!/bin/bash
# install-packages.sh LIST...: installs the missing Debian packages of tools/packages/LIST.txt.
# WAVEFOLD_NO_INSTALL=1 turns this off, for those who bring their own tools.
set -euo pipefail

[ -z "${WAVEFOLD_NO_INSTALL:-}" ] || exit 0
wanted=()
for list; do
    mapfile -t -O "${#wanted[@]}" wanted < <(grep -v '^#' "$(dirname "$0")/packages/$list.txt")
done
if ! command -v apt-get > /dev/null; then
    echo "There is no apt-get here. The build needs the equivalents of: ${wanted[*]}" >&2
    exit 0
fi

missing=()
for package in "${wanted[@]}"; do
    status=$(dpkg-query --show --showformat '${Status}' "$package" 2> /dev/null) || true
    [[ $status == *" ok installed"* ]] || missing+=("$package")
done
[ ${#missing[@]} -gt 0 ] || exit 0

apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 -o Acquire::Retries=3)
if [ "$(id -u)" -ne 0 ]; then
    if ! command -v sudo > /dev/null; then
        echo "Run this as root, then try again: apt-get install ${missing[*]}" >&2
        exit 1
    fi
    apt=(sudo "${apt[@]}")
fi
echo "Installing ${missing[*]}"
"${apt[@]}" update
"${apt[@]}" install -y --no-install-recommends "${missing[@]}" > /dev/null
