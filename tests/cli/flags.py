# RUN: %python %s
"""Flags, targets, remarks and statistics."""

import json
import subprocess
import unittest

from program import CPU, LLVM_MAJOR, ROOT, SHADER, TRIPLE, ProgramTest, function, read, write


class Usage(ProgramTest):
    def test_spellings_of_a_flag(self):
        expected = self.wavefold(CPU, "in.ll").stdout
        self.assertIn("sample.lz", expected)
        for words in (["--mcpu=gfx1100", "in.ll"], ["in.ll", "-mcpu", "gfx1100", "-S", "-o", "-"],
                      [CPU, "--", "in.ll"]):
            self.assertEqual(self.wavefold(*words).stdout, expected)

    def test_near_misses(self):
        self.refused("'--remrks'; did you mean '--remarks'", "--remrks", "in.ll")
        self.refused("gfx110O.*did you mean.*gfx110", "-mcpu=gfx110O", "in.ll")
        self.refused("did you mean.*image.zero-lod", "--only=image.zerolod", "in.ll")
        self.refused("did you mean.*full-waves", "--assume=fullwaves", "in.ll")
        self.refused("did you mean 'report'", "reprot", "in.ll")
        self.refused("'report' must come before", CPU, "report", "in.ll")

    def test_slips_in_the_target(self):
        for typed, meant in (("amdgnc-amd-amdhsa", "amdgcn-amd-amdhsa"), ("AMDGCN", "amdgcn"),
                             ("amdgcn-adm-amdpal", "amdgcn-amd-amdpal"),
                             ("amdgcn-amd-amdsha", "amdgcn-amd-amdhsa"),
                             ("amdgcn-amdhsa", "amdgcn-amd-amdhsa"), ("gfx942", "-mcpu=gfx942")):
            self.refused(f"-mtriple: .*did you mean '{meant}'", f"-mtriple={typed}", "in.ll")
        self.refused("unknown architecture 'radeon'", "check", "-mtriple=radeon", "in.ll", "in.ll")
        for typed, meant in (("+wavfrontsize64", "wavefrontsize64"), ("+cumode,-xnakc", "xnack"),
                             ("+real_true16", "real-true16"), ("+wave64", "wavefrontsize64")):
            self.refused(meant, f"-mattr={typed}", "in.ll")
        self.refused("did you mean 'rgba8unorm'", "--image-format=3:rgba8unrom", "in.ll")

    def test_unusual_targets_are_no_slips(self):
        write("in.ll", "")
        for triple in ("amdgcn", "amdgcn--amdpal", "amdgcn-mesa-mesa3d", "amdgpu9.0a-amd-amdhsa",
                       "amdgcn-amd-amdhsa-llvm", "r600--", "spir64", "x86_64-linux-gnu", ""):
            self.wavefold(f"-mtriple={triple}", "in.ll")
        self.wavefold("-mattr=+DumpCode,-promote-alloca,+dot99-insts,+a-vendors-own", "in.ll")

    def test_bad_usage(self):
        self.refused("no input")
        self.refused("'--zzzzzz'; see 'wavefold rules --help'", "rules", "--zzzzzz")
        self.refused("'-o' needs a value", "in.ll", "-o")
        self.refused("-o needs a name", "in.ll", "-o", "")
        self.refused("'--stats' takes no value", "in.ll", "--stats=1")
        self.refused("--emit takes 'll' or 'bc', not 'obj'", "in.ll", "--emit=obj")
        for number in ("0", "-1", "2x", "", "99999999999999999999"):
            self.refused("-j takes a number from 1 to 256", "in.ll", "-j", number)

    def test_help_and_version(self):
        self.assertRegex(self.wavefold("-h").stdout, "(?s)--remarks.*--mcpu=.*Commands.*report")
        self.assertIn("--llc=PROGRAM", self.wavefold("report", "--help").stdout)
        self.assertIn(f"(LLVM {LLVM_MAJOR})", self.wavefold("--version").stdout)

    def test_completion(self):
        def complete(line):
            script = ('source "$0"; COMP_LINE=$1 COMP_POINT=${#1}; read -ra COMP_WORDS <<< "$1"; '
                      'COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _wavefold wavefold; '
                      'echo "${COMPREPLY[@]}"')
            return subprocess.check_output(["bash", "-c", script, ROOT / "cli/completion.bash",
                                            line], text=True).split()

        self.assertEqual(complete("wavefold rep"), ["report"])
        self.assertEqual(complete("wavefold in"), ["in.ll"])
        self.assertEqual(complete("wavefold -mc"), ["-mcpu="])
        self.assertEqual(complete("wavefold report --ll"), ["--llc=", "--llvm="])
        self.assertEqual(complete("wavefold -mcpu=gfx90a"), ["gfx90a"])
        self.assertEqual(complete("wavefold --assume=reassoc,full"), ["reassoc,full-waves"])
        self.assertEqual(complete("wavefold rules image.zero-l"), ["image.zero-lod"])


class Hints(ProgramTest):
    def test_help_as_a_command(self):
        self.refused("did you mean '--help'", "help")


class Targets(ProgramTest):
    def test_a_functions_own_values_win(self):
        own = '"target-cpu"="gfx1030" "target-features"="+wavefrontsize32,-xnack"'
        write("in.ll", SHADER + function("own", attributes=own))
        flags = [CPU, "-mattr=+wavefrontsize64,+xnack,+cumode"]
        self.wavefold(*flags, "in.ll", "-o", "once.ll")
        self.assertIn('"gfx1100" "target-features"="+wavefrontsize64,+xnack,+cumode"',
                      read("once.ll"))
        self.assertIn('"gfx1030" "target-features"="+cumode,+wavefrontsize32,-xnack"',
                      read("once.ll"))
        self.assertEqual(self.wavefold(*flags, "once.ll").stdout, read("once.ll"))

    def test_triple(self):
        write("in.ll", function())
        output = self.wavefold(CPU, "-mtriple=amdgcn-amd-amdpal", "in.ll").stdout
        self.assertRegex(output, '(?s)triple = "amdgcn-amd-amdpal".*sample.lz')

    @unittest.skipIf(LLVM_MAJOR < 22, "its verifier does not ask where an alloca is")
    def test_the_triple_is_replaced_before_verifying(self):
        body = "define void @f() {\n  %cell = alloca i32\n  ret void\n}\n"
        self.refused("invalid IR", "-mtriple=amdgcn-amd-amdhsa", write("in.ll", body))
        self.wavefold("-mtriple=spir64", write("in.ll", TRIPLE + body))

    def test_another_target_passes_through(self):
        body = "define i32 @f(i32 %x) {\n  %dead = add i32 %x, 0\n  ret i32 %x\n}\n"
        write("in.ll", 'target triple = "x86_64-unknown-linux-gnu"\n' + body)
        done = self.wavefold(CPU, "in.ll")
        self.assertTrue(done.stdout.endswith(body))
        self.assertEqual(done.stderr, "")

    def test_a_note_is_given_once(self):
        write("in.ll", SHADER + function("second"))
        self.assertRegex(self.wavefold("in.ll").stderr, r"\Awavefold: note: .*processor.*\n\Z")


class Remarks(ProgramTest):
    ONLY = "--only=image.zero-lod"

    def test_text_with_source_locations(self):
        done = self.wavefold(CPU, "--remarks", ROOT / "examples/resolve.ll")
        self.assertRegex(done.stderr, r"resolve.frag:13:17: applied: image.zero-lod: .* in @main\)")

    def test_declined_and_stats(self):
        write("in.ll", SHADER + function("second") + function("third", lod="%u"))
        lines = self.wavefold(CPU, self.ONLY, "--remarks", "--stats", "in.ll").stderr.splitlines()
        self.assertRegex(lines[2], r"in.ll: declined: image.zero-lod: .+ \(%texel in @third\)")
        self.assertEqual([line.strip() for line in lines[3:]],
                         ["2 image.zero-lod", "2 rewrites in total"])

    def test_json_keeps_names_as_text(self):
        write("in.ll", TRIPLE + function(r'"a\22\0A\1B\5C"') + function(r'"\FF"'))
        self.wavefold(CPU, self.ONLY, "--remarks=r.json", "in.ll")
        log = json.loads(read("r.json"))
        self.assertEqual([remark["function"] for remark in log["remarks"]], ['a"\n\x1b\\', r"\FF"])
        self.assertEqual((log["version"], log["stats"]), (1, {"image.zero-lod": 2}))
        self.assertIn(r'@a"\0A\1B', self.wavefold(CPU, "--remarks", "in.ll").stderr)

    def test_json_is_alone_on_stderr(self):
        done = self.wavefold("--remarks", "--remarks-format=json", "--stats", "in.ll")
        self.assertIn("note", [remark["kind"] for remark in json.loads(done.stderr)["remarks"]])

    def test_remarks_overwrite_nothing(self):
        self.refused("would overwrite 'in.ll'", "--remarks=./in.ll", "in.ll")
        self.refused("would overwrite 'out.ll'", "--remarks=./out.ll", "in.ll", "-o", "out.ll")
        self.refused("both go to stdout", "--remarks=-", "in.ll")


unittest.main()
