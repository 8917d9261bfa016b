/* Reads and writes, whatever kind of memory they go to. */
#include "check/model/storage.h"

Slice sim_slice(const Operation *operation, unsigned first, unsigned end)
{
    unsigned before = 0;
    unsigned count = 0;
    for (unsigned i = 0; i < end; i++)
        *(i < first ? &before : &count) += operation->operands[i].count;
    return (Slice){(uint16_t)before, (uint16_t)count};
}

void sim_write(Wave *wave, const Op *op, uint64_t lane, Place place, unsigned size, Scalar value)
{
    Run *run = wave->run;
    unsigned thread = thread_of(wave, lane);
    size_t before = run->outcome.count;
    sim_words_write(&run->memory, place, 0, size, value, op);
    sim_words_write(&run->outcome, place, thread, size, value, op);
    run->threads[thread].words_written[space_of(place)] += (uint32_t)(run->outcome.count - before);
}

void sim_read_invented(Wave *wave, uint64_t lane, Place place, uint64_t missing, Usage usage,
                       Scalar *value)
{
    sim_trial_read(wave->run->trial, (unsigned)lane, place, missing, usage, value);
}

/* `record` is 0, the one thread that has made such an access plus one, or UINT32_MAX. */
static void add_thread(uint32_t *record, unsigned thread)
{
    *record = !*record || *record == thread + 1 ? thread + 1 : UINT32_MAX;
}

static bool involve_two_threads(uint32_t some, uint32_t others)
{
    return some && others && (some != others || some == UINT32_MAX);
}

void sim_note_access(Wave *wave, const Op *op, uint64_t lane, Place place, Touch touch)
{
    Run *run = wave->run;
    unsigned thread = thread_of(wave, lane);
    run->access_order = mix(run->access_order + touch, place.address + ((uint64_t)thread << 52));
    if (!run->finds_races)
        return;
    /* Accesses with a fence or a barrier between them get separate records. */
    place.address &= ~UINT64_C(3);
    Word *record = sim_word_at(&run->accesses, place, run->threads[thread].fences);
    uint32_t *readers = &record->bits;
    uint32_t *writers = &record->unknown;
    uint32_t *atomic_readers = &record->poison;
    uint32_t *atomic_writers = &record->set;
    if (touch & TOUCH_READ)
        add_thread(op->is_atomic ? atomic_readers : readers, thread);
    if (touch & TOUCH_WRITE)
        add_thread(op->is_atomic ? atomic_writers : writers, thread);
    if (involve_two_threads(*readers, *writers) || involve_two_threads(*readers, *atomic_writers) ||
        involve_two_threads(*atomic_readers, *writers))
        sim_excuse(wave, op, bit_at((unsigned)lane), "its threads race");
}

void sim_note_overwritten(Wave *wave, const Op *op, uint64_t lane)
{
    if (!(op->flags & OP_INVARIANT))
        return;
    sim_excuse(wave, op, bit_at((unsigned)lane), "it writes what it reads as invariant");
    sim_note_unproven(wave, op, "AFTER reads as invariant what it may have written");
}

uint64_t sim_outside_changes(Wave *wave, const Op *op, uint64_t lane, Space space)
{
    if (!wave->trial->is_aliased)
        return 0;
    const Thread *thread = &wave->run->threads[thread_of(wave, lane)];
    uint64_t changes = (uint64_t)thread->calls + thread->fences;
    static const Space shared[] = {SPACE_GLOBAL, SPACE_BUFFER, SPACE_TEXEL};
    for (size_t i = 0; i < SIM_COUNT(shared); i++)
        changes += shared[i] == space ? 0 : thread->words_written[shared[i]];
    if (changes)
        sim_note_overwritten(wave, op, lane);
    return changes;
}

uint16_t sim_invariance(LLVMValueRef call)
{
    return sim_metadata(call, "invariant.load") || sim_touches_no_memory(call) ? OP_INVARIANT : 0;
}

void sim_set_cache_policy(Decoder *decoder, Op *access, uint32_t policy, bool is_load)
{
    access->policy = policy;
    access->flags |= has_bit(policy, 31) ? OP_VOLATILE : 0;
    decoder->function->has_atomics |= access->is_atomic;
    decoder->function->has_policies |= is_load && policy;
}

void sim_require_known_place(Wave *wave, const Op *op, uint64_t lane, Key key)
{
    if (key.poison)
        sim_fault(wave, op, bit_at((unsigned)lane), "a write to a place that is poison");
    if (key.is_hazy)
        sim_excuse(wave, op, bit_at((unsigned)lane), "where it writes depends on undefined bits");
}

void sim_note_volatile(Wave *wave, const Op *op, uint64_t lane, Key key)
{
    if (!(op->flags & OP_VOLATILE))
        return;
    Place event = sim_begin_event(wave, op, lane, mix(op->in_count, op->out_count));
    sim_add_to_event(wave, op, lane, &event, keyed(key, exactly(key.hash), 64));
}
