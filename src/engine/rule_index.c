#include "engine/rule_index.h"

#include <stdlib.h>

static void add_to_each(RuleSet *sets, uint64_t places, RuleSet rule)
{
    for (; places; places &= places - 1)
        sets[trailing_zeros(places)] = rules_in_either(sets[trailing_zeros(places)], rule);
}

/* Rules may share a test, which then runs once. */
static void add_candidate_test(RuleIndex *index, size_t opcode, const Rule *rule)
{
    CandidateTest *tests = index->candidate_tests[opcode];
    size_t count = 0;
    while (tests[count].passes && tests[count].passes != rule->is_candidate)
        count++;
    if (count == MAX_RULES_ON_OPCODE)
        abort(); /* Any test shows this at once: raise the limit. */
    tests[count].passes = rule->is_candidate;
    tests[count].results |= rule->results ? rule->results : UINT32_MAX;
    index->asks_for_type[opcode] |= rule->results != 0;
}

void index_rules(const Rule *const *rules, size_t count, RuleIndex *index)
{
    index->rules = rules;
    for (size_t number = 0; number < count; number++) {
        const Rule *rule = rules[number];
        RuleSet alone = rule_set_of(number);
        add_to_each(index->of_family, rule->families, alone);
        add_to_each(index->of_opcode, rule->opcodes, alone);
        add_to_each(index->in_phase, bit(rule->phase), alone);
        add_to_each(&index->grouped, rule->apply_to_function != NULL, alone);
        add_to_each(&index->amending, rule->amend != NULL, alone);
        index->families_in_phase[rule->phase % PHASE_COUNT] |= rule->apply ? rule->families : 0;
        index->opcodes |= rule->opcodes;
        for (Opcodes rest = rule->opcodes; rest; rest &= rest - 1)
            add_candidate_test(index, LLVMAdd + trailing_zeros(rest), rule);
    }
}
