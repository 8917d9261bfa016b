"""reach_goals.py [--no-growth] FOLDER: wavefold brings each idiom there to its goal.

An idiom is NAME.ll with the goal NAME.goal.ll, or NAME.hip, whose goal is the same file under
-DGOAL. Its first comments may give `flags:` for wavefold and, for HIP, `cpus:`. The output may have
two instructions and two vector instructions more than the goal, taken as written or after wavefold,
whichever is shorter. With --no-growth the input is the goal, and none more is allowed.
The checker must also find the output the same, for kernels as machine code too, which it does not
model for gfx906.
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path


def run(*words, input=None):
    done = subprocess.run([str(word) for word in words], input=input, capture_output=True,
                          text=True)
    if done.returncode != 0:
        sys.exit(f"{' '.join(done.args)}:\n{done.stdout}{done.stderr}")
    return done.stdout


def header(path, key, default=""):
    found = re.search(rf"^(?:;|//) {key}: (.*)", path.read_text(), re.M)
    return (found[1] if found else default).split()


def compile_hip(path, processor, *flags):
    return run("clang", "-x", "hip", "-O3", f"--offload-arch={processor}", "--cuda-device-only",
               "-nogpuinc", "-nogpulib", "-I", path.parent.parent, *flags, "-S", "-emit-llvm", path,
               "-o", "-")


def variants(path, no_growth):
    """(name, input, goal) for each processor."""
    if path.suffix == ".ll":
        goal = path if no_growth else path.with_suffix(".goal.ll")
        yield path.name, path.read_text(), goal.read_text()
        return
    for processor in header(path, "cpus", "gfx942 gfx1100"):
        yield (f"{path.name} on {processor}", compile_hip(path, processor),
               compile_hip(path, processor, "-DGOAL"))


def lengths(module):
    """All instructions and vector instructions, by function."""
    functions = re.findall(r"^(\w+): +; @.*?\n(.*?)^\.Lfunc_end", run("llc", "-O3", input=module),
                           re.M | re.S)
    return {name: (len(re.findall(r"^\t[a-z]", body, re.M)), body.count("\n\tv_"))
            for name, body in functions}


def check(before, after, flags):
    with tempfile.TemporaryDirectory() as folder:
        paths = Path(folder, "before.ll"), Path(folder, "after.ll")
        paths[0].write_text(before)
        paths[1].write_text(after)
        is_modelled = "amdgpu_kernel" in before and '"gfx906"' not in before
        machine = ["--machine", "--llc=llc"] * is_modelled
        run("wavefold", "check", *flags, *machine, *paths)


def misses(path, no_growth):
    flags = header(path, "flags")
    slack = 0 if no_growth else 2
    for name, before, goal in variants(path, no_growth):
        after = run("wavefold", *flags, "-", input=before)
        check(before, after, flags)
        goals = [lengths(goal)]
        if not no_growth:
            goals.append(lengths(run("wavefold", *flags, "-", input=goal)))
        for function, ours in lengths(after).items():
            best = min(each[function] for each in goals)
            print(f"{name}: @{function} has {ours}, and its goal {best}")
            if ours[0] > best[0] + slack or (not no_growth and ours[1] > best[1] + slack):
                yield f"{name}: @{function}"


def main():
    folder = Path(sys.argv[-1])
    idioms = [path for path in ([folder] if folder.is_file() else sorted(folder.iterdir()))
              if ".goal" not in path.suffixes]
    missed = [miss for path in idioms for miss in misses(path, "--no-growth" in sys.argv)]
    if missed or not idioms:
        sys.exit(f"too long: {', '.join(missed)}" if missed else "no idioms")


if __name__ == "__main__":
    main()
