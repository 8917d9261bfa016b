/* Reads, writes and atomic updates, whatever kind of memory they go to. */
#include "check/model/storage.h"

#include <string.h>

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

void sim_read_invented(Wave *wave, Place place, uint64_t missing, Usage usage, Scalar *value)
{
    sim_trial_read(wave->run->trial, place, missing, usage, value);
}

/* `record` is 0, the one thread that has made such an access plus one, or UINT32_MAX. */
static void add_thread(uint32_t *record, unsigned thread)
{
    *record = !*record || *record == thread + 1 ? thread + 1 : UINT32_MAX;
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
    if (touch & TOUCH_READ)
        add_thread(readers, thread);
    if (touch & TOUCH_WRITE)
        add_thread(writers, thread);
    if (*readers && *writers && (*readers != *writers || *readers == UINT32_MAX))
        sim_excuse(wave, op, bit_at((unsigned)lane), "its threads race");
}

void sim_note_overwritten(Wave *wave, const Op *op, uint64_t lane)
{
    if (op->flags & OP_INVARIANT)
        sim_excuse(wave, op, bit_at((unsigned)lane), "it writes what it reads as invariant");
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

uint16_t sim_note_cache_policy(Decoder *decoder, uint64_t policy)
{
    decoder->function->cache_policies |= UINT32_C(1) << (policy & 31);
    return has_bit(policy, 31) ? OP_VOLATILE : 0;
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

typedef enum Update {
    UPDATE_SWAP,
    UPDATE_COMPARE_SWAP,
    UPDATE_NAND,
    UPDATE_INCREMENT,
    UPDATE_DECREMENT,
    UPDATE_SUBTRACT_IF_FITS,
    UPDATE_SUBTRACT_TO_ZERO,
    NAMED_UPDATES
} Update;

static const char *const update_names[NAMED_UPDATES] = {
    "swap", "cmpswap", "nand", "inc", "dec", "cond.sub.u32", "sub.clamp.u32",
};

static uint64_t updated_bits(uint64_t update, const uint64_t *x)
{
    switch (update) {
    case UPDATE_COMPARE_SWAP:
        return x[0] == x[2] ? x[1] : x[0];
    case UPDATE_NAND:
        return ~(x[0] & x[1]);
    case UPDATE_INCREMENT:
        return x[0] >= x[1] ? 0 : x[0] + 1;
    case UPDATE_DECREMENT:
        return x[0] == 0 || x[0] > x[1] ? x[1] : x[0] - 1;
    case UPDATE_SUBTRACT_IF_FITS:
        return x[0] >= x[1] ? x[0] - x[1] : x[0];
    case UPDATE_SUBTRACT_TO_ZERO:
        return x[0] >= x[1] ? x[0] - x[1] : 0;
    default:
        return mix(mix(update, x[0]), x[1]);
    }
}

static Scalar updated(Wave *wave, const Op *op, const uint64_t *x)
{
    (void)wave;
    return exactly(updated_bits(op->detail, x) & ones(op->width));
}

const Op *sim_atomic_named(Decoder *decoder, const char *name, Usage usage)
{
    Op *update = sim_pool_allocate(&decoder->program->pool, 1, sizeof *update);
    if (!sim_integer_combiner(name, update) &&
        !(usage.format && sim_float_combiner(name, update))) {
        *update = (Op){.lane = updated, .detail = sim_mix_text(0, name, strcspn(name, "."))};
        for (unsigned i = 0; i < NAMED_UPDATES; i++)
            if (sim_name_is(name, update_names[i]))
                update->detail = i;
    }
    update->width = update->in_width = usage.width;
    update->format = update->in_format = usage.format;
    return update;
}

Scalar sim_atomic_update(Wave *wave, const Op *update, Scalar old, Scalar operand, Scalar expected)
{
    if (update->lane == updated && update->detail == UPDATE_SWAP)
        return operand;
    Key key = {0};
    key_add(&key, old);
    key_add(&key, operand);
    key_add(&key, expected);
    uint64_t x[] = {old.bits, operand.bits, expected.bits};
    return keyed(key, update->lane(wave, update, x), update->width);
}
