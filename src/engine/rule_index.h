/* A catalogue's rules by what they apply to. It is built once, so that a small shader does not pay
 * for looking through all of them. */
#ifndef WAVEFOLD_ENGINE_RULE_INDEX_H
#define WAVEFOLD_ENGINE_RULE_INDEX_H

#include "engine/rule.h"
#include "support/bits.h"

enum {
    MAX_RULES = 128,
    MAX_RULES_ON_OPCODE = 15
};

/* Rules by their numbers in the catalogue. */
typedef struct RuleSet {
    uint64_t low;
    uint64_t high;
} RuleSet;

typedef struct CandidateTest {
    bool (*passes)(Facts *facts, LLVMValueRef instruction);
    TypeKinds results;
} CandidateTest;

typedef struct RuleIndex {
    const Rule *const *rules; /* in the order of trial */
    RuleSet of_family[64];
    RuleSet of_opcode[64]; /* by the place of its bit in Opcodes */
    RuleSet in_phase[PHASE_COUNT];
    Families families_in_phase[PHASE_COUNT]; /* of the rules that take one call at a time */
    RuleSet grouped;                         /* those with apply_to_function */
    RuleSet amending;
    Opcodes opcodes;
    CandidateTest candidate_tests[OPCODE_LIMIT][MAX_RULES_ON_OPCODE + 1]; /* up to an empty one */
    bool asks_for_type[OPCODE_LIMIT];
} RuleIndex;

/* `index` must be zeroed. */
void index_rules(const Rule *const *rules, size_t count, RuleIndex *index);

static inline RuleSet rule_set_of(size_t number)
{
    return number < 64 ? (RuleSet){bit((unsigned)number), 0}
                       : (RuleSet){0, bit((unsigned)number - 64)};
}

static inline RuleSet rules_in_either(RuleSet a, RuleSet b)
{
    return (RuleSet){a.low | b.low, a.high | b.high};
}

static inline RuleSet rules_in_both(RuleSet a, RuleSet b)
{
    return (RuleSet){a.low & b.low, a.high & b.high};
}

static inline RuleSet rules_without(RuleSet a, RuleSet b)
{
    return (RuleSet){a.low & ~b.low, a.high & ~b.high};
}

static inline bool has_rules(RuleSet set)
{
    return (set.low | set.high) != 0;
}

/* Removes the first rule from a set that has one, and gives its number. */
static inline size_t take_first_rule(RuleSet *set)
{
    if (set->low) {
        size_t number = trailing_zeros(set->low);
        set->low &= set->low - 1;
        return number;
    }
    size_t number = 64 + trailing_zeros(set->high);
    set->high &= set->high - 1;
    return number;
}

#endif
