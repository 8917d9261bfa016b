/* The sites of one function, which are what rules apply to, and those to look at again. A site is
 * a call of some family, or another instruction that a rule takes for a candidate. */
#ifndef WAVEFOLD_ENGINE_SITES_H
#define WAVEFOLD_ENGINE_SITES_H

#include "engine/settings.h"

typedef struct Sites {
    /* For the whole module. */
    Families wanted_families;
    Opcodes wanted_opcodes;
    unsigned instruction_rule_count;
    const Rule **instruction_rules; /* the enabled ones */

    /* In program order, then the new ones. An erased one has no value, and one without a family has
     * no intrinsic. */
    VEC(Call) calls;
    Families families; /* of all of them */
    Opcodes opcodes;   /* of those without a family */
    bool in_order;     /* none was added since the walk */
    Map index;         /* site -> its place in `calls`; built at the first edit */
    bool indexed;
    VEC(uint32_t) revisits; /* places in `calls` */
    VEC(uint32_t) batch;    /* the places of the array that apply_to_function was given */
} Sites;

/* Adds the enabled rules on instructions to `instruction_rules`, which must have room. */
void want_instructions(Sites *sites, const Settings *settings);

/* Walks the function. */
void collect_sites(Facts *facts, Sites *sites);

/* Each queues an instruction, new or known: if it is a call of some family, if it has no family and
 * a rule wants its opcode, or in either case. */
void revisit_call(Facts *facts, Sites *sites, LLVMValueRef call);
void revisit_instruction(Facts *facts, Sites *sites, LLVMValueRef instruction);
void revisit_site(Facts *facts, Sites *sites, LLVMValueRef instruction);

void forget_site(Facts *facts, Sites *sites, LLVMValueRef instruction);

void free_sites(Sites *sites);

#endif
