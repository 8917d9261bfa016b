/* The predicates of amdgcn.icmp and amdgcn.fcmp, as the set of orders that satisfy them. */
#ifndef WAVEFOLD_RULES_WAVE_PREDICATE_H
#define WAVEFOLD_RULES_WAVE_PREDICATE_H

#include "engine/rule.h"

/* LLVM numbers its float predicates by these bits. */
typedef enum Order {
    EQUAL = 1,
    GREATER = 2,
    LESS = 4,
    UNORDERED = 8,
    ANY_ORDER = 15
} Order;

typedef unsigned Orders;

typedef struct Predicate {
    Orders accepted;
    bool is_float;
    bool is_signed;
} Predicate;

Predicate predicate_from_number(unsigned number); /* an LLVMIntPredicate or LLVMRealPredicate */
unsigned predicate_number(Predicate predicate);

/* False if the call's predicate is invalid, or its operands or its result are not scalars. */
bool read_predicate(const Call *call, Predicate *predicate);

Predicate inverted(Predicate predicate);
Predicate swapped(Predicate predicate);

/* How two scalars may compare. */
Orders possible_orders(Facts *facts, Predicate predicate, LLVMValueRef left, LLVMValueRef right);

#endif
