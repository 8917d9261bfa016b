/* Compares outcomes word by word. Each thread's last write to each place counts, so a lane's
 * wrong value shows even where another lane overwrites it. */
#include "check/outcome.h"

enum {
    ERROR_MARGIN = 3 /* times the spread of BEFORE's values, on each side of them */
};

static bool is_memory(Place place)
{
    return space_of(place) != SPACE_RESULT && space_of(place) != SPACE_EVENT;
}

/* What a thread left in a word. Where only the other side wrote, it is what the memory holds. */
static Word view(const Run *run, Place place, unsigned thread, uint32_t wanted)
{
    const Word *own = sim_word_find(&run->outcome, place, thread);
    Word word = own ? *own : (Word){.place = place, .thread = thread};
    const Words *layers[] = {&run->memory, &run->trial->memory, &run->program->initializers};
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

static int64_t in_float_order(uint32_t bits)
{
    return bits >> 31 ? -(int64_t)(bits & INT32_MAX) - 1 : (int64_t)bits;
}

static void add_unless_allowed(Mismatches *found, Word before, Word after)
{
    if (allows(&before, &after))
        return;
    found->items = sim_reserve(found->items, &found->capacity, found->count, sizeof(Mismatch));
    int64_t value = in_float_order(before.bits);
    found->items[found->count++] = (Mismatch){before, after, value, value};
}

void sim_find_mismatches(const Run *before, const Run *after, Mismatches *found)
{
    size_t shared = 0;
    found->count = 0;
    for (size_t i = 0; i < before->outcome.count; i++) {
        const Word *word = &before->outcome.items[i];
        Word other = view(after, word->place, word->thread, word->set);
        shared += other.writer != NULL;
        add_unless_allowed(
            found,
            other.set == word->set ? *word : view(before, word->place, word->thread, other.set),
            other);
    }
    for (size_t i = 0; shared < after->outcome.count && i < after->outcome.count; i++) {
        const Word *word = &after->outcome.items[i];
        if (!sim_word_find(&before->outcome, word->place, word->thread))
            add_unless_allowed(found, view(before, word->place, word->thread, word->set), *word);
    }
}

static bool is_rounding_error(const Run *perturbed, const Run *after, Mismatch *mismatch)
{
    Place place = mismatch->after.place;
    unsigned thread = mismatch->after.thread;
    const Word *written = sim_word_find(&after->outcome, place, thread);
    Word word = view(perturbed, place, thread, written ? written->set : 0);
    Word other = view(after, place, thread, word.set);
    /* If rounding decides whether a word is written at all, it may as well decide its value. */
    if (allows(&word, &other) || (word.writer == NULL) != (mismatch->before.writer == NULL))
        return true;
    int64_t value = in_float_order(word.bits);
    mismatch->lowest = value < mismatch->lowest ? value : mismatch->lowest;
    mismatch->highest = value > mismatch->highest ? value : mismatch->highest;
    int64_t margin = ERROR_MARGIN * (mismatch->highest - mismatch->lowest);
    value = in_float_order(other.bits);
    return margin && other.set == word.set && !(other.poison & ~word.poison) &&
           value >= mismatch->lowest - margin && value <= mismatch->highest + margin;
}

void sim_drop_rounding_errors(const Run *perturbed, const Run *after, Mismatches *found)
{
    size_t kept = 0;
    for (size_t i = 0; i < found->count; i++)
        if (!is_rounding_error(perturbed, after, &found->items[i]))
            found->items[kept++] = found->items[i];
    found->count = kept;
}
