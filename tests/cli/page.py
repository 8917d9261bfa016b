# RUN: %python %s
# The page is the same in every build, and Chromium takes seconds to start.
# REQUIRES: llvm-22
# UNSUPPORTED: sanitizers
"""The HTML report in headless Chromium, with names that try to be markup."""

import html
import json
import os
import re
import subprocess
import unittest
from pathlib import Path

from program import CPU, ROOT, TRIPLE, ProgramTest, function, read, write

HOSTILE_NAMES = ["</script><script>document.title='hacked'</script>", "<!--<script>",
                 "\"'><img src=x onerror=\"document.title='hacked'\">", "&lt;b&gt; /* page.js */",
                 "line\u2028break\n", "__proto__"]
HOSTILE_INPUT = "<img src=x> & co.ll"
SHUFFLE = """
define amdgpu_ps float @shuffle(i32 %value) {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %partner = xor i32 %lane, 1
  %address = shl i32 %partner, 2
  %moved = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %value)
  %result = bitcast i32 %moved to float
  ret float %result
}
define void @idle() {
  ret void
}
"""

# Uses the page as a reader would, and leaves what it saw in the document.
VISITOR = """<script>{
const all = selector => [...document.querySelectorAll(selector)];
const texts = selector => all(selector).map(node => node.textContent);
const sortBy = heading => all("#functions th").find(th => th.textContent === heading).click();
const seen = {summary: texts("#summary")[0], totals: texts("#totals tbody tr"),
              bars: all("#chart .helped .bar").length, leftOut: texts("#left-out li"),
              broken: texts("#broken:not([hidden]) li")};
sortBy("Function");
seen.ascending = texts(".name");
sortBy("Function");
seen.descending = texts(".name");
sortBy("LDS");
seen.mostLdsSaved = texts(".name")[0];
all("tr.function").forEach(row => row.click());
Object.assign(seen, {
  faults: texts(".fault"),
  remarks: texts(".remarks code"), removed: texts(".removed"), added: texts(".added"),
  lanes: texts(".lanes .result title"), inputs: texts(".input"), title: document.title,
  injected: all("img, b").length, scripts: document.scripts.length,
  fetched: performance.getEntriesByType("resource").length});
all("#changed-only")[0].click();
seen.changed = texts(".name");
all("#filter")[0].value = "SHUF";
all("#filter")[0].dispatchEvent(new Event("input"));
seen.filtered = texts(".name");
document.body.innerHTML = "<pre id=seen></pre>";
document.getElementById("seen").textContent = JSON.stringify(seen);
}</script>"""


def quoted(name):
    return '"' + "".join(f"\\{byte:02X}" for byte in name.encode()) + '"'


def visit(page):
    write("visited.html", page.replace("</body>", VISITOR + "</body>"))
    command = ["chromium", "--headless", "--disable-gpu",
               "--disable-quic", "--no-first-run", "--disable-background-networking",
               "--disable-component-update", "--disable-sync",
               f"--user-data-dir={Path('profile').resolve()}", "--dump-dom",
               Path("visited.html").resolve().as_uri()]
    if os.geteuid() == 0:
        command.append("--no-sandbox")
    dom = subprocess.run(command, capture_output=True, text=True, check=True, timeout=300).stdout
    return json.loads(html.unescape(re.search('<pre id="seen">(.*)</pre>', dom, re.DOTALL)[1]))


class Page(ProgramTest):
    def test_page(self):
        functions = "".join(function(quoted(name)) for name in HOSTILE_NAMES)
        write(HOSTILE_INPUT, TRIPLE + functions + SHUFFLE)
        write("bad.ll", "<b>bold")
        self.wavefold("report", CPU, "--html=page.html", HOSTILE_INPUT, "bad.ll", status=2)
        seen = visit(read("page.html"))

        self.assertEqual([seen[key] for key in ("title", "injected", "scripts", "fetched")],
                         ["wavefold report", 0, 3, 0])
        self.assertEqual(seen["ascending"], sorted(HOSTILE_NAMES + ["shuffle", "idle"]))
        self.assertEqual(seen["descending"], seen["ascending"][::-1])
        self.assertEqual(set(seen["inputs"]), {HOSTILE_INPUT})
        self.assertIn("<b>bold", seen["leftOut"][0])

        self.assertIn("8 functions in 2 inputs: 7 helped, 0 hurt", seen["summary"])
        self.assertIn("Buffer channels fetched246\u221275.00%", seen["totals"])
        self.assertGreaterEqual(seen["bars"], 3)
        self.assertEqual(seen["mostLdsSaved"], "shuffle")
        self.assertCountEqual(seen["changed"], HOSTILE_NAMES + ["shuffle"])
        self.assertEqual(seen["filtered"], ["shuffle"])

        self.assertIn("image.zero-lod", seen["remarks"])
        self.assertIn("ds_bpermute", "".join(seen["removed"]))
        self.assertIn("image_sample_lz", "".join(seen["added"]))
        self.assertEqual(seen["lanes"][:32], [f"lane {i} reads lane {i ^ 1}" for i in range(32)])
        self.assertEqual((seen["broken"], seen["faults"]), ([], []))

    def test_broken_function(self):
        self.wavefold("report", "--disable=*", "--html=page.html",
                      ROOT / "tests/backend/Inputs/subtrahend.bad.ll", status=1)
        seen = visit(read("page.html"))
        self.assertIn("0 helped, 0 hurt, 0 mixed, 0 unchanged, 1 broken", seen["summary"])
        for texts in (seen["broken"], seen["faults"]):
            self.assertRegex(*texts, r"second source of 'v_subrev.*\(also without wavefold\)")


unittest.main()
