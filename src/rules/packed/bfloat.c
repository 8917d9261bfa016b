/* Rounding to bfloat on processors that have no instruction for it. The back end adds half of the
 * last place to the float's bits, and then tests for NaN, whose payload the sum could spoil. */
#include "analysis/float_class.h"
#include "analysis/known_bits.h"
#include "analysis/signed_range.h"
#include "rules/packed/word.h"

enum {
    DROPPED_BITS = 16,
    BFLOAT_DIGITS = 8,
    FLOAT_DIGITS = 24,
    MAX_ROUNDED_ELEMENTS = 16,
    MAX_VISITS = 24
};

/* What is known of floats */

typedef struct Query {
    Facts *facts;
    unsigned visits_left;
} Query;

/* The most binary digits that an element of the integer operand has, without trailing zeros. */
static unsigned digits_converted(Facts *facts, LLVMValueRef conversion)
{
    LLVMValueRef source = LLVMGetOperand(conversion, 0);
    unsigned width = element_bits(LLVMTypeOf(source));
    unsigned most = 0;
    for (unsigned i = 0; i < element_count(LLVMTypeOf(source)) && width <= 32; i++) {
        SignedRange range = signed_range(facts, source, i);
        if (range.min < 0 && opcode_of(conversion) == LLVMUIToFP)
            range = range_of_width(width, false);
        uint64_t size = (uint64_t)(range.max > -range.min ? range.max : -range.min);
        size >>= trailing_zeros(~known_bits_at(facts, source, i * width, width).zero | bit(width));
        /* The largest has one digit if it is a power of two. */
        unsigned digits = bit_length(size - (size > 0));
        most = digits > most ? digits : most;
    }
    return width <= 32 ? most : width;
}

static bool is_from_integer(LLVMValueRef value)
{
    return opcode_of(value) == LLVMSIToFP || opcode_of(value) == LLVMUIToFP;
}

static bool has_clear_low_bits(Facts *facts, LLVMValueRef value)
{
    unsigned count = element_count(LLVMTypeOf(value));
    for (unsigned i = 0; i < count; i++)
        if (i == MAX_ROUNDED_ELEMENTS || known_bits_at(facts, value, 32 * i, DROPPED_BITS).max != 0)
            return false;
    return true;
}

/* The operands whose numbers an instruction hands on, but for the sign, as a set of positions. */
static unsigned handed_on(Facts *facts, LLVMValueRef value)
{
    switch (opcode_of(value)) {
    case LLVMFNeg:
    case LLVMExtractElement:
        return 1;
    case LLVMInsertElement:
    case LLVMShuffleVector:
        return 1 | 2;
    case LLVMSelect:
        return 2 | 4;
    default: {
        IntrinsicId id = intrinsic_id_of(facts, value);
        return id == INTR_LLVM_FABS || id == INTR_LLVM_COPYSIGN;
    }
    }
}

/* The operands of arithmetic whose NaN is the default one or has the payload of an operand. */
static unsigned payload_sources(Facts *facts, LLVMValueRef value)
{
    LLVMOpcode opcode = opcode_of(value);
    if (opcode == LLVMFAdd || opcode == LLVMFSub || opcode == LLVMFMul)
        return 1 | 2;
    IntrinsicId id = intrinsic_id_of(facts, value);
    return id == INTR_LLVM_FMA || id == INTR_LLVM_FMULADD ? 1 | 2 | 4 : handed_on(facts, value);
}

/* Whether the bits that bfloat drops are zero: always, or with `only_nans` if the float is NaN. */
static bool drops_nothing(Query *query, LLVMValueRef value, bool only_nans)
{
    Facts *facts = query->facts;
    if (query->visits_left == 0 || element_count(LLVMTypeOf(value)) > MAX_ROUNDED_ELEMENTS)
        return false;
    query->visits_left--;
    if (LLVMIsPoison(value) || (only_nans && !(float_classes(facts, value) & CLASS_NAN)))
        return true;
    if (is_from_integer(value))
        return digits_converted(facts, value) <= BFLOAT_DIGITS;
    if (opcode_of(value) == LLVMFPExt)
        return element_kind(LLVMTypeOf(LLVMGetOperand(value, 0))) == LLVMBFloatTypeKind;
    unsigned sources = only_nans ? payload_sources(facts, value) : handed_on(facts, value);
    for (unsigned i = 0; i < 3; i++)
        if (has_bit(sources, i) && !drops_nothing(query, LLVMGetOperand(value, i), only_nans))
            return false;
    return sources != 0 || has_clear_low_bits(facts, value);
}

/* The rewrite */

typedef enum Shortcut {
    NO_SHORTCUT,
    NO_NAN_TEST,
    NO_ROUNDING
} Shortcut;

static bool keeps_all_denormals(Facts *facts)
{
    return keeps_denormals(facts, LLVMFloatTypeInContext(facts->context)) &&
           keeps_denormals(facts, LLVMBFloatTypeInContext(facts->context));
}

static Shortcut shortcut_for_float(Facts *facts, LLVMValueRef rounding)
{
    LLVMValueRef source = LLVMGetOperand(rounding, 0);
    if (element_kind(LLVMTypeOf(source)) != LLVMFloatTypeKind ||
        (float_classes(facts, source) & CLASS_DENORMAL && !keeps_all_denormals(facts)))
        return NO_SHORTCUT;
    if (drops_nothing(&(Query){facts, MAX_VISITS}, source, false))
        return NO_ROUNDING;
    return fast_math_flags(rounding) & LLVMFastMathNoNaNs ||
                   drops_nothing(&(Query){facts, MAX_VISITS}, source, true)
               ? NO_NAN_TEST
               : NO_SHORTCUT;
}

static bool may_contract(LLVMValueRef value, Opcodes opcodes)
{
    return opcode_bit(opcode_of(value)) & opcodes &&
           LLVMGetFastMathFlags(value) & LLVMFastMathAllowContract;
}

/* The back end makes one fma of a product and a sum, and rounds once for both. */
static bool may_fuse(LLVMValueRef operation)
{
    const Opcodes sums = OPCODE(FAdd) | OPCODE(FSub);
    if (may_contract(operation, sums))
        return may_contract(LLVMGetOperand(operation, 0), OPCODE(FMul)) ||
               may_contract(LLVMGetOperand(operation, 1), OPCODE(FMul));
    bool feeds_sum = false;
    FOR_EACH_USE(use, operation)
        feeds_sum |= may_contract(LLVMGetUser(use), sums);
    return feeds_sum && may_contract(operation, OPCODE(FMul));
}

static Shortcut shortcut_for(Facts *facts, LLVMValueRef instruction)
{
    if (opcode_of(instruction) == LLVMFPTrunc)
        return shortcut_for_float(facts, instruction);
    if (is_from_integer(instruction)) {
        /* With more digits than a float has, it would be rounded twice. */
        unsigned digits = digits_converted(facts, instruction);
        return digits <= BFLOAT_DIGITS  ? NO_ROUNDING
               : digits <= FLOAT_DIGITS ? NO_NAN_TEST
                                        : NO_SHORTCUT;
    }
    /* A float has over twice the digits, so a sum or a product comes out the same through it. */
    return keeps_all_denormals(facts) && !may_fuse(instruction) ? NO_NAN_TEST : NO_SHORTCUT;
}

/* The float that the instruction rounds. */
static LLVMValueRef build_unrounded(Edit *edit, LLVMValueRef instruction, LLVMTypeRef type)
{
    LLVMBuilderRef builder = builder_of(edit);
    LLVMOpcode opcode = opcode_of(instruction);
    LLVMValueRef first = LLVMGetOperand(instruction, 0);
    if (opcode == LLVMFPTrunc)
        return first;
    if (is_from_integer(instruction))
        return LLVMBuildCast(builder, opcode, first, type, "");
    LLVMValueRef a = LLVMBuildFPExt(builder, first, type, "");
    LLVMValueRef b = LLVMBuildFPExt(builder, LLVMGetOperand(instruction, 1), type, "");
    return with_flags(LLVMBuildBinOp(builder, opcode, a, b, ""), LLVMGetFastMathFlags(instruction));
}

static LLVMValueRef build_top_half(Edit *edit, LLVMValueRef number, LLVMTypeRef type, bool rounds)
{
    LLVMContextRef context = LLVMGetTypeContext(type);
    LLVMBuilderRef builder = builder_of(edit);
    LLVMValueRef bits = LLVMBuildBitCast(
        builder, number, with_element_type(type, LLVMInt32TypeInContext(context)), "");
    if (rounds) {
        LLVMValueRef is_odd =
            build_with_constant(edit, LLVMAnd, build_shifted(edit, bits, -DROPPED_BITS), 1);
        bits = build_with_constant(edit, LLVMAdd, build_joined(edit, LLVMAdd, is_odd, bits),
                                   low_bits(DROPPED_BITS - 1));
    }
    LLVMValueRef top = LLVMBuildTrunc(builder, build_shifted(edit, bits, -DROPPED_BITS),
                                      with_element_type(type, LLVMInt16TypeInContext(context)), "");
    return LLVMBuildBitCast(builder, top, type, "");
}

static bool gives_bfloat(Facts *facts, LLVMValueRef instruction)
{
    (void)facts;
    return element_kind(LLVMTypeOf(instruction)) == LLVMBFloatTypeKind;
}

/* fptrunc (sitofp i4 x to float) to bfloat  =>  the top half of the float */
static Outcome shorten_rounding(Rewriter *rw, LLVMValueRef instruction)
{
    Facts *facts = facts_of(rw);
    LLVMTypeRef type = LLVMTypeOf(instruction);
    if (!knows_processor(rw) || target_has(target_of(rw), FEATURE_BFLOAT_ROUNDING) ||
        function_has(facts, ATTRIBUTE_STRICTFP) || element_count(type) > MAX_ROUNDED_ELEMENTS)
        return UNCHANGED;
    Shortcut shortcut = shortcut_for(facts, instruction);
    if (shortcut == NO_SHORTCUT)
        return UNCHANGED;
    describe(rw, shortcut == NO_ROUNDING ? "the value is exact in bfloat, and needs no rounding"
                                         : "rounding to bfloat needs no test for NaN");
    Edit *edit = begin_edit(rw);
    if (!edit)
        return UNCHANGED;
    LLVMValueRef number = build_unrounded(
        edit, instruction, with_element_type(type, LLVMFloatTypeInContext(facts->context)));
    return replace(edit, instruction, build_top_half(edit, number, type, shortcut == NO_NAN_TEST));
}

const Rule rule_word_bfloat = {
    .info =
        {"word.bfloat", "round to bfloat in fewer steps",
         "Where the processor rounds to bfloat in software, a value that is exact in bfloat is "
         "only cut off. The test for NaN goes if the value cannot be NaN, or if its NaN can only "
         "be the default one or come from a bfloat, since rounding leaves those as they are."},
    .phase = PHASE_FORM,
    .opcodes = OPCODE(FPTrunc) | OPCODE(SIToFP) | OPCODE(UIToFP) | OPCODE(FAdd) | OPCODE(FSub) |
               OPCODE(FMul),
    .results = TYPE_KIND(BFloat) | TYPE_KIND(Vector),
    .is_candidate = gives_bfloat,
    .apply_to_instruction = shorten_rounding,
};
