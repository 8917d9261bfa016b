# RUN: %python %s
"""`wavefold rules`, the rules' examples, and docs/rules.md."""

import re
import unittest

from program import LLVM_MAJOR, ROOT, ProgramTest, read


class Rules(ProgramTest):
    def test_every_rule_fires_on_its_example(self):
        names = [line.split()[0] for line in self.wavefold("rules").stdout.splitlines()]
        examples = {path.stem: read(path) for path in (ROOT / "examples/rules").glob("*.ll")}
        self.assertCountEqual(names, examples)
        for name in names:
            with self.subTest(name):
                text = self.wavefold("rules", name).stdout
                needed = re.search(r"^; llvm: (\d+)", examples[name], re.MULTILINE)
                if needed and int(needed[1]) > LLVM_MAJOR:
                    self.assertIn(f"needs a build for LLVM {needed[1]}", text)
                    continue
                before, after = re.split(r"\nBefore:\n|\nAfter .*:\n", text)[1:]
                self.assertNotEqual(before, after)

    def test_explanation(self):
        self.assertRegex(self.wavefold("rules", "image.zero-lod").stdout,
                         r"(?s)lod-clamp, for some rewrites \(on by default\)"
                         r".*Before:.*sample\.l\..*After.*sample\.lz\.")

    @unittest.skipIf(LLVM_MAJOR != 22, "each LLVM prints the examples in its own way")
    def test_the_reference_is_current(self):
        current = self.wavefold("rules", "--markdown").stdout == read(ROOT / "docs/rules.md")
        self.assertTrue(current, "docs/rules.md is out of date: run `make docs`")

    def test_unknown_rule(self):
        self.refused("did you mean 'image.zero-lod'", "rules", "image.zero-lood")


unittest.main()
