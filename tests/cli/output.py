# RUN: %python %s
"""Output is atomic, and many inputs go into a folder."""

import json
import os
import resource
import signal
import subprocess
import unittest
from pathlib import Path

from program import CPU, SHADER, ProgramTest, files, read, write


class OneOutput(ProgramTest):
    def test_format(self):
        for flags, start in ((["-o", "a.bc"], b"BC"), (["-S", "-o", "b.bc"], b"; "),
                             (["--emit=bc", "-o", "c.ll"], b"BC"), (["-o", "d"], b"; ")):
            self.wavefold(CPU, "in.ll", *flags)
            self.assertEqual(Path(flags[-1]).read_bytes()[:2], start)

    def test_in_place_through_a_link_keeps_the_mode(self):
        os.chmod("in.ll", 0o640)
        os.symlink("in.ll", "link.ll")
        self.wavefold(CPU, "link.ll", "-o", "link.ll")
        self.assertIn("sample.lz", read("in.ll"))
        self.assertTrue(os.path.islink("link.ll"))
        self.assertEqual(os.stat("in.ll").st_mode & 0o777, 0o640)

    def test_a_write_that_runs_out_of_room(self):
        write("out.ll", "precious")
        self.refused("cannot write 'out.ll': File too large", CPU, "in.ll", "-o", "out.ll",
                     preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)))
        self.assertEqual(read("out.ll"), "precious")

    def test_a_full_device(self):
        with open("/dev/full", "w") as full:
            self.refused("stdout: No space left", CPU, "in.ll", stdout=full)
            self.refused("stdout: No space left", "rules", stdout=full)

    def test_a_closed_pipe(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.refused("stdout: Broken pipe", CPU, "in.ll", stdout=writer)
        os.close(writer)

    def test_a_named_pipe_is_not_replaced(self):
        os.mkfifo("pipe")
        with open(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)) as reader:
            self.wavefold(CPU, "in.ll", "-o", "pipe")
            self.assertIn("sample.lz", reader.read())

    def test_failed_remarks_leave_the_output(self):
        write("out.ll", "precious")
        self.refused("cannot write 'no/r.txt'", CPU, "--remarks=no/r.txt", "in.ll", "-o", "out.ll")
        self.assertEqual(read("out.ll"), "precious")

    def test_a_remarks_file_without_its_equals_sign(self):
        self.refused("did you mean '--remarks=r.json'", "--remarks", "r.json", "in.ll", "-o", "out")

    def test_an_interrupt_during_the_write(self):
        write("in.ll", f'module asm "{"x" * 20_000_000}"\n')
        write("out.ll", "precious")
        with subprocess.Popen(["wavefold", "in.ll", "-o", "out.ll"]) as process:
            while process.poll() is None and len(os.listdir()) == 2:
                pass
            process.send_signal(signal.SIGTERM)
        self.assertEqual(files(), ["in.ll", "out.ll"])
        self.assertTrue(read("out.ll").endswith('x"\n'))


class ManyInputs(ProgramTest):
    def test_folders_keep_their_layout(self):
        write("tree/a b.ll", SHADER)
        write("tree/notes.txt", "not IR")
        write("tree/deep/c.ll", SHADER)
        for _ in range(2):  # the second run must not take its own output for input
            done = self.wavefold(CPU, "-j2", "--stats", "--only=image.zero-lod", "in.ll", "tree",
                                 "-o", "tree/out")
        self.assertEqual([name for name in files() if name.startswith("tree/out/")],
                         ["tree/out/a b.ll", "tree/out/deep/c.ll", "tree/out/in.ll"])
        self.assertIn("3 image.zero-lod", done.stderr)
        self.assertEqual(read("tree/out/in.ll"),
                         self.wavefold(CPU, "--only=image.zero-lod", "in.ll").stdout)

    def test_emit_sets_the_extension(self):
        self.wavefold(CPU, "--emit=bc", "in.ll", "-o", "out/")
        self.assertEqual(Path("out/in.bc").read_bytes()[:2], b"BC")

    def test_bad_inputs_take_no_others_with_them(self):
        write("crashes.ll", "@g = external global " + "{" * 1_000_000)
        write("last.ll", SHADER)
        done = self.wavefold(CPU, "--remarks=r.json", "in.ll", "crashes.ll", "no.ll", "last.ll",
                             "-o", "out", status=2)
        self.assertRegex(done.stderr, "crashes.ll: invalid")
        self.assertRegex(done.stderr, "(?s)cannot read 'no.ll'.*2 of 4 inputs failed")
        self.assertEqual(sorted(os.listdir("out")), ["in.ll", "last.ll"])
        inputs = [remark["input"] for remark in json.loads(read("r.json"))["remarks"]]
        self.assertEqual(list(dict.fromkeys(inputs)), ["in.ll", "last.ll"])

    def test_refusals(self):
        write("other/in.ll", SHADER)
        os.mkdir("empty")
        self.refused("would both be written to 'out/in.ll'", "in.ll", "other", "-o", "out")
        self.refused("need -o FOLDER", "other")
        self.refused("need -o FOLDER", "in.ll", "in.ll", "-o", "out.ll")
        self.refused("holds no .ll or .bc file", "empty", "-o", "out")
        self.refused("stdin has no name", "in.ll", "-", "-o", "out")


unittest.main()
