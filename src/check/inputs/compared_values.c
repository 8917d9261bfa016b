/* Reads the operands of comparisons from the registers that a run has left behind. */
#include "check/inputs/compared_values.h"

static bool is_input(LLVMValueRef value)
{
    while (LLVMIsACastInst(value) || LLVMIsAFreezeInst(value) || LLVMIsAExtractValueInst(value) ||
           LLVMIsAExtractElementInst(value))
        value = LLVMGetOperand(value, 0);
    return LLVMIsAArgument(value) || LLVMIsALoadInst(value);
}

static void add_bound(Bounds *bounds, Bound bound)
{
    bounds->seen++;
    uint64_t slot = mix(bounds->seen, 0) % bounds->seen;
    if (bounds->count < KEPT_BOUNDS)
        bounds->at[bounds->count++] = bound;
    else if (slot < KEPT_BOUNDS)
        bounds->at[slot] = bound;
}

static void note_comparison(Bounds *bounds, const Wave *wave, const Op *op, unsigned number)
{
    unsigned lane = lowest_bit(sim_trial_lanes(wave->trial, wave->trial->first_wave)) % MAX_LANES;
    uint64_t values[] = {input(wave, op, 0)->bits[lane], input(wave, op, 1)->bits[lane]};
    for (unsigned side = 0; side < 2 && values[0] && values[1] && values[0] != values[1]; side++)
        if (is_input(LLVMGetOperand(op->source, side)) && !(op->in[!side] & CELL_CONSTANT))
            add_bound(bounds, (Bound){number, values[side], values[!side]});
}

void sim_note_bounds(Bounds *bounds, const Run *run, const Function *function, unsigned number)
{
    const Wave *wave = run->waves[0];
    if (wave->function != function || !sim_trial_lanes(wave->trial, wave->trial->first_wave))
        return;
    for (const Block *block = function->blocks; block < function->blocks + function->block_count;
         block++) {
        if (!block->source || !block->way.is_changed || !block->way.is_reached)
            continue;
        LLVMValueRef end = LLVMGetBasicBlockTerminator(block->source);
        for (const Op *op = &function->ops[block->first_op]; op->source != end; op++)
            if (LLVMIsAICmpInst(op->source) && op->lane && op->in_count == 2)
                note_comparison(bounds, wave, op, number);
    }
}
