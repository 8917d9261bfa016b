"""table.py SOURCE_FOLDER: holds every entry of the cost model against llc."""

import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

COLUMNS = ["gfx803", "gfx900", "gfx942", "gfx1030", "gfx1100", "gfx1201"]
# Around the steps of every granule and register file.
REGISTER_COUNTS = [1, 24, 25, 28, 29, 32, 33, 48, 49, 60, 61, 64, 65, 72, 73, 96, 97, 129, 256]
LIMITED_BY_SCALAR_REGISTERS = {"gfx802", "gfx805"}
TRIPLE = 'target triple = "amdgcn-amd-amdpal"\n'


@dataclass(frozen=True)
class Probe:
    name: str
    settings: dict[str, str]
    code: str


def read_probes(path: Path) -> dict[str, Probe]:
    found = re.findall(r"((?:^;.*\n)+)(define .*?@(\w+)\((?:.*\n)+?}\n)", path.read_text(), re.M)
    return {name: Probe(name, dict(re.findall(r"^; (\w+): (.*)", comments, re.M)), code)
            for comments, code, name in found}


def model_of(processor: str, wave_size: int) -> dict[str, float]:
    printed = subprocess.check_output(["print_costs", processor, str(wave_size)], text=True)
    return {name: float(value) for name, value in map(str.split, printed.splitlines())}


def compile_functions(code: str, processor: str, wave_size: int) -> dict[str, str]:
    assembly = subprocess.check_output(
        ["llc", "-O3", f"-mcpu={processor}", f"-mattr=+wavefrontsize{wave_size}"],
        input=TRIPLE + code, text=True)
    parts = re.split(r"^(\w+): +; @.*\n", assembly, flags=re.M)
    return dict(zip(parts[1::2], parts[2::2]))


def wave_sizes(processor: str) -> list[int]:
    """The default comes first."""
    if processor.startswith(("gfx125", "gfx12-5")):
        return [32]
    return [32, 64] if processor.startswith("gfx1") else [64]


def check_rows(source: Path) -> Iterator[str]:
    probes = read_probes(source / "tests/costs/Inputs/probes.ll")
    rows = re.findall(r"^COST\((\w+),(.*)\)", (source / "src/target/costs.def").read_text(), re.M)
    if sorted(probes) != sorted(name for name, _ in rows):
        yield f"rows and probes differ: {set(probes) ^ set(dict(rows))}"
        return
    by_target = defaultdict(list)
    for name, entries in rows:
        probe = probes[name]
        others = dict(pair.split("=") for pair in probe.settings.get("on", "").split())
        for column, entry in zip(COLUMNS, entries.split(","), strict=True):
            processor = others.get(column, column)
            if entry.strip() != "NONE" and processor != "-":
                wave_size = int(probe.settings.get("wave", wave_sizes(processor)[0]))
                by_target[processor, wave_size].append(probe)
    for target, own in by_target.items():
        model = model_of(*target)
        functions = compile_functions("".join(probe.code for probe in own), *target)
        for probe in own:
            names = re.findall(r"^\t([a-z]\w+)", functions[probe.name], re.M)
            count = sum(bool(re.match(probe.settings["count"], name)) for name in names)
            count -= int(probe.settings.get("less", 0))
            measured = count / int(probe.settings.get("per", 1))
            if measured != model[probe.name]:
                yield (f"{probe.name} on {target[0]} is {model[probe.name]:g}, "
                       f"but llc gives {measured:g}: {' '.join(names)}")


def check_register_files() -> Iterator[str]:
    code = "".join(f'define amdgpu_cs void @waves_{count}() {{\n'
                   f'  call void asm sideeffect "", "~{{v{count - 1}}}"()\n  ret void\n}}\n'
                   for count in REGISTER_COUNTS)
    listing = subprocess.run(["llc", "-mtriple=amdgcn", "-mcpu=help"], text=True,
                             stdin=subprocess.DEVNULL, capture_output=True).stderr
    listed = set(re.findall(r"^ +(gfx[\w-]+) +- Select", listing, re.M))
    processors = sorted(listed - LIMITED_BY_SCALAR_REGISTERS)
    if not set(COLUMNS) <= set(processors):
        yield f"llc lists only {processors}"
    for processor in processors:
        for wave_size in wave_sizes(processor):
            model = model_of(processor, wave_size)
            for name, assembly in compile_functions(code, processor, wave_size).items():
                waves = int(re.findall(r"; Occupancy: (\d+)", assembly)[0])
                if waves != model[name]:
                    yield (f"{name} on {processor}, wave{wave_size}, is {model[name]:g}, "
                           f"but llc gives {waves}")


def main() -> int:
    faults = [*check_rows(Path(sys.argv[1])), *check_register_files()]
    for fault in faults:
        print(fault)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
