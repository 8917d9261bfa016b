#include "engine/sites.h"

#include "analysis/effects.h"

/* A select of a constant on floats being equal or unequal, alone or joined with another test. */
static bool is_zero_test(LLVMValueRef select)
{
    LLVMValueRef condition = LLVMGetOperand(select, 0);
    LLVMOpcode opcode = opcode_of(condition);
    if (opcode == LLVMOr || opcode == LLVMAnd || opcode == LLVMSelect) {
        condition = LLVMGetOperand(condition, 0);
        opcode = opcode_of(condition);
    }
    if (opcode != LLVMFCmp)
        return false;
    LLVMRealPredicate predicate = LLVMGetFCmpPredicate(condition);
    return (predicate == LLVMRealOEQ || predicate == LLVMRealUNE) &&
           (LLVMIsConstant(LLVMGetOperand(select, 1)) || LLVMIsConstant(LLVMGetOperand(select, 2)));
}

/* The descriptor of an instruction that rules may apply to, or NULL. */
static inline const Intrinsic *describe_site(Facts *facts, LLVMValueRef instruction,
                                             Families wanted)
{
    LLVMOpcode opcode = opcode_of(instruction);
    if (opcode == LLVMCall) {
        const Intrinsic *intrinsic = intrinsic_called(facts, instruction);
        if (!intrinsic || !in_families(intrinsic, wanted))
            return NULL;
        if (!is_volatile_call(instruction, intrinsic))
            return intrinsic;
        return has_role(intrinsic, ROLE_SAMPLE) ? intrinsic_by_id(INTR_VOLATILE_SAMPLE) : NULL;
    }
    if (opcode == LLVMSelect && (wanted & FAMILY(ZERO_TEST)) && is_zero_test(instruction))
        return intrinsic_by_id(INTR_ZERO_TEST);
    return NULL;
}

static bool add_site(Facts *facts, Sites *sites, Call call)
{
    sites->families |= (Families)1 << call.intrinsic->family;
    return VEC_PUSH(facts->memory, &sites->calls, call);
}

void collect_sites(Facts *facts, Sites *sites, Families wanted)
{
    sites->calls.count = 0;
    sites->revisits.count = 0;
    sites->families = 0;
    sites->in_order = true;
    sites->indexed = false;
    map_clear(&sites->index);
    FOR_EACH_BLOCK(block, facts->function) {
        FOR_EACH_INSTRUCTION(instruction, block) {
            const Intrinsic *intrinsic = describe_site(facts, instruction, wanted);
            if (intrinsic)
                add_site(facts, sites, (Call){instruction, intrinsic});
        }
    }
}

static void record_place(Facts *facts, Sites *sites, size_t place)
{
    MapValue *slot = map_insert(facts->memory, &sites->index, sites->calls.items[place].value);
    if (slot)
        slot->number = place;
}

static const MapValue *find_place(Facts *facts, Sites *sites, LLVMValueRef instruction)
{
    if (!sites->indexed) {
        sites->indexed = true;
        for (size_t place = 0; place < sites->calls.count; place++)
            record_place(facts, sites, place);
    }
    return map_find(&sites->index, instruction);
}

void revisit_site(Facts *facts, Sites *sites, LLVMValueRef instruction)
{
    const Intrinsic *intrinsic =
        describe_site(facts, instruction, ~(FAMILY(OTHER) | FAMILY(ZERO_TEST)));
    if (!intrinsic)
        return;
    const MapValue *known = find_place(facts, sites, instruction);
    size_t place = known ? known->number : sites->calls.count;
    if (!known) {
        if (!add_site(facts, sites, (Call){instruction, intrinsic}))
            return;
        record_place(facts, sites, place);
        sites->in_order = false;
    }
    VEC_PUSH(facts->memory, &sites->revisits, (uint32_t)place);
}

void forget_site(Facts *facts, Sites *sites, LLVMValueRef instruction)
{
    if (!LLVMIsACallInst(instruction) && !LLVMIsASelectInst(instruction))
        return;
    const MapValue *place = find_place(facts, sites, instruction);
    if (!place)
        return;
    sites->calls.items[place->number].value = NULL;
    map_remove(&sites->index, instruction);
}

void free_sites(Sites *sites)
{
    VEC_FREE(&sites->calls);
    VEC_FREE(&sites->revisits);
    VEC_FREE(&sites->batch);
    map_clear(&sites->index);
}
