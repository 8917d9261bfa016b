"""Pins every cross-lane instruction against the IR interpreter, with all lanes active and inside a
divergent branch: the machine code of each kernel must compute what its IR does.

RUN: %python %s
"""

import os
import subprocess
import sys
import tempfile

TARGETS = [("gfx90a", 64), ("gfx950", 64), ("gfx1030", 32), ("gfx1030", 64), ("gfx1100", 64),
           ("gfx1201", 32), ("gfx1201", 64)]
IS_RECENT = int(os.environ["WAVEFOLD_LLVM_MAJOR"]) >= 22


def dpp_calls(processor):
    controls = [0x1B, 0x103, 0x115, 0x127, 0x140, 0x141, 0x159]
    only_gfx9 = [0x130, 0x134, 0x138, 0x13C, 0x142, 0x143]
    controls += only_gfx9 if processor.startswith("gfx9") else [0x166]
    for control in controls:
        for masks in ["i32 15, i32 15, i1 true", "i32 15, i32 15, i1 false",
                      "i32 13, i32 6, i1 true"]:
            yield f"update.dpp.i32(i32 %y, i32 %x, i32 {control}, {masks})"


def calls(processor, wave_size):
    yield from dpp_calls(processor)
    yield "ds.bpermute(i32 %y, i32 %x)"
    for pattern in [0x041F, 0x3C6A, 0x80B4, 0xC0A0, 0xC4A0, 0xC063]:
        yield f"ds.swizzle(i32 %x, i32 {pattern})"
    yield "readfirstlane.i32(i32 %x)"
    yield "readlane.i32(i32 %x, i32 %lane)"
    yield "writelane.i32(i32 77, i32 %lane, i32 %x)"
    yield "wave.reduce.umax.i32(i32 %x, i32 1)"
    if processor.startswith("gfx9"):
        return
    yield "mov.dpp8.i32(i32 %x, i32 11259375)"
    for name in ["permlane16", "permlanex16"]:
        for flags in ["i1 false, i1 false", "i1 false, i1 true", "i1 true, i1 false"]:
            yield f"{name}.i32(i32 %y, i32 %x, i32 %u, i32 1985229328, {flags})"
            if processor.startswith("gfx12"):
                yield f"{name}.var(i32 %u, i32 %x, i32 %y, {flags})"
    if wave_size == 64 and processor >= "gfx11":
        yield "permlane64.i32(i32 %x)"


def definitions(processor, wave_size):
    """Each defines %r from %x and %y, which vary, and from %u and %lane, which do not."""
    for call in calls(processor, wave_size):
        yield f"%r = call i32 @llvm.amdgcn.{call}"
    yield (f"%odd = trunc i32 %x to i1\n  %mask = call i{wave_size} @llvm.amdgcn.ballot(i1 %odd)\n"
           f"  %shifted = lshr i{wave_size} %mask, {wave_size - 31}\n"
           f"  %short = trunc i{wave_size} %shifted to i31\n  %r = zext i31 %short to i32")
    yield ("%moved = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %x, i32 273, i32 15, i32 15, "
           "i1 true)\n  %r = sub i32 %moved, %y")
    for name in ["permlane16", "permlane32"] if processor == "gfx950" and IS_RECENT else []:
        for half in (0, 1):
            yield (f"%both = call {{i32, i32}} @llvm.amdgcn.{name}.swap(i32 %x, i32 %y, i1 false, "
                   f"i1 false)\n  %r = extractvalue {{i32, i32}} %both, {half}")
    for width in (4, 8) if processor == "gfx950" and IS_RECENT else []:
        yield ("%row = getelementptr <2 x i32>, ptr addrspace(3) @rows, i32 %id\n"
               "  store <2 x i32> %v, ptr addrspace(3) %row\n"
               f"  %column = call <2 x i32> @llvm.amdgcn.ds.read.tr{width}.b64(ptr addrspace(3) "
               "%row)\n  %r = call i32 @llvm.vector.reduce.xor(<2 x i32> %column)")


def kernel(number, definition, wave_size):
    return f"""
define amdgpu_kernel void @k{number}(ptr addrspace(1) %p, i32 %u, i1 %all) #0 {{
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %lane = and i32 %u, {wave_size - 1}
  %at = getelementptr <2 x i32>, ptr addrspace(1) %p, i32 %id
  %v = load <2 x i32>, ptr addrspace(1) %at
  %x = extractelement <2 x i32> %v, i32 0
  %y = extractelement <2 x i32> %v, i32 1
  %rest = urem i32 %id, 5
  %some = icmp ne i32 %rest, 0
  %takes_part = or i1 %some, %all
  br i1 %takes_part, label %inside, label %end
inside:
  {definition}
  store i32 %r, ptr addrspace(1) %at
  br label %end
end:
  ret void
}}"""


def agrees(processor, wave_size):
    with tempfile.NamedTemporaryFile("w", suffix=".ll") as file:
        print('target triple = "amdgcn-amd-amdhsa"',
              "@rows = internal addrspace(3) global [64 x i64] poison",
              'attributes #0 = { "amdgpu-flat-work-group-size"="1,64" }',
              *(kernel(number, definition, wave_size)
                for number, definition in enumerate(definitions(processor, wave_size))),
              sep="\n", file=file, flush=True)
        return subprocess.run(["wavefold", "check", "--machine", "--run-unchanged", "--trials=12",
                               "--no-assume=active-sources", f"-mcpu={processor}",
                               f"-mattr=+wavefrontsize{wave_size}", file.name,
                               file.name]).returncode == 0


sys.exit(not all(agrees("gfx942" if name == "gfx950" and not IS_RECENT else name, size)
                 for name, size in TARGETS))
