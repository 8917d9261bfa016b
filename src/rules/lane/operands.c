/* Lane operations with a uniform source, a uniform index, or an old value that no lane keeps. */
#include "analysis/lanes/activity.h"
#include "rules/catalogue.h"
#include "rules/lane/move_guard.h"
#include "rules/lane/scalar_result.h"
#include "target/convention.h"
#include "target/cost.h"
#include "target/registers.h"

enum {
    ALL_ROWS_OR_BANKS = 15,
    BYTES_PER_LANE_SHIFT = 2
};

static bool has_full_masks(const Call *call)
{
    return (immediate(call, ROLE_ROW_MASK) & immediate(call, ROLE_BANK_MASK) & ALL_ROWS_OR_BANKS) ==
           ALL_ROWS_OR_BANKS;
}

/* Quad permutations, rotations, mirrors, row_share and row_xmask: every lane has a source. */
static bool stays_in_range(uint64_t control)
{
    return control <= 0xFF || (control >= 0x121 && control <= 0x12F) || control == 0x134 ||
           control == 0x13C || control == 0x140 || control == 0x141 ||
           (control >= 0x150 && control <= 0x16F);
}

/* What a lane may get in place of another lane's value. A stale register or poison is not listed,
 * since the uniform value is as good as either. */
typedef struct Fallbacks {
    bool zero;
    bool old;
} Fallbacks;

static Fallbacks fallbacks_of(const Call *call, bool all_active)
{
    switch (call->intrinsic->family) {
    case FAMILY_DPP: {
        bool misses = !all_active || !stays_in_range(immediate(call, ROLE_SELECT));
        bool bounded = immediate(call, ROLE_BOUND_CONTROL);
        return (Fallbacks){misses && bounded, (misses && !bounded) || !has_full_masks(call)};
    }
    case FAMILY_PERMLANE16: {
        bool misses = !all_active && !immediate(call, ROLE_FETCH_INACTIVE);
        bool bounded = immediate(call, ROLE_BOUND_CONTROL);
        return (Fallbacks){misses && bounded, misses && !bounded};
    }
    case FAMILY_BPERMUTE:
    case FAMILY_SWIZZLE:
    case FAMILY_DPP8:
        return (Fallbacks){.zero = !all_active};
    default:
        return (Fallbacks){0};
    }
}

static bool gives_only_source(const Call *call, bool all_active)
{
    Fallbacks fallbacks = fallbacks_of(call, all_active);
    LLVMValueRef source = operand(call, ROLE_SOURCE);
    if (fallbacks.zero && !LLVMIsNull(source))
        return false;
    /* mov.dpp has no `old`: those lanes are undefined. */
    return !fallbacks.old || !has_operand(call, ROLE_OLD) || operand(call, ROLE_OLD) == source ||
           LLVMIsPoison(operand(call, ROLE_OLD));
}

/* The assumption under which no inactive source matters, or 0 if the wave is proved full. Of those
 * that have not been made it is the easiest to make. */
static Assumptions assumption_of_active_sources(Rewriter *rw, const Call *call)
{
    /* Code that names a DPP move or a swizzle may count on what inactive lanes give. */
    bool is_bpermute = call->intrinsic->family == FAMILY_BPERMUTE;
    if (is_bpermute && assumes(rw, ASSUME_ACTIVE_SOURCES))
        return ASSUME_ACTIVE_SOURCES;
    if (assumes(rw, ASSUME_FULL_WAVES))
        return ASSUME_FULL_WAVES;
    if (is_wave_full(facts_of(rw), call->value))
        return 0;
    if (is_explaining(rw) && would_be_full_if_aligned(facts_of(rw), call->value))
        return ASSUME_WAVE_ALIGNED;
    return is_bpermute ? ASSUME_ACTIVE_SOURCES : ASSUME_FULL_WAVES;
}

/* readfirstlane(uniform)  =>  uniform */
static Outcome drop_move_of_uniform(Rewriter *rw, const Call *call)
{
    if (!gives_only_source(call, false)) {
        if (!gives_only_source(call, true))
            return UNCHANGED;
        Assumptions assumption = assumption_of_active_sources(rw, call);
        if (!assumes(rw, assumption) && !is_explaining(rw))
            return UNCHANGED;
        rely_on(rw, assumption);
    }
    LLVMValueRef source = operand(call, ROLE_SOURCE);
    if (!is_uniform_at(facts_of(rw), source, call->value))
        return UNCHANGED;
    if (is_needed_as_scalar(facts_of(rw), call, source))
        return decline_vector_register(rw);
    Edit *edit = begin_edit(rw);
    return edit ? replace_move(rw, edit, call->value, source) : UNCHANGED;
}

const Rule rule_lane_uniform_source = {
    .info = {"lane.uniform-source", "drop a move between lanes of a uniform value",
             "readlane, readfirstlane, permlane64 and wave.shuffle of a value that is the same in "
             "every active lane are that value. So is ds.bpermute, in a full wave or under "
             "active-sources. DPP, "
             "ds.swizzle and permlane16 go where no lane can get zero or a different old value, "
             "which may take a full wave. A read stays if it brings a value out of a vector "
             "register for an operand that must be scalar."},
    .families = FAMILY(READLANE) | FAMILY(READFIRSTLANE) | FAMILY(PERMLANE64) | FAMILY(BPERMUTE) |
                FAMILY(WAVE_SHUFFLE) | FAMILY(SWIZZLE) | FAMILY(DPP) | FAMILY(DPP8) |
                FAMILY(PERMLANE16),
    .may_assume = ASSUME_WAVE_ALIGNED | ASSUME_ACTIVE_SOURCES | ASSUME_FULL_WAVES,
    .apply = drop_move_of_uniform,
};

static bool bpermute_spans_wave(const Target *target)
{
    return target->wave_size == 32 || target->generation >= 12 ||
           (target->generation != 0 && target->generation < 10);
}

static LLVMValueRef lane_of_address(Rewriter *rw, Edit *edit, LLVMValueRef address)
{
    LLVMValueRef shift = constant_i32(rw, BYTES_PER_LANE_SHIFT);
    if (opcode_of(address) == LLVMShl && LLVMGetOperand(address, 1) == shift)
        return LLVMGetOperand(address, 0);
    return LLVMBuildLShr(builder_of(edit), address, shift, "");
}

/* ds.bpermute(uniform, v)  =>  readlane(v, uniform / 4) */
static Outcome broadcast(Rewriter *rw, const Call *call)
{
    LLVMValueRef lane = operand(call, ROLE_LANE);
    if (!is_uniform_at(facts_of(rw), lane, call->value) || !is_register_type(result_type(call)))
        return UNCHANGED;
    bool is_address = call->intrinsic->family == FAMILY_BPERMUTE;
    if (is_address && !bpermute_spans_wave(target_of(rw)))
        return decline(rw,
                       "in wave64 on gfx10 and gfx11 each half of the wave reads its own "
                       "lane, and %s",
                       target_of(rw)->generation ? "the wave is not known to have 32 lanes"
                                                 : "no processor is named");
    if (is_address)
        rely_on(rw, assumption_of_active_sources(rw, call));
    Edit *edit = begin_edit(rw);
    if (!edit)
        return UNCHANGED;
    CallPlan plan = plan_copy(call);
    plan.intrinsic = intrinsic_by_id(INTR_READLANE);
    plan.new_result = is_address; /* from an inactive lane it is no longer 0 */
    plan_set(&plan, 0, operand(call, ROLE_SOURCE), ARGUMENT_KEPT);
    plan_set(&plan, 1, is_address ? lane_of_address(rw, edit, lane) : lane,
             is_address ? ARGUMENT_REPLACED : ARGUMENT_KEPT);
    plan.source[0] = (uint8_t)position_of(call, ROLE_SOURCE);
    plan.source[1] = (uint8_t)position_of(call, ROLE_LANE);
    return replace_move(rw, edit, call->value, emit_plan(edit, &plan));
}

const Rule rule_lane_broadcast = {
    .info = {"lane.broadcast", "read one lane with readlane instead of through LDS",
             "wave.shuffle with a uniform index becomes readlane. So does ds.bpermute with a "
             "uniform address, in a full wave or under active-sources, except in wave64 on gfx10 "
             "and gfx11, where "
             "each half of the wave permutes within itself."},
    .families = FAMILY(BPERMUTE) | FAMILY(WAVE_SHUFFLE),
    .may_assume = ASSUME_WAVE_ALIGNED | ASSUME_ACTIVE_SOURCES | ASSUME_FULL_WAVES,
    .apply = broadcast,
};

/* A kernel loads a run of its arguments at once. Whether this one would leave a gap in such a run
 * if it lost its one use. */
static bool would_split_arguments(Rewriter *rw, LLVMValueRef value)
{
    if (!LLVMIsAArgument(value) || !has_one_use(value) ||
        !is_kernel_convention(LLVMGetFunctionCallConv(facts_of(rw)->function)))
        return false;
    LLVMValueRef before = LLVMGetPreviousParam(value);
    LLVMValueRef after = LLVMGetNextParam(value);
    return before && after && !is_unused(before) && !is_unused(after);
}

/* update.dpp(old, v, control, 15, 15, true)  =>  update.dpp(poison, v, control, 15, 15, true) */
static Outcome drop_unused_old(Rewriter *rw, const Call *call)
{
    if (!has_operand(call, ROLE_OLD) || LLVMIsPoison(operand(call, ROLE_OLD)) ||
        fallbacks_of(call, false).old)
        return UNCHANGED;
    const CostTable *costs = costs_of(target_of(rw));
    if (registers_for(result_type(call)) * costs->copy < costs->argument_gap &&
        would_split_arguments(rw, operand(call, ROLE_OLD)))
        return decline(rw, "loading the kernel's other arguments apart would cost more");
    return change_operand(rw, call, position_of(call, ROLE_OLD), LLVMGetPoison(result_type(call)));
}

const Rule rule_lane_unused_old = {
    .info = {"lane.unused-old", "drop an old value that no lane can keep",
             "The old operand becomes poison in update.dpp with full row and bank masks and "
             "bound_ctrl, and in the four permlane16 forms with fi or bound_ctrl. From gfx10 on, a "
             "kernel's 32-bit argument stays if it has no other use and lies between two that are "
             "loaded."},
    .families = FAMILY(DPP) | FAMILY(PERMLANE16),
    .apply = drop_unused_old,
};
