"""A filter that spells the control of each update.dpp as the assembler does, for FileCheck."""

import re
import sys

SINGLE = {0x130: "wave_shl:1", 0x134: "wave_rol:1", 0x138: "wave_shr:1", 0x13C: "wave_ror:1",
          0x140: "row_mirror", 0x141: "row_half_mirror", 0x142: "row_bcast:15",
          0x143: "row_bcast:31"}
WITH_AMOUNT = {0x100: "row_shl", 0x110: "row_shr", 0x120: "row_ror", 0x150: "row_share",
               0x160: "row_xmask"}


def name_of(control):
    if control <= 0xFF:
        return f"quad_perm:[{','.join(str(control >> shift & 3) for shift in (0, 2, 4, 6))}]"
    return SINGLE.get(control) or f"{WITH_AMOUNT[control & ~15]}:{control & 15}"


if __name__ == "__main__":
    print(re.sub(r"(update\.dpp.*, )i32 (\d+)(, i32 \d+, i32 \d+, i1 )",
                 lambda call: call[1] + name_of(int(call[2])) + call[3], sys.stdin.read()), end="")
