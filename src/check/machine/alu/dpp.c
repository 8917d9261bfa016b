/* DPP: an ALU instruction takes one of its sources from another lane. */
#include "check/machine/alu/alu.h"

enum {
    NO_LANE = -1,
    ROW = 16
};

/* Each gives the lane that `lane` reads. `n` is the modifier's value. */
#define PATTERN(name, source)                                                                      \
    static int name(int lane, int n)                                                               \
    {                                                                                              \
        (void)n;                                                                                   \
        return (source);                                                                           \
    }

PATTERN(quad_perm, (lane / 4 * 4) + ((n >> (lane % 4 * 2)) & 3))
PATTERN(dpp8, (lane / 8 * 8) + ((n >> (lane % 8 * 3)) & 7))
PATTERN(row_shl, (lane % ROW) + n < ROW ? lane + n : NO_LANE)
PATTERN(row_shr, lane % ROW >= n ? lane - n : NO_LANE)
PATTERN(row_ror, (lane / ROW * ROW) + ((lane - n) & (ROW - 1)))
PATTERN(wave_shl, lane + 1 < MAX_LANES ? lane + 1 : NO_LANE)
PATTERN(wave_shr, lane - 1)
PATTERN(wave_rol, (lane + 1) % MAX_LANES)
PATTERN(wave_ror, (lane + MAX_LANES - 1) % MAX_LANES)
PATTERN(row_mirror, lane ^ 15)
PATTERN(row_half_mirror, lane ^ 7)
PATTERN(row_bcast, n == 15 ? (lane / ROW * ROW) - 1 : lane >= 32 ? 31 : NO_LANE)
PATTERN(row_share, (lane / ROW * ROW) + (n % ROW))
PATTERN(row_xmask, lane ^ (n % ROW))

static const struct {
    const char *modifier;
    int (*source)(int lane, int n);
    unsigned item_width; /* if its value is a list */
} patterns[] = {
    {"quad_perm", quad_perm, 2}, {"dpp8", dpp8, 3},
    {"row_shl", row_shl, 0},     {"row_shr", row_shr, 0},
    {"row_ror", row_ror, 0},     {"wave_shl", wave_shl, 0},
    {"wave_shr", wave_shr, 0},   {"wave_rol", wave_rol, 0},
    {"wave_ror", wave_ror, 0},   {"row_mirror", row_mirror, 0},
    {"row_bcast", row_bcast, 0}, {"row_half_mirror", row_half_mirror, 0},
    {"row_share", row_share, 0}, {"row_newbcast", row_share, 0},
    {"row_xmask", row_xmask, 0},
};

static void read_pattern(const Instruction *instruction, Dpp *dpp)
{
    for (size_t i = 0; i < SIM_COUNT(patterns); i++) {
        const char *name = patterns[i].modifier;
        if (!machine_modifier(instruction, name))
            continue;
        uint64_t n = patterns[i].item_width
                         ? machine_modifier_list(instruction, name, patterns[i].item_width, 0)
                         : machine_modifier_number(instruction, name, 0);
        for (int lane = 0; lane < MAX_LANES; lane++)
            dpp->from[lane] = (int8_t)patterns[i].source(lane, (int)(n & ones(24)));
        dpp->kind = patterns[i].source == dpp8 ? DPP_EIGHT : DPP_ROWS;
    }
}

/* The guides do not say so, but the hardware swaps the sources of these before it applies DPP
 * (llvm/llvm-project 216835). */
static bool moves_second_source(Processor processor, unsigned traits)
{
    return traits & SUBTRACTS_REVERSED ||
           (traits & SHIFTS_REVERSED && generation_of(processor) < 11);
}

bool machine_decode_dpp(const Decoding *decoding, Alu *alu)
{
    Instruction *instruction = decoding->instruction;
    Dpp *dpp = &alu->dpp;
    read_pattern(instruction, dpp);
    if (!dpp->kind)
        return !machine_modifier(instruction, "row_mask");
    uint64_t rows = machine_modifier_number(instruction, "row_mask", 15);
    uint64_t banks = machine_modifier_number(instruction, "bank_mask", 15);
    for (unsigned lane = 0; lane < MAX_LANES; lane++)
        dpp->enabled |= (uint64_t)(has_bit(rows, lane / ROW) && has_bit(banks, lane / 4 % 4))
                        << lane;
    dpp->gives_zero = dpp->kind == DPP_EIGHT || machine_modifier(instruction, "bound_ctrl");
    dpp->reads_inactive = machine_modifier_number(instruction, "fi", 0);
    dpp->source = moves_second_source(decoding->processor, alu->formula.row->traits);
    dpp->is_fused = !machine_is_among(instruction->name, "v_mov_*");
    /* The disassembler accepts this, and the assembler does not. */
    instruction->is_invalid |= decoding->processor.version < 0x1150 &&
                               alu->formula.source_count > 1 &&
                               alu->sources[1].operand.kind != OPERAND_VECTOR;
    return true;
}

LaneMask machine_apply_dpp(MachineWave *wave, const Instruction *instruction, const Dpp *dpp,
                           Lanes values)
{
    LaneMask active = active_lanes(wave);
    LaneMask lanes = active & dpp->enabled;
    Suspicion suspicion = dpp->is_fused ? SUSPICION_FUSED : SUSPICION_MOVES;
    Lanes moved;
    FOR_EACH_LANE(lane, lanes) {
        int source = (int)dpp->from[lane];
        bool is_inactive = source != NO_LANE && !has_bit(active, (unsigned)source);
        bool is_readable = source != NO_LANE && (!is_inactive || dpp->reads_inactive);
        moved[lane] = is_readable ? values[source] : 0;
        if (!is_readable && !dpp->gives_zero)
            lanes &= ~bit_at((unsigned)lane);
        suspicion = is_inactive ? SUSPICION_READ_INACTIVE : suspicion;
    }
    FOR_EACH_LANE(lane, lanes)
        values[lane] = moved[lane];
    machine_note_shuffle(wave, instruction, suspicion);
    return lanes;
}
