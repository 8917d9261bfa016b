/* What changes in the machine code when the back end learns that an instruction is uniform. */
#ifndef WAVEFOLD_RULES_SCALAR_WAVE_ID_COSTS_H
#define WAVEFOLD_RULES_SCALAR_WAVE_ID_COSTS_H

#include "analysis/facts.h"
#include "target/cost.h"

typedef struct Balance {
    Cost before;
    Cost after;
    /* A load or a long division becomes scalar. That frees vector registers, and spares a request
     * for each lane or a hundred vector instructions, which is worth two instructions more. */
    bool is_worth_more;
} Balance;

static inline void add_balance(Balance *sum, Balance part)
{
    *sum = (Balance){add_costs(sum->before, part.before), add_costs(sum->after, part.after),
                     sum->is_worth_more || part.is_worth_more};
}

/* Plain arithmetic must win by an instruction, since the vector unit fuses operations in more ways
 * than are counted here. */
static inline bool is_favourable(Balance balance)
{
    if (balance.is_worth_more)
        balance.before = add_costs(balance.before, cost_of_size(2 * INSTRUCTION));
    else
        balance.after = add_costs(balance.after, cost_of_size(INSTRUCTION));
    return is_cheaper(balance.after, balance.before);
}

/* Of readfirstlane. */
Balance balance_of_read(Facts *facts, LLVMValueRef source);

/* Of the instruction and of its uses. `uniform` holds all instructions that become uniform. */
Balance balance_of_instruction(Facts *facts, LLVMValueRef instruction, const Map *uniform);

#endif
