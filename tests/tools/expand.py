"""expand.py FILE: prints a test's IR with its shuffles and its repeated steps written out.

    #for d in 16 8 4 2 1 from %x        repeats the lines up to #end for each d
      %m$d = xor(i32 $last, $d)         $last is %x, and then the value that the step before ends in
      %s$d = add i32 $last, %m$d        $p is the d of the step before, and 0 in the first
    #end

`#lane` defines %lane. `xor`, `down` and `up` are HIP's shuffles of an i32 or a float, with an
optional third operand for the width, which is 64 otherwise.
"""

import re
import sys
from pathlib import Path

LANE = """  %lane.low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %lane.low)"""


def repeat(match):
    distances, last, body = match[1].split(), match[2] or "", match[3]
    steps = []
    for before, distance in zip(["0", *distances], distances):
        steps.append(body.replace("$last", last).replace("$d", distance).replace("$p", before))
        last = re.findall(r"(%[\w.]+) =", steps[-1])[-1]
    return "".join(steps)


def index_lines(name, kind, distance, width):
    if kind == "xor":
        return [f"{name}.index = xor i32 %lane, {distance}"]
    test = f"ult i32 {name}.column, {width - distance}" if kind == "down" else (
        f"uge i32 {name}.column, {distance}")
    return [f"{name}.column = and i32 %lane, {width - 1}",
            f"{name}.fits = icmp {test}",
            f"{name}.other = {'add' if kind == 'down' else 'sub'} i32 %lane, {distance}",
            f"{name}.index = select i1 {name}.fits, i32 {name}.other, i32 %lane"]


def shuffle(match):
    name, kind, type, value, distance, width = match.groups()
    lines = index_lines(name, kind, int(distance), int(width or 64))
    lines.append(f"{name}.address = shl i32 {name}.index, 2")
    call = f"call i32 @llvm.amdgcn.ds.bpermute(i32 {name}.address, i32"
    if type == "i32":
        lines.append(f"{name} = {call} {value})")
    else:
        lines += [f"{name}.bits = bitcast float {value} to i32",
                  f"{name}.word = {call} {name}.bits)",
                  f"{name} = bitcast i32 {name}.word to float"]
    return "\n  ".join(lines)


def expand(text):
    text = re.sub(r"^#for d in ([\d ]+?)(?: from (\S+))?\n(.*?)^#end\n", repeat, text,
                  flags=re.M | re.S)
    text = re.sub(r"(%[\w.]+) = (xor|down|up)\((i32|float) (\S+), (\d+)(?:, (\d+))?\)", shuffle,
                  text)
    return re.sub(r"^#lane$", LANE, text, flags=re.M)


if __name__ == "__main__":
    print(expand(Path(sys.argv[1]).read_text()), end="")
