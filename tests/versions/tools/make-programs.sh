#!/bin/bash
# make-programs.sh LIBRARY BIN FOLDER: fills FOLDER with the programs that the tests call, all
# working on the libLLVM at LIBRARY. BIN holds wavefold. LLVM's tools are those beside the library,
# or else stand-ins.
set -euo pipefail
library=$(realpath "$1") bin=$(realpath "$2") folder=$3
tools=$(dirname "$1")/../bin
here=$(dirname "$(realpath "$0")")
python=$(python3 -c 'import sys; print(sys.executable)')

wrap() { # NAME WORD...
    printf '#!/bin/sh\nexec %s"$@"\n' "$(printf '%q ' "${@:2}")" > "$folder/$1"
    chmod +x "$folder/$1"
}

mkdir -p "$folder"
for program in wavefold wavefold-faults; do
    wrap "$program" "$bin/$program" --llvm="$library"
done
for tool in llc opt llvm-mc; do
    if [ -x "$tools/$tool" ]; then
        wrap "$tool" "$(realpath "$tools")/$tool"
    elif [ $tool = llvm-mc ]; then
        wrap "$tool" "$here/assemble.sh" "$(realpath "$tools")/clang"
    else
        wrap "$tool" "$python" -IS "$here/stand_in.py" "$library" "$tool"
    fi
done
