/* Atomics do not race, but the threads that meet at a word may come in any order. This file does
 * the updates, and notes whether that order can show in a result or in memory. */
#include "check/model/atomics.h"

#include "check/machine/sum_orders.h"
#include "check/model/storage.h"

#include <math.h>
#include <string.h>

/* Updates of one family leave the same value in any order, whichever threads do them. */
typedef enum Family {
    FAMILY_NONE,
    FAMILY_COUNT,     /* inc and dec, if their limits are equal */
    FAMILY_FLOAT_SUM, /* but for rounding */
    FAMILY_SUM,
    FAMILY_FIRST_OTHER
} Family;

typedef struct Atomic {
    Op update;
    unsigned family; /* a Family, or a later number */
    bool subtracts;
} Atomic;

#define SEVERAL UINT32_MAX
/* Sets these records apart from those of plain accesses, in the same table. */
#define MEETING_KEY UINT32_C(0x80000000)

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

static bool is_float_sum(const char *name)
{
    return sim_name_is(name, "fadd") || sim_name_is(name, "fsub");
}

static unsigned family_of(const char *name)
{
    static const char *const names[] = {"and",  "or",   "xor",  "smin",     "smax",    "umin",
                                        "umax", "fmin", "fmax", "fminimum", "fmaximum"};
    if (is_float_sum(name))
        return FAMILY_FLOAT_SUM;
    if (sim_name_is(name, "add") || sim_name_is(name, "sub"))
        return FAMILY_SUM;
    for (unsigned i = 0; i < SIM_COUNT(names); i++)
        if (sim_name_is(name, names[i]))
            return FAMILY_FIRST_OTHER + i;
    return sim_name_is(name, "inc") || sim_name_is(name, "dec") ? FAMILY_COUNT : FAMILY_NONE;
}

const Op *sim_atomic_named(Decoder *decoder, const char *name, Usage usage)
{
    Atomic *atomic = sim_pool_allocate(&decoder->program->pool, 1, sizeof *atomic);
    Op *update = &atomic->update;
    if (!sim_integer_combiner(name, update) &&
        !(usage.format && sim_float_combiner(name, update))) {
        *update = (Op){.lane = updated, .detail = sim_mix_text(0, name, strcspn(name, "."))};
        for (unsigned i = 0; i < NAMED_UPDATES; i++)
            if (sim_name_is(name, update_names[i]))
                update->detail = i;
    }
    if (is_float_sum(name) && decoder->function->assumptions & ASSUMED_REASSOC) {
        update->flags |= OP_REASSOC | OP_INEXACT;
        decoder->function->reassociates = true;
    }
    atomic->family = family_of(name);
    atomic->subtracts = sim_name_is(name, "fsub");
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

bool sim_atomic_subtracts(const Op *update)
{
    return ((const Atomic *)update)->subtracts;
}

Turns sim_take_turns(Wave *wave)
{
    Turns turns = {0};
    uint64_t order = wave->run->lane_order;
    for (LaneMask rest = wave->exec; rest;) {
        unsigned left = count_bits(rest);
        LaneMask later = rest;
        for (uint64_t skip = order == LANES_DESCENDING ? left - 1 : order % left; skip; skip--)
            later &= later - 1;
        if (order != LANES_DESCENDING)
            order /= left;
        turns.lanes[turns.count++] = (uint8_t)lowest_bit(later);
        rest &= ~bit_at(lowest_bit(later));
    }
    wave->run->contention.steps++;
    wave->run->contention.lanes = turns.count;
    return turns;
}

/* `record` is 0, the one value seen so far, or SEVERAL. */
static void add_value(uint32_t *record, uint32_t value)
{
    *record = !*record || *record == value ? value : SEVERAL;
}

/* Accesses commute if they have the same `kind`. That of a load is 0. */
static void note_meeting(Wave *wave, const Op *op, uint64_t lane, Place place, uint64_t kind)
{
    Run *run = wave->run;
    place.address &= ~UINT64_C(3);
    Word *record = sim_word_at(&run->accesses, place, MEETING_KEY | run->barriers);
    uint32_t *threads = &record->bits;
    uint32_t *kinds = &record->unknown;
    uint32_t *is_observed = &record->poison;
    add_value(threads, thread_of(wave, lane) + 1);
    if (kind)
        add_value(kinds, (uint32_t)(kind >> 33) | 1);
    *is_observed |= LLVMGetFirstUse(op->source) != NULL;
    if (*threads != SEVERAL || !*kinds || (*kinds != SEVERAL && !*is_observed))
        return;
    run->contention.op = op;
    run->contention.decides_memory |= *kinds == SEVERAL;
    /* Machine code takes its turns in an order of its own, and no other is tried. */
    if (run->program->matches_machine)
        sim_excuse(wave, op, bit_at((unsigned)lane), "its threads race");
}

/* So small that thousands of them add up exactly. */
static bool is_small_integer(Format format, uint64_t bits, int spare_bits)
{
    double value = sim_to_double(format, bits);
    return value == rint(value) && fabs(value) < ldexp(1, (int)fraction_width(format) - spare_bits);
}

static uint64_t kind_of(const Run *run, const Turn *turn)
{
    const Op *update = turn->update;
    unsigned family = ((const Atomic *)update)->family;
    bool commutes = family >= FAMILY_SUM;
    /* Machine code is held to a bound on a float sum's error, which covers every order. */
    if (family == FAMILY_FLOAT_SUM && update->format)
        commutes = run->program->matches_machine || update->flags & OP_REASSOC ||
                   (is_small_integer(update->format, turn->old.bits, 1) &&
                    is_small_integer(update->format, turn->operand.bits, 12));
    uint64_t kind = mix(family, update->width);
    if (commutes)
        return kind;
    /* Any update commutes with its like. */
    kind = mix(mix(kind, update->detail), key_of(update->data));
    return mix(mix(kind, turn->operand.bits), turn->expected.bits);
}

static Scalar as_result(const Wave *wave, const Op *op, Scalar value)
{
    if (wave->run->blurs_atomic_results)
        value.unknown = ones(op->width);
    return value;
}

Scalar sim_run_turn(Wave *wave, const Op *op, uint64_t lane, unsigned index, Turn turn)
{
    Run *run = wave->run;
    if (run->finds_races)
        note_meeting(wave, op, lane, turn.place, kind_of(run, &turn));
    unsigned family = ((const Atomic *)turn.update)->family;
    if (family) {
        uint64_t bytes = ones((turn.update->width + 7U) & ~7U);
        uint64_t missing = sim_words_read(&run->totals, turn.place, bytes, &(Scalar){0});
        sim_words_fill(&run->totals, turn.place, missing, turn.old.bits);
    }
    set_lane(output(wave, op, index), lane, as_result(wave, op, turn.old));
    Scalar result = sim_atomic_update(wave, turn.update, turn.old, turn.operand, turn.expected);
    if (run->sums && family == FAMILY_FLOAT_SUM && turn.update->format)
        return machine_skew_sum(wave, lane, &turn, result);
    return result;
}

Scalar sim_note_atomic_load(Wave *wave, const Op *op, uint64_t lane, Place place, Scalar value)
{
    wave->run->contention.steps++;
    if (wave->run->finds_races)
        note_meeting(wave, op, lane, place, 0);
    return as_result(wave, op, value);
}

void sim_note_atomic_store(Wave *wave, const Op *op, uint64_t lane, Place place, Scalar value)
{
    wave->run->contention.steps++;
    if (wave->run->finds_races)
        note_meeting(wave, op, lane, place, mix(op->in_width, value.bits));
}
