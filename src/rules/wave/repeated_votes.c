/* Votes that repeat an earlier one. LLVM merges them only within a block, since it cannot tell that
 * the same lanes are active. */
#include "analysis/known_bits.h"
#include "analysis/lanes/activity.h"
#include "analysis/lanes/divergence.h"
#include "analysis/lanes/scalar_faults.h"
#include "engine/edit.h"
#include "rules/catalogue.h"

enum {
    MAX_RIVALS = 8, /* earlier votes on one value that a vote is compared with */
    MAX_BLOCKS = 32 /* between the two, along the dominator tree */
};

/* Whether all the lanes that leave `above`, its immediate dominator, enter the block together. */
static bool keeps_lanes_of(Facts *facts, LLVMBasicBlockRef above, LLVMBasicBlockRef block)
{
    const Cfg *cfg = cfg_of(facts);
    uint32_t number = block_number(cfg, block);
    if (cfg->is_header[number] || !in_same_loop(facts, above, block))
        return false;
    if (degree(&cfg->predecessors, number) == 1)
        return is_uniform_branch(facts, LLVMGetBasicBlockTerminator(above));
    /* In a loop, some lanes might get here only in a later iteration. */
    return post_dominates(facts, block, above) && !may_repeat(facts, block);
}

/* `first` dominates `second`. */
static bool have_same_lanes(Facts *facts, LLVMBasicBlockRef first, LLVMBasicBlockRef second)
{
    LLVMBasicBlockRef block = second;
    for (unsigned steps = 0; block != first && steps < MAX_BLOCKS; steps++) {
        LLVMBasicBlockRef above = immediate_dominator(facts, block);
        if (!above || !keeps_lanes_of(facts, above, block))
            break;
        block = above;
    }
    return block == first ||
           (is_reached_together(facts, first) && is_reached_together(facts, second));
}

static bool asks_the_same(LLVMValueRef a, LLVMValueRef b)
{
    if (LLVMGetCalledValue(a) != LLVMGetCalledValue(b))
        return false;
    for (unsigned i = LLVMGetNumArgOperands(a); i-- > 0;)
        if (LLVMGetOperand(a, i) != LLVMGetOperand(b, i))
            return false;
    return true;
}

/* `earlier` comes first in the text. A claim of its range could make it poison. */
static bool can_answer_for(Facts *facts, LLVMValueRef earlier, LLVMValueRef vote)
{
    LLVMBasicBlockRef first = LLVMGetInstructionParent(earlier);
    LLVMBasicBlockRef second = LLVMGetInstructionParent(vote);
    Range range;
    return asks_the_same(earlier, vote) && !claimed_range(facts, earlier, (Range){0}, &range) &&
           (first == second ||
            (is_reachable(facts, second) && dominates(facts, first, second) &&
             have_same_lanes(facts, first, second) && !may_hide_scalar_fault(facts, vote)));
}

/* Reading the active mask again costs no more than keeping it. */
static bool is_worth_keeping(const Call *vote)
{
    return !LLVMIsConstant(argument(vote, 0)) && !is_vector_type(result_type(vote)) &&
           element_bits(result_type(vote)) <= 64 && LLVMGetNumOperandBundles(vote->value) == 0;
}

/* a = ballot(c); if (uniform) b = ballot(c)  =>  b = a */
static void merge_votes(Rewriter *rw, const Call *calls, size_t count)
{
    Facts *facts = facts_of(rw);
    if (count < 2 || !can_test_lanes(facts) || may_kill_lanes(facts))
        return;
    /* Votes on one first operand are chained, from the latest. Each link is an index plus one. */
    Map latest = {0};
    size_t *previous = memory_allocate(facts->memory, count, sizeof *previous);
    for (size_t i = 0; i < count; i++) {
        if (!focus_on_entry(rw, i) || !is_worth_keeping(&calls[i]))
            continue;
        MapValue *head = map_insert(facts->memory, &latest, argument(&calls[i], 0));
        if (!head || !previous)
            break;
        Outcome outcome = UNCHANGED;
        for (size_t link = head->number, tries = 0; link && tries < MAX_RIVALS && !outcome;
             link = previous[link - 1], tries++)
            if (!is_erased(rw, link - 1) &&
                can_answer_for(facts, calls[link - 1].value, calls[i].value))
                outcome = fold_to(rw, &calls[i], calls[link - 1].value);
        if (outcome == UNCHANGED) {
            previous[i] = head->number;
            head->number = i + 1;
        }
    }
    free(previous);
    map_clear(&latest);
}

const Rule rule_wave_repeated_vote = {
    .info = {"wave.repeated-vote", "reuse a vote that the same lanes have taken already",
             "A ballot, amdgcn.icmp or fcmp takes the result of an identical one that dominates "
             "it, if only uniform branches and branches that have rejoined lie between them. "
             "Votes stay where lanes may be killed, be helpers or run in whole-wave mode."},
    .families = FAMILY(BALLOT) | FAMILY(WAVE_COMPARE),
    .may_assume = ASSUME_WAVE_ALIGNED,
    .apply_to_function = merge_votes,
};
