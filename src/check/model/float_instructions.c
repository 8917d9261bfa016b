/* LLVM's own floating-point instructions and intrinsics. */
#include "check/model/reals.h"

#include <math.h>

static double add(double a, double b)
{
    return a + b;
}

static double subtract(double a, double b)
{
    return a - b;
}

static double multiply(double a, double b)
{
    return a * b;
}

static double divide(double a, double b)
{
    return a / b;
}

static double same(double a)
{
    return a;
}

static double minimum(double a, double b)
{
    return isnan(a) || isnan(b) ? NAN : sim_smaller(a, b);
}

static double maximum(double a, double b)
{
    return isnan(a) || isnan(b) ? NAN : sim_larger(a, b);
}

static double power_of_ten(double a)
{
    return pow(10, a);
}

/* Instructions and what reductions and atomics call them. */
static const Real basic[] = {
    {"fadd", .binary = add, .traits = REAL_SUM},
    {"fsub", .binary = subtract, .traits = REAL_SUM},
    {"fmul", .binary = multiply, .traits = REAL_PRODUCT},
    {"fdiv", .binary = divide, .traits = REAL_PRODUCT},
    {"frem", .binary = fmod},
    {"fmin", .binary = sim_smaller, .traits = REAL_SKIPS_NAN},
    {"fmax", .binary = sim_larger, .traits = REAL_SKIPS_NAN},
    {"fminimum", .binary = minimum},
    {"fmaximum", .binary = maximum},
};

static const Real conversion = {"convert", .unary = same};

static const Real intrinsics[] = {
    {"fma", .traits = REAL_FUSED},
    {"fmuladd", .traits = REAL_FUSED | REAL_MAY_SPLIT},
    {"minnum", .binary = sim_smaller, .traits = REAL_SKIPS_NAN},
    {"maxnum", .binary = sim_larger, .traits = REAL_SKIPS_NAN},
    {"minimumnum", .binary = sim_smaller},
    {"maximumnum", .binary = sim_larger},
    {"minimum", .binary = minimum},
    {"maximum", .binary = maximum},
    {"canonicalize", .unary = same, .traits = REAL_QUIETS},
    {"sqrt", .unary = sqrt, .traits = REAL_PRODUCT},
    {"floor", .unary = floor},
    {"ceil", .unary = ceil},
    {"trunc", .unary = trunc},
    {"round", .unary = round},
    {"rint", .unary = rint},
    {"nearbyint", .unary = rint},
    {"roundeven", .unary = rint},
    {"sin", .unary = sin, .traits = REAL_LIBRARY},
    {"cos", .unary = cos, .traits = REAL_LIBRARY},
    {"tan", .unary = tan, .traits = REAL_LIBRARY},
    {"tanh", .unary = tanh, .traits = REAL_LIBRARY},
    {"exp", .unary = exp, .traits = REAL_LIBRARY},
    {"exp2", .unary = exp2, .traits = REAL_LIBRARY},
    {"exp10", .unary = power_of_ten, .traits = REAL_LIBRARY},
    {"log", .unary = log, .traits = REAL_LIBRARY},
    {"log2", .unary = log2, .traits = REAL_LIBRARY},
    {"log10", .unary = log10, .traits = REAL_LIBRARY},
    {"pow", .binary = pow, .traits = REAL_LIBRARY},
};

bool sim_float_combiner(const char *name, Op *model)
{
    for (size_t i = 0; i < SIM_COUNT(basic); i++) {
        if (sim_name_is(name, basic[i].name)) {
            *model = sim_real_model(&basic[i], 0);
            return true;
        }
    }
    return false;
}

/* A predicate's four bits accept equal, greater, less and unordered operands. */
static Scalar compare(Wave *wave, const Op *op, const uint64_t *x)
{
    double a = sim_float_input(wave, op->in_format, x[0]);
    double b = sim_float_input(wave, op->in_format, x[1]);
    unsigned relation = isunordered(a, b) ? 3 : (unsigned)(a > b) + (2U * (a < b));
    return sim_float_result(wave, op, x, has_bit(op->detail, relation), 0);
}

Op sim_float_comparison(unsigned predicate, unsigned flags)
{
    return (Op){.lane = compare,
                .detail = predicate,
                .flags = (uint16_t)flags,
                .float_inputs = 2,
                .spread = SPREAD_FLOAT};
}

typedef enum SignChange {
    SIGN_FLIP,
    SIGN_CLEAR,
    SIGN_COPY
} SignChange;

static Scalar change_sign(Wave *wave, const Op *op, const uint64_t *x)
{
    (void)wave;
    uint64_t sign = sign_mask(op->format);
    if (op->detail == SIGN_FLIP)
        return exactly(x[0] ^ sign);
    return exactly((x[0] & ~sign) | (op->detail == SIGN_COPY ? x[1] & sign : 0));
}

static bool decode_sign_change(Decoder *decoder, Operation *operation, SignChange change)
{
    unsigned count = operation->operand_count;
    for (unsigned i = 0; i < count; i++)
        operation->operands[i] =
            sim_apply_fast_math(decoder, operation->operands[i], LLVMTypeOf(operation->source),
                                sim_fast_math_flags(decoder, operation->source));
    Op model = {.lane = change_sign,
                .detail = change,
                .float_inputs = (uint8_t)count,
                .spread = SPREAD_BITWISE};
    return sim_emit_float(decoder, operation, model, count);
}

enum {
    CONVERT_SIGNED = 1,
    CONVERT_SATURATING = 2
};

static Scalar to_integer(Wave *wave, const Op *op, const uint64_t *x)
{
    (void)wave;
    bool is_signed = op->detail & CONVERT_SIGNED;
    double value = trunc(sim_to_double(op->in_format, x[0]));
    double end = ldexp(1, op->width - is_signed);
    if (value < end && value >= (is_signed ? -end : 0))
        return exactly((value < 0 ? (uint64_t)(int64_t)value : (uint64_t)value) & ones(op->width));
    uint64_t largest = ones(op->width - (unsigned)is_signed);
    uint64_t bits = value > 0 ? largest : ~largest & ones(op->width);
    return (Scalar){isnan(value) ? 0 : bits, 0, !(op->detail & CONVERT_SATURATING)};
}

static Scalar from_integer(Wave *wave, const Op *op, const uint64_t *x)
{
    (void)wave;
    bool top_bit = has_bit(x[0], op->in_width - 1U);
    bool is_negative = op->detail & CONVERT_SIGNED && top_bit;
    uint64_t size = is_negative ? (0 - x[0]) & ones(op->in_width) : x[0];
    /* Folding the low bits into one keeps the first of the two roundings exact. */
    if (op->format != FORMAT_DOUBLE && size >> 53)
        size = (size & ~ones(11)) | (size & ones(11) ? bit_at(11) : 0);
    uint64_t bits = rounded_to(op->format, is_negative ? -(double)size : (double)size);
    return (Scalar){bits, 0, op->flags & OP_EXACT && top_bit};
}

static Op to_integer_model(unsigned kind)
{
    return (Op){.lane = to_integer,
                .detail = kind,
                .flags = kind & CONVERT_SATURATING ? 0 : OP_PARTIAL,
                .float_inputs = 1,
                .spread = SPREAD_FLOAT};
}

static bool decode_binary(Decoder *decoder, Operation *operation, const Real *real)
{
    unsigned flags = sim_fast_math_flags(decoder, operation->source);
    if (real->traits & REAL_SUM && decoder->function->assumptions & ASSUMED_REASSOC)
        flags |= OP_REASSOC;
    decoder->function->reassociates |= real->traits & REAL_SUM && flags & OP_REASSOC;
    return sim_emit_float(decoder, operation, sim_real_model(real, flags), 2);
}

bool sim_decode_float(Decoder *decoder, Operation *operation)
{
    static const LLVMOpcode binary[] = {LLVMFAdd, LLVMFSub, LLVMFMul, LLVMFDiv, LLVMFRem};
    for (size_t i = 0; i < SIM_COUNT(binary); i++)
        if (operation->opcode == binary[i])
            return decode_binary(decoder, operation, &basic[i]);
    LLVMValueRef source = operation->source;
    unsigned flags = sim_fast_math_flags(decoder, source);
    Op model;
    switch (operation->opcode) {
    case LLVMFNeg:
        decode_sign_change(decoder, operation, SIGN_FLIP);
        return true;
    case LLVMFCmp:
        model = sim_float_comparison(LLVMGetFCmpPredicate(source), flags);
        break;
    case LLVMFPTrunc:
    case LLVMFPExt:
        model = sim_real_model(&conversion, flags);
        break;
    case LLVMFPToSI:
    case LLVMFPToUI:
        model = to_integer_model(operation->opcode == LLVMFPToSI ? CONVERT_SIGNED : 0);
        break;
    case LLVMSIToFP:
        model = (Op){.lane = from_integer, .detail = CONVERT_SIGNED};
        break;
    case LLVMUIToFP:
        model = (Op){.lane = from_integer, .flags = LLVMGetNNeg(source) ? OP_EXACT : 0};
        break;
    default:
        return false;
    }
    return sim_emit_float(decoder, operation, model, operation->operand_count);
}

static Scalar has_class(Wave *wave, const Op *op, const uint64_t *x)
{
    (void)wave;
    return exactly((sim_float_class(op->in_format, x[0]) & x[1]) != 0);
}

Op sim_class_test(void)
{
    return (Op){.lane = has_class, .float_inputs = 1, .spread = SPREAD_FLOAT};
}

/* ldexp, or powi if the op is inexact. `detail` is the width of the integer operand. */
static Scalar scale(Wave *wave, const Op *op, const uint64_t *x)
{
    double base = sim_float_input(wave, op->format, x[0]);
    double exponent = (double)as_signed(x[1], (unsigned)op->detail);
    if (op->flags & OP_INEXACT) {
        double power = pow(base, exponent);
        return sim_perturb(wave, op,
                           sim_float_result(wave, op, x, rounded_to(op->format, power), 0), power);
    }
    double scaled = ldexp(base, (int)fmax(-5000, fmin(exponent, 5000)));
    return sim_float_result(wave, op, x, rounded_to(op->format, scaled), 0);
}

static bool decode_reduction(Decoder *decoder, Operation *call)
{
    const char *name = call->name;
    Op model;
    if (!sim_skip(&name, "vector.reduce.") || !call->layout->fields[0].usage.format ||
        !sim_float_combiner(name, &model))
        return false;
    sim_emit_reduction(decoder, call,
                       sim_real_model(model.data, sim_fast_math_flags(decoder, call->source)),
                       sim_join_operands(decoder, call, 0, call->operand_count));
    return true;
}

bool sim_decode_float_call(Decoder *decoder, Operation *call)
{
    const char *name = call->name;
    if (sim_name_is(name, "fabs"))
        return decode_sign_change(decoder, call, SIGN_CLEAR);
    if (sim_name_is(name, "copysign"))
        return decode_sign_change(decoder, call, SIGN_COPY);
    if (sim_name_is(name, "is.fpclass"))
        return sim_emit_float(decoder, call, sim_class_test(), 2);
    if (sim_name_is(name, "fptosi.sat") || sim_name_is(name, "fptoui.sat"))
        return sim_emit_float(
            decoder, call,
            to_integer_model(CONVERT_SATURATING | (name[4] == 's' ? CONVERT_SIGNED : 0)), 1);
    if (sim_name_is(name, "ldexp") || sim_name_is(name, "powi")) {
        Op model = {.lane = scale,
                    .detail = sim_operand_usage(decoder, call, 1).width,
                    .flags = (uint16_t)(sim_fast_math_flags(decoder, call->source) |
                                        (name[0] == 'p' ? OP_INEXACT : 0)),
                    .float_inputs = 1,
                    .spread = SPREAD_FLOAT};
        return sim_emit_float(decoder, call, model, 2);
    }
    return sim_decode_real(decoder, call, intrinsics, SIM_COUNT(intrinsics)) ||
           decode_reduction(decoder, call);
}
