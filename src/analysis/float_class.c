#include "analysis/float_class.h"

#include "analysis/known_bits.h"
#include "analysis/origin.h"

enum {
    MAX_DEPTH = 6,
    MAX_VISITS = 32,
    MAX_PHI_INPUTS = 8,
    MAX_PARAMETERS = 256, /* finding a parameter's position takes a search */
    NONZERO = CLASS_INFINITY | CLASS_NORMAL | CLASS_DENORMAL,
    BELOW_ZERO = CLASS_NEGATIVE & NONZERO
};

typedef struct Query {
    Facts *facts;
    unsigned visits_left;
    unsigned depth;
} Query;

static FloatClasses visit(Query *query, LLVMValueRef value);

static FloatClasses when(bool condition, FloatClasses classes)
{
    return condition ? classes : 0;
}

/* The classes mirror around the middle of the mask. */
static FloatClasses negated(FloatClasses classes)
{
    FloatClasses result = classes & CLASS_NAN;
    for (unsigned i = 2; i <= 9; i++)
        result |= when(has_bit(classes, i), 1u << (11 - i));
    return result;
}

static FloatClasses with_either_sign(FloatClasses classes)
{
    return classes | negated(classes);
}

/* Every class with a sign that one of `classes` has. */
static FloatClasses signs_of(FloatClasses classes)
{
    return when(classes & CLASS_NEGATIVE, CLASS_NEGATIVE) |
           when(classes & CLASS_POSITIVE, CLASS_POSITIVE);
}

/* Arithmetic may quiet a signalling NaN, or be folded away and pass it on. */
static FloatClasses nans_from(FloatClasses inputs)
{
    return (inputs & CLASS_NAN) | when(inputs & CLASS_NAN, CLASS_QUIET_NAN);
}

/* Flushing is allowed and never promised, so the denormals stay in the set. */
static FloatClasses with_flushed(FloatClasses classes, Denormals mode)
{
    if (mode == DENORMALS_KEPT)
        return classes;
    return classes | (signs_of(classes & CLASS_DENORMAL) & CLASS_ZERO) |
           when(mode == DENORMALS_UNKNOWN && (classes & CLASS_DENORMAL), CLASS_POSITIVE_ZERO);
}

static bool flushing_matters(FloatClasses classes)
{
    return (classes & CLASS_DENORMAL) && (classes & CLASS_ZERO) != CLASS_ZERO;
}

FloatClasses classes_as_input(Facts *facts, LLVMTypeRef type, FloatClasses classes)
{
    return flushing_matters(classes) ? with_flushed(classes, denormal_mode(facts, type).inputs)
                                     : classes;
}

static FloatClasses as_result(Facts *facts, LLVMTypeRef type, FloatClasses classes)
{
    return flushing_matters(classes) ? with_flushed(classes, denormal_mode(facts, type).results)
                                     : classes;
}

static FloatClasses excluded_by_flags(LLVMFastMathFlags flags)
{
    return when(flags & LLVMFastMathNoNaNs, CLASS_NAN) |
           when(flags & LLVMFastMathNoInfs, CLASS_INFINITY);
}

static FloatClasses excluded_by(LLVMAttributeRef nofpclass)
{
    return nofpclass ? (FloatClasses)LLVMGetEnumAttributeValue(nofpclass) : 0;
}

static FloatClasses excluded_at(Facts *facts, LLVMValueRef call, LLVMAttributeIndex at)
{
    return excluded_by(call_attribute(&facts->attribute_kinds, call, at, ATTRIBUTE_NOFPCLASS));
}

static FloatClasses of_operand(Query *query, LLVMValueRef instruction, unsigned position)
{
    return visit(query, LLVMGetOperand(instruction, position));
}

static FloatClasses of_input(Query *query, LLVMValueRef instruction, unsigned position)
{
    LLVMValueRef input = LLVMGetOperand(instruction, position);
    FloatClasses classes = visit(query, input) & ~excluded_by_flags(fast_math_flags(instruction));
    return is_float_type(LLVMTypeOf(input))
               ? classes_as_input(query->facts, LLVMTypeOf(input), classes)
               : CLASS_ANY;
}

static FloatClasses product(FloatClasses a, FloatClasses b)
{
    FloatClasses signs =
        when(a & CLASS_POSITIVE, signs_of(b)) | when(a & CLASS_NEGATIVE, negated(signs_of(b)));
    bool invalid =
        ((a & CLASS_ZERO) && (b & CLASS_INFINITY)) || ((b & CLASS_ZERO) && (a & CLASS_INFINITY));
    FloatClasses sizes = CLASS_ZERO | when((a & NONZERO) && (b & NONZERO), NONZERO);
    return (signs & sizes) | nans_from(a | b) | when(invalid, CLASS_QUIET_NAN);
}

static FloatClasses square(FloatClasses a)
{
    return (product(a, a) & CLASS_POSITIVE) | when(a & CLASS_NEGATIVE, CLASS_POSITIVE_ZERO) |
           nans_from(a);
}

static FloatClasses of_product(Query *query, LLVMValueRef instruction)
{
    FloatClasses a = of_input(query, instruction, 0);
    LLVMValueRef left = LLVMGetOperand(instruction, 0);
    return left == LLVMGetOperand(instruction, 1) && !is_undefined(left)
               ? square(a)
               : product(a, of_input(query, instruction, 1));
}

static FloatClasses reciprocal(FloatClasses a)
{
    FloatClasses sizes = when(a & CLASS_ZERO, CLASS_INFINITY) |
                         when(a & CLASS_INFINITY, CLASS_ZERO) |
                         when(a & (CLASS_NORMAL | CLASS_DENORMAL), NONZERO | CLASS_ZERO);
    return (signs_of(a) & sizes) | nans_from(a);
}

/* Rounding to nearest, a sum is -0 only if both terms are. */
static FloatClasses sum(FloatClasses a, FloatClasses b)
{
    FloatClasses result = nans_from(a | b) | when(a & negated(b) & CLASS_INFINITY, CLASS_QUIET_NAN);
    if (is_only(a, CLASS_ZERO | CLASS_NAN) || is_only(b, CLASS_ZERO | CLASS_NAN))
        result |= (a | b) & NONZERO;
    else
        result |= signs_of((a | b) & NONZERO) & NONZERO;
    bool cancels = signs_of(a & NONZERO) & negated(signs_of(b & NONZERO));
    return result | (a & b & CLASS_NEGATIVE_ZERO) |
           when(cancels ||
                    ((a & CLASS_ZERO) && (b & CLASS_ZERO) && ((a | b) & CLASS_POSITIVE_ZERO)),
                CLASS_POSITIVE_ZERO);
}

/* The unrounded product may be too small for any class, and round to a zero of its sign. */
static FloatClasses fused_sum(FloatClasses multiplied, FloatClasses addend)
{
    return sum(multiplied, addend) |
           when(signs_of((multiplied | addend) & NONZERO) & CLASS_NEGATIVE, CLASS_NEGATIVE_ZERO);
}

static FloatClasses root(FloatClasses a)
{
    return (a & (CLASS_ZERO | CLASS_POSITIVE_INFINITY)) | nans_from(a) |
           when(a & (CLASS_POSITIVE_NORMAL | CLASS_POSITIVE_DENORMAL), CLASS_POSITIVE_NORMAL) |
           when(a & BELOW_ZERO, CLASS_QUIET_NAN);
}

static FloatClasses rounded_to_integer(FloatClasses a)
{
    return (a & (CLASS_ZERO | CLASS_INFINITY)) | nans_from(a) |
           (signs_of(a & (CLASS_NORMAL | CLASS_DENORMAL)) & (CLASS_NORMAL | CLASS_ZERO));
}

/* No maximum is below the lowest class of either operand. Zeros count as equal. */
static FloatClasses ordered_maximum(FloatClasses a, FloatClasses b)
{
    a &= ~(FloatClasses)CLASS_NAN;
    b &= ~(FloatClasses)CLASS_NAN;
    FloatClasses too_low =
        (FloatClasses)(low_bits(trailing_zeros(a)) | low_bits(trailing_zeros(b)));
    if (!(too_low & CLASS_POSITIVE_ZERO))
        too_low &= ~(FloatClasses)CLASS_NEGATIVE_ZERO;
    return (a | b) & ~too_low;
}

static FloatClasses maximum(Facts *facts, IntrinsicId id, FloatClasses a, FloatClasses b)
{
    if (id == INTR_LLVM_MINIMUM || id == INTR_LLVM_MAXIMUM)
        return ordered_maximum(a, b) | nans_from(a | b);
    bool signals = (id == INTR_LLVM_MINNUM || id == INTR_LLVM_MAXNUM) &&
                   ((a | b) & CLASS_SIGNALLING_NAN) && ieee_mode(facts) != IEEE_OFF;
    return ordered_maximum(a, b) | when(a & CLASS_NAN, b) | when(b & CLASS_NAN, a) |
           when(signals || ((a & CLASS_NAN) && (b & CLASS_NAN)), nans_from(a | b));
}

static FloatClasses median(FloatClasses a, FloatClasses b, FloatClasses c)
{
    bool may_be_nan = ((a & CLASS_NAN) && (b & CLASS_NAN) && (c & CLASS_NAN)) ||
                      (c & CLASS_SIGNALLING_NAN) ||
                      (((a | b) & CLASS_SIGNALLING_NAN) && (c & CLASS_NAN));
    return ((a | b | c) & ~(FloatClasses)CLASS_NAN) | when(may_be_nan, nans_from(a | b | c));
}

static FloatClasses of_conversion(Query *query, LLVMValueRef cast, FloatFormat to)
{
    LLVMTypeRef source_type = LLVMTypeOf(LLVMGetOperand(cast, 0));
    if (!is_float_type(source_type))
        return CLASS_ANY;
    FloatClasses a = of_input(query, cast, 0);
    FloatClasses result = (a & (CLASS_ZERO | CLASS_INFINITY)) | nans_from(a);
    if (opcode_of(cast) == LLVMFPTrunc)
        return result | signs_of(a & CLASS_NORMAL) | (signs_of(a & CLASS_DENORMAL) & CLASS_FINITE);
    if (float_format(source_type).exponent_bits == to.exponent_bits)
        return result | a;
    return result | (signs_of(a & (CLASS_NORMAL | CLASS_DENORMAL)) & CLASS_NORMAL);
}

static FloatClasses of_integer(Query *query, LLVMValueRef cast, FloatFormat format)
{
    LLVMValueRef source = LLVMGetOperand(cast, 0);
    unsigned width = element_bits(LLVMTypeOf(source));
    bool is_signed = opcode_of(cast) == LLVMSIToFP;
    KnownBits known = known_bits(query->facts, source);
    bool is_known = width <= 64;
    bool may_be_negative = is_signed && (!is_known || has_bit(known.max, width - 1));
    bool may_be_positive = !is_signed || !is_known || !has_bit(known.min, width - 1);
    unsigned magnitude_bits = may_be_negative ? width - 1
                              : is_known      ? bit_length(known.max)
                                              : width;

    FloatClasses sizes = when(!is_known || known.max != 0, CLASS_NORMAL) |
                         when((int)magnitude_bits > float_bias(format), CLASS_INFINITY);
    return (sizes &
            (when(may_be_negative, CLASS_NEGATIVE) | when(may_be_positive, CLASS_POSITIVE))) |
           when(known.min == 0, CLASS_POSITIVE_ZERO);
}

/* A float whose bits were computed as an integer. */
static FloatClasses of_bits(KnownBits known, FloatFormat format)
{
    if (is_known_constant(known))
        return float_class_of(format, known.min);
    uint64_t sign = float_sign_bit(format);
    uint64_t least = float_magnitude(format, known.one);
    uint64_t most = float_magnitude(format, known.max < sign ? known.max : ~known.zero);
    uint64_t normal = bit(format.fraction_bits);
    uint64_t infinity = float_infinity(format);
    FloatClasses sizes = when(least == 0, CLASS_ZERO) |
                         when(least < normal && most > 0, CLASS_DENORMAL) |
                         when(least < infinity && most >= normal, CLASS_NORMAL) |
                         when(least <= infinity && most >= infinity, CLASS_INFINITY);
    FloatClasses signs =
        when(known.max >= sign, CLASS_NEGATIVE) | when(known.min < sign, CLASS_POSITIVE);
    return (sizes & signs) | when(most > infinity, CLASS_NAN);
}

static FloatClasses of_copysign(Query *query, LLVMValueRef call)
{
    FloatClasses size = with_either_sign(of_operand(query, call, 0));
    FloatClasses sign = of_operand(query, call, 1);
    return sign & CLASS_NAN ? size : size & (signs_of(sign) | CLASS_NAN);
}

/* Calls that may flush their inputs and results. */
static FloatClasses of_arithmetic_call(Query *query, LLVMValueRef call, IntrinsicId id)
{
    FloatClasses a;
    FloatClasses b;
    switch (id) {
    case INTR_LLVM_CANONICALIZE:
        a = of_input(query, call, 0);
        return (a | nans_from(a)) & ~(FloatClasses)CLASS_SIGNALLING_NAN;
    case INTR_LLVM_MAXNUM:
    case INTR_LLVM_MAXIMUM:
    case INTR_LLVM_MAXIMUMNUM:
        a = of_input(query, call, 0);
        return maximum(query->facts, id, a, of_input(query, call, 1));
    case INTR_LLVM_MINNUM:
    case INTR_LLVM_MINIMUM:
    case INTR_LLVM_MINIMUMNUM:
        a = negated(of_input(query, call, 0));
        return negated(maximum(query->facts, id, a, negated(of_input(query, call, 1))));
    case INTR_FMED3:
        a = of_input(query, call, 0);
        b = of_input(query, call, 1);
        return median(a, b, of_input(query, call, 2));
    case INTR_LLVM_FMA:
    case INTR_LLVM_FMULADD:
        a = of_product(query, call);
        return fused_sum(a, of_input(query, call, 2));
    case INTR_FMUL_LEGACY:
        return of_product(query, call) | CLASS_POSITIVE_ZERO;
    case INTR_LLVM_SQRT:
        /* An approximate root flushes its input. */
        a = of_input(query, call, 0);
        return root(with_flushed(a, DENORMALS_FLUSHED));
    case INTR_LLVM_FLOOR:
    case INTR_LLVM_CEIL:
    case INTR_LLVM_TRUNC:
    case INTR_LLVM_RINT:
    case INTR_LLVM_NEARBYINT:
    case INTR_LLVM_ROUND:
    case INTR_LLVM_ROUNDEVEN:
        return rounded_to_integer(of_input(query, call, 0));
    case INTR_LLVM_EXP:
    case INTR_LLVM_EXP2:
    case INTR_LLVM_EXP10:
    case INTR_EXP2:
        return CLASS_POSITIVE | nans_from(of_input(query, call, 0));
    case INTR_LLVM_SIN:
    case INTR_LLVM_COS:
    case INTR_SIN:
    case INTR_COS:
    case INTR_FRACT:
        a = of_input(query, call, 0);
        return CLASS_FINITE | nans_from(a) | when(a & CLASS_INFINITY, CLASS_QUIET_NAN);
    default:
        return CLASS_ANY;
    }
}

static FloatClasses of_call(Query *query, LLVMValueRef call)
{
    IntrinsicId id = intrinsic_id_of(query->facts, call);
    switch (id) {
    case INTR_LLVM_FABS:
        return with_either_sign(of_operand(query, call, 0)) & (CLASS_POSITIVE | CLASS_NAN);
    case INTR_LLVM_COPYSIGN:
        return of_copysign(query, call);
    case INTR_READFIRSTLANE:
        return of_operand(query, call, 0);
    case INTR_CVT_OFF_F32_I4:
    case INTR_CUBEID:
        return CLASS_NORMAL | CLASS_POSITIVE_ZERO;
    default:
        return as_result(query->facts, LLVMTypeOf(call), of_arithmetic_call(query, call, id));
    }
}

static FloatClasses of_phi(Query *query, LLVMValueRef phi)
{
    unsigned count = LLVMCountIncoming(phi);
    if (count > MAX_PHI_INPUTS)
        return CLASS_ANY;
    FloatClasses classes = 0;
    for (unsigned i = 0; i < count && classes != CLASS_ANY; i++)
        if (LLVMGetIncomingValue(phi, i) != phi)
            classes |= visit(query, LLVMGetIncomingValue(phi, i));
    return classes ? classes : CLASS_ANY;
}

static FloatClasses of_select(Query *query, LLVMValueRef select)
{
    uint64_t condition;
    if (constant_integer(LLVMGetOperand(select, 0), &condition))
        return of_operand(query, select, condition ? 1 : 2);
    FloatClasses if_true = of_operand(query, select, 1);
    return if_true == CLASS_ANY ? if_true : if_true | of_operand(query, select, 2);
}

static FloatClasses of_arithmetic(Query *query, LLVMValueRef value, FloatFormat format)
{
    FloatClasses a;
    switch (opcode_of(value)) {
    case LLVMFAdd:
        a = of_input(query, value, 0);
        return sum(a, of_input(query, value, 1));
    case LLVMFSub:
        a = of_input(query, value, 0);
        return sum(a, negated(of_input(query, value, 1)));
    case LLVMFMul:
        return of_product(query, value);
    case LLVMFDiv:
        a = of_input(query, value, 0);
        return product(a, reciprocal(of_input(query, value, 1)));
    case LLVMFPExt:
    case LLVMFPTrunc:
        return of_conversion(query, value, format);
    case LLVMSIToFP:
    case LLVMUIToFP:
        return of_integer(query, value, format);
    default:
        return CLASS_ANY;
    }
}

static FloatClasses of_instruction(Query *query, LLVMValueRef value, FloatFormat format)
{
    switch (opcode_of(value)) {
    case LLVMFNeg:
        return negated(of_operand(query, value, 0));
    case LLVMSelect:
        return of_select(query, value);
    case LLVMPHI:
        return of_phi(query, value);
    case LLVMCall:
        return of_call(query, value) & ~excluded_at(query->facts, value, ON_RESULT);
    default:
        return as_result(query->facts, LLVMTypeOf(value), of_arithmetic(query, value, format));
    }
}

static FloatClasses of_parameter(Facts *facts, LLVMValueRef parameter)
{
    unsigned count = LLVMCountParams(facts->function);
    for (unsigned i = 0; i < count && i < MAX_PARAMETERS; i++)
        if (LLVMGetParam(facts->function, i) == parameter)
            return CLASS_ANY &
                   ~excluded_by(declared_attribute(&facts->attribute_kinds, facts->function,
                                                   ON_ARGUMENT(i), ATTRIBUTE_NOFPCLASS));
    return CLASS_ANY;
}

/* The classes of all the elements. */
static FloatClasses of_constant_vector(LLVMValueRef vector, FloatFormat format)
{
    FloatClasses classes = 0;
    unsigned count = element_count(LLVMTypeOf(vector));
    for (unsigned i = 0; i < count; i++) {
        uint64_t bits;
        if (i == MAX_VISITS || !origin_constant(origin_of_element(vector, i), &bits))
            return CLASS_ANY;
        classes |= float_class_of(format, bits);
    }
    return classes;
}

static FloatClasses of_definition(Query *query, LLVMValueRef value, FloatFormat format)
{
    if (LLVMIsAArgument(value))
        return of_parameter(query->facts, value);
    if (LLVMIsConstant(value))
        return of_constant_vector(value, format);
    if (query->depth == MAX_DEPTH)
        return CLASS_ANY;
    query->depth++;
    FloatClasses classes = of_instruction(query, value, format);
    query->depth--;
    LLVMFastMathFlags flags = fast_math_flags(value);
    classes |= when((flags & LLVMFastMathNoSignedZeros) && (classes & CLASS_ZERO), CLASS_ZERO);
    return classes & ~excluded_by_flags(flags);
}

/* For a vector, the classes of all its elements. The recursion is at most MAX_DEPTH deep. */
static FloatClasses visit(Query *query, LLVMValueRef value)
{
    LLVMTypeRef type = LLVMTypeOf(value);
    if (!is_float_type(type))
        return CLASS_ANY;
    FloatFormat format = float_format(type);
    uint64_t bits;
    if (constant_bits(value, &bits))
        return float_class_of(format, bits);
    if (query->visits_left == 0)
        return CLASS_ANY;
    query->visits_left--;
    if (is_vector_type(type))
        return of_definition(query, value, format);

    Origin origin = origin_of(value);
    unsigned element;
    if (origin_constant(origin, &bits))
        return float_class_of(format, bits);
    if (element_type(LLVMTypeOf(origin.value)) == type && origin_element(origin, &element))
        return of_definition(query, origin.value, format);
    return of_bits(known_bits(query->facts, value), format);
}

FloatClasses float_classes(Facts *facts, LLVMValueRef value)
{
    Query query = {facts, MAX_VISITS, 0};
    return is_vector_type(LLVMTypeOf(value)) ? CLASS_ANY : visit(&query, value);
}

FloatClasses argument_classes(Facts *facts, LLVMValueRef call, unsigned position)
{
    return float_classes(facts, LLVMGetOperand(call, position)) &
           ~excluded_by_flags(fast_math_flags(call)) &
           ~excluded_at(facts, call, ON_ARGUMENT(position));
}
