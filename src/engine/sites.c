#include "engine/sites.h"

#include "analysis/effects.h"

static inline const Intrinsic *family_called(Facts *facts, LLVMValueRef call)
{
    const Intrinsic *intrinsic = intrinsic_called(facts, call);
    return intrinsic && intrinsic->family != FAMILY_OTHER ? intrinsic : NULL;
}

static inline bool add_site(Facts *facts, Sites *sites, Call site)
{
    if (site.intrinsic)
        sites->families |= (Families)1 << site.intrinsic->family;
    else
        sites->opcodes |= opcode_bit(opcode_of(site.value));
    return VEC_PUSH(facts->memory, &sites->calls, site);
}

/* The descriptor that rules get for a call of this family, or NULL if they must leave it. */
static inline const Intrinsic *offered(const Sites *sites, LLVMValueRef call,
                                       const Intrinsic *intrinsic)
{
    if (!in_families(intrinsic, sites->wanted_families))
        return NULL;
    if (!is_volatile_call(call, intrinsic))
        return intrinsic;
    return has_role(intrinsic, ROLE_SAMPLE) ? intrinsic_by_id(INTR_VOLATILE_SAMPLE) : NULL;
}

static inline bool is_any_candidate(Facts *facts, const Sites *sites, LLVMValueRef instruction,
                                    LLVMOpcode opcode)
{
    unsigned count = sites->catalogue->test_counts[opcode % OPCODE_LIMIT];
    if (count == 0)
        return false;
    const CandidateTest *test = sites->catalogue->candidate_tests[opcode];
    const CandidateTest *end = test + count;
    TypeKinds kind = sites->catalogue->asks_for_type[opcode]
                         ? (TypeKinds)1 << LLVMGetTypeKind(LLVMTypeOf(instruction))
                         : UINT32_MAX;
    do {
        if ((test->results & kind) && test->passes(facts, instruction))
            return sites->wanted_opcodes != 0;
    } while (++test < end);
    return false;
}

static inline void consider(Facts *facts, Sites *sites, LLVMValueRef instruction)
{
    LLVMOpcode opcode = opcode_of(instruction);
    const Intrinsic *intrinsic = opcode == LLVMCall ? family_called(facts, instruction) : NULL;
    if (intrinsic) {
        intrinsic = offered(sites, instruction, intrinsic);
        if (intrinsic)
            add_site(facts, sites, (Call){instruction, intrinsic});
    } else if (is_any_candidate(facts, sites, instruction, opcode)) {
        add_site(facts, sites, (Call){instruction, NULL});
    }
}

void collect_sites(Facts *facts, Sites *sites)
{
    sites->calls.count = 0;
    sites->revisits.count = 0;
    sites->families = sites->added_families = sites->opcodes = 0;
    sites->in_order = true;
    sites->indexed = false;
    map_clear(&sites->index);
    FOR_EACH_BLOCK(block, facts->function)
        FOR_EACH_INSTRUCTION(instruction, block)
            consider(facts, sites, instruction);
    sites->walked = sites->calls.count;
}

static inline bool is_site_of(Facts *facts, Call site, const Rule *rule)
{
    if (site.intrinsic)
        return in_families(site.intrinsic, rule->families);
    return rule->opcodes && (rule->opcodes & opcode_bit(opcode_of(site.value))) &&
           rule->is_candidate(facts, site.value);
}

size_t gather_batch(Facts *facts, Sites *sites, const Rule *rule)
{
    Memory *memory = facts->memory;
    size_t count = sites->calls.count;
    sites->batch.count = sites->batch_calls.count = 0;
    if (!VEC_RESERVE(memory, &sites->batch_calls, count) ||
        !VEC_RESERVE(memory, &sites->batch, count))
        return 0;
    const Call *calls = sites->calls.items;
    size_t found = 0;
    for (size_t place = 0; place < count; place++) {
        if (calls[place].value && is_site_of(facts, calls[place], rule)) {
            sites->batch_calls.items[found] = calls[place];
            sites->batch.items[found++] = (uint32_t)place;
        }
    }
    return sites->batch.count = sites->batch_calls.count = found;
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

static void queue(Facts *facts, Sites *sites, Call site)
{
    const MapValue *known = find_place(facts, sites, site.value);
    size_t place = known ? known->number : sites->calls.count;
    if (!known) {
        if (!add_site(facts, sites, site))
            return;
        record_place(facts, sites, place);
        sites->in_order = false;
        if (site.intrinsic)
            sites->added_families |= (Families)1 << site.intrinsic->family;
    }
    VEC_PUSH(facts->memory, &sites->revisits, (uint32_t)place);
}

void revisit_call(Facts *facts, Sites *sites, LLVMValueRef call)
{
    const Intrinsic *intrinsic = family_called(facts, call);
    intrinsic = intrinsic ? offered(sites, call, intrinsic) : NULL;
    if (intrinsic)
        queue(facts, sites, (Call){call, intrinsic});
}

/* Whether it is a candidate shows only once the edit is complete. */
void revisit_instruction(Facts *facts, Sites *sites, LLVMValueRef instruction)
{
    Opcodes opcode = opcode_bit(opcode_of(instruction)) & sites->wanted_opcodes;
    if (opcode && !(opcode == OPCODE(Call) && family_called(facts, instruction)))
        queue(facts, sites, (Call){instruction, NULL});
}

void revisit_site(Facts *facts, Sites *sites, LLVMValueRef instruction)
{
    if (LLVMIsACallInst(instruction))
        revisit_call(facts, sites, instruction);
    revisit_instruction(facts, sites, instruction);
}

void forget_site(Facts *facts, Sites *sites, LLVMValueRef instruction)
{
    if (!(opcode_bit(opcode_of(instruction)) & (sites->opcodes | OPCODE(Call))))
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
    VEC_FREE(&sites->batch_calls);
    VEC_FREE(&sites->batch);
    map_clear(&sites->index);
}
