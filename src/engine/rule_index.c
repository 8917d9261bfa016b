#include "engine/rule_index.h"

#include <string.h>

static inline void add_to_each(RuleSet *sets, uint64_t places, size_t word, uint64_t rule)
{
    for (; places; places &= places - 1)
        sets[trailing_zeros(places)].words[word] |= rule;
}

static bool always(Facts *facts, LLVMValueRef instruction)
{
    (void)facts;
    (void)instruction;
    return true;
}

/* Rules may share a test, which then runs once. If an opcode has too many, all its instructions
 * become sites, and the engine's own test of each rule sorts them out. */
static void add_candidate_test(RuleIndex *index, size_t opcode, const Rule *rule)
{
    CandidateTest *test = index->candidate_tests[opcode];
    const CandidateTest *end = test + index->test_counts[opcode];
    while (test < end && test->passes != rule->is_candidate)
        test++;
    TypeKinds results = rule->results ? rule->results : UINT32_MAX;
    index->asks_for_type[opcode] |= rule->results != 0;
    if (test < end) {
        test->results |= results;
    } else if (index->test_counts[opcode] == MAX_TESTS_ON_OPCODE) {
        test[-1] = (CandidateTest){always, UINT32_MAX};
    } else {
        *test = (CandidateTest){rule->is_candidate, results};
        index->test_counts[opcode]++;
    }
}

void index_rules(const Rule *const *rules, size_t count, RuleIndex *index)
{
    memset(index, 0, offsetof(RuleIndex, candidate_tests));
    index->rules = rules;
    for (size_t number = 0; number < count; number++) {
        const Rule *rule = rules[number];
        const size_t word = number / 64;
        const uint64_t alone = bit(number % 64);
        add_to_each(index->of_family, rule->families, word, alone);
        index->in_phase[rule->phase].words[word] |= alone;
        if (rule->apply) {
            index->families_in_phase[rule->phase] |= rule->families;
        } else if (rule->apply_to_function) {
            index->grouped.words[word] |= alone;
        }
        if (rule->amend)
            index->amending.words[word] |= alone;
        for (Opcodes rest = rule->opcodes; rest; rest &= rest - 1) {
            index->opcodes |= rule->opcodes;
            index->of_opcode[trailing_zeros(rest)].words[word] |= alone;
            add_candidate_test(index, LLVMAdd + trailing_zeros(rest), rule);
        }
    }
}
