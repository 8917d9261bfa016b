/* The sites of one function, which are what rules apply to, and those to look at again. A site is
 * a call of some family, or another instruction that a rule takes for a candidate. */
#ifndef WAVEFOLD_ENGINE_SITES_H
#define WAVEFOLD_ENGINE_SITES_H

#include "engine/settings.h"

typedef struct Sites {
    /* For the whole module. */
    Families wanted_families;
    Opcodes wanted_opcodes;
    const RuleIndex *catalogue;

    /* In program order, then the new ones. An erased one has no value, and one without a family has
     * no intrinsic. */
    VEC(Call) calls;
    Families families;       /* of all of them */
    Opcodes opcodes;         /* of those without a family */
    bool in_order;           /* none was added since the walk, or may be missing */
    size_t walked;           /* how many the walk found */
    Families added_families; /* of those that were */
    Map index;               /* site -> its place in `calls`; built at the first edit */
    bool indexed;
    VEC(uint32_t) revisits; /* places in `calls` */
    VEC(Call) batch_calls;  /* the array that apply_to_function was given */
    VEC(uint32_t) batch;    /* and their places */
} Sites;

/* Walks the function. */
void collect_sites(Facts *facts, Sites *sites);

/* Makes the calls of these families the batch, and returns how many there are. */
size_t gather_batch(Facts *facts, Sites *sites, const Rule *rule);

/* These queue an instruction, new or known. revisit_call takes only a call of some family,
 * revisit_instruction only another instruction whose opcode a rule wants, and revisit_site both. */
void revisit_call(Facts *facts, Sites *sites, LLVMValueRef call);
void revisit_instruction(Facts *facts, Sites *sites, LLVMValueRef instruction);
void revisit_site(Facts *facts, Sites *sites, LLVMValueRef instruction);

void forget_site(Facts *facts, Sites *sites, LLVMValueRef instruction);

void free_sites(Sites *sites);

#endif
