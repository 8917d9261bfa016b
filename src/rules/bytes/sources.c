#include "rules/bytes/sources.h"

#include "analysis/known_bits.h"
#include "analysis/table_bytes.h"

/* A word of a value, or all of a narrower one. */
typedef struct Source {
    LLVMValueRef value;
    unsigned index;
    uint32_t shown; /* the bits that the views show */
    unsigned views; /* how many do */
} Source;

bool is_one_word(const ByteView views[BYTES_IN_WORD])
{
    Element first;
    Element other;
    if (!viewed_element(views[0], &first))
        return false;
    for (unsigned i = 0; i < BYTES_IN_WORD; i++)
        if (!viewed_element(views[i], &other) || other.value != first.value ||
            other.index != first.index || (views[i].is_spread && first.width > 1))
            return false;
    return first.width > 1 || !is_vector_type(LLVMTypeOf(first.value));
}

Word with_masks_and_flips(WordProgram *program, Word word, int shift,
                          const ByteView views[BYTES_IN_WORD])
{
    uint32_t mask = 0;
    uint32_t flip = 0;
    for (unsigned i = 0; i < BYTES_IN_WORD; i++) {
        mask |= (uint32_t)views[i].mask << 8 * i;
        flip |= (uint32_t)views[i].flip << 8 * i;
    }
    if (word == 0)
        return word_constant(program, flip);
    return word_with(program, LLVMXor, word_field(program, word, shift, mask), flip);
}

static bool needs_freeze(Source source, PoisonReach reach)
{
    LLVMTypeRef type = LLVMTypeOf(source.value);
    unsigned width = element_bits(type);
    if (opcode_of(source.value) == LLVMFreeze)
        return false;
    if (reach == POISON_HIDDEN || (is_vector_type(type) && count_bits(width) != 1))
        return true;
    if (!is_vector_type(type) || width >= 32)
        return reach == POISON_IN_BYTES && source.views < BYTES_IN_WORD;
    for (unsigned at = 0; at < 32; at += width)
        if (!(source.shown >> at & low_bits(width)))
            return true;
    return reach != POISON_SPREADS;
}

static Word word_of_source(WordProgram *program, Source source, PoisonReach reach)
{
    unsigned bits = total_bits(LLVMTypeOf(source.value));
    if (bits == 0 || (bits > 32 && bits % 32 != 0) || bits > 1024 ||
        element_bits(LLVMTypeOf(source.value)) < 8) {
        program->has_failed = true;
        return 0;
    }
    bool is_frozen = needs_freeze(source, reach);
    Word word = add_node(program, (WordNode){.kind = WORD_SOURCE,
                                             .number = source.index,
                                             .value = source.value,
                                             .is_frozen = is_frozen});
    unsigned width = bits < 32 ? bits : 32;
    KnownBits known = known_bits_at(program->facts, source.value, 32 * source.index, width);
    KnownBits in_table =
        width == 32 ? known_table_byte(program->facts, source.value) : unknown_bits(8);
    /* Frozen poison need not have the known bits. Clear signs are worth making sure of. */
    if (is_frozen) {
        uint32_t possible = (uint32_t)~known.zero & EACH_BYTE((uint8_t)~in_table.zero);
        bool is_small = width == 32 && !(possible & EACH_BYTE(SIGN_BIT));
        return is_small ? word_with(program, LLVMAnd, word, possible) : word;
    }
    for (unsigned i = 0; i < BYTES_IN_WORD; i++)
        learn_byte(program, word, i,
                   facts_from_bits(known_both(known_field(known, 8 * i, 8), in_table)));
    return word;
}

static Word word_of_condition(WordProgram *program, const ByteView views[BYTES_IN_WORD],
                              PoisonReach reach)
{
    Word word = add_node(program, (WordNode){.kind = WORD_CONDITION,
                                             .value = views->value,
                                             .is_frozen = reach == POISON_HIDDEN});
    return with_masks_and_flips(program, learn_mask(program, word), 0, views);
}

/* Where the views lie in at most two sources. */
typedef struct Layout {
    Source sources[2];
    unsigned count;
    int word_shift; /* if all lie in order in the first */
    bool is_in_order;
    int byte_shift; /* if each lies in one byte, and all in the same place there */
    bool is_in_bytes;
    uint32_t selectors;
} Layout;

static bool add_view(Layout *layout, ByteView view, unsigned position)
{
    unsigned first = first_bit_of(view);
    unsigned last = last_bit_of(view);
    if (view.is_spread || first / 32 != last / 32)
        return false;
    bool is_first = layout->count == 0;
    unsigned at = 0;
    while (at < layout->count &&
           (layout->sources[at].value != view.value || layout->sources[at].index != first / 32))
        at++;
    if (at == COUNT_OF(layout->sources))
        return false;
    if (at == layout->count)
        layout->sources[layout->count++] = (Source){view.value, first / 32, 0, 0};
    layout->sources[at].shown |= (uint32_t)(bit(first % 32) | bit(last % 32));
    layout->sources[at].views++;

    int word_shift = view.offset - (int)(first / 32 * 32 + 8 * position);
    int byte_shift = view.offset - (int)(first / 8 * 8);
    layout->is_in_order &= at == 0 && (is_first || word_shift == layout->word_shift);
    layout->is_in_bytes &= first / 8 == last / 8 && (is_first || byte_shift == layout->byte_shift);
    layout->word_shift = word_shift;
    layout->byte_shift = byte_shift;
    layout->selectors |= (4 * at + first % 32 / 8) << 8 * position;
    return true;
}

Word word_of_sources(WordProgram *program, const ByteView views[BYTES_IN_WORD], PoisonReach reach)
{
    if (views->is_spread && is_one_word(views))
        return word_of_condition(program, views, reach);
    Layout layout = {.is_in_order = true, .is_in_bytes = !program->is_scalar};
    for (unsigned i = 0; i < BYTES_IN_WORD; i++)
        program->has_failed |= views[i].value && !add_view(&layout, views[i], i);
    program->has_failed |= !layout.is_in_order && !layout.is_in_bytes;
    if (program->has_failed)
        return 0;
    Word low = word_of_source(program, layout.sources[0], reach);
    if (layout.is_in_order)
        return with_masks_and_flips(program, low, layout.word_shift, views);

    Word high = layout.count == 2 ? word_of_source(program, layout.sources[1], reach) : low;
    Word picked =
        word_call(program, INTR_PERM, high, low, word_constant(program, layout.selectors));
    for (unsigned i = 0; i < BYTES_IN_WORD; i++) {
        unsigned selector = layout.selectors >> 8 * i & UINT8_MAX;
        learn_byte(program, picked, i,
                   facts_of_byte(program, selector < 4 ? low : high, selector % 4));
    }
    return with_masks_and_flips(program, picked, layout.byte_shift, views);
}
