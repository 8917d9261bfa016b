/* Ways keep what the trials that reached them found. */
#include "check/verdicts/coverage.h"

#include "check/running/describe.h"
#include "check/verdicts/hashes.h"

#include <limits.h>

static void for_each_way(const Closure *closure, void (*visit)(Way *way, unsigned evidence),
                         unsigned evidence)
{
    for (size_t i = 0; i < closure->count; i++) {
        for (unsigned k = 0; k < closure->at[i]->block_count; k++)
            visit(&closure->at[i]->blocks[k].way, evidence);
        for (Choice *choice = closure->at[i]->choices; choice; choice = choice->next) {
            visit(&choice->arms[0], evidence);
            visit(&choice->arms[1], evidence);
        }
    }
}

static void reset_way(Way *way, unsigned evidence)
{
    way->evidence = (uint8_t)evidence;
    way->agreements = 0;
}

void sim_forget_coverage(const Closure *closure)
{
    for_each_way(closure, reset_way, 0);
}

static void add_to_way(Way *way, unsigned evidence)
{
    way->evidence |= (uint8_t)(way->is_reached ? evidence : 0);
    way->agreements += way->is_reached && evidence != EVIDENCE_EXCUSED;
}

void sim_add_evidence(const Closure *closure, unsigned evidence)
{
    for_each_way(closure, add_to_way, evidence);
}

/* Agreement under undefined behaviour counts only as long as there is nothing but agreement. */
static bool is_covered(const Way *way)
{
    return way->evidence & EVIDENCE_AGREED || way->evidence == EVIDENCE_AGREED_ANYWAY;
}

/* A function that has no counterpart is changed throughout. */
static Gap unjudged_block(const Function *function, bool is_new, bool is_entry)
{
    for (unsigned i = 0; i < function->block_count; i++) {
        const Block *block = &function->blocks[i];
        bool needs_judging = block->way.is_changed || (block->source && is_new) || (is_entry && !i);
        if (!needs_judging || is_covered(&block->way))
            continue;
        const Block *start = block->source ? block : &function->blocks[block->first_op];
        LLVMValueRef first = LLVMGetFirstInstruction(start->source);
        if (!LLVMIsAUnreachableInst(first))
            return (Gap){block->source ? GAP_BLOCK : GAP_RETRY, first, block->way.evidence != 0};
    }
    return (Gap){0};
}

/* A select that never ran is unused, or lies in a block that answers for it. An arm that only
 * undefined behaviour leads to may be dropped. */
static Gap unjudged_arm(const Function *function)
{
    for (const Choice *choice = function->choices; choice; choice = choice->next)
        for (int i = 0; i < 2; i++)
            if (choice->arms[i].is_changed && !choice->arms[i].evidence &&
                choice->arms[!i].evidence &&
                LLVMGetOperand(choice->source, 1) != LLVMGetOperand(choice->source, 2))
                return (Gap){i ? GAP_FALSE_ARM : GAP_TRUE_ARM, choice->source, false};
    return (Gap){0};
}

Gap sim_unjudged_change(const Closure *closure, Program *other, bool with_callees)
{
    Gap arm = {0};
    for (size_t i = 0; i < closure->count; i++) {
        const Function *function = closure->at[i];
        bool is_new = i && !sim_comparable(function->program, function->source, other);
        if (i && !is_new && !with_callees)
            continue;
        Gap block = unjudged_block(function, is_new, !i);
        if (block.kind)
            return block;
        arm = arm.kind ? arm : unjudged_arm(function);
    }
    return arm;
}

void sim_print_gap(FILE *out, Gap gap, const char *side)
{
    if (gap.kind == GAP_BLOCK)
        (void)fprintf(out, "no trial reached the changed block of %s that starts with ", side);
    else if (gap.kind == GAP_RETRY)
        (void)fprintf(out, "no trial repeated the changed loop of %s that starts with ", side);
    else
        (void)fprintf(out, "no trial chose the changed %s arm, in %s, of ",
                      gap.kind == GAP_TRUE_ARM ? "first" : "second", side);
    sim_print_instruction(out, gap.instruction);
}

unsigned sim_fewest_agreements(const Function *function)
{
    unsigned fewest = UINT_MAX;
    for (unsigned i = 0; i < function->block_count; i++) {
        const Way *way = &function->blocks[i].way;
        if (way->is_changed && way->agreements && way->agreements < fewest)
            fewest = way->agreements;
    }
    return fewest;
}

void sim_count_shuffles(const Closure *closure, CheckResult *result)
{
    result->shuffles = result->shuffles_reached = 0;
    for (size_t i = 0; i < closure->count; i++) {
        for (unsigned k = 0; k < closure->at[i]->block_count; k++) {
            const Block *block = &closure->at[i]->blocks[k];
            result->shuffles += block->shuffles;
            result->shuffles_reached += is_covered(&block->way) ? block->shuffles : 0;
        }
    }
}
