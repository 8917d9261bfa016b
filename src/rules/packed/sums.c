/* Sums over the bytes or nibbles of words, as dot products and sums of absolute differences. */
#include "rules/packed/terms.h"

enum {
    LEAST_TERMS = 3, /* with constant weights, a missing one is zero */
    MAX_CLIMB = 6
};

/* One operand of the instruction: a word whose lanes hold like fields, or constants. */
typedef struct Side {
    Word word;
    unsigned shift; /* of each field within its lane */
    unsigned width;
    SignedRange range;
    uint32_t constant;
    unsigned single_uses;
} Side;

/* Terms that one instruction adds up. */
typedef struct Group {
    TermKind kind;
    unsigned lane_bits;
    uint32_t lanes;
    IntrinsicId id;
    uint64_t terms;
    Side sides[2];
} Group;

typedef struct Wanted {
    const Target *target;
    TermKind kind;
    bool is_whole_sum; /* no more terms can come */
} Wanted;

static uint32_t in_each_lane(const Group *group, uint64_t bits)
{
    return (uint32_t)(bits * (UINT32_MAX / low_bits(group->lane_bits)));
}

static bool is_signed_side(const Side *side)
{
    return side->range.min < 0;
}

/* Finding groups */

static bool fits_lane(const Factor *factor, unsigned lane_bits)
{
    if (is_constant_factor(factor))
        return true;
    /* If elements were narrower, the word could hold a poison one that no term reads. */
    return element_bits(LLVMTypeOf(factor->word.holder)) % lane_bits == 0 &&
           (factor->range.min < 0 ? factor->offset % lane_bits == 0 && factor->width == lane_bits
                                  : factor->offset % lane_bits + factor->width <= lane_bits);
}

static bool suits_side(const Side *side, const Factor *factor, unsigned lane_bits, unsigned lane)
{
    if (!same_word(side->word, factor->word))
        return false;
    return is_constant_factor(factor) ||
           (factor->offset == lane * lane_bits + side->shift && factor->width == side->width &&
            factor->range.min == side->range.min);
}

static bool join_group(Group *group, const Term *term, unsigned place, bool swaps)
{
    const Factor *factors[] = {&term->factors[swaps], &term->factors[!swaps]};
    unsigned lane = factors[0]->offset / group->lane_bits;
    if (term->kind != group->kind || has_bit(group->lanes, lane) ||
        !suits_side(&group->sides[0], factors[0], group->lane_bits, lane) ||
        !suits_side(&group->sides[1], factors[1], group->lane_bits, lane))
        return false;
    group->terms |= bit(place);
    group->lanes |= (uint32_t)bit(lane);
    for (unsigned i = 0; i < 2; i++) {
        Side *side = &group->sides[i];
        side->range = range_either(side->range, factors[i]->range);
        side->single_uses += factors[i]->has_one_use;
        if (is_constant_factor(factors[i]))
            side->constant |=
                ((uint32_t)factors[i]->range.min & (uint32_t)low_bits(group->lane_bits))
                << lane * group->lane_bits;
    }
    return true;
}

/* The terms from `first` on that are like it, and not `taken`. */
static bool gather_group(const Terms *terms, unsigned first, uint64_t taken, Group *group)
{
    for (unsigned i = 0; i < 2; i++) {
        const Factor *factor = &terms->items[first].factors[i];
        if (!fits_lane(factor, group->lane_bits))
            return false;
        group->sides[i] = (Side){.word = factor->word,
                                 .shift = factor->offset % group->lane_bits,
                                 .width = factor->width,
                                 .range = factor->range};
    }
    for (unsigned i = first; i < terms->count; i++)
        if (!has_bit(taken, i) && !join_group(group, &terms->items[i], i, false))
            join_group(group, &terms->items[i], i, true);
    return has_bit(group->terms, first);
}

static bool is_complete(const Wanted *wanted, const Group *group)
{
    unsigned missing = 32 / group->lane_bits - count_bits(group->lanes);
    bool has_weights = !group->sides[1].word.holder;
    if (missing > 0)
        return missing == 1 && has_weights && group->kind == TERM_PRODUCT && wanted->is_whole_sum &&
               element_bits(LLVMTypeOf(group->sides[0].word.holder)) >= 32;
    /* Every other nibble: with the rest, which may yet come, one instruction does all. */
    bool has_nibbles = group->sides[0].width <= 4 &&
                       fits_width(group->sides[1].range, 4, is_signed_side(&group->sides[1]));
    return wanted->is_whole_sum || group->lane_bits == 4 || !has_nibbles;
}

/* Choosing the instruction */

static bool both_fit(const Group *group, bool is_signed)
{
    return fits_width(group->sides[0].range, group->lane_bits, is_signed) &&
           fits_width(group->sides[1].range, group->lane_bits, is_signed);
}

static bool is_plain_sum(const Group *group)
{
    return group->kind == TERM_PRODUCT && !group->sides[1].word.holder &&
           group->sides[1].constant == in_each_lane(group, 1);
}

static IntrinsicId choose_instruction(const Target *target, const Group *group)
{
    bool has_bytes = group->lane_bits == 8;
    if (group->kind == TERM_DISTANCE)
        return has_bytes && (both_fit(group, false) || both_fit(group, true)) ? INTR_SAD_U8
                                                                              : INTR_NONE;
    if (has_bytes && is_plain_sum(group) && both_fit(group, false))
        return INTR_SAD_U8; /* the distance from zero, which every processor has */
    if (!target_has(target, FEATURE_DOT) ||
        !fits_width(group->sides[1].range, group->lane_bits, is_signed_side(&group->sides[1])))
        return INTR_NONE;
    if (both_fit(group, false))
        return has_bytes ? INTR_UDOT4 : INTR_UDOT8;
    if (target->generation >= 11)
        return has_bytes ? INTR_SUDOT4 : INTR_SUDOT8;
    if (both_fit(group, true))
        return has_bytes ? INTR_SDOT4 : INTR_SDOT8;
    return INTR_NONE;
}

/* With their top bits flipped, signed bytes keep their distances as unsigned ones. */
static bool flips_signs(const Group *group)
{
    return group->id == INTR_SAD_U8 && !both_fit(group, false);
}

static bool pays(const CostTable *costs, const Group *group)
{
    unsigned count = count_bits(group->lanes);
    unsigned present = (count - is_plain_sum(group)) * costs->multiply_add;
    unsigned size = costs->packed_sum;
    if (group->kind == TERM_DISTANCE)
        present += count * costs->operation;
    for (unsigned i = 0; i < 2; i++) {
        const Side *side = &group->sides[i];
        if (!side->word.holder) {
            size += is_plain_sum(group) && group->id == INTR_SAD_U8 ? 0 : costs->mask_word;
            continue;
        }
        size +=
            (unsigned)((side->shift > 0) + (side->width < group->lane_bits) + flips_signs(group)) *
            costs->operation;
        /* An instruction may read a whole byte in place. */
        present += side->width < 8 ? side->single_uses * costs->operation : 0;
    }
    return size < present;
}

static bool find_group(const Wanted *wanted, const Terms *terms, unsigned first, uint64_t taken,
                       Group *group)
{
    if (terms->items[first].kind != wanted->kind || has_bit(taken, first))
        return false;
    for (unsigned lane_bits = 4; lane_bits <= 8; lane_bits *= 2) {
        *group = (Group){.kind = wanted->kind, .lane_bits = lane_bits};
        if (!gather_group(terms, first, taken, group) || !is_complete(wanted, group))
            continue;
        group->id = choose_instruction(wanted->target, group);
        if (group->id != INTR_NONE && pays(costs_of(wanted->target), group))
            return true;
    }
    return false;
}

/* Building */

static LLVMValueRef build_side(Edit *edit, const Group *group, const Side *side, LLVMTypeRef i32)
{
    LLVMValueRef word = splat_integer(i32, side->constant);
    if (side->word.holder) {
        word = build_shifted(edit, build_word(edit, side->word), -(int)side->shift);
        if (side->width < group->lane_bits)
            word = build_with_constant(edit, LLVMAnd, word,
                                       in_each_lane(group, low_bits(side->width)));
    }
    return flips_signs(group) ? build_with_constant(edit, LLVMXor, word, in_each_lane(group, 0x80))
                              : word;
}

static LLVMValueRef build_group(Edit *edit, const Group *group, LLVMValueRef addend)
{
    LLVMTypeRef i32 = LLVMTypeOf(addend);
    LLVMTypeRef i1 = LLVMInt1TypeInContext(LLVMGetTypeContext(i32));
    LLVMValueRef a = build_side(edit, group, &group->sides[0], i32);
    LLVMValueRef b = build_side(edit, group, &group->sides[1], i32);
    if (group->id == INTR_SAD_U8)
        return emit_intrinsic(
            edit, group->id, i32,
            (LLVMValueRef[]){a, is_plain_sum(group) ? LLVMConstNull(i32) : b, addend}, 3);
    if (!has_role(intrinsic_by_id(group->id), ROLE_LEFT_FORMAT))
        return emit_intrinsic(edit, group->id, i32,
                              (LLVMValueRef[]){a, b, addend, LLVMConstNull(i1)}, 4);
    LLVMValueRef arguments[] = {LLVMConstInt(i1, is_signed_side(&group->sides[0]), false),
                                a,
                                LLVMConstInt(i1, is_signed_side(&group->sides[1]), false),
                                b,
                                addend,
                                LLVMConstNull(i1)};
    return emit_intrinsic(edit, group->id, i32, arguments, COUNT_OF(arguments));
}

static LLVMValueRef build_other_terms(Edit *edit, const Terms *terms, uint64_t taken,
                                      LLVMTypeRef i32)
{
    LLVMValueRef sum = NULL;
    for (unsigned i = 0; i < terms->count; i++) {
        Element element = terms->items[i].element;
        if (has_bit(taken, i))
            continue;
        if (is_vector_type(LLVMTypeOf(element.value)))
            element.value = LLVMBuildExtractElement(builder_of(edit), element.value,
                                                    splat_integer(i32, element.index), "");
        sum = build_joined(edit, LLVMAdd, sum, element.value);
    }
    return sum ? sum : LLVMConstNull(i32);
}

/* The rules */

static LLVMValueRef larger_sum(LLVMValueRef sum)
{
    LLVMValueRef user = only_user_nearby(sum);
    return user && opcode_of(user) == LLVMAdd ? user : NULL;
}

/* Whether the sum is part of one of three or more terms, and has one of these opcodes itself that
 * may be packed. Most sums are addresses, and fail on their operands' opcodes. */
static inline bool has_term(Facts *facts, LLVMValueRef sum, Opcodes opcodes)
{
    LLVMValueRef a = LLVMGetOperand(sum, 0);
    LLVMValueRef b = LLVMGetOperand(sum, 1);
    Opcodes of_a = opcode_bit(opcode_of(a));
    Opcodes of_b = opcode_bit(opcode_of(b));
    return (of_a | of_b) & opcodes && ((of_a | of_b) & OPCODE(Add) || larger_sum(sum)) &&
           ((of_a & opcodes && may_be_packed_term(facts, a)) ||
            (of_b & opcodes && may_be_packed_term(facts, b))) &&
           is_integer_of(sum, 32);
}

#define WRAPPED_TERMS (OPCODE(ZExt) | OPCODE(SExt) | OPCODE(ExtractElement))

static bool has_product(Facts *facts, LLVMValueRef sum)
{
    return has_term(facts, sum,
                    WRAPPED_TERMS | OPCODE(Mul) | OPCODE(And) | OPCODE(LShr) | OPCODE(AShr));
}

static bool has_distance(Facts *facts, LLVMValueRef sum)
{
    return has_term(facts, sum, WRAPPED_TERMS | OPCODE(Call) | OPCODE(Sub) | OPCODE(Select));
}

static Outcome pack_terms(Rewriter *rw, LLVMValueRef sum, TermKind kind)
{
    Facts *facts = facts_of(rw);
    if (!knows_processor(rw) || !is_integer_of(sum, 32))
        return UNCHANGED;
    bool (*is_site)(Facts *, LLVMValueRef) = kind == TERM_PRODUCT ? has_product : has_distance;
    /* Up through the sums that are not sites themselves. */
    for (unsigned steps = 0;
         steps < MAX_CLIMB && larger_sum(sum) && !is_site(facts, larger_sum(sum)); steps++)
        sum = larger_sum(sum);
    Terms terms;
    if (!find_terms(facts, sum, LEAST_TERMS, &terms))
        return UNCHANGED;
    const Wanted wanted = {target_of(rw), kind, !larger_sum(sum)};
    Group groups[MAX_TERMS / LEAST_TERMS + 1];
    unsigned count = 0;
    uint64_t taken = 0;
    for (unsigned i = 0; i < terms.count; i++)
        if (find_group(&wanted, &terms, i, taken, &groups[count]) &&
            !(is_uniform_at(facts, groups[count].sides[0].word.holder, sum) &&
              (!groups[count].sides[1].word.holder ||
               is_uniform_at(facts, groups[count].sides[1].word.holder, sum))))
            taken |= groups[count++].terms;
    if (count == 0)
        return UNCHANGED;
    describe(rw, "%u terms of a sum take %u instruction%s", count_bits(taken), count,
             count == 1 ? "" : "s");
    Edit *edit = begin_edit(rw);
    if (!edit)
        return UNCHANGED;
    build_before(edit, sum);
    LLVMValueRef total = build_other_terms(edit, &terms, taken, LLVMTypeOf(sum));
    for (unsigned i = 0; i < count; i++)
        total = build_group(edit, &groups[i], total);
    return replace(edit, sum, total);
}

/* a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w + c  =>  sdot4(a, b, c) */
static Outcome pack_products(Rewriter *rw, LLVMValueRef sum)
{
    return pack_terms(rw, sum, TERM_PRODUCT);
}

static Outcome pack_reduced_products(Rewriter *rw, const Call *call)
{
    return pack_products(rw, call->value);
}

const Rule rule_word_dot = {
    .info =
        {"word.dot", "sum products of bytes or nibbles with a dot product",
         "Products of the four bytes or eight nibbles of a word, with those of another or with "
         "constants, become one dot product where the processor has it for their signs. A plain "
         "sum of unsigned bytes becomes sad.u8. Uniform words stay on the scalar unit."},
    .phase = PHASE_FORM,
    .families = FAMILY(VECTOR_SUM),
    .opcodes = OPCODE(Add),
    .is_candidate = has_product,
    .apply = pack_reduced_products,
    .apply_to_instruction = pack_products,
};

/* |a.x - b.x| + |a.y - b.y| + |a.z - b.z| + |a.w - b.w| + c  =>  sad.u8(a, b, c) */
static Outcome pack_distances(Rewriter *rw, LLVMValueRef sum)
{
    return pack_terms(rw, sum, TERM_DISTANCE);
}

static Outcome pack_reduced_distances(Rewriter *rw, const Call *call)
{
    return pack_distances(rw, call->value);
}

const Rule rule_word_sad = {
    .info =
        {"word.sad", "sum absolute differences of bytes with sad",
         "The distances between the four bytes of two words become sad.u8, whether they are "
         "spelled with abs, with min and max, or with a select. Uniform words stay on the scalar "
         "unit."},
    .phase = PHASE_FORM,
    .families = FAMILY(VECTOR_SUM),
    .opcodes = OPCODE(Add),
    .is_candidate = has_distance,
    .apply = pack_reduced_distances,
    .apply_to_instruction = pack_distances,
};
