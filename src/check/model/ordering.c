/* Fences, and the orderings and scopes of atomics. */
#include "check/decode/decoder.h"
#include "ir/version.h"

void sim_run_fence(Wave *wave, const Op *op)
{
    (void)op;
    FOR_EACH_LANE(lane, wave->exec)
        wave->run->threads[thread_of(wave, lane)].fences++;
}

LLVMAtomicOrdering sim_strongest_ordering(LLVMValueRef instruction)
{
    if (LLVMIsAAtomicCmpXchgInst(instruction))
        return LLVMGetCmpXchgSuccessOrdering(instruction);
    bool has_one = LLVMIsALoadInst(instruction) || LLVMIsAStoreInst(instruction) ||
                   LLVMIsAAtomicRMWInst(instruction) || LLVMIsAFenceInst(instruction);
    return has_one ? LLVMGetOrdering(instruction) : LLVMAtomicOrderingNotAtomic;
}

uint64_t sim_ordering_of(LLVMValueRef instruction)
{
    uint64_t ordering = sim_strongest_ordering(instruction);
    if (ordering < LLVMAtomicOrderingMonotonic)
        return 0;
    if (LLVMIsAAtomicCmpXchgInst(instruction) &&
        LLVMGetCmpXchgFailureOrdering(instruction) > LLVMAtomicOrderingMonotonic)
        ordering = mix(ordering, LLVMGetCmpXchgFailureOrdering(instruction));
    return (mix(0, ordering) << 6) + sync_scope_of(instruction);
}

void sim_note_ordered(Wave *wave, const Op *op, uint64_t kind)
{
    wave->run->orderings += mix(kind, 0);
    wave->run->ordering_op = op;
}

/* Waves take turns here, so a weaker ordering changes no value. It can only be noticed, and
 * so can a store that has crossed it. */
void sim_run_ordering(Wave *wave, const Op *op)
{
    FOR_EACH_LANE(lane, wave->exec) {
        const uint32_t *written = wave->run->threads[thread_of(wave, lane)].words_written;
        wave->run->orderings += mix(op->detail, written[SPACE_GLOBAL] + written[SPACE_LDS]);
    }
    wave->run->ordering_op = op;
}

/* Not counted, since one lane may do a relaxed atomic for its whole wave. */
static void run_relaxed(Wave *wave, const Op *op)
{
    wave->run->relaxed_scopes |= bit_at((unsigned)op->detail);
    wave->run->ordering_op = op;
}

static void run_acquire(Wave *wave, const Op *op)
{
    (void)op;
    FOR_EACH_LANE(lane, wave->exec)
        wave->run->threads[thread_of(wave, lane)].acquires++;
}

void sim_emit_ordering(Decoder *decoder, LLVMValueRef instruction)
{
    uint64_t ordering = sim_ordering_of(instruction);
    if (!ordering)
        return;
    bool is_relaxed = sim_strongest_ordering(instruction) == LLVMAtomicOrderingMonotonic;
    sim_emit(decoder, (Op){.run = is_relaxed ? run_relaxed : sim_run_ordering, .detail = ordering},
             NULL, 0);
    if (!is_relaxed && sim_strongest_ordering(instruction) != LLVMAtomicOrderingRelease)
        sim_emit(decoder, (Op){.run = run_acquire}, NULL, 0);
}
