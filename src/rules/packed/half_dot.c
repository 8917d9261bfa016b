/* Products of pairs of halves, summed into a float, as fdot2. */
#include "analysis/float_class.h"
#include "engine/elements.h"
#include "rules/packed/word.h"

enum {
    MAX_ADDENDS = 16,
    /* The guides do not say where the instruction rounds. */
    FREE_ROUNDING = LLVMFastMathAllowReassoc | LLVMFastMathAllowContract
};

/* Of half `half` of each of two words. Without holders, it is no such product. */
typedef struct Addend {
    LLVMValueRef value;
    Word words[2];
    unsigned half;
} Addend;

typedef struct Addends {
    Addend items[MAX_ADDENDS];
    unsigned count;
    LLVMFastMathFlags flags; /* that every sum has */
} Addends;

static bool rounds_freely(LLVMValueRef instruction)
{
    return (LLVMGetFastMathFlags(instruction) & FREE_ROUNDING) == FREE_ROUNDING;
}

/* Where a float comes from, if that is an element of an instruction with this opcode. */
static bool comes_from(Element *element, LLVMOpcode opcode)
{
    Origin origin = origin_of_element(element->value, element->index);
    element->value = origin.value;
    return opcode_of(origin.value) == opcode &&
           element_kind(LLVMTypeOf(origin.value)) == LLVMFloatTypeKind &&
           origin_element(origin, &element->index);
}

static bool read_half(Facts *facts, Element product, unsigned position, Origin *half)
{
    Element wide = {LLVMGetOperand(product.value, position), product.index};
    if (!comes_from(&wide, LLVMFPExt))
        return false;
    LLVMValueRef narrow = LLVMGetOperand(wide.value, 0);
    if (element_kind(LLVMTypeOf(narrow)) != LLVMHalfTypeKind)
        return false;
    *half = source_of_bits(facts, narrow, 16 * wide.index, 16);
    return half->offset % 16 == 0;
}

static Addend read_addend(Facts *facts, LLVMValueRef value)
{
    Addend addend = {.value = value};
    Element product = {value, 0};
    Origin halves[2];
    Word words[2];
    if (comes_from(&product, LLVMFMul) && only_user_nearby(value) &&
        LLVMGetFastMathFlags(product.value) & LLVMFastMathAllowContract &&
        read_half(facts, product, 0, &halves[0]) && read_half(facts, product, 1, &halves[1]) &&
        halves[0].offset % 32 == halves[1].offset % 32 && word_holding(halves[0], &words[0]) &&
        word_holding(halves[1], &words[1]))
        addend = (Addend){value, {words[0], words[1]}, halves[0].offset % 32 / 16};
    return addend;
}

static void find_addends(Facts *facts, LLVMValueRef sum, Addends *addends)
{
    LLVMValueRef values[MAX_ADDENDS] = {LLVMGetOperand(sum, 0), LLVMGetOperand(sum, 1)};
    unsigned count = 2;
    addends->flags = LLVMGetFastMathFlags(sum);
    for (unsigned i = count; i-- > 0;) {
        while (count < MAX_ADDENDS && opcode_of(values[i]) == LLVMFAdd &&
               rounds_freely(values[i]) && only_user_nearby(values[i])) {
            addends->flags &= LLVMGetFastMathFlags(values[i]);
            values[count++] = LLVMGetOperand(values[i], 1);
            values[i] = LLVMGetOperand(values[i], 0);
        }
    }
    addends->count = count;
    for (unsigned i = 0; i < count; i++)
        addends->items[i] = read_addend(facts, values[i]);
}

static bool are_pair(const Addend *a, const Addend *b)
{
    return a->words[0].holder && a->half != b->half &&
           ((same_word(a->words[0], b->words[0]) && same_word(a->words[1], b->words[1])) ||
            (same_word(a->words[0], b->words[1]) && same_word(a->words[1], b->words[0])));
}

/* By the guides, the instruction either follows the mode or always flushes. */
static bool flushes(Facts *facts, LLVMTypeRef type)
{
    DenormalMode mode = denormal_mode(facts, type);
    return mode.inputs == DENORMALS_FLUSHED && mode.results == DENORMALS_FLUSHED;
}

static LLVMValueRef build_pair(Edit *edit, Word word, LLVMContextRef context)
{
    LLVMTypeRef half = LLVMHalfTypeInContext(context);
    uint64_t bits;
    if (!constant_word(word, &bits))
        return LLVMBuildBitCast(builder_of(edit), build_word(edit, word), LLVMVectorType(half, 2),
                                "");
    LLVMValueRef halves[] = {constant_from_bits(half, bits & UINT16_MAX),
                             constant_from_bits(half, bits >> 16)};
    return LLVMConstVector(halves, 2);
}

static LLVMValueRef build_dot(Edit *edit, const Addend *addend, LLVMValueRef accumulator)
{
    LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(accumulator));
    LLVMValueRef a = build_pair(edit, addend->words[0], context);
    LLVMValueRef b = build_pair(edit, addend->words[1], context);
    LLVMValueRef arguments[] = {a, b, accumulator, LLVMConstNull(LLVMInt1TypeInContext(context))};
    return emit_intrinsic(edit, INTR_FDOT2, LLVMTypeOf(accumulator), arguments,
                          COUNT_OF(arguments));
}

static LLVMValueRef build_sum(Edit *edit, const Addends *addends, uint64_t firsts, uint64_t paired)
{
    /* In another order, a partial sum may be infinite or NaN where none was. */
    LLVMFastMathFlags flags = addends->flags & FREE_ROUNDING;
    LLVMValueRef total = NULL;
    for (unsigned i = 0; i < addends->count; i++) {
        LLVMValueRef value = addends->items[i].value;
        if (!has_bit(paired, i))
            total = total ? with_flags(build_joined(edit, LLVMFAdd, total, value), flags) : value;
    }
    if (!total)
        total = LLVMConstReal(LLVMTypeOf(addends->items[0].value), -0.0);
    for (unsigned i = 0; i < addends->count; i++)
        if (has_bit(firsts, i))
            total = build_dot(edit, &addends->items[i], total);
    return total;
}

static bool is_free_sum(Facts *facts, LLVMValueRef sum)
{
    (void)facts;
    return rounds_freely(sum) && LLVMGetTypeKind(LLVMTypeOf(sum)) == LLVMFloatTypeKind;
}

/* c + (float)a.x * (float)b.x + (float)a.y * (float)b.y  =>  fdot2(a, b, c) */
static Outcome pair_products(Rewriter *rw, LLVMValueRef sum)
{
    Facts *facts = facts_of(rw);
    Addends addends;
    if (!target_has(target_of(rw), FEATURE_HALF_DOT) || function_has(facts, ATTRIBUTE_STRICTFP))
        return UNCHANGED;
    find_addends(facts, sum, &addends);
    /* A pair alone waits for the sum that can be its accumulator. */
    LLVMValueRef user = only_user_nearby(sum);
    if (addends.count == 2 && user && opcode_of(user) == LLVMFAdd && rounds_freely(user))
        return UNCHANGED;
    uint64_t firsts = 0, paired = 0;
    for (unsigned i = 0; i < addends.count; i++) {
        for (unsigned j = i + 1; j < addends.count && !has_bit(paired, i); j++) {
            if (!has_bit(paired, j) && are_pair(&addends.items[i], &addends.items[j])) {
                firsts |= bit(i);
                paired |= bit(i) | bit(j);
            }
        }
    }
    if (!paired || is_uniform_at(facts, sum, sum))
        return UNCHANGED;
    if (target_of(rw)->generation != 9)
        return decline(rw,
                       "from gfx10 on, fdot2 is not known to flush halves or to round correctly");
    if (!flushes(facts, LLVMTypeOf(sum)) || !flushes(facts, LLVMHalfTypeInContext(facts->context)))
        return decline(rw, "fdot2 flushes denormal halves and floats, and the function does not");
    Edit *edit = begin_edit(rw);
    return edit ? replace(edit, sum, build_sum(edit, &addends, firsts, paired)) : UNCHANGED;
}

const Rule rule_word_fdot2 = {
    .info = {"word.fdot2", "sum products of pairs of halves with fdot2",
             "On gfx9, two products of the halves of two words, extended and added to a float, "
             "become fdot2. The sums need `reassoc` and `contract`, the products `contract`, and "
             "the function must flush denormal halves and floats."},
    .phase = PHASE_FORM,
    .opcodes = OPCODE(FAdd),
    .is_candidate = is_free_sum,
    .apply_to_instruction = pair_products,
};
