#include "engine/assertions.h"

#include "engine/emit.h"
#include "engine/guard.h"
#include "engine/state.h"
#include "support/bits.h"
#include "target/convention.h"

#include <llvm-c/DebugInfo.h>
#include <stdio.h>

/* Lists the assumptions that a function checks already, so that a second run adds nothing. */
#define ASSERTED "wavefold-asserted"

#define SHUFFLE_FAMILIES                                                                           \
    (FAMILY(BPERMUTE) | FAMILY(WAVE_SHUFFLE) | FAMILY(SWIZZLE) | FAMILY(DPP) | FAMILY(DPP8) |      \
     FAMILY(PERMLANE16) | FAMILY(PERMLANE64) | FAMILY(PERMLANE_GROUP) | FAMILY(SWAP))

enum {
    ASSERTABLE = ASSUME_WAVE_ALIGNED | ASSUME_LINEAR_IDS | ASSUME_FULL_WAVES,
    NAMES_SIZE = sizeof "wave-aligned,linear-ids,full-waves",
    FIRST_GENERATION_TO_TRAP_WITHOUT_QUEUE = 9
};

/* Not in the catalogue: the option alone turns it on. Remarks need a name. */
static const Rule assertion_rule = {.info = {.name = "assert-assumptions"}};

static Assumptions asserted_in(LLVMValueRef function)
{
    Assumptions asserted = 0;
    adjust_assumptions(&asserted, string_attribute(function, ASSERTED));
    return asserted & ASSERTABLE;
}

bool has_assertions(LLVMValueRef function)
{
    return asserted_in(function) != 0;
}

static void list_names(char names[NAMES_SIZE], Assumptions assumptions)
{
    for (size_t length = 0; assumptions; assumptions &= assumptions - 1)
        length += (size_t)snprintf(names + length, NAMES_SIZE - length, "%s%s", length ? "," : "",
                                   assumption_at(trailing_zeros(assumptions))->name);
}

static bool reads_thread_id(Facts *facts)
{
    FOR_EACH_BLOCK(block, facts->function)
        FOR_EACH_INSTRUCTION(instruction, block)
            if (intrinsic_id_of(facts, instruction) == INTR_WORKITEM_ID_X)
                return true;
    return false;
}

/* A function that is no kernel may be called by only some lanes, so of wave-aligned only linear-ids
 * can be checked there. That takes the thread id, which callers pass only to a function that reads
 * it already. */
static Assumptions assumption_at_entry(Rewriter *rw)
{
    Facts *facts = facts_of(rw);
    if (!(facts->assumptions & (ASSUME_WAVE_ALIGNED | ASSUME_LINEAR_IDS)))
        return 0;
    if (is_kernel_convention(LLVMGetFunctionCallConv(facts->function)))
        return assumes(rw, ASSUME_WAVE_ALIGNED) ? ASSUME_WAVE_ALIGNED : ASSUME_LINEAR_IDS;
    return reads_thread_id(facts) ? ASSUME_LINEAR_IDS : 0;
}

static void find_shuffling_blocks(Rewriter *rw, Assertions *plan)
{
    LLVMBasicBlockRef last = NULL;
    for (size_t i = 0; i < rw->sites.calls.count; i++) {
        Call call = rw->sites.calls.items[i];
        LLVMBasicBlockRef block = LLVMGetInstructionParent(call.value);
        if (block == last || !call.intrinsic || !in_families(call.intrinsic, SHUFFLE_FAMILIES))
            continue;
        VEC_PUSH(&rw->memory, &plan->with_full_waves,
                 (ShufflingBlock){block, LLVMInstructionGetDebugLoc(call.value)});
        last = block;
    }
}

static Assumptions planned(const Assertions *plan)
{
    return plan->at_entry | (plan->with_full_waves.count ? ASSUME_FULL_WAVES : 0);
}

/* Why the function cannot hold checks, or NULL. */
static const char *obstacle_in(LLVMValueRef function)
{
    unsigned convention = LLVMGetFunctionCallConv(function);
    if (is_shader_convention(convention) || convention == CONVENTION_AMDGPU_GFX)
        return "a shader, where a trap ends the wave unnoticed";
    return has_convergence_tokens(function) ? "a function with convergence tokens" : NULL;
}

Assertions plan_assertions(Rewriter *rw)
{
    LLVMValueRef function = facts_of(rw)->function;
    Assumptions assumed = facts_of(rw)->assumptions & ASSERTABLE;
    const char *obstacle = assumed ? obstacle_in(function) : NULL;
    if (obstacle) {
        send_note(rw, "assumptions are not asserted in %s", obstacle);
        return (Assertions){0};
    }
    if (!assumed && is_kernel_convention(LLVMGetFunctionCallConv(function)))
        send_note(rw, "nothing is asserted in a kernel that assumes none of wave-aligned, "
                      "linear-ids and full-waves");
    Assumptions wanted = ~asserted_in(function);
    Assertions plan = {.at_entry = assumption_at_entry(rw) & wanted};
    if (assumed & wanted & ASSUME_FULL_WAVES)
        find_shuffling_blocks(rw, &plan);
    return plan;
}

static LLVMValueRef wave_size(Rewriter *rw, Edit *edit)
{
    LLVMValueRef size = constant_i32(rw, target_of(rw)->wave_size);
    return LLVMIsNull(size) ? emit_intrinsic(edit, INTR_WAVEFRONTSIZE, LLVMTypeOf(size), NULL, 0)
                            : size;
}

static LLVMValueRef ballot(Rewriter *rw, Edit *edit, LLVMValueRef condition)
{
    unsigned bits = target_of(rw)->wave_size == 32 ? 32 : 64;
    return emit_intrinsic(edit, INTR_BALLOT, LLVMIntTypeInContext(facts_of(rw)->context, bits),
                          &condition, 1);
}

/* Whether some lane of the wave is inactive, or fails the condition. */
static LLVMValueRef misses_a_lane(Rewriter *rw, Edit *edit, LLVMValueRef condition)
{
    LLVMBuilderRef builder = builder_of(edit);
    LLVMValueRef lanes = ballot(rw, edit, condition);
    LLVMTypeRef type = LLVMTypeOf(lanes);
    LLVMValueRef absent =
        LLVMBuildSub(builder, constant_i32(rw, LLVMGetIntTypeWidth(type)), wave_size(rw, edit), "");
    absent = LLVMBuildZExt(builder, absent, type, "");
    LLVMValueRef all = LLVMBuildLShr(builder, LLVMConstAllOnes(type), absent, "");
    return LLVMBuildICmp(builder, LLVMIntNE, lanes, all, "");
}

/* With the ranges that wave.mbcnt would state, which leaves a second run nothing to do. */
static LLVMValueRef lane_id(Rewriter *rw, Edit *edit)
{
    LLVMValueRef operands[] = {constant_i32(rw, UINT32_MAX), constant_i32(rw, 0)};
    LLVMValueRef lane = emit_intrinsic(edit, INTR_MBCNT_LO, LLVMTypeOf(operands[0]), operands, 2);
    set_range(edit, lane, (Range){0, 32});
    if (target_of(rw)->wave_size == 32)
        return lane;
    operands[1] = lane;
    lane = emit_intrinsic(edit, INTR_MBCNT_HI, LLVMTypeOf(lane), operands, 2);
    set_range(edit, lane, (Range){0, 64});
    return lane;
}

/* Compares workitem.id.x modulo the wave size with the lane id. */
static LLVMValueRef compare_ids(Rewriter *rw, Edit *edit, LLVMIntPredicate predicate)
{
    LLVMBuilderRef builder = builder_of(edit);
    LLVMValueRef lane = lane_id(rw, edit);
    LLVMValueRef id = emit_intrinsic(edit, INTR_WORKITEM_ID_X, LLVMTypeOf(lane), NULL, 0);
    LLVMValueRef mask = LLVMBuildSub(builder, wave_size(rw, edit), constant_i32(rw, 1), "");
    return LLVMBuildICmp(builder, predicate, LLVMBuildAnd(builder, id, mask, ""), lane, "");
}

/* The result is uniform, so the branch on it parts no lanes. */
static LLVMValueRef is_broken(Rewriter *rw, Edit *edit, Assumptions assumption)
{
    if (assumption == ASSUME_FULL_WAVES)
        return misses_a_lane(rw, edit,
                             LLVMConstAllOnes(LLVMInt1TypeInContext(facts_of(rw)->context)));
    /* If the x size is no multiple of the wave size, the wave in which the first row ends either
     * stops short or goes on with id 0. This needs no size, which the kernel may not be given. */
    if (assumption == ASSUME_WAVE_ALIGNED)
        return misses_a_lane(rw, edit, compare_ids(rw, edit, LLVMIntEQ));
    return LLVMBuildIsNotNull(builder_of(edit), ballot(rw, edit, compare_ids(rw, edit, LLVMIntNE)),
                              "");
}

static LLVMValueRef start_of(LLVMBasicBlockRef block)
{
    LLVMValueRef first = LLVMGetFirstInstruction(block);
    while (LLVMIsAPHINode(first) || LLVMIsALandingPadInst(first) || LLVMIsAFuncletPadInst(first))
        first = LLVMGetNextInstruction(first);
    return first;
}

static LLVMValueRef emit_trap(Facts *facts, LLVMBuilderRef builder)
{
    static const char name[] = "llvm.trap";
    LLVMValueRef trap = LLVMGetIntrinsicDeclaration(
        facts->module, LLVMLookupIntrinsicID(name, sizeof name - 1), NULL, 0);
    return LLVMBuildCall2(builder, LLVMGlobalGetValueType(trap), trap, NULL, 0, "");
}

/* The trap's block goes on to the code behind it. Were it an exit of its own, a later run could no
 * longer see where divergent branches rejoin. */
static void check_at(Rewriter *rw, Edit *edit, Assumptions assumption, LLVMBasicBlockRef block,
                     LLVMMetadataRef location)
{
    const char *name = assumption_at(trailing_zeros(assumption))->name;
    char broken[2 * NAMES_SIZE];
    char kept[2 * NAMES_SIZE];
    (void)snprintf(broken, sizeof broken, "%s.broken", name);
    (void)snprintf(kept, sizeof kept, "%s.kept", name);

    build_before(edit, start_of(block));
    if (location)
        LLVMSetCurrentDebugLocation2(builder_of(edit), location);
    Guard guard = {
        .condition = is_broken(rw, edit, assumption), .body_name = broken, .join_name = kept};
    LLVMValueRef trap = emit_trap(facts_of(rw), builder_of(edit));
    guard_instructions(edit, &guard, &trap, 1);
}

static void remove_string_attribute(LLVMValueRef function, const char *key)
{
    LLVMRemoveStringAttributeAtIndex(function, ON_FUNCTION, key, (unsigned)strlen(key));
}

/* A trap has an effect and does not return, and so it is with every call that leads to one. */
static void drop_claims_against_traps(Rewriter *rw)
{
    static const char *const claims[] = {"memory", "willreturn", "speculatable"};
    unsigned kinds[COUNT_OF(claims)];
    for (size_t i = 0; i < COUNT_OF(claims); i++)
        kinds[i] = LLVMGetEnumAttributeKindForName(claims[i], strlen(claims[i]));

    ValueList pending = {0};
    VEC_PUSH(&rw->memory, &pending, facts_of(rw)->function);
    while (pending.count > 0) {
        LLVMValueRef function = VEC_POP(&pending);
        if (!map_add(&rw->memory, &rw->trapping_functions, function))
            continue;
        for (size_t i = 0; i < COUNT_OF(kinds); i++)
            LLVMRemoveEnumAttributeAtIndex(function, ON_FUNCTION, kinds[i]);
        if (target_of(rw)->generation < FIRST_GENERATION_TO_TRAP_WITHOUT_QUEUE) {
            remove_string_attribute(function, "amdgpu-no-queue-ptr");
            remove_string_attribute(function, "amdgpu-no-implicitarg-ptr");
        }
        FOR_EACH_USE(use, function) {
            LLVMValueRef call = LLVMGetUser(use);
            if (!LLVMIsACallInst(call) || LLVMGetCalledValue(call) != function)
                continue;
            for (size_t i = 0; i < COUNT_OF(kinds); i++)
                LLVMRemoveCallSiteEnumAttribute(call, ON_FUNCTION, kinds[i]);
            VEC_PUSH(&rw->memory, &pending,
                     LLVMGetBasicBlockParent(LLVMGetInstructionParent(call)));
        }
    }
    VEC_FREE(&pending);
}

static void add_checks(Rewriter *rw, Edit *edit, const Assertions *plan)
{
    LLVMValueRef function = facts_of(rw)->function;
    for (size_t i = 0; i < plan->with_full_waves.count; i++) {
        ShufflingBlock place = plan->with_full_waves.items[i];
        check_at(rw, edit, ASSUME_FULL_WAVES, place.block, place.location);
    }
    if (plan->at_entry) {
        check_at(rw, edit, plan->at_entry, LLVMGetEntryBasicBlock(function), NULL);
        remove_string_attribute(function, "amdgpu-no-workitem-id-x");
    }
    drop_claims_against_traps(rw);

    char names[NAMES_SIZE] = "";
    list_names(names, asserted_in(function) | planned(plan));
    LLVMAddTargetDependentFunctionAttr(function, ASSERTED, names);
}

void forget_asserted_block(Assertions *plan, LLVMBasicBlockRef block)
{
    size_t kept = 0;
    for (size_t i = 0; i < plan->with_full_waves.count; i++)
        if (plan->with_full_waves.items[i].block != block)
            plan->with_full_waves.items[kept++] = plan->with_full_waves.items[i];
    plan->with_full_waves.count = kept;
}

void add_assertions(Rewriter *rw, Assertions *plan)
{
    if (planned(plan)) {
        char names[NAMES_SIZE] = "";
        list_names(names, planned(plan));
        /* A call in focus would hand its operand bundles on to the ballots. */
        LLVMBasicBlockRef entry = LLVMGetEntryBasicBlock(facts_of(rw)->function);
        start_attempt(rw, &assertion_rule, LLVMGetBasicBlockTerminator(entry));
        describe(rw, "trap where this is broken: %s", names);
        Edit *edit = begin_edit(rw);
        if (edit)
            add_checks(rw, edit, plan);
        finish_edit(rw);
        map_clear(&rw->edit.built); /* a ballot needs no amendment */
    }
    VEC_FREE(&plan->with_full_waves);
}
