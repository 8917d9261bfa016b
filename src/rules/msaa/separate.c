/* A guard against a fault in LLVM 19 to 23. Their back end merges the sample loads of a block
 * without comparing dmasks, and takes each result to be as wide as its dmask and to have no status
 * word. It looks no further than the next side effect, and llvm.sideeffect is one that produces no
 * code. */
#include "analysis/effects.h"
#include "rules/catalogue.h"
#include "rules/msaa/sample_load.h"

/* Stores to LDS and scratch do not count, since a later pass may remove them. To LLVM an
 * unordered load has no side effect. */
static bool ends_back_end_search(Facts *facts, LLVMValueRef instruction)
{
    if (LLVMIsALoadInst(instruction))
        return LLVMGetVolatile(instruction) ||
               LLVMGetOrdering(instruction) > LLVMAtomicOrderingUnordered;
    if (!LLVMIsACallInst(instruction))
        return is_barrier_to_reads(facts, instruction);
    return intrinsic_id_of(facts, instruction) == INTR_LLVM_SIDEEFFECT ||
           (!writes_no_memory(facts, instruction) && is_barrier_to_reads(facts, instruction));
}

/* True if the back end would merge this load wrongly with one seen before. Equal hashes stand
 * for equal operands: a collision only costs a needless guard. */
static bool clashes(Facts *facts, Map *dmasks, const Call *load, uint64_t sample)
{
    LLVMTypeRef type = result_type(load);
    uint64_t hash = hash_step(hash_quartet(load, sample), (uintptr_t)type);
    MapValue *first = map_insert(facts->memory, dmasks, hash_key(hash));
    if (!first)
        return false;
    uint64_t dmask = immediate(load, ROLE_DMASK);
    if (first->number == 0) {
        first->number = dmask + 1;
        return false;
    }
    return first->number != dmask + 1 || reports_status(load) || has_odd_channels(type) ||
           count_bits(dmask) != element_count(type) ||
           (is_vector_type(type) && element_count(type) == 1);
}

static void separate_block(Rewriter *rw, LLVMBasicBlockRef block)
{
    Facts *facts = facts_of(rw);
    Map dmasks = {0};
    FOR_EACH_INSTRUCTION(instruction, block) {
        const Call call = {instruction, intrinsic_of(facts, instruction)};
        uint64_t sample;
        if (!call.intrinsic || !constant_sample(&call, &sample)) {
            if (dmasks.count > 0 && ends_back_end_search(facts, instruction))
                map_clear(&dmasks);
            continue;
        }
        if (!clashes(facts, &dmasks, &call, sample))
            continue;
        focus_on(rw, instruction);
        Edit *edit = begin_edit(rw);
        if (edit)
            emit_intrinsic(edit, INTR_LLVM_SIDEEFFECT, LLVMVoidTypeInContext(facts->context), NULL,
                           0);
        map_clear(&dmasks);
        clashes(facts, &dmasks, &call, sample);
    }
    map_clear(&dmasks);
}

/* load(r, x, y, 0), load(g, x, y, 1)  =>  load(r, x, y, 0), sideeffect(), load(g, x, y, 1) */
static void separate_loads(Rewriter *rw, const Call *calls, size_t count)
{
    if (target_of(rw)->generation != 0 && !target_has(target_of(rw), FEATURE_MSAA_MERGE))
        return;
    LLVMBasicBlockRef done = NULL;
    for (size_t i = 0; i < count; i++) {
        LLVMBasicBlockRef block = LLVMGetInstructionParent(calls[i].value);
        if (block != done && (has_operand(&calls[i], ROLE_SAMPLE) ||
                              calls[i].intrinsic->family == FAMILY_VOLATILE_SAMPLE)) {
            separate_block(rw, block);
            done = block;
        }
    }
}

const Rule rule_msaa_separate = {
    .info = {"msaa.separate", "keep the back end from merging loads of different channels",
             "The back end of LLVM 19 to 23 merges multisample loads without comparing their "
             "dmasks, and so returns the wrong channel. It also crashes on TFE, i16 and bfloat "
             "loads. Where such a group is left, even of volatile loads, on a processor where it "
             "merges or on an unknown one, a call to llvm.sideeffect goes between the "
             "loads. It produces no code. Disabling this rule can expose the fault."},
    .phase = PHASE_FINISH,
    .families = FAMILY(IMAGE_LOAD) | FAMILY(VOLATILE_SAMPLE),
    .apply_to_function = separate_loads,
};
