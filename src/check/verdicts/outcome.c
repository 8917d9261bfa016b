/* Compares outcomes word by word. Each thread's last write to each place counts, so a lane's
 * wrong value shows even where another lane overwrites it. Where atomics that commute have gone,
 * only the final value counts, since one lane may do them for its whole wave. */
#include "check/verdicts/outcome.h"

enum {
    ERROR_MARGIN = 3 /* times the spread of BEFORE's values, on each side of them */
};

static bool is_memory(Place place)
{
    return space_of(place) != SPACE_RESULT && space_of(place) != SPACE_EVENT;
}

static bool is_total(const Run *run, const Run *other, Place place)
{
    return sim_word_find(&run->totals, place, 0) || sim_word_find(&other->totals, place, 0);
}

/* The write of `run` that is compared with `other` for this thread, or NULL. */
static const Word *write_of(const Run *run, const Run *other, Place place, unsigned thread)
{
    return is_total(run, other, place) ? sim_word_find(&run->memory, place, 0)
                                       : sim_word_find(&run->outcome, place, thread);
}

/* What a thread left in a word. Where only the other side wrote, it is what the memory holds. */
static Word view(const Run *run, const Run *other, Place place, unsigned thread, uint32_t wanted)
{
    const Word *own = write_of(run, other, place, thread);
    Word word = own ? *own : (Word){.place = place};
    word.thread = thread;
    const Words *layers[] = {&run->memory, &other->totals, &run->trial->memory,
                             &run->program->initializers};
    for (size_t i = 0; i < SIM_COUNT(layers) && wanted & ~word.set && is_memory(place); i++) {
        const Word *found = sim_word_find(layers[i], place, 0);
        uint32_t added = found ? found->set & wanted & ~word.set : 0;
        if (!added)
            continue;
        word.bits |= found->bits & added;
        word.unknown |= found->unknown & added;
        word.poison |= found->poison & added;
        word.set |= added;
    }
    return word;
}

static bool allows(const Word *before, const Word *after)
{
    /* A store of undefined bytes may be left out. */
    uint32_t optional = is_memory(before->place) ? before->poison | before->unknown : 0;
    uint32_t wrong = ((before->bits ^ after->bits) & ~before->unknown) | after->poison;
    return !((before->set ^ after->set) & ~optional) && !(wrong & after->set & ~before->poison);
}

static void add_unless_allowed(Mismatches *found, Word before, Word after)
{
    if (allows(&before, &after))
        return;
    found->items = sim_reserve(found->items, &found->capacity, found->count, sizeof(Mismatch));
    found->items[found->count++] = (Mismatch){.before = before, .after = after};
}

static void note_unseen(Mismatches *found, const char *what, const Op *store)
{
    if (!found->unseen.what)
        found->unseen = (Incident){what, store, 0};
}

/* Storing back what was read changes no value here, but may undo another workgroup's store. */
static bool is_new_store(const Run *before, const Run *after, const Word *word)
{
    const Word *old = sim_word_find(&before->memory, word->place, 0);
    return space_of(word->place) < SPACE_TEXEL && word->set & ~(old ? old->set : 0) &&
           !is_total(after, before, word->place);
}

static void compare_word(const Run *before, const Run *after, const Word *at, Mismatches *found)
{
    const Word *own = write_of(before, after, at->place, at->thread);
    Word now = view(after, before, at->place, at->thread, own ? own->set : 0);
    Word old =
        own && own->set == now.set ? *own : view(before, after, at->place, at->thread, now.set);
    old.thread = at->thread;
    add_unless_allowed(found, old, now);
    if (old.writer && now.writer && old.writer->policy != now.writer->policy &&
        old.set & ~old.poison & ~old.unknown)
        note_unseen(found,
                    "a store has another cache policy or memory ordering, which is not modelled",
                    now.writer);
    if (now.writer && (!own || own->set != now.set) && is_new_store(before, after, &now))
        note_unseen(found, "AFTER stores where BEFORE does not, if only what was there",
                    now.writer);
}

void sim_find_mismatches(const Run *before, const Run *after, Mismatches *found)
{
    found->count = 0;
    found->unseen = (Incident){0};
    for (size_t i = 0; i < before->outcome.count; i++)
        compare_word(before, after, &before->outcome.items[i], found);
    for (size_t i = 0; i < after->outcome.count; i++) {
        const Word *word = &after->outcome.items[i];
        if (!sim_word_find(&before->outcome, word->place, word->thread))
            compare_word(before, after, word, found);
    }
}

/* Both sides of a mismatch again, with `other` in the place of BEFORE's first run. */
static Mismatch revisit(const Run *other, const Run *after, const Mismatch *mismatch)
{
    Place place = mismatch->after.place;
    unsigned thread = mismatch->after.thread;
    const Word *written = write_of(after, other, place, thread);
    Word word = view(other, after, place, thread, written ? written->set : 0);
    return (Mismatch){.before = word, .after = view(after, other, place, thread, word.set)};
}

void sim_drop_allowed(const Run *other, const Run *after, Mismatches *found)
{
    size_t kept = 0;
    for (size_t i = 0; i < found->count; i++) {
        Mismatch again = revisit(other, after, &found->items[i]);
        if (!allows(&again.before, &again.after))
            found->items[kept++] = found->items[i];
    }
    found->count = kept;
}

static int64_t in_float_order(uint32_t bits, unsigned width)
{
    int64_t magnitude = (int64_t)(bits & ones(width - 1));
    return has_bit(bits, width - 1) ? -magnitude - 1 : magnitude;
}

/* Of the elements in the low bits. A byte is a quantized integer, which may wrap. */
static int64_t distance(uint32_t from, uint32_t to, unsigned width)
{
    return width == 8 ? (int8_t)(to - from)
                      : in_float_order(to, width) - in_float_order(from, width);
}

/* An inexact element must not excuse its neighbour. */
static unsigned element_width(const Word *word)
{
    unsigned width = word->writer && is_memory(word->place) ? word->writer->in_width : 32;
    return width == 8 || width == 16 ? width : 32;
}

static Word element_of(Word word, unsigned shift, unsigned width)
{
    uint32_t mask = (uint32_t)ones(width);
    word.bits = word.bits >> shift & mask;
    word.unknown = word.unknown >> shift & mask;
    word.poison = word.poison >> shift & mask;
    word.set = word.set >> shift & mask;
    return word;
}

static bool is_within_stray(Mismatch *mismatch, const Mismatch *again, unsigned index,
                            unsigned width)
{
    Word first = element_of(mismatch->before, index * width, width);
    Word word = element_of(again->before, index * width, width);
    Word other = element_of(again->after, index * width, width);
    struct Stray *stray = &mismatch->strays[index];
    int64_t value = distance(first.bits, word.bits, width);
    stray->lowest = value < stray->lowest ? value : stray->lowest;
    stray->highest = value > stray->highest ? value : stray->highest;
    int64_t margin = ERROR_MARGIN * (stray->highest - stray->lowest);
    value = distance(first.bits, other.bits, width);
    return allows(&first, &other) || allows(&word, &other) ||
           (margin && other.set == word.set && !(other.poison & ~word.poison) &&
            value >= stray->lowest - margin && value <= stray->highest + margin);
}

static bool is_rounding_error(const Run *perturbed, const Run *after, Mismatch *mismatch)
{
    Mismatch again = revisit(perturbed, after, mismatch);
    /* If rounding decides whether a word is written at all, it may as well decide its value. */
    if ((again.before.writer == NULL) != (mismatch->before.writer == NULL))
        return true;
    unsigned width = element_width(&mismatch->before);
    bool is_within = true;
    for (unsigned i = 0; i < 32 / width; i++)
        is_within &= is_within_stray(mismatch, &again, i, width);
    return is_within;
}

void sim_drop_rounding_errors(const Run *perturbed, const Run *after, Mismatches *found)
{
    size_t kept = 0;
    for (size_t i = 0; i < found->count; i++)
        if (!is_rounding_error(perturbed, after, &found->items[i]))
            found->items[kept++] = found->items[i];
    found->count = kept;
}
