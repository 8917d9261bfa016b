#include "analysis/facts.h"

const Intrinsic *describe_new_callee(Facts *facts, LLVMValueRef callee)
{
    /* Only functions are cached: an indirect callee may be erased and its address reused. */
    if (!LLVMIsAFunction(callee))
        return NULL;
    const Intrinsic *intrinsic = describe_callee(callee);
    MapValue *slot = map_insert(facts->memory, &facts->descriptors, callee);
    if (slot)
        slot->constant = intrinsic;
    return intrinsic;
}

void facts_forget(Facts *facts, LLVMValueRef instruction)
{
    demand_forget(&facts->demand, instruction);
    lane_cache_forget(&facts->lanes, instruction);
    uniformity_forget(&facts->uniformity, instruction);
    map_remove(&facts->estimated_varying.states, instruction);
}

void facts_end_phase(Facts *facts)
{
    demand_reset(&facts->demand);
    map_clear(&facts->lanes.relaxed);
    if (facts->edition == facts->edition_of_caches)
        return;
    facts->edition_of_caches = facts->edition;
    lane_cache_end_phase(&facts->lanes);
    uniformity_reset(&facts->uniformity); /* a rewrite may have made a value uniform */
    varying_cache_free(&facts->estimated_varying);
}

void facts_assume(Facts *facts, Assumptions assumptions)
{
    facts->assumptions = assumptions;
    facts->edition++;
    facts_end_phase(facts);
}

void facts_forget_blocks(Facts *facts)
{
    lane_cache_end_phase(&facts->lanes);
    uniformity_reset(&facts->uniformity);
    joins_reset(&facts->joins);
    cfg_reset(&facts->cfg);
}

void facts_end_function(Facts *facts)
{
    facts->edition++; /* the target may change */
    facts_end_phase(facts);
    facts_forget_blocks(facts);
    facts->workgroup.read = false;
    facts->denormals.known = 0;
}

void facts_end_module(Facts *facts)
{
    map_clear(&facts->descriptors);
    map_clear(&facts->table_bytes);
    lane_cache_end_module(&facts->lanes);
    annotations_free(&facts->annotations);
    range_cache_free(&facts->ranges);
    facts->remembered_bits = memory_release(facts->remembered_bits);
}
