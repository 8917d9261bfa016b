/* Several shifts of one value as one product. A multiplier with a bit for each shift lays shifted
 * copies side by side. If they do not overlap there is no carry, and a mask picks from each. */
#include "rules/packed/pieces.h"

#include <limits.h>

enum {
    FACTOR_BITS = 24
};

typedef uint32_t PieceSet;

/* (((source << before) & field) * multiplier << after) & mask. Shifts may be negative. */
typedef struct Spread {
    PieceSet pieces;
    LLVMValueRef source;
    int before;
    uint32_t field;
    uint32_t multiplier;
    int after;
    uint32_t mask;
    unsigned size;
} Spread;

/* What a set of pieces asks for, with the least shift taken for none. */
typedef struct Copies {
    int least_shift;
    uint32_t field;
    uint32_t moved; /* the part of the field that the other shifts take */
    uint64_t multiplier;
    uint32_t mask;
} Copies;

static bool is_low_mask(uint32_t mask)
{
    return (mask & (mask + 1)) == 0;
}

/* Of one or two instructions that make a piece, and of the `or` that takes it. */
static unsigned size_with_join(const CostTable *costs, unsigned operations, bool is_field)
{
    if (operations == 0 || is_field)
        return operations * costs->operation + costs->joins_of_two / 2;
    return (operations - 1) * costs->operation + costs->masked_join;
}

static unsigned size_of_pieces(const CostTable *costs, const Pieces *pieces, PieceSet set)
{
    unsigned size = 0;
    for (unsigned i = 0; i < pieces->count; i++) {
        const Piece *piece = &pieces->items[i];
        if (has_bit(set, i))
            size += size_with_join(costs, piece->operations,
                                   piece->shift < 0 && is_low_mask(piece->mask));
    }
    return size;
}

static unsigned size_of_spread(const CostTable *costs, const Spread *spread)
{
    bool starts_with_one =
        spread->before == 0 || (spread->before < 0 && is_low_mask(spread->field));
    bool ends_with_field = spread->after < 0 && is_low_mask(spread->mask);
    return (starts_with_one ? 1u : 2u) * costs->operation + costs->product_24 +
           size_with_join(costs, spread->after == 0 || ends_with_field ? 1 : 2, ends_with_field);
}

/* False if copies overlap at or below a bit that is wanted. */
static bool lay_copies(const Pieces *pieces, PieceSet set, Copies *copies)
{
    *copies = (Copies){.least_shift = INT_MAX};
    for (unsigned i = 0; i < pieces->count; i++)
        if (has_bit(set, i) && pieces->items[i].shift < copies->least_shift)
            copies->least_shift = pieces->items[i].shift;
    for (unsigned i = 0; i < pieces->count; i++) {
        const Piece *piece = &pieces->items[i];
        if (!has_bit(set, i))
            continue;
        copies->field |= source_bits(piece);
        copies->moved |= piece->shift > copies->least_shift ? source_bits(piece) : 0;
        copies->multiplier |= bit((unsigned)(piece->shift - copies->least_shift));
        copies->mask |= piece->mask;
    }
    if (copies->multiplier == 1 || bit_length(copies->multiplier) > FACTOR_BITS)
        return false;
    uint64_t matters = low_bits(bit_length(shifted_bits(copies->mask, -copies->least_shift)));
    uint64_t filled = 0;
    for (uint64_t rest = copies->multiplier; rest; rest &= rest - 1) {
        uint64_t copy = (uint64_t)copies->field << trailing_zeros(rest) & matters;
        if (filled & copy)
            return false;
        filled |= copy;
    }
    return true;
}

/* The copy that is not moved can be the addend of a multiply-add, which has all 32 bits. */
static bool is_wide(uint64_t field)
{
    return bit_length(field) > FACTOR_BITS;
}

static bool place_field(const Copies *copies, int before, Spread *spread)
{
    uint64_t field = shifted_bits(copies->field, before);
    int room = is_wide(field) ? 0 : FACTOR_BITS - (int)bit_length(copies->multiplier);
    int missing = copies->least_shift - before;
    int raised = missing < 0 ? 0 : missing < room ? missing : room;
    spread->before = before;
    spread->field = (uint32_t)field;
    spread->multiplier = (uint32_t)shifted_bits(copies->multiplier, raised);
    spread->after = missing - raised;
    spread->mask = copies->mask;
    return field <= UINT32_MAX && !is_wide(shifted_bits(copies->moved, before)) &&
           shifted_bits(copies->mask, -spread->after) <= UINT32_MAX;
}

/* The shortest product that gives these pieces, if there is one. */
static bool plan_spread(const CostTable *costs, const Pieces *pieces, PieceSet set, Spread *best)
{
    Copies copies;
    if (!lay_copies(pieces, set, &copies))
        return false;
    Spread spread = {.pieces = set, .source = pieces->items[trailing_zeros(set)].source};
    best->size = UINT_MAX;
    for (int before = -(int)trailing_zeros(copies.field); before < FACTOR_BITS; before++) {
        if (!place_field(&copies, before, &spread))
            continue;
        spread.size = size_of_spread(costs, &spread);
        if (spread.size < best->size)
            *best = spread;
    }
    return best->size != UINT_MAX;
}

/* Grows a set from each piece, and keeps the one that saves most. False if none saves `least`. */
static bool find_spread(const CostTable *costs, const Pieces *pieces, unsigned least, Spread *best)
{
    unsigned most_saved = least - 1;
    for (unsigned first = 0; first < pieces->count; first++) {
        PieceSet set = (PieceSet)bit(first);
        for (unsigned next = first + 1; next < pieces->count; next++) {
            Spread spread;
            if (pieces->items[next].source != pieces->items[first].source ||
                !plan_spread(costs, pieces, set | (PieceSet)bit(next), &spread))
                continue;
            set = spread.pieces;
            unsigned present = size_of_pieces(costs, pieces, set);
            if (present > spread.size + most_saved) {
                most_saved = present - spread.size;
                *best = spread;
            }
        }
    }
    return most_saved >= least;
}

/* With a plain product, instcombine would move the last shift into the multiplier, and so leave one
 * of 32 bits, which is slower. The scalar unit has only that kind. */
static LLVMValueRef build_product(Edit *edit, const Spread *spread, LLVMValueRef field,
                                  bool is_uniform)
{
    if (is_uniform)
        return build_with_constant(edit, LLVMMul, field, spread->multiplier);
    LLVMTypeRef type = LLVMTypeOf(field);
    bool adds = is_wide(spread->field);
    LLVMValueRef factors[] = {field, splat_integer(type, spread->multiplier - adds)};
    LLVMValueRef product = emit_intrinsic(edit, INTR_MUL_U24, type, factors, 2);
    return adds ? build_joined(edit, LLVMAdd, product, field) : product;
}

static LLVMValueRef build_spread(Edit *edit, const Spread *spread, bool is_uniform)
{
    LLVMValueRef word =
        build_shifted(edit, build_word(edit, (Word){spread->source, 0}), spread->before);
    word = build_product(edit, spread, build_with_constant(edit, LLVMAnd, word, spread->field),
                         is_uniform);
    if (spread->after < 0)
        return build_with_constant(edit, LLVMAnd, build_shifted(edit, word, spread->after),
                                   spread->mask);
    word = build_with_constant(edit, LLVMAnd, word, spread->mask >> spread->after);
    return build_shifted(edit, word, spread->after);
}

static bool may_hold_pieces(LLVMValueRef value)
{
    const Opcodes opcodes = OPCODE(And) | OPCODE(Or) | OPCODE(Shl) | OPCODE(LShr) | OPCODE(Trunc);
    return (opcode_bit(opcode_of(value)) & opcodes) != 0;
}

static bool is_outer_join(Facts *facts, LLVMValueRef join)
{
    (void)facts;
    LLVMValueRef left = LLVMGetOperand(join, 0);
    LLVMValueRef right = LLVMGetOperand(join, 1);
    bool has_several = opcode_of(left) == LLVMOr || opcode_of(right) == LLVMOr ||
                       (may_hold_pieces(left) && may_hold_pieces(right));
    LLVMTypeRef type = LLVMTypeOf(join);
    return has_several && !is_vector_type(type) && element_bits(type) > 1 &&
           element_bits(type) <= 32 && !is_inner_join(join);
}

/* Where the back end takes the word apart again, it gets many bits straight from the source. */
static unsigned least_saving(LLVMValueRef root)
{
    FOR_EACH_USE(use, root) {
        LLVMValueRef user = LLVMGetUser(use);
        if (opcode_of(user) == LLVMBitCast && element_bits(LLVMTypeOf(user)) < 16)
            return 3 * INSTRUCTION;
    }
    return INSTRUCTION;
}

/* (x & 1) | (x << 7 & 0x100) | (x << 14 & 0x10000)  =>  (x & 7) * 0x4081 & 0x10101 */
static Outcome multiply_pieces(Rewriter *rw, LLVMValueRef root)
{
    Facts *facts = facts_of(rw);
    Pieces pieces;
    Spread spread = {0};
    if (!knows_processor(rw))
        return UNCHANGED;
    find_pieces(facts, root, &pieces);
    if (!find_spread(costs_of(target_of(rw)), &pieces, least_saving(root), &spread))
        return UNCHANGED;
    bool is_uniform = is_uniform_at(facts, spread.source, root);
    describe(rw, "%u shifts of one value become a product", count_bits(spread.multiplier));
    Edit *edit = begin_edit(rw);
    if (!edit)
        return UNCHANGED;
    LLVMValueRef word = LLVMBuildTrunc(builder_of(edit), build_spread(edit, &spread, is_uniform),
                                       LLVMTypeOf(root), "");
    for (unsigned i = 0; i < pieces.count; i++) {
        if (has_bit(spread.pieces, i))
            continue;
        word = build_or(edit, word, pieces.items[i].value, pieces.are_disjoint);
    }
    return replace(edit, root, word);
}

const Rule rule_word_spread = {
    .info = {"word.spread", "spread or gather bits by one 24-bit product",
             "Where `or` joins several shifted and masked copies of one value, as when adjacent "
             "bits go to the bytes of a word or come from them, one product makes all the copies. "
             "They must not overlap, so that nothing carries."},
    .phase = PHASE_FORM,
    .opcodes = OPCODE(Or),
    .is_candidate = is_outer_join,
    .apply_to_instruction = multiply_pieces,
};
