# RUN: %python %s
"""`wavefold report`, with the real llc and with scripts that stand in for a failing one."""

import json
import os
import pty
import re
import select
import subprocess
import unittest

from program import CPU, ROOT, SHADER, TRIPLE, ProgramTest, files, function, read, write

INPUTS = ROOT / "tests/backend/Inputs"
ASSEMBLY = r"""
    .type "a; @b",@function
"a; @b":                                ; @"a; @b\22"
; %bb.0:
    image_sample v[0:2], v0, s[0:7], s[8:11] dmask:0xd dim:SQ_RSRC_IMG_1D
    image_gather4 v[0:3], v0, s[0:7], s[8:11] dmask:0x1
    image_store v[0:3], v0, s[0:7] dmask:0xf
.LBB0_1:                                ; image_load
    buffer_load_dwordx3 v[0:2], off, s[0:3], 0
    s_buffer_load_b256 s[0:7], s[0:3], 0x0
    tbuffer_load_d16_format_xy v0, off, s[0:3], 0
    buffer_load_u8 v0, off, s[0:3], 0
    buffer_store_b32 v0, off, s[0:3], 0
    buffer_gl0_inv
label: ds_bpermute_b32 v0, v0, v1
    ds_swizzle_b32 v0, v0 offset:swizzle(SWAP,1)
    ds_load_b32 v0, v0
    s_wait_dscnt 0x0
    .p2align 6
.Lfunc_end0:
; codeLenInByte = 96
; TotalNumSgprs: main.numbered_sgpr+4
; NumVgprs: 7
; TotalNumVgprs: 12
; ScratchSize: 16
; Occupancy: 8
""".replace("\n    ", "\n\t")
# One vector instruction in each block, three of which are in a loop.
LOOPS = """
define amdgpu_ps float @nested(float %x, i32 inreg %rows, i32 inreg %columns) {
entry:
  %first = fmul float %x, %x
  br label %outer
outer:
  %row = phi i32 [ 0, %entry ], [ %next.row, %latch ]
  %a = phi float [ %first, %entry ], [ %d, %latch ]
  %start = fadd float %a, 2.0
  br label %inner
inner:
  %column = phi i32 [ 0, %outer ], [ %next.column, %inner ]
  %b = phi float [ %start, %outer ], [ %c, %inner ]
  %c = fmul float %b, %b
  %next.column = add i32 %column, 1
  %more.columns = icmp ult i32 %next.column, %columns
  br i1 %more.columns, label %inner, label %latch
latch:
  %d = fadd float %c, 1.0
  %next.row = add i32 %row, 1
  %more.rows = icmp ult i32 %next.row, %rows
  br i1 %more.rows, label %outer, label %exit
exit:
  %last = fmul float %d, %d
  ret float %last
}

define amdgpu_ps float @straight(float %x) {
  %square = fmul float %x, %x
  ret float %square
}
"""


def script(name, body):
    os.chmod(write(name, f"#!/bin/sh\n{body}\n"), 0o755)
    return f"--llc=./{name}"


class Report(ProgramTest):
    def report(self, *words, **options):
        return json.loads(self.wavefold("report", "--json", CPU, *words, **options).stdout)

    def test_text(self):
        write("in.ll", SHADER + "define void @idle() {\n  ret void\n}\n")
        text = self.wavefold("report", CPU, "in.ll").stdout
        self.assertRegex(text, r" 4->1 .* helped +@main\n")
        self.assertRegex(text, r"Buffer channels fetched +4 +1 +-75.00% +1 +0\n")
        self.assertIn("2 functions: 1 helped, 0 hurt, 0 mixed, 1 unchanged", text)

    def test_json_with_awkward_names(self):
        write("in.ll", TRIPLE + function(r'"a\22; @\0A\5C"') + function("0"))
        report = self.report("in.ll")
        self.assertEqual([entry["name"] for entry in report["functions"]],
                         ['a"; @\n\\', "unnamed"])
        for entry in report["functions"]:
            self.assertEqual((entry["processor"], entry["verdict"]), ("gfx1100", "helped"))
            self.assertNotIn(None, entry["after"].values())
            self.assertIn("image.zero-lod", [remark["rule"] for remark in entry["remarks"]])
        self.assertEqual(report["totals"]["buffer_channels"],
                         {"before": 8, "after": 2, "helped": 2, "hurt": 0})

    def test_after_opt(self):
        totals = self.report("--opt", "in.ll")["totals"]
        self.assertEqual(totals["buffer_channels"]["before"], 1)

    def test_counting(self):
        write("canned.s", ASSEMBLY)
        entry, = self.report(script("llc", "cat canned.s"), "in.ll")["functions"]
        self.assertEqual(entry["name"], 'a; @b"')
        self.assertEqual(entry["before"], {
            "instructions": 13, "code_bytes": 96, "vgprs": 12, "sgprs": None, "occupancy": 8,
            "scratch_bytes": 16, "image_ops": 3, "buffer_ops": 5, "image_channels": 7,
            "buffer_channels": 14, "lds_lane_ops": 2, "waits": 1, "loop_vector_ops": 0})

    def test_vector_instructions_in_loops(self):
        write("in.ll", TRIPLE + LOOPS)
        done = self.wavefold("report", CPU, "in.ll", "--json=out.json")
        self.assertRegex(done.stdout, r"Vector operations in loops +3 +3 +0 +0\n")
        counts = [entry["after"] for entry in json.loads(read("out.json"))["functions"]]
        self.assertEqual([count["loop_vector_ops"] for count in counts], [3, 0])

    def test_verdicts(self):
        write("before.s", ASSEMBLY)
        llc = script("llc", "if grep -q sample.lz; then cat after.s; else cat before.s; fi")
        shorter = ASSEMBLY.replace("ds_load_b32", "; ")
        for verdict, after in (("hurt", ASSEMBLY.replace("Occupancy: 8", "Occupancy: 7")),
                               ("hurt", ASSEMBLY.replace("Vgprs: 12", "Vgprs: 13")),
                               ("helped", shorter.replace("Vgprs: 12", "Vgprs: 13")),
                               ("mixed", shorter.replace("Size: 16", "Size: 32"))):
            write("after.s", after)
            self.assertEqual(self.report(llc, "in.ll")["functions"][0]["verdict"], verdict)

    def test_a_fault_outweighs_the_counts(self):
        write("sound.s", ASSEMBLY)
        write("faulty.s", ASSEMBLY.replace("ds_load_b32", "; ").replace(
            "ds_swizzle_b32 v0, v0 offset:swizzle(SWAP,1)", "v_subrev_u32_dpp v0, v0, v1"))
        reason = "the hardware applies DPP to the second source of 'v_subrev_u32_dpp v0, v0, v1'"
        fault = {"kind": "reversed", "reason": reason}
        for before, after, status, verdict, line, faults in (
                ("sound", "faulty", 1, "broken", f": {reason}\n",
                 {"before": [], "after": [{**fault, "inherited": False}]}),
                ("faulty", "faulty", 1, "broken", f": {reason} (also without wavefold)\n",
                 {"before": [fault], "after": [{**fault, "inherited": True}]}),
                ("faulty", "sound", 0, "repaired", f": without wavefold, {reason}\n",
                 {"before": [fault], "after": []})):
            llc = script("llc", f"grep -q sample.lz && cat {after}.s || cat {before}.s")
            done = self.wavefold("report", CPU, llc, "in.ll", "--json=out.json", status=status)
            self.assertIn(f"0 helped, 0 hurt, 0 mixed, 0 unchanged, 1 {verdict}\n", done.stdout)
            self.assertIn(f'{verdict}: in.ll @a; @b"{line}', done.stdout)
            self.assertIn("no llvm-mc beside ./llc", done.stderr)
            entry, = json.loads(read("out.json"))["functions"]
            self.assertEqual((entry["verdict"], entry["faults"]), (verdict, faults))

    def test_an_abort_breaks_only_its_function(self):
        write("in.ll", SHADER + function("other"))
        dump = "2.\tRunning pass 'Some pass' on function '@main'"
        llc = script("wrapper", 'text=$(cat)\n'
                     'case $text in *"define amdgpu_ps float @main"*sample.lz*)\n'
                     f'  echo "LLVM ERROR: oh\n{dump}" >&2; kill -ABRT $$;; esac\n'
                     'printf "%s" "$text" | llc "$@"')
        other, main = sorted(self.report(llc, "in.ll", status=1)["functions"],
                             key=lambda entry: entry["name"], reverse=True)
        self.assertEqual((other["verdict"], main["verdict"]), ("helped", "broken"))
        self.assertEqual(set(main["after"].values()), {None})
        self.assertEqual(main["faults"]["after"], [{
            "kind": "abort", "inherited": False,
            "reason": "in 'Some pass', wrapper crashed (Aborted): LLVM ERROR: oh"}])

    def test_a_large_module_is_examined_in_slices(self):
        header, body, attributes = re.split("^(?=define|attributes)", flags=re.MULTILINE,
                                            string=read(INPUTS / "dpp8_sinks.bad.ll"))
        faulty = {"f0", "f49", "f50", "f99"}
        idle = "define void @dpp8_sinks() #0 {\n  call void @f1()\n  ret void\n}\n"
        names = [f"f{number}" for number in range(100)]
        write("in.ll", header + "@alias = alias void (), ptr @f2\n" + "".join(
            (body if name in faulty else idle).replace("dpp8_sinks", name) for name in names)
            + attributes)
        functions = self.report("--disable=*", "in.ll", status=1)["functions"]
        self.assertCountEqual([entry["name"] for entry in functions], names)
        self.assertEqual({entry["name"] for entry in functions if entry["verdict"] == "broken"},
                         faulty)

    def test_an_input_that_llc_cannot_select_is_bad_input(self):
        write("in.ll", TRIPLE + """define i32 @f(i32 %x) {
              %moved = call i32 @llvm.amdgcn.permlane16.var(i32 %x, i32 %x, i32 %x, i1 0, i1 0)
              ret i32 %moved
            }""")
        self.refused("without wavefold, .*Cannot select", "report", CPU, "in.ll")

    def test_words_that_do_not_disassemble(self):
        write("canned.s", ".type main,@function\nmain: ; @main\n"
              "\ts_nop 0 ; encoding: [0x00,0x00,0x80,0xbf]\n"
              "\ts_endpgm ; encoding: [0xfa,0x08,0x00,0x7e,0x00,0xb1,0x08,0xff]\n\t.text\n")
        entry, = self.report(script("llc", "cat canned.s"), "--assembler=llvm-mc", "in.ll",
                             status=1)["functions"]
        fault, = entry["faults"]["after"]
        self.assertEqual(fault["kind"], "encoding")
        self.assertIn("0xff] # s_endpgm'", fault["reason"])

    def test_a_fallback_of_global_isel_is_only_noted(self):
        llc = script("wrapper", 'echo "warning: Instruction selection used fallback path for main"'
                     ' >&2\nexec llc "$@"')
        text = self.wavefold("report", CPU, llc, "--global-isel", "in.ll").stdout
        self.assertIn("1 helped", text)
        self.assertIn("note: in.ll @main: GlobalISel fell back to SelectionDAG (also without", text)

    def test_the_rest_survives_a_failing_input(self):
        write("set/crash.ll", TRIPLE + function("crash"))
        write("set/good.ll", SHADER)
        write("set/host.ll", 'target triple = "x86_64--"\n')
        write("set/malformed.ll", "nonsense")
        llc = script("wrapper", 'text=$(cat)\ncase $text in *@crash*) kill -SEGV $$;; esac\n'
                     'printf "%s" "$text" | llc "$@"')
        report = self.report(llc, "set", status=2)
        self.assertEqual([entry["input"] for entry in report["functions"]], ["set/good.ll"])
        self.assertEqual([entry["input"] for entry in report["skipped"]], ["set/host.ll"])
        crash, malformed = report["failed"]
        self.assertIn("without wavefold, wrapper crashed (Segmentation fault)", crash["reason"])
        self.assertIn("set/malformed.ll:1:1:", malformed["reason"])

    def test_failures_of_llc_are_explained(self):
        write("old.json", "precious")
        self.refused("did not finish in 1 s", "report", "--timeout=1", "--json=old.json", "in.ll",
                     script("slow", "exec sleep 60"))
        self.assertEqual(read("old.json"), "precious")
        self.refused("printed no assembly", "report", script("mute", "true"), "in.ll")
        self.refused("status 3: error: oh.*pass -mcpu", "report", "in.ll",
                     script("fails", "echo error: oh >&2; exit 3"))
        self.refused("no program 'llc; true'", "report", "--llc=llc; true", "in.ll")

    def test_outputs(self):
        done = self.wavefold("report", CPU, "in.ll", "--json=a", "--html=b")
        self.assertIn("1 helped", done.stdout)
        self.wavefold("report", CPU, "in.ll", "-o", "c.html")
        self.assertEqual(files(), ["a", "b", "c.html", "in.ll"])
        self.assertEqual(json.loads(read("a"))["version"], 1)
        self.assertEqual(read("b"), read("c.html"))
        self.refused("would overwrite its input", "report", "in.ll", "-o", "in.ll")
        self.refused("need different files", "report", "in.ll", "--json", "--html")
        self.refused("did you mean '--html=c.html'", "report", "in.ll", "--html", "c.html")

    def test_an_interrupt_ends_llc_and_leaves_no_file(self):
        os.mkfifo("alive")
        llc = script("slow", "exec sleep 600 > alive")
        before = files()
        with subprocess.Popen(["wavefold", "report", llc, "in.ll", "-o", "out.txt"],
                              env={**os.environ, "TMPDIR": os.getcwd()}) as process:
            with open("alive") as alive:
                process.terminate()
                self.assertTrue(select.select([alive], [], [], 60)[0], "llc still runs")
        self.assertEqual(files(), before)

    def test_progress_only_on_a_terminal(self):
        self.assertEqual(self.wavefold("report", CPU, "in.ll", "in.ll").stderr, "")
        screen, terminal = pty.openpty()
        self.wavefold("report", CPU, "in.ll", "in.ll", stderr=terminal)
        os.write(terminal, b"end")
        shown = b""
        while not shown.endswith(b"end"):
            shown += os.read(screen, 1000)
        self.assertIn(b"1 of 2 inputs done", shown)


unittest.main()
