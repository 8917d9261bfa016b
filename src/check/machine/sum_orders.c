/* In whatever order and grouping n floats are added, the error is at most n - 1 half ulps of 1,
 * times the sum of their magnitudes. The IR is run again with each sum moved that far up or down,
 * which also shows what becomes of a sum that is read back, as one in LDS always is. */
#include "check/machine/sum_orders.h"

#include <math.h>
#include <stdlib.h>

enum {
    RUN_UPWARDS,
    RUN_DOWNWARDS,
    SKEWED_RUNS = 16, /* the others move each sum by a random part of its bound */
    /* Times the spread of a value over those runs, on each side. A value that is computed from
     * several sums, or from inexact terms, need not be at its extreme in any of them. */
    MARGIN = 1,
    INEXACT_MARGIN = 3
};

typedef struct Sum {
    uint64_t stored; /* anything else in its place starts a new sum */
    double value;
    double magnitudes; /* of the finite terms */
    double grain;      /* a power of two that divides them all */
    unsigned additions;
    unsigned first_thread;
    bool is_shared;
} Sum;

typedef struct Sums {
    unsigned run_number;
    bool any_is_shared;
    Words positions; /* in `items`, counted from 1 */
    Sum *items;
    size_t count;
    size_t capacity;
} Sums;

static void add_term(Sum *sum, double term)
{
    sum->value += term;
    if (term == 0 || !isfinite(term))
        return;
    int exponent;
    uint64_t digits = (uint64_t)ldexp(frexp(fabs(term), &exponent), 64);
    sum->grain = fmin(sum->grain, ldexp(1, exponent - 64 + (int)lowest_bit(digits)));
    sum->magnitudes += fabs(term);
}

static Sum *sum_for(Sums *sums, const Turn *turn, unsigned thread)
{
    Place word = {turn->place.object, turn->place.address & ~UINT64_C(3)};
    uint32_t *position = &sim_word_at(&sums->positions, word, turn->place.address & 3)->bits;
    if (*position && sums->items[*position - 1].stored == turn->old.bits)
        return &sums->items[*position - 1];
    if (!*position) {
        sums->items = sim_reserve(sums->items, &sums->capacity, sums->count, sizeof(Sum));
        *position = (uint32_t)++sums->count;
    }
    Sum *sum = &sums->items[*position - 1];
    *sum = (Sum){.grain = INFINITY, .first_thread = thread};
    add_term(sum, sim_to_double(turn->update->format, turn->old.bits));
    return sum;
}

static double error_bound(const Wave *wave, Format format, const Sum *sum)
{
    const FloatMode *modes = &wave->function->mode;
    DenormalMode mode = format == FORMAT_SINGLE ? modes->single : modes->other;
    int precision = (int)fraction_width(format) + 1;
    double least_normal = sim_to_double(format, fraction_mask(format) + 1);
    double error = 0;
    if (sum->magnitudes >= ldexp(sum->grain, precision))
        error = ldexp(sum->magnitudes, -precision);
    /* `value` is itself a sum of doubles. */
    if (format == FORMAT_DOUBLE)
        error *= 2;
    if ((mode.input || mode.output) && sum->grain < least_normal)
        error += 2 * least_normal;
    return error * sum->additions;
}

/* From -1 to 1. */
static double skew_at(const Sums *sums, Place place)
{
    if (sums->run_number <= RUN_DOWNWARDS)
        return sums->run_number == RUN_UPWARDS ? 1 : -1;
    return ldexp((double)mix(mix(sums->run_number, place.object), place.address), -63) - 1;
}

Scalar machine_skew_sum(const Wave *wave, uint64_t lane, const Turn *turn, Scalar result)
{
    Sums *sums = wave->run->sums;
    Format format = turn->update->format;
    Sum *sum = sum_for(sums, turn, thread_of(wave, lane));
    double term = sim_to_double(format, turn->operand.bits);
    add_term(sum, sim_atomic_subtracts(turn->update) ? -term : term);
    sum->additions++;
    sum->is_shared |= sum->first_thread != thread_of(wave, lane);
    sums->any_is_shared |= sum->is_shared;
    if (sum->is_shared) {
        double bound = error_bound(wave, format, sum);
        double skew = skew_at(sums, turn->place);
        double value = sum->value + (skew * bound);
        /* Some orders may overflow. And the grouping decides the sign of a zero. */
        if (sum->magnitudes + bound > sim_to_double(format, exponent_mask(format) - 1))
            result.unknown = ones(format_width(format));
        else if (isfinite(value))
            result.bits = rounded_to(format, value == 0 ? copysign(0, skew) : value);
    }
    sum->stored = result.bits;
    return result;
}

/* The values that the skewed runs give to one element of a mismatching word. */
typedef struct Range {
    double lowest;
    double highest;
    bool is_matched; /* one of them allows what the machine code gave */
} Range;

/* The mismatches of one machine program. */
typedef struct Side {
    const Run *machine;
    Mismatches *mismatches;
    Range (*ranges)[2]; /* for each, since a word may hold two elements */
} Side;

typedef struct Element {
    Place place;
    unsigned thread;
    unsigned width;
    Format format;
    bool is_atomic; /* so only its final value counts */
} Element;

/* Whether this element of the word exists and is wrong. */
static bool find_wrong_element(const Mismatch *mismatch, unsigned index, Element *element)
{
    const Word *ir = &mismatch->before;
    const Word *machine = &mismatch->after;
    const Op *writer = ir->writer;
    *element = (Element){machine->place, machine->thread, 32, FORMAT_NONE, false};
    if (writer) {
        element->is_atomic = writer->out_count > 0;
        unsigned width = element->is_atomic ? writer->width : writer->in_width;
        element->width = width == 16 || width == 64 ? width : 32;
        element->format = (Format)(element->is_atomic ? writer->format : writer->in_format);
    }
    uint32_t wrong = ((ir->bits ^ machine->bits) & ~ir->unknown & ~ir->poison) | machine->poison |
                     (ir->set ^ machine->set);
    if (element->width == 64)
        element->place.address &= ~UINT64_C(7);
    if (element->width != 16)
        return index == 0;
    element->place.address += UINT64_C(2) * index;
    return (wrong >> (16 * index) & UINT16_MAX) != 0;
}

/* False if the run did not write it. */
static bool read_element(const Run *run, Element element, Scalar *value)
{
    *value = (Scalar){0};
    if (element.is_atomic)
        return !sim_words_read(&run->memory, element.place, ones(element.width), value);
    unsigned shift = 8 * (unsigned)(element.place.address & 3);
    for (unsigned at = 0; at < element.width; at += 32) {
        Place place = {element.place.object, (element.place.address & ~UINT64_C(3)) + (at / 8)};
        const Word *word = sim_word_find(&run->outcome, place, element.thread);
        if (!word)
            return false;
        value->bits |= ((uint64_t)word->bits >> shift << at) & ones(element.width);
        value->unknown |= (uint64_t)(word->unknown | word->poison) >> shift << at;
    }
    return true;
}

/* As integers, the bits of floats of one sign are in order too, which covers a copied sum. */
static double number_in(Element element, uint64_t bits)
{
    return element.format ? sim_to_double(element.format, bits)
                          : (double)as_signed(bits, element.width);
}

static bool widen(Range *range, const Run *skewed, const Run *machine, Element element)
{
    Scalar allowed, given;
    bool is_allowed = read_element(skewed, element, &allowed);
    bool is_given = read_element(machine, element, &given);
    if (!is_allowed || !is_given)
        return range->is_matched |= is_allowed == is_given;
    range->is_matched |= allowed.poison || !((allowed.bits ^ given.bits) & ~allowed.unknown);
    range->lowest = fmin(range->lowest, number_in(element, allowed.bits));
    range->highest = fmax(range->highest, number_in(element, allowed.bits));
    double margin =
        (skewed->is_inexact ? INEXACT_MARGIN : MARGIN) * (range->highest - range->lowest);
    double number = number_in(element, given.bits);
    return range->is_matched ||
           (margin > 0 && number >= range->lowest - margin && number <= range->highest + margin);
}

static void drop_explained(Side *side, const Run *skewed)
{
    Mismatches *mismatches = side->mismatches;
    size_t kept = 0;
    for (size_t i = 0; i < mismatches->count; i++) {
        bool is_explained = true;
        for (unsigned k = 0; k < 2; k++) {
            Element element;
            if (find_wrong_element(&mismatches->items[i], k, &element))
                is_explained &= widen(&side->ranges[i][k], skewed, side->machine, element);
            side->ranges[kept][k] = side->ranges[i][k];
        }
        if (!is_explained)
            mismatches->items[kept++] = mismatches->items[i];
    }
    mismatches->count = kept;
}

static Side side_of(const Run *machine, Mismatches *mismatches)
{
    Side side = {machine, mismatches, sim_allocate(mismatches->count + 1, sizeof *side.ranges)};
    for (size_t i = 0; i < mismatches->count; i++)
        side.ranges[i][0] = side.ranges[i][1] = (Range){INFINITY, -INFINITY, false};
    return side;
}

/* False if no two threads added to one sum. */
static bool run_skewed(Judge *judge, Run *run, unsigned number)
{
    Executor interpreter = sim_interpreter(&judge->before);
    Sums sums = {.run_number = number};
    run->sums = &sums;
    run->perturbation = number > RUN_DOWNWARDS ? number : 0;
    sim_execute(judge, run, &interpreter, SLOWDOWN_ALLOWED * judge->before_run->step_limit);
    run->sums = NULL;
    sim_words_free(&sums.positions);
    free(sums.items);
    return sums.any_is_shared;
}

bool machine_drop_reordered_sums(Judge *judge, const Run *baseline, Mismatches *departures)
{
    if (!judge->before_run->totals.count)
        return true;
    Side sides[] = {side_of(judge->after_run, &judge->mismatches), side_of(baseline, departures)};
    Run *run = sim_spare_run(judge);
    bool is_usable = true;
    for (unsigned number = 0; number < SKEWED_RUNS && judge->mismatches.count && is_usable &&
                              run_skewed(judge, run, number);
         number++) {
        if (run->stop.what)
            sim_because(judge, FINDING_NOTHING, "with other rounding, in BEFORE ", run->stop);
        is_usable = !run->stop.what && !sim_is_excused(judge, run);
        for (size_t i = 0; i < SIM_COUNT(sides) && is_usable; i++)
            drop_explained(&sides[i], run);
    }
    for (size_t i = 0; i < SIM_COUNT(sides); i++)
        free(sides[i].ranges);
    return is_usable;
}

bool machine_has_wrong_sum(const Mismatches *mismatches)
{
    for (size_t i = 0; i < mismatches->count; i++) {
        const Op *writer = mismatches->items[i].before.writer;
        if (writer && writer->out_count && writer->format)
            return true;
    }
    return false;
}
