/* The calls of one function that rules apply to, and those to look at again. */
#ifndef WAVEFOLD_ENGINE_SITES_H
#define WAVEFOLD_ENGINE_SITES_H

#include "engine/rule.h"

typedef struct Sites {
    VEC(Call) calls;   /* in program order, then the new ones; erased ones have no value */
    Families families; /* of all of them */
    bool in_order;     /* no call was added since the walk */
    Map index;         /* call -> its place in `calls`; built at the first edit */
    bool indexed;
    VEC(uint32_t) revisits; /* places in `calls` */
    VEC(uint32_t) batch;    /* the places of the array that apply_to_function was given */
} Sites;

/* Walks the function for calls of the `wanted` families. */
void collect_sites(Facts *facts, Sites *sites, Families wanted);

/* Queues an instruction, new or known, if it is a call that rules apply to. */
void revisit_site(Facts *facts, Sites *sites, LLVMValueRef instruction);

void forget_site(Facts *facts, Sites *sites, LLVMValueRef instruction);

void free_sites(Sites *sites);

#endif
