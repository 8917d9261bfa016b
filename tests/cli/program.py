"""The base of the program's tests: each runs in an empty folder with one shader in it."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LLVM_MAJOR = int(os.environ["WAVEFOLD_LLVM_MAJOR"])
TRIPLE = 'target triple = "amdgcn-mesa-mesa3d"\n'


def function(name="main", lod="0.0", attributes=""):
    """buffer.shrink applies to this, and so does image.zero-lod if the lod is zero."""
    return f"""
define amdgpu_ps float @{name}(<8 x i32> inreg %image, <4 x i32> inreg %s, float %u) {attributes} {{
  %texel = call <4 x float> @llvm.amdgcn.image.sample.l.1d.v4f32.f32(i32 15, float %u, \
float {lod}, <8 x i32> %image, <4 x i32> %s, i1 false, i32 0, i32 0)
  %red = extractelement <4 x float> %texel, i32 0
  %tint = call <4 x float> @llvm.amdgcn.raw.buffer.load.format.v4f32(<4 x i32> %s, i32 0, \
i32 0, i32 0)
  %gain = extractelement <4 x float> %tint, i32 0
  %result = fmul float %red, %gain
  ret float %result
}}
"""


SHADER = TRIPLE + function()
CPU = "-mcpu=gfx1100"


def write(path, contents):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
    return path


def read(path):
    return Path(path).read_text()


def files():
    return sorted(str(path) for path in Path().rglob("*") if not path.is_dir())


class ProgramTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        os.chdir(folder.name)
        write("in.ll", SHADER)

    def wavefold(self, *words, status=0, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "errors": "replace",
                   **options}
        done = subprocess.run(["wavefold", *words], **options)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def refused(self, pattern, *words, **options):
        """Exit status 2, a message, and no file made or removed."""
        before = files()
        done = self.wavefold(*words, status=2, **options)
        self.assertRegex(done.stderr, f"(?s)wavefold: error: .*{pattern}")
        self.assertEqual(files(), before)
        return done
