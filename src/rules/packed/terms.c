#include "rules/packed/terms.h"

#include "analysis/bits/transfer.h"

enum {
    MAX_FIELD_BITS = 8
};

static const Opcodes extensions = OPCODE(ZExt) | OPCODE(SExt);

static bool has_opcode(LLVMValueRef value, Opcodes opcodes)
{
    return (opcode_bit(opcode_of(value)) & opcodes) != 0;
}

static bool may_be_field(LLVMValueRef value)
{
    return has_opcode(value, extensions | OPCODE(And) | OPCODE(LShr) | OPCODE(AShr) |
                                 OPCODE(ExtractElement));
}

bool may_be_packed_term(Facts *facts, LLVMValueRef value)
{
    uint64_t amount;
    switch (opcode_of(value)) {
    case LLVMMul:
        return may_be_field(LLVMGetOperand(value, 0)) || may_be_field(LLVMGetOperand(value, 1));
    case LLVMZExt:
    case LLVMSExt:
        return element_bits(LLVMTypeOf(LLVMGetOperand(value, 0))) >= 4;
    case LLVMLShr:
    case LLVMAShr:
        return constant_integer(LLVMGetOperand(value, 1), &amount) && amount >= 32 - MAX_FIELD_BITS;
    case LLVMAnd:
        return opcode_of(LLVMGetOperand(value, 0)) == LLVMLShr;
    case LLVMExtractElement:
        return has_opcode(LLVMGetOperand(value, 0), extensions | OPCODE(Mul) | OPCODE(Call));
    case LLVMSub:
        return intrinsic_of(facts, LLVMGetOperand(value, 0)) != NULL;
    case LLVMSelect:
        return opcode_of(LLVMGetOperand(value, 1)) == LLVMSub;
    case LLVMCall:
        return intrinsic_id_of(facts, value) == INTR_LLVM_ABS;
    default:
        return false;
    }
}

/* Factors */

static unsigned width_of(Element element)
{
    return element_bits(LLVMTypeOf(element.value));
}

/* Looks through the instructions that only move elements. */
static Element resolved(Element element)
{
    Origin origin = origin_of_element(element.value, element.index);
    Element found = {origin.value, 0};
    bool is_alike =
        element_type(LLVMTypeOf(origin.value)) == element_type(LLVMTypeOf(element.value));
    return is_alike && origin_element(origin, &found.index) ? found : element;
}

static Element operand_of(Element element, unsigned position)
{
    return resolved((Element){LLVMGetOperand(element.value, position), element.index});
}

static Factor constant_factor(int64_t number)
{
    return (Factor){.range = {number, number}};
}

/* The element as a number, which is signed unless `is_unsigned`. */
static bool read_factor(Facts *facts, Element element, bool is_unsigned, Factor *factor)
{
    unsigned size = width_of(element);
    SignedRange range = signed_range(facts, element.value, element.index);
    if (is_unsigned && range.min < 0)
        range = range.max < 0 ? range_sum(range, constant_factor((int64_t)bit(size)).range)
                              : range_of_width(size, false);
    *factor = (Factor){.range = range};
    if (!fits_width(range, MAX_FIELD_BITS, range.min < 0))
        return false;
    if (range.min == range.max)
        return true;
    factor->width =
        range.min < 0 ? 1 + bit_length((uint64_t)(range.max > ~range.min ? range.max : ~range.min))
                      : bit_length((uint64_t)range.max);
    /* As wide as its field, even if part of it is known. */
    factor->range = range_of_width(factor->width, range.min < 0);
    Origin source = source_of_bits(facts, element.value, element.index * size, factor->width);
    factor->offset = source.offset % 32;
    factor->has_one_use = LLVMIsAInstruction(element.value) && has_one_use(element.value);
    return !LLVMIsConstant(source.value) && word_holding(source, &factor->word) &&
           total_bits(LLVMTypeOf(source.value)) >= 32;
}

static bool same_factor(const Factor *a, const Factor *b)
{
    return same_word(a->word, b->word) && a->offset == b->offset && a->range.min == b->range.min &&
           a->range.max == b->range.max;
}

static bool read_operands(Facts *facts, Element element, bool is_unsigned, Factor factors[2])
{
    return read_factor(facts, operand_of(element, 0), is_unsigned, &factors[0]) &&
           read_factor(facts, operand_of(element, 1), is_unsigned, &factors[1]);
}

/* Whether an instruction's operands are the two factors, in either order. */
static bool has_operands(Facts *facts, Element element, bool is_unsigned, const Factor factors[2])
{
    Factor own[2];
    return read_operands(facts, element, is_unsigned, own) &&
           ((same_factor(&own[0], &factors[0]) && same_factor(&own[1], &factors[1])) ||
            (same_factor(&own[0], &factors[1]) && same_factor(&own[1], &factors[0])));
}

/* Distances */

/* abs(a - b), where the difference does not wrap. */
static bool is_absolute_difference(Facts *facts, Element element, Factor factors[2])
{
    if (intrinsic_id_of(facts, element.value) != INTR_LLVM_ABS)
        return false;
    Element difference = operand_of(element, 0);
    return opcode_of(difference.value) == LLVMSub && width_of(element) > MAX_FIELD_BITS + 1 &&
           read_operands(facts, difference, false, factors);
}

/* max(a, b) - min(a, b) */
static bool is_difference_of_extremes(Facts *facts, Element element, Factor factors[2])
{
    if (opcode_of(element.value) != LLVMSub)
        return false;
    Element most = operand_of(element, 0);
    Element least = operand_of(element, 1);
    IntrinsicId id = intrinsic_id_of(facts, most.value);
    bool is_unsigned = id == INTR_LLVM_UMAX;
    return (is_unsigned || id == INTR_LLVM_SMAX) &&
           intrinsic_id_of(facts, least.value) == (is_unsigned ? INTR_LLVM_UMIN : INTR_LLVM_SMIN) &&
           read_operands(facts, most, is_unsigned, factors) &&
           has_operands(facts, least, is_unsigned, factors);
}

/* Whether the element is factors[first] minus the other, modulo its size. */
static bool is_difference(Facts *facts, Element element, bool is_unsigned, const Factor factors[2],
                          bool first)
{
    Factor own[2];
    return opcode_of(element.value) == LLVMSub && read_operands(facts, element, is_unsigned, own) &&
           same_factor(&own[0], &factors[first]) && same_factor(&own[1], &factors[!first]);
}

/* a > b ? a - b : b - a */
static bool is_chosen_difference(Facts *facts, Element element, Factor factors[2])
{
    if (opcode_of(element.value) != LLVMSelect)
        return false;
    LLVMValueRef test = LLVMGetOperand(element.value, 0);
    if (opcode_of(test) != LLVMICmp || LLVMGetICmpPredicate(test) <= LLVMIntNE ||
        element_count(LLVMTypeOf(test)) != element_count(LLVMTypeOf(element.value)))
        return false;
    unsigned compared_bits = element_bits(LLVMTypeOf(LLVMGetOperand(test, 0)));
    Ordering ordering = ordering_of(LLVMGetICmpPredicate(test));
    bool is_unsigned = !ordering.is_signed;
    bool larger = ordering.swaps == ordering.negates; /* if the test holds */
    return compared_bits != 0 && compared_bits <= 32 &&
           read_operands(facts, (Element){test, element.index}, is_unsigned, factors) &&
           is_difference(facts, operand_of(element, 1), is_unsigned, factors, larger) &&
           is_difference(facts, operand_of(element, 2), is_unsigned, factors, !larger);
}

/* Terms */

static bool is_product(Facts *facts, Element element, Factor factors[2])
{
    uint64_t amount;
    if (opcode_of(element.value) == LLVMMul)
        return read_operands(facts, element, false, factors);
    if (opcode_of(element.value) != LLVMShl ||
        !constant_integer(LLVMGetOperand(element.value, 1), &amount) || amount >= MAX_FIELD_BITS)
        return false;
    factors[1] = constant_factor((int64_t)bit((unsigned)amount));
    return read_factor(facts, operand_of(element, 0), false, &factors[0]);
}

/* Whether the instruction would go with the sum. */
static bool only_serves(LLVMValueRef value, LLVMBasicBlockRef block)
{
    return LLVMIsAInstruction(value) && LLVMGetInstructionParent(value) == block &&
           (has_one_use(value) || is_vector_type(LLVMTypeOf(value)));
}

/* An operation on two factors, perhaps done in fewer bits and then extended. */
static TermKind read_operation(Facts *facts, Element element, LLVMBasicBlockRef block,
                               Factor factors[2])
{
    LLVMOpcode outer = opcode_of(element.value);
    bool is_extended = has_opcode(element.value, extensions);
    if (is_extended && only_serves(element.value, block))
        element = operand_of(element, 0);
    if (!only_serves(element.value, block))
        return TERM_OTHER;
    TermKind kind = TERM_OTHER;
    SignedRange range = {0};
    if (is_product(facts, element, factors)) {
        kind = TERM_PRODUCT;
        range = range_product(factors[0].range, factors[1].range);
    } else if (is_absolute_difference(facts, element, factors) ||
               is_difference_of_extremes(facts, element, factors) ||
               is_chosen_difference(facts, element, factors)) {
        kind = TERM_DISTANCE;
        SignedRange both = range_either(factors[0].range, factors[1].range);
        range.max = both.max - both.min;
    }
    return !is_extended || fits_width(range, width_of(element), outer == LLVMSExt) ? kind
                                                                                   : TERM_OTHER;
}

static void read_term(Facts *facts, Term *term, LLVMBasicBlockRef block)
{
    Factor *factors = term->factors;
    Element element = resolved(term->element);
    term->kind = read_operation(facts, element, block, factors);
    if (term->kind == TERM_OTHER && read_factor(facts, element, false, &factors[0])) {
        term->kind = TERM_PRODUCT;
        factors[1] = constant_factor(1);
    }
    if (term->kind == TERM_OTHER || !is_constant_factor(&factors[0]))
        return;
    Factor constant = factors[0];
    factors[0] = factors[1];
    factors[1] = constant;
    if (is_constant_factor(&factors[0]))
        term->kind = TERM_OTHER;
}

/* Puts the operands of a sum in its place, if they fit. */
static bool expand(Facts *facts, Terms *terms, unsigned place, LLVMValueRef sum)
{
    bool is_reduction = opcode_of(sum) != LLVMAdd;
    if (is_reduction && intrinsic_id_of(facts, sum) != INTR_LLVM_VECTOR_REDUCE_ADD)
        return false;
    LLVMValueRef first = LLVMGetOperand(sum, 0);
    unsigned count = is_reduction ? element_count(LLVMTypeOf(first)) : 2;
    if (count > MAX_TERMS - terms->count + 1 ||
        (is_reduction && !is_vector_type(LLVMTypeOf(first))))
        return false;
    terms->items[place].element = (Element){first, 0};
    for (unsigned i = 1; i < count; i++)
        terms->items[terms->count++].element =
            is_reduction ? (Element){first, i} : (Element){LLVMGetOperand(sum, 1), 0};
    return true;
}

static bool is_worth_reading(Facts *facts, LLVMValueRef value)
{
    return is_vector_type(LLVMTypeOf(value)) || has_opcode(value, OPCODE(And) | OPCODE(Shl)) ||
           may_be_field(value) || may_be_packed_term(facts, value);
}

bool find_terms(Facts *facts, LLVMValueRef sum, unsigned least, Terms *terms)
{
    terms->count = 1;
    if (!expand(facts, terms, 0, sum))
        return false;
    /* Level by level, so that of a long chain the last terms are found. */
    for (unsigned level = 0, before = 0; terms->count != before && level < MAX_TERMS; level++) {
        before = terms->count;
        for (unsigned i = 0; i < before; i++) {
            LLVMValueRef value = terms->items[i].element.value;
            if (has_opcode(value, OPCODE(Add) | OPCODE(Call)) &&
                !is_vector_type(LLVMTypeOf(value)) && only_user_nearby(value))
                expand(facts, terms, i, value);
        }
    }
    unsigned count = 0;
    for (unsigned i = 0; i < terms->count; i++)
        count += is_worth_reading(facts, terms->items[i].element.value);
    if (count < least)
        return false;
    for (unsigned i = 0; i < terms->count; i++) {
        terms->items[i].kind = TERM_OTHER;
        if (is_worth_reading(facts, terms->items[i].element.value))
            read_term(facts, &terms->items[i], LLVMGetInstructionParent(sum));
    }
    return true;
}
