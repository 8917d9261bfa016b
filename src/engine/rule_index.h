/* A catalogue's rules by what they apply to. Each run builds it, since the library has no
 * global state, and a small shader feels every instruction that this takes. */
#ifndef WAVEFOLD_ENGINE_RULE_INDEX_H
#define WAVEFOLD_ENGINE_RULE_INDEX_H

#include "engine/rule.h"
#include "support/bits.h"

enum {
    MAX_RULES = 128,
    MAX_TESTS_ON_OPCODE = 12
};

/* Rules by their numbers in the catalogue. */
typedef struct RuleSet {
    uint64_t words[2];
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
    bool asks_for_type[OPCODE_LIMIT];
    uint8_t test_counts[OPCODE_LIMIT];
    CandidateTest candidate_tests[OPCODE_LIMIT][MAX_TESTS_ON_OPCODE]; /* last: it is not zeroed */
} RuleIndex;

void index_rules(const Rule *const *rules, size_t count, RuleIndex *index);

static inline RuleSet rule_set_of(size_t number)
{
    return number < 64 ? (RuleSet){{bit((unsigned)number), 0}}
                       : (RuleSet){{0, bit((unsigned)number - 64)}};
}

static inline RuleSet rules_in_either(RuleSet a, RuleSet b)
{
    return (RuleSet){{a.words[0] | b.words[0], a.words[1] | b.words[1]}};
}

static inline RuleSet rules_in_both(RuleSet a, RuleSet b)
{
    return (RuleSet){{a.words[0] & b.words[0], a.words[1] & b.words[1]}};
}

static inline RuleSet rules_without(RuleSet a, RuleSet b)
{
    return (RuleSet){{a.words[0] & ~b.words[0], a.words[1] & ~b.words[1]}};
}

static inline bool has_rules(RuleSet set)
{
    return (set.words[0] | set.words[1]) != 0;
}

/* Removes the first rule from a set that has one, and gives its number. */
static inline size_t take_first_rule(RuleSet *set)
{
    if (set->words[0]) {
        size_t number = trailing_zeros(set->words[0]);
        set->words[0] &= set->words[0] - 1;
        return number;
    }
    size_t number = 64 + trailing_zeros(set->words[1]);
    set->words[1] &= set->words[1] - 1;
    return number;
}

#endif
