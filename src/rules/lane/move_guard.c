/* Keeps the back end from miscompiling moves between lanes. A guard is an empty, convergent piece
 * of inline assembly that gives back its operand:
 *
 *     %s = update.dpp(%x)          %m = update.dpp(%x)
 *                            =>    %s = asm "", "=v,0"(%m)
 *     %r = sub %y, %s              %r = sub %y, %s
 *
 * Nothing fuses into it, and no pass takes it out of its block. So a guard on a move's result keeps
 * the move from fusing or sinking, and one on its source keeps it from being hoisted, or merged
 * with the same move in another block. */
#include "rules/lane/move_guard.h"

#include "analysis/float_class.h"
#include "analysis/lanes/fusion.h"
#include "analysis/lanes/move.h"
#include "analysis/lanes/scalar_faults.h"
#include "analysis/varying.h"
#include "ir/assembly.h"
#include "rules/catalogue.h"
#include "rules/lane/words.h"
#include "target/registers.h"

#define GUARDED_MOVES                                                                              \
    (FAMILY(DPP) | FAMILY(DPP8) | FAMILY(PERMLANE16) | FAMILY(PERMLANE_GROUP) | FAMILY(SWAP) |     \
     FAMILY(PERMLANE64))

enum {
    MAX_DEPTH = 5 /* of the casts and operations that we look through */
};

/* The function's moves of one kind and with one control. */
typedef struct Lookalikes {
    uint64_t family;
    uint64_t control;
    LLVMBasicBlockRef block; /* NULL if they lie in several */
    unsigned count;
} Lookalikes;

typedef struct Guarder {
    Rewriter *rw;
    bool has_counted;
    Memo lookalikes;
    VaryingCache varying;
    Faults final_faults; /* none if a remark is to name the fault */
} Guarder;

typedef struct Needs {
    Faults faults;
    bool guards_result;
    bool guards_source;
} Needs;

static bool is_guarded_move(const Call *call)
{
    return call->intrinsic && in_families(call->intrinsic, GUARDED_MOVES);
}

static Lookalikes *find_lookalikes(Guarder *guarder, const Call *call)
{
    Lookalikes key = {.family = call->intrinsic->family};
    bool is_new;
    if (in_families(call->intrinsic, FAMILY(DPP) | FAMILY(DPP8)))
        key.control = immediate(call, ROLE_SELECT);
    Lookalikes *alike = memo_find(facts_of(guarder->rw)->memory, &guarder->lookalikes, &key,
                                  offsetof(Lookalikes, block), sizeof key, &is_new);
    if (is_new)
        *alike = key;
    return alike;
}

static void count_lookalikes(Guarder *guarder)
{
    Facts *facts = facts_of(guarder->rw);
    guarder->has_counted = true;
    FOR_EACH_BLOCK(block, facts->function) {
        FOR_EACH_INSTRUCTION(instruction, block) {
            Call call = {instruction, intrinsic_of(facts, instruction)};
            Lookalikes *alike = is_guarded_move(&call) ? find_lookalikes(guarder, &call) : NULL;
            if (alike)
                alike->block = alike->count++ == 0 || alike->block == block ? block : NULL;
        }
    }
}

/* The moves that the back end could take this one for, now or after later passes. */
static Lookalikes lookalikes_of(Guarder *guarder, const Call *call)
{
    Facts *facts = facts_of(guarder->rw);
    const Lookalikes many = {.count = 2};
    if (may_be_copied(facts, call->value))
        return many;
    if (!guarder->has_counted)
        count_lookalikes(guarder);
    const Lookalikes *alike = find_lookalikes(guarder, call);
    return alike && !facts->memory->failed ? *alike : many;
}

/* Whether the value is assembly that stays in this block. */
static bool is_pin(Facts *facts, LLVMValueRef value, LLVMBasicBlockRef block)
{
    return is_assembly_call(value) && LLVMGetInstructionParent(value) == block &&
           (call_has(facts, value, ON_FUNCTION, ATTRIBUTE_CONVERGENT) ||
            LLVMGetInlineAsmHasSideEffects(LLVMGetCalledValue(value)));
}

static bool is_reshaping(LLVMValueRef value)
{
    return LLVMIsACastInst(value) || LLVMIsAFreezeInst(value) || LLVMIsAExtractValueInst(value);
}

/* Whether every use of the value is a pin, perhaps after casts. */
static bool ends_in_pins(Facts *facts, LLVMValueRef value, unsigned depth)
{
    FOR_EACH_USE(use, value) {
        LLVMValueRef user = LLVMGetUser(use);
        if (!is_pin(facts, user, LLVMGetInstructionParent(value)) &&
            !(depth < MAX_DEPTH && is_reshaping(user) &&
              LLVMGetInstructionParent(user) == LLVMGetInstructionParent(value) &&
              ends_in_pins(facts, user, depth + 1)))
            return false;
    }
    return true;
}

/* Whether the value is computed from something that stays in this block, and so stays there too. */
static bool starts_in_block(Facts *facts, LLVMValueRef value, LLVMBasicBlockRef block,
                            unsigned depth)
{
    if (!LLVMIsAInstruction(value) || LLVMGetInstructionParent(value) != block ||
        depth == MAX_DEPTH)
        return false;
    const Intrinsic *intrinsic = intrinsic_of(facts, value);
    if (is_pin(facts, value, block) ||
        (intrinsic && in_families(intrinsic, FAMILY(DPP) | FAMILY(SWIZZLE) | FAMILY(PERMLANE16)) &&
         !(straying_fault(intrinsic) & facts->faults)))
        return true;
    if (is_reshaping(value))
        return starts_in_block(facts, LLVMGetOperand(value, 0), block, depth + 1);
    bool is_operation =
        LLVMIsABinaryOperator(value) ||
        (intrinsic && (intrinsic->traits & TRAIT_ELEMENTWISE) && LLVMGetNumArgOperands(value) == 2);
    return is_operation && (starts_in_block(facts, LLVMGetOperand(value, 0), block, depth + 1) ||
                            starts_in_block(facts, LLVMGetOperand(value, 1), block, depth + 1));
}

static Faults faults_of_fusing(Guarder *guarder, const Call *call)
{
    Facts *facts = facts_of(guarder->rw);
    if (call->intrinsic->family != FAMILY_DPP ||
        !has_fusing_form(facts, call->value, call->intrinsic))
        return 0;
    Faults faults = predict_fusion(facts, &guarder->varying, call->value,
                                   operand(call, ROLE_SOURCE), guarder->final_faults)
                        .faults;
    if (faults && !(faults & ~FAULTS_OF_TWO_MOVES) && lookalikes_of(guarder, call).count == 1)
        return 0;
    return facts->memory->failed ? FAULT_BIT(UNLISTED_USER) : faults;
}

/* The back end fails on assembly that takes another type. */
static bool is_guarded_as_it_is(LLVMTypeRef type)
{
    return is_register_type(type) && element_bits(type) != 1 &&
           element_kind(type) != LLVMBFloatTypeKind;
}

/* A 64-bit value may be part of a wider register, unless an instruction computes just that value.
 */
static Faults faults_of_splitting(Facts *facts, const Call *call)
{
    LLVMValueRef source = operand(call, ROLE_SOURCE);
    if (call->intrinsic->family != FAMILY_DPP || registers_for(LLVMTypeOf(source)) < 2)
        return 0;
    bool is_computed = LLVMIsABinaryOperator(source) && !is_vector_type(LLVMTypeOf(source)) &&
                       !LLVMIsConstant(LLVMGetOperand(source, 1));
    if (is_computed || is_guard(source) || LLVMIsConstant(source) ||
        !is_guarded_as_it_is(LLVMTypeOf(source)))
        return 0;
    bool shares = (immediate(call, ROLE_SELECT) & ~(uint64_t)(ROW_LANES - 1)) == DPP_ROW_SHARE;
    return facts->faults & (FAULT_BIT(WIDE_SOURCE) | (shares ? FAULT_BIT(WIDE_SHARED_SOURCE) : 0));
}

static Needs needs_of(Guarder *guarder, const Call *call)
{
    Facts *facts = facts_of(guarder->rw);
    if (is_unused(call->value) || !can_move_as_words(LLVMTypeOf(operand(call, ROLE_SOURCE))))
        return (Needs){0};
    bool is_pinned = ends_in_pins(facts, call->value, 0);
    Faults straying = straying_fault(call->intrinsic) & facts->faults;
    Faults splitting = faults_of_splitting(facts, call);
    if (!straying) {
        Faults fusing = is_pinned ? 0 : faults_of_fusing(guarder, call);
        return (Needs){fusing | splitting, fusing != 0, splitting != 0};
    }
    LLVMBasicBlockRef block = LLVMGetInstructionParent(call->value);
    return (Needs){straying | (facts->faults & FAULT_BIT(UNKNOWN_LLVM)), !is_pinned,
                   splitting || (!starts_in_block(facts, operand(call, ROLE_SOURCE), block, 0) &&
                                 !lookalikes_of(guarder, call).block)};
}

/* Recurs once, for the two results of a swap. */
static LLVMValueRef build_guard(Edit *edit, LLVMValueRef value)
{
    LLVMBuilderRef builder = builder_of(edit);
    LLVMTypeRef type = LLVMTypeOf(value);
    if (LLVMGetTypeKind(type) == LLVMStructTypeKind) {
        LLVMValueRef pair = LLVMGetPoison(type);
        for (unsigned i = 0; i < 2; i++)
            pair = LLVMBuildInsertValue(
                builder, pair, build_guard(edit, LLVMBuildExtractValue(builder, value, i, "")), i,
                "");
        return pair;
    }
    if (is_guarded_as_it_is(type))
        return emit_guard(edit, value);
    return from_words(builder, emit_guard(edit, to_words(builder, value)), type);
}

static bool feeds_minimum_of_nans(Facts *facts, LLVMValueRef value, unsigned depth)
{
    FOR_EACH_USE(use, value) {
        LLVMValueRef user = LLVMGetUser(use);
        IntrinsicId id = intrinsic_id_of(facts, user);
        if (id == INTR_LLVM_MINIMUM || id == INTR_LLVM_MAXIMUM
                ? !(fast_math_flags(user) & LLVMFastMathNoNaNs)
                : depth < MAX_DEPTH && is_reshaping(user) &&
                      feeds_minimum_of_nans(facts, user, depth + 1))
            return true;
    }
    return false;
}

static bool would_spread_nnan(Facts *facts, LLVMValueRef old, LLVMValueRef replacement)
{
    while (opcode_of(replacement) == LLVMBitCast)
        replacement = LLVMGetOperand(replacement, 0);
    return (facts->faults & FAULT_BIT(SPREADING_NNAN)) &&
           (fast_math_flags(replacement) & LLVMFastMathNoNaNs) &&
           !(fast_math_flags(old) & LLVMFastMathNoNaNs) && feeds_minimum_of_nans(facts, old, 0);
}

Outcome replace_move(Rewriter *rw, Edit *edit, LLVMValueRef old, LLVMValueRef replacement)
{
    Facts *facts = facts_of(rw);
    bool may_become_uniform =
        !is_always_uniform(facts, old) && !is_surely_varying(facts, NULL, replacement);
    if (can_move_as_words(LLVMTypeOf(old)) &&
        ((may_become_uniform && may_fail_as_scalar(facts, old)) ||
         would_spread_nnan(facts, old, replacement)))
        replacement = build_guard(edit, replacement);
    return replace(edit, old, replacement);
}

static void add_guards(Edit *edit, const Call *call, Needs needs)
{
    if (needs.guards_source)
        set_operand(edit, call->value, position_of(call, ROLE_SOURCE),
                    build_guard(edit, operand(call, ROLE_SOURCE)));
    if (!needs.guards_result)
        return;
    LLVMValueRef stand_in = detach_uses(edit, call->value);
    replace(edit, stand_in, build_guard(edit, call->value));
}

/* r = sub y, update.dpp(x)  =>  r = sub y, guard(update.dpp(x)) */
static void guard_written_moves(Rewriter *rw, const Call *calls, size_t count)
{
    Guarder guarder = {.rw = rw};
    for (size_t i = 0; i < count; i++) {
        if (!focus_on_entry(rw, i) || was_built(rw, calls[i].value))
            continue;
        Needs needs = needs_of(&guarder, &calls[i]);
        if (!needs.guards_result && !needs.guards_source)
            continue;
        describe(rw, "%s gets a guard, or the back end may %s (%s)",
                 calls[i].intrinsic->name + strlen("amdgcn."), fault_effect(needs.faults),
                 fault_report(needs.faults));
        Edit *edit = begin_edit(rw);
        if (edit)
            add_guards(edit, &calls[i], needs);
    }
    memo_clear(&guarder.lookalikes);
    varying_cache_free(&guarder.varying);
}

static void guard_built_moves(Rewriter *rw)
{
    Guarder guarder = {.rw = rw, .final_faults = ~FAULTS_OF_TWO_MOVES};
    Facts *facts = facts_of(rw);
    FOR_EACH_BLOCK(block, facts->function) {
        FOR_EACH_INSTRUCTION(instruction, block) {
            Call call = {instruction, intrinsic_of(facts, instruction)};
            if (!is_guarded_move(&call) || !was_built(rw, instruction))
                continue;
            Needs needs = needs_of(&guarder, &call);
            if (needs.guards_result || needs.guards_source)
                add_guards(begin_amendment(rw, instruction), &call, needs);
        }
    }
    memo_clear(&guarder.lookalikes);
    varying_cache_free(&guarder.varying);
}

const Rule rule_lane_guard = {
    .info = {"lane.guard", "keep the back end from miscompiling a move between lanes",
             "A DPP move gets a guard, an empty piece of inline assembly, unless every "
             "instruction that it may fuse into is known to be safe on the processor and LLVM "
             "version. DPP8 and the permlanes get guards where the back end would sink or hoist "
             "them. The moves that other rules build get theirs as part of those rewrites, even "
             "if this rule is disabled."},
    .phase = PHASE_FINISH,
    .families = GUARDED_MOVES,
    .apply_to_function = guard_written_moves,
    .amend = guard_built_moves,
};
