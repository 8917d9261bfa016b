"""Atomic reductions, rewritten so that one lane does the atomic for its wave: rightly, and with
each of several faults. Every operation that commutes is tried on global memory, LDS and a buffer,
with its result unused and used."""

# RUN: %python %s %t

import itertools
import re
import subprocess
import sys
from pathlib import Path

# The instruction that combines two operands, its identity, and an operation that is not the same.
OPERATIONS = {
    "add": ("add", 0, "or"), "sub": ("add", 0, "xor"), "and": ("and", -1, "umin"),
    "or": ("or", 0, "xor"), "xor": ("xor", 0, "add"), "smin": ("smin", 2**31 - 1, "umin"),
    "smax": ("smax", -2**31, "umax"), "umin": ("umin", -1, "smin"), "umax": ("umax", 0, "smax"),
    "fmin": ("minnum", "0x7FF8000000000000", "maxnum"),
    "fmax": ("maxnum", "0x7FF8000000000000", "minnum"),
}
RIGHT = ["right", "last-lane-first"]
WRONG_TOTALS = ["first-lane-only", "last-lane-missing", "first-wave-only", "other-operation"]
WRONG_RESULTS = ["one-result-for-all", "own-operand-included"]


def combine(name, kind, result, a, b):
    if name in ("add", "sub", "and", "or", "xor"):
        return f"{result} = {name} i32 {a}, {b}"
    return f"{result} = call {kind} @llvm.{name}({kind} {a}, {kind} {b})"


def atomic(operation, memory, kind, operand):
    if memory == "buffer":
        return (f"call {kind} @llvm.amdgcn.raw.buffer.atomic.{operation}({kind} {operand}, "
                "<4 x i32> %buffer, i32 0, i32 0, i32 0)")
    pointer = "ptr addrspace(3) @cell" if memory == "lds" else "ptr addrspace(1) %cell"
    name = {"smin": "min", "smax": "max"}.get(operation, operation)
    return f'atomicrmw {name} {pointer}, {kind} {operand} syncscope("agent") monotonic'


def aggregated(operation, memory, kind, variant):
    """Visits the active lanes in a loop, which leaves in each the total of those before it."""
    combiner, identity, other = OPERATIONS[operation]
    descends = variant == "last-lane-first"
    leads = "and i1 %is.first, %in.first.wave" if variant == "first-wave-only" else \
        "and i1 %is.first, true"
    total = {"first-lane-only": "%v", "last-lane-missing": "%sum"}.get(variant, "%next")
    earlier = {"one-result-for-all": identity}.get(variant, "%prefix.next")
    return f"""
  %active = call i32 @llvm.amdgcn.ballot.i32(i1 true)
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  br label %visit
visit:
  %rest = phi i32 [%active, %start], [%rest.next, %visit]
  %sum = phi {kind} [{identity}, %start], [%next, %visit]
  %prefix = phi {kind} [{identity}, %start], [%prefix.next, %visit]
  %zeros = call i32 @llvm.{"ctlz" if descends else "cttz"}(i32 %rest, i1 true)
  %source = xor i32 %zeros, {31 if descends else 0}
  %operand = call {kind} @llvm.amdgcn.readlane({kind} %v, i32 %source)
  {combine(other if variant == "other-operation" else combiner, kind, "%next", "%sum", "%operand")}
  %is.own = icmp eq i32 %source, %lane
  %prefix.next = select i1 %is.own,
      {kind} {"%next" if variant == "own-operand-included" else "%sum"}, {kind} %prefix
  %bit = shl i32 1, %source
  %rest.next = xor i32 %rest, %bit
  %more = icmp ne i32 %rest.next, 0
  br i1 %more, label %visit, label %elect
elect:
  %is.first = icmp eq i32 %lane, 0
  %in.first.wave = icmp ult i32 %id, 32
  %leads = {leads}
  br i1 %leads, label %update, label %join
update:
  %found = {atomic(operation, memory, kind, total)}
  br label %join
join:
  %base = phi {kind} [%found, %update], [zeroinitializer, %elect]
  %shared = call {kind} @llvm.amdgcn.readfirstlane({kind} %base)
  {combine("sub" if operation == "sub" else combiner, kind, "%old", "%shared", earlier)}"""


def kernel(operation, memory, is_used, variant, rewritten):
    kind = "float" if operation[0] == "f" else "i32"
    body = (aggregated(operation, memory, kind, variant) if rewritten
            else f"%old = {atomic(operation, memory, kind, '%v')}")
    barrier = "call void @llvm.amdgcn.s.barrier()"
    fill = f"store {kind} %initial, ptr addrspace(3) @cell\n{barrier}"
    drain = (f"{barrier}\n%final = load {kind}, ptr addrspace(3) @cell\n"
             f"store {kind} %final, ptr addrspace(1) %cell")
    # Floats pass through integers, since minnum does not keep the bits of a NaN.
    loaded = "sitofp i32 %word to float" if kind == "float" else "add i32 %word, 0"
    result = "call i32 @llvm.fptosi.sat.i32(float %old)" if kind == "float" else "add i32 %old, 0"
    keep = f"%result = {result}\nstore i32 %result, ptr addrspace(1) %own"
    return f"""
define amdgpu_kernel void @"{operation}.{memory}.{"used" if is_used else "unused"}.{variant}"(
    ptr addrspace(1) noalias %cell, ptr addrspace(1) noalias %data, <4 x i32> %buffer,
    {kind} %initial) "amdgpu-flat-work-group-size"="1,64" {{
start:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr i32, ptr addrspace(1) %data, i32 %id
  %word = load i32, ptr addrspace(1) %own
  %v = {loaded}
  {fill if memory == "lds" else ""}
  {body}
  {keep if is_used else ""}
  {drain if memory == "lds" else ""}
  ret void
}}"""


def main():
    cases = [case for case in itertools.product(OPERATIONS, ["global", "lds", "buffer"],
                                                [False, True], RIGHT + WRONG_TOTALS + WRONG_RESULTS)
             if case[2] or case[3] not in WRONG_RESULTS]
    paths = [Path(f"{sys.argv[1]}.{side}.ll") for side in ("before", "after")]
    for path, rewritten in zip(paths, [False, True]):
        path.write_text("@cell = internal addrspace(3) global i32 undef\n" +
                        "\n".join(kernel(*case, rewritten) for case in cases))
    printed = subprocess.run(["wavefold", "check", "-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx1100",
                              *paths], stdout=subprocess.PIPE, text=True).stdout
    verdicts = re.findall(r"^@((\S+): (\w+).*)", printed, flags=re.MULTILINE)
    assert len(verdicts) == len(cases), printed
    sys.exit("\n".join(line for (line, _, verdict), case in zip(verdicts, cases)
                       if verdict != ("same" if case[3] in RIGHT else "differs")) or None)


main()
