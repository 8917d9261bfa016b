/* Skipping the loads of a pixel's other samples where its control value says that all are equal.
 *
 * One walk down the dominator tree pairs each load with an earlier one of the same pixel. Only
 * then are blocks split. A load is guarded in its own block, so no path gains a load. */
#include "analysis/effects.h"
#include "analysis/float_class.h"
#include "analysis/memory_epochs.h"
#include "analysis/origin.h"
#include "engine/guard.h"
#include "ir/version.h"
#include "rules/catalogue.h"
#include "rules/intel/multisample_calls.h"
#include "target/address_space.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    MAX_TEST_DEPTH = 6
};

/* A load that stays, and stands in for later ones. */
typedef struct Leader {
    Call call;
    uint32_t block;
    Epoch epoch;
    size_t last_group; /* plus one */
    LLVMValueRef test; /* whether the MCS is not zero, once built */
} Leader;

/* Loads of one block that go under one guard. */
typedef struct Group {
    size_t leader;
    uint32_t block;
    ValueList loads;
} Group;

typedef struct Planner {
    Rewriter *rw;
    Facts *facts;
    uint64_t compressed[MCS_TEXTURE_WORDS];
    Map guards;        /* ldmcsptr -> the last outermost block entered only if it is not zero */
    Map leader_by_key; /* hash of a load and its epoch -> the last such leader */
    Map seen;          /* while explaining: hash of a load alone -> the same */
    Map places;        /* load -> its index for is_erased */
    VEC(Leader) leaders;
    VEC(Group) groups;
} Planner;

static bool may_change_texture(Facts *facts, LLVMValueRef instruction)
{
    if (LLVMIsACallInst(instruction)) {
        const Intrinsic *intrinsic = intrinsic_called(facts, instruction);
        if (intrinsic ? in_families(intrinsic, FAMILY(INTEL_MCS) | FAMILY(INTEL_SAMPLE))
                      : writes_no_memory(facts, instruction))
            return false;
    }
    /* Of AMD's address spaces, only that of shared local memory means the same here. */
    if (LLVMIsAStoreInst(instruction)) {
        LLVMValueRef pointer = LLVMGetOperand(instruction, 1);
        if (LLVMIsAAllocaInst(pointer) && !LLVMGetVolatile(instruction))
            return false;
        if (address_space_of(pointer) != LDS_SPACE)
            return true;
    }
    return is_barrier_to_reads(facts, instruction);
}

static bool block_dominates(const Planner *planner, uint64_t dominator, uint32_t block)
{
    return is_ancestor(planner->facts->cfg.dominators, (uint32_t)dominator, block);
}

static bool is_guarded(const Planner *planner, LLVMValueRef control, uint32_t block)
{
    const MapValue *guard = map_find(&planner->guards, control);
    return guard && block_dominates(planner, guard->number, block);
}

/* Notes the control values that are tested when `block` is entered with `value` being, or not
 * being, zero. The recursion is at most MAX_TEST_DEPTH deep. */
static void note_guard(Planner *planner, uint32_t block, LLVMValueRef value, bool is_zero,
                       unsigned depth)
{
    if (depth == MAX_TEST_DEPTH)
        return;
    LLVMOpcode opcode = opcode_of(value);
    bool is_truth = element_bits(LLVMTypeOf(value)) == 1;
    if (opcode == LLVMOr || (is_truth && (opcode == LLVMAnd || opcode == LLVMSelect)) ||
        opcode == LLVMFreeze) {
        for (int i = LLVMGetNumOperands(value); i-- > 0;)
            note_guard(planner, block, LLVMGetOperand(value, (unsigned)i), is_zero, depth + 1);
    } else if (opcode == LLVMICmp && LLVMIsNull(LLVMGetOperand(value, 1))) {
        if (LLVMGetICmpPredicate(value) == (is_zero ? LLVMIntEQ : LLVMIntNE))
            note_guard(planner, block, LLVMGetOperand(value, 0), false, depth + 1);
    } else if (!is_zero) {
        LLVMValueRef control = control_of_word(planner->facts, value);
        MapValue *guard = control && !is_guarded(planner, control, block)
                              ? map_insert(planner->facts->memory, &planner->guards, control)
                              : NULL;
        if (guard)
            guard->number = block;
    }
}

static void note_entry_test(Planner *planner, uint32_t block)
{
    const Cfg *cfg = &planner->facts->cfg;
    if (degree(&cfg->predecessors, block) != 1)
        return;
    LLVMValueRef branch = LLVMGetBasicBlockTerminator(cfg->blocks[cfg->dominators[block].parent]);
    if (is_conditional_branch(branch))
        note_guard(planner, block, LLVMGetCondition(branch),
                   LLVMGetSuccessor(branch, 0) != cfg->blocks[block], 0);
}

/* The ldmcsptr that gives the load its words. NULL if there is none, or if a word is a constant
 * other than zero, so that the guard would always hold. */
static LLVMValueRef control_of_load(Facts *facts, const Call *load)
{
    LLVMValueRef control = NULL;
    for (unsigned i = word_count(load->intrinsic); i-- > 0;) {
        LLVMValueRef word = argument(load, FIRST_WORD_OPERAND + i);
        uint64_t number;
        if (traced_constant(word, &number) && number != 0)
            return NULL;
        LLVMValueRef source = control_of_word(facts, word);
        control = source ? source : control;
    }
    return control;
}

static bool reads_compressed_texture(Planner *planner, const Call *load, LLVMValueRef control)
{
    Rewriter *rw = planner->rw;
    const Call control_call = {control, intrinsic_by_id(INTR_INTEL_LDMCS)};
    uint64_t texture;
    uint64_t control_texture;
    if (!is_well_formed(&control_call))
        decline(rw, "the operands of its ldmcsptr are not the expected ones");
    else if (!texture_index(load, &texture))
        decline(rw, "the texture is indirect, or is not a shader resource view");
    else if (!texture_index(&control_call, &control_texture) || control_texture != texture)
        decline(rw, "its control value is that of another texture");
    else if (texture >= LISTABLE_TEXTURES)
        decline(rw, "only textures below %d can be listed as compressed", LISTABLE_TEXTURES);
    else if (!has_bit(planner->compressed[texture / 64], texture % 64))
        decline(rw, "texture %" PRIu64 " is not listed as compressed; see --mcs-textures", texture);
    else
        return true;
    return false;
}

static bool is_candidate(Planner *planner, const Call *load, uint32_t block)
{
    focus_on(planner->rw, load->value);
    if (!is_well_formed(load)) {
        decline(planner->rw, "the operands are not those of a multisample load");
        return false;
    }
    LLVMValueRef control = control_of_load(planner->facts, load);
    return control && !is_guarded(planner, control, block) &&
           !is_undefined(argument(load, SAMPLE_OPERAND)) &&
           LLVMGetNumOperandBundles(load->value) == 0 &&
           LLVMGetTailCallKind(load->value) != LLVMTailCallKindMustTail &&
           !call_has(planner->facts, load->value, ON_FUNCTION, ATTRIBUTE_CONVERGENT) &&
           reads_compressed_texture(planner, load, control);
}

/* Of the callee and every operand but the sample index. */
static uint64_t hash_load(const Call *load)
{
    uint64_t hash = hash_step(0, (uintptr_t)LLVMGetCalledValue(load->value));
    for (unsigned i = FIRST_WORD_OPERAND; i < LLVMGetNumArgOperands(load->value); i++) {
        Origin origin = origin_of(argument(load, i));
        hash = hash_step(hash_step(hash, (uintptr_t)origin.value), origin.offset);
    }
    return hash;
}

static const void *as_key(uint64_t hash)
{
    return (const void *)(uintptr_t)(hash | 1); /* NOLINT(performance-no-int-to-ptr) */
}

/* Where a claim about the leader's result fails, the result is poison. */
static bool claims_no_more(Facts *facts, LLVMValueRef leader, LLVMValueRef load)
{
    static const AttributeName claims[] = {ATTRIBUTE_NOFPCLASS, ATTRIBUTE_RANGE};
    for (size_t i = 0; i < COUNT_OF(claims); i++) {
        AttributeKinds *kinds = &facts->attribute_kinds;
        LLVMAttributeRef claim = call_site_attribute(kinds, leader, ON_RESULT, claims[i]);
        if (claim && claim != call_site_attribute(kinds, load, ON_RESULT, claims[i]))
            return false;
    }
    return !(fast_math_flags(leader) & ~fast_math_flags(load)) &&
           range_metadata(leader) == range_metadata(load);
}

static bool reads_same_pixel(const Call *leader, const Call *load)
{
    if (LLVMGetCalledValue(leader->value) != LLVMGetCalledValue(load->value) ||
        LLVMGetCalledFunctionType(leader->value) != LLVMGetCalledFunctionType(load->value))
        return false;
    for (unsigned i = FIRST_WORD_OPERAND; i < LLVMGetNumArgOperands(load->value); i++)
        if (!same_origin(origin_of(argument(leader, i)), origin_of(argument(load, i))))
            return false;
    return true;
}

/* In this walk a leader that fails to dominate one block dominates no later one. */
static Leader *find_leader(Planner *planner, const Map *map, uint64_t hash, const Call *load,
                           uint32_t block)
{
    const MapValue *place = map_find(map, as_key(hash));
    Leader *leader = place ? &planner->leaders.items[place->number] : NULL;
    return leader && block_dominates(planner, leader->block, block) &&
                   reads_same_pixel(&leader->call, load)
               ? leader
               : NULL;
}

static void record_last_leader(Planner *planner, Map *map, uint64_t hash)
{
    MapValue *place = map_insert(planner->facts->memory, map, as_key(hash));
    if (place)
        place->number = planner->leaders.count - 1;
}

static bool has_room(const Planner *planner, size_t index, uint32_t block)
{
    const Group *group = &planner->groups.items[index];
    return group->block == block && group->loads.count < settings_of(planner->rw)->mcs_group;
}

static void follow(Planner *planner, Leader *leader, const Call *load, uint32_t block)
{
    Memory *memory = planner->facts->memory;
    if (leader->last_group == 0 || !has_room(planner, leader->last_group - 1, block)) {
        Group next = {.leader = (size_t)(leader - planner->leaders.items), .block = block};
        if (!VEC_PUSH(memory, &planner->groups, next))
            return;
        leader->last_group = planner->groups.count;
    }
    VEC_PUSH(memory, &planner->groups.items[leader->last_group - 1].loads, load->value);
}

static void place_load(Planner *planner, const Call *load, uint32_t block, Epoch epoch)
{
    Rewriter *rw = planner->rw;
    uint64_t hash = hash_load(load);
    uint64_t hash_with_epoch = hash_step(hash, (uintptr_t)epoch);
    Leader *leader = find_leader(planner, &planner->leader_by_key, hash_with_epoch, load, block);
    if (leader && leader->epoch == epoch) {
        if (!LLVMIsAConstantInt(argument(load, SAMPLE_OPERAND)))
            decline(rw, "the sample index is not a constant");
        else if (!claims_no_more(planner->facts, leader->call.value, load->value))
            decline(rw, "the pixel's first load has flags or attributes that this one lacks");
        else
            follow(planner, leader, load, block);
        return;
    }
    if (find_leader(planner, &planner->seen, hash, load, block))
        decline(rw, "memory may be written between this load and the pixel's first");
    if (!VEC_PUSH(planner->facts->memory, &planner->leaders,
                  (Leader){.call = *load, .block = block, .epoch = epoch}))
        return;
    record_last_leader(planner, &planner->leader_by_key, hash_with_epoch);
    if (is_explaining(rw))
        record_last_leader(planner, &planner->seen, hash);
}

static void plan_block(Planner *planner, uint32_t block, Epoch epoch)
{
    Facts *facts = planner->facts;
    note_entry_test(planner, block);
    FOR_EACH_INSTRUCTION(instruction, facts->cfg.blocks[block]) {
        const Call call = {instruction, intrinsic_of(facts, instruction)};
        if (call.intrinsic && call.intrinsic->family == FAMILY_INTEL_SAMPLE) {
            if (is_candidate(planner, &call, block))
                place_load(planner, &call, block, epoch);
        } else if (may_change_texture(facts, instruction)) {
            epoch = instruction;
        }
    }
}

static void plan_groups(Planner *planner)
{
    const Cfg *cfg = cfg_of(planner->facts);
    Epoch *epochs = find_entry_epochs(planner->facts, may_change_texture);
    uint32_t *order =
        epochs ? memory_allocate(planner->facts->memory, cfg->count, sizeof *order) : NULL;
    if (order) {
        for (uint32_t block = 0; block < cfg->count; block++)
            order[cfg->dominators[block].enter] = block;
        for (uint32_t i = 0; i < cfg->count; i++)
            plan_block(planner, order[i], epochs[order[i]]);
    }
    free(order);
    free(epochs);
}

/* An undefined word may as well be zero. A computed one may be poison, on which the load could
 * run but a branch cannot. */
static LLVMValueRef build_test(Facts *facts, Edit *edit, const Call *leader)
{
    build_after(edit, leader->value);
    LLVMBuilderRef builder = builder_of(edit);
    LLVMValueRef any = NULL;
    bool may_be_poison = false;
    for (unsigned i = 0; i < word_count(leader->intrinsic); i++) {
        LLVMValueRef word = argument(leader, FIRST_WORD_OPERAND + i);
        Origin origin = origin_of(word);
        uint64_t zero;
        if (origin_is_undefined(origin) || origin_constant(origin, &zero))
            continue;
        may_be_poison |= intrinsic_id_of(facts, origin.value) != INTR_INTEL_LDMCS;
        any = any ? LLVMBuildOr(builder, any, word, "") : word;
    }
    if (may_be_poison)
        any = LLVMBuildFreeze(builder, any, "");
    return LLVMBuildICmp(builder, LLVMIntNE, any, LLVMConstNull(LLVMTypeOf(any)), "mcs.mixed");
}

static bool is_alive(const Planner *planner, LLVMValueRef load)
{
    const MapValue *place = map_find(&planner->places, load);
    return place && !is_erased(planner->rw, place->number);
}

static bool guard_group(Planner *planner, const Group *group)
{
    Rewriter *rw = planner->rw;
    Leader *leader = &planner->leaders.items[group->leader];
    /* An earlier edit may have left one of the loads dead. The next round then plans afresh. */
    for (size_t i = 0; i < group->loads.count; i++)
        if (!is_alive(planner, group->loads.items[i]))
            return false;
    if (!is_alive(planner, leader->call.value))
        return false;
    focus_on(rw, group->loads.items[0]);
    describe(rw, "skip %zu sample load%s where all of the pixel's samples are equal",
             group->loads.count, group->loads.count == 1 ? "" : "s");
    Edit *edit = begin_edit(rw);
    if (!edit)
        return false;
    if (!leader->test)
        leader->test = build_test(planner->facts, edit, &leader->call);
    /* The leader's operands hold the same values, and are available wherever the loads land. */
    for (size_t i = 0; i < group->loads.count; i++) {
        LLVMValueRef load = group->loads.items[i];
        for (unsigned at = FIRST_WORD_OPERAND; at < LLVMGetNumArgOperands(load); at++)
            if (LLVMGetOperand(load, at) != argument(&leader->call, at))
                set_operand(edit, load, at, argument(&leader->call, at));
    }
    Guard guard = {leader->test, leader->call.value, "mcs.load", "mcs.join"};
    guard_instructions(edit, &guard, group->loads.items, group->loads.count);
    end_edit(edit);
    return true;
}

/* a = ldms(0, mcs); b = ldms(1, mcs)  =>  a = ldms(0, mcs); b = mcs ? ldms(1, mcs) : a */
static void guard_samples(Rewriter *rw, const Call *calls, size_t count)
{
    if (count < 2)
        return;
    Planner planner = {.rw = rw, .facts = facts_of(rw)};
    find_compressed_textures(rw, planner.compressed);
    if (planner.compressed[0] || planner.compressed[1] || is_explaining(rw))
        plan_groups(&planner);
    for (size_t i = 0; planner.groups.count > 0 && i < count; i++) {
        MapValue *place = map_insert(planner.facts->memory, &planner.places, calls[i].value);
        if (place)
            place->number = i;
    }
    size_t done = 0;
    while (done < planner.groups.count && !planner.facts->memory->failed &&
           guard_group(&planner, &planner.groups.items[done]))
        done++;

    for (size_t i = 0; i < planner.groups.count; i++)
        VEC_FREE(&planner.groups.items[i].loads);
    VEC_FREE(&planner.groups);
    VEC_FREE(&planner.leaders);
    map_clear(&planner.guards);
    map_clear(&planner.leader_by_key);
    map_clear(&planner.seen);
    map_clear(&planner.places);
}

const Rule rule_intel_mcs_guard = {
    .info = {"intel.mcs-guard", "load a pixel's other samples only if they can differ",
             "On an Intel texture that is listed as compressed, a pixel's first ldmsptr or "
             "ldmsptr16bit stays. Later ones that it dominates run only if an MCS word is not "
             "zero, --mcs-group of them under one branch, and otherwise give the first's result. "
             "Each needs a constant sample index, the first's other operands and type, and no "
             "write in between. Indirect textures and those from 128 on are left."},
    .phase = PHASE_MERGE,
    .families = FAMILY(INTEL_SAMPLE),
    .apply_to_function = guard_samples,
};
