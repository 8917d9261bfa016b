/* Evaluates floating-point operations in double precision, then rounds once more. That is
 * exact for the basic operations on all narrower formats. */
#include "check/model/reals.h"

#include "check/machine/contraction.h"
#include "check/model/doubts.h"

#include <math.h>

enum {
    MAX_PERTURBATION_ULPS = 3
};

static Flush resolved(const Wave *wave, Flush flush)
{
    if (flush != FLUSH_DYNAMIC)
        return flush;
    return wave->trial->flushes_dynamic_denormals ? FLUSH_KEEPING_SIGN : FLUSH_NEVER;
}

static DenormalMode mode_for(const Wave *wave, Format format)
{
    const FloatMode *modes = &wave->function->mode;
    DenormalMode mode = format == FORMAT_SINGLE ? modes->single : modes->other;
    return (DenormalMode){resolved(wave, mode.output), resolved(wave, mode.input)};
}

static uint64_t flushed(Format format, uint64_t bits, Flush flush)
{
    if (!flush || !bits_are_denormal(format, bits))
        return bits;
    return flush == FLUSH_KEEPING_SIGN ? bits & sign_mask(format) : 0;
}

double sim_float_input(const Wave *wave, Format format, uint64_t bits)
{
    if (bits_are_denormal(format, bits))
        bits = flushed(format, bits, mode_for(wave, format).input);
    return sim_to_double(format, bits);
}

double sim_smaller(double a, double b)
{
    return isnan(b) || a < b || (a == b && signbit(a)) ? a : b;
}

double sim_larger(double a, double b)
{
    return isnan(b) || a > b || (a == b && !signbit(a)) ? a : b;
}

static unsigned input_classes(const Op *op, const uint64_t *x)
{
    unsigned classes = 0;
    for (unsigned i = 0; i < op->float_inputs; i++)
        classes |= sim_float_class(op->in_format, x[i]);
    return classes;
}

/* A payload is zero or comes from an operand. So the bits of a float that a bfloat lacks stay
 * clear, unless a NaN operand has some of them. */
static uint64_t clear_payload(const Op *op, const uint64_t *x)
{
    uint64_t low = ones(fraction_width(FORMAT_SINGLE) - fraction_width(FORMAT_BFLOAT));
    if (op->format != FORMAT_SINGLE)
        return 0;
    for (unsigned i = 0; i < op->float_inputs && op->in_format != FORMAT_BFLOAT; i++)
        if (bits_are_nan(op->in_format, x[i]) && (op->in_format != FORMAT_SINGLE || x[i] & low))
            return 0;
    return low;
}

/* LLVM leaves a NaN's sign and payload open, and lets a signalling one pass unchanged. */
static Scalar nan_result(const Wave *wave, const Op *op, const uint64_t *x, uint64_t bits,
                         bool may_signal)
{
    Format format = op->format;
    uint64_t open = sign_mask(format) | (fraction_mask(format) >> 1);
    if (wave->trial->is_adversarial)
        bits ^= wave->trial->seed & open & ~clear_payload(op, x);
    return (Scalar){bits, open | (may_signal ? quiet_mask(format) : 0), false};
}

Scalar sim_float_result(Wave *wave, const Op *op, const uint64_t *x, uint64_t bits, unsigned traits)
{
    Format format = op->format;
    Scalar result = exactly(bits);
    unsigned kind = format ? sim_float_class(format, bits) : 0;
    bool has_flags = op->flags & (OP_NO_NANS | OP_NO_INFS | OP_NO_SIGNED_ZEROS);
    if (!has_flags && !(kind & (IS_NAN | IS_DENORMAL)))
        return result;
    unsigned inputs = input_classes(op, x);
    if (kind & IS_NAN) {
        result = nan_result(wave, op, x, bits, inputs & IS_SIGNALLING && !(traits & REAL_QUIETS));
    } else if (kind & IS_DENORMAL && traits & REAL_FLUSHES && format == FORMAT_SINGLE) {
        result.bits &= sign_mask(format);
    } else if (kind & IS_DENORMAL) {
        /* A flushing mode allows a flushed result but does not demand it. */
        result = either(exactly(flushed(format, bits, mode_for(wave, format).output)), result);
    }
    bool sign_comes_from_zero =
        format && (!magnitude(format, result.bits) ||
                   (kind & IS_INFINITE && inputs & (IS_ZERO | IS_DENORMAL)));
    if (op->flags & OP_NO_SIGNED_ZEROS && sign_comes_from_zero) {
        result.unknown |= sign_mask(format);
        if (wave->trial->is_adversarial && !magnitude(format, result.bits))
            result.bits = wave->trial->seed & sign_mask(format);
    }
    result.poison = (op->flags & OP_NO_NANS && (inputs | kind) & IS_NAN) ||
                    (op->flags & OP_NO_INFS && (inputs | kind) & IS_INFINITE);
    return result;
}

static bool is_perturbed(const Run *run)
{
    return run->perturbation && !is_contracting(run);
}

static uint64_t perturbation_for(const Wave *wave, const Op *op, uint64_t bits)
{
    return mix(mix(wave->run->perturbation, op->out), bits);
}

Scalar sim_perturb(Wave *wave, const Op *op, Scalar result, double scale)
{
    Format format = op->format;
    wave->run->is_inexact = true;
    if (!is_perturbed(wave->run) || result.unknown & ~sign_mask(format) || !isfinite(scale))
        return result;
    int ulps = (int)(perturbation_for(wave, op, result.bits) % (2 * MAX_PERTURBATION_ULPS + 1)) -
               MAX_PERTURBATION_ULPS;
    double error = ldexp(scale, -(int)fraction_width(format)) * ulps;
    double value = sim_to_double(format, result.bits);
    /* A denormal's last place is more than its size suggests. It stays short of zero, which later
     * operations would treat quite differently. */
    double least = sim_to_double(format, 1) * ulps;
    if (bits_are_denormal(format, result.bits) && fabs(error) < fabs(least) &&
        fabs(least) < fabs(value))
        error = least;
    if (error != 0)
        result.bits = rounded_to(format, value + error);
    return result;
}

/* Rounded to odd for the narrow formats, which makes their second rounding harmless. */
static double fused(Format format, const double *v)
{
    double sum = fma(v[0], v[1], v[2]);
    if (format == FORMAT_DOUBLE || !isfinite(sum))
        return sum;
    double product = v[0] * v[1];
    double part = sum - product;
    double error = (product - (sum - part)) + (v[2] - part);
    if (error != 0 && !(rounded_to(FORMAT_DOUBLE, sum) & 1))
        sum = nextafter(sum, error > 0 ? INFINITY : -INFINITY);
    return sum;
}

static double apply(const Wave *wave, const Op *op, const uint64_t *x, Flush flush, double *v)
{
    const Real *real = op->data;
    for (unsigned i = 0; i < op->float_inputs; i++)
        v[i] = sim_to_double(op->in_format, flushed(op->in_format, x[i], flush));
    if (real->traits & REAL_LEGACY_ZERO && (v[0] == 0 || v[1] == 0)) {
        v[0] = v[1] = 0;
        if (real->traits & REAL_FUSED && holds_in_trial(wave, DOUBT_LEGACY_FMA_SKIPS_SUM))
            return v[2];
    }
    if (real->binary)
        return real->binary(v[0], v[1]);
    if (real->unary)
        return real->unary(v[0]);
    return real->ternary ? real->ternary(v[0], v[1], v[2]) : fused(op->format, v);
}

/* Under d16-rounding a texel may be truncated where the code rounds it, and under d16-pack the
 * other way round. The image model makes the two agree except in the cases noted in `run`. */
static Rounding rounding_of(Wave *wave, const Op *op, unsigned traits)
{
    Run *run = wave->run;
    bool truncates = traits & REAL_TRUNCATES;
    bool is_free =
        op->format == FORMAT_HALF && op->in_format == FORMAT_SINGLE &&
        (truncates ? run->read_rounding_image && is_assumed(wave, ASSUMED_D16_PACK)
                   : run->read_truncating_image && is_assumed(wave, ASSUMED_D16_ROUNDING));
    run->is_inexact |= is_free;
    if (is_free && is_perturbed(run))
        truncates ^= run->perturbation <= 1 || perturbation_for(wave, op, 0) & 1;
    return truncates ? ROUND_TO_ZERO : ROUND_TO_EVEN;
}

static bool sums_exactly(const Wave *wave, const Op *op, const double *v, double value)
{
    FloatStyle style = wave->trial->floats;
    return (style == FLOATS_EXACT || style == FLOATS_SPRINKLED) && v[0] == rint(v[0]) &&
           v[1] == rint(v[1]) && fabs(value) < ldexp(1, (int)fraction_width(op->format));
}

/* Near the ends of the range, another order may overflow or underflow, or avoid it. */
static bool is_extreme(const Op *op, const double *v, double scale)
{
    double largest = sim_to_double(op->format, exponent_mask(op->format) - 1);
    double reach = op->flags & OP_REASSOC && op->width > 16 ? sqrt(largest) : largest / 4;
    bool has_extreme_operand = false;
    bool has_infinity = false;
    for (unsigned i = 0; i < op->float_inputs; i++) {
        if (isnan(v[i]))
            return false;
        has_infinity |= isinf(v[i]) != 0;
        has_extreme_operand |=
            isfinite(v[i]) && (fabs(v[i]) > reach || (v[i] != 0 && fabs(v[i]) < 1 / reach));
    }
    /* The other terms, combined first, may give the opposite infinity. */
    if (has_infinity)
        return has_extreme_operand && op->flags & OP_REASSOC;
    return scale > reach || (scale != 0 && scale < 1 / reach) ||
           (scale == 0 && v[0] != 0 && v[1] != 0) ||
           (has_extreme_operand && op->flags & (OP_REASSOC | OP_RECIPROCAL));
}

static Scalar loosen(Wave *wave, const Op *op, const double *v, double value, Scalar result)
{
    unsigned traits = ((const Real *)op->data)->traits;
    wave->run->is_inexact = true;
    if (!is_perturbed(wave->run))
        return result;
    double scale = fabs(value);
    if (traits & REAL_SUM) {
        if (sums_exactly(wave, op, v, value))
            return result;
        scale = fmax(fabs(v[0]), fabs(v[1]));
    } else if (traits & REAL_FUSED) {
        scale = fmax(fabs(v[0] * v[1]), op->flags & OP_REASSOC ? fabs(v[2]) : 0);
    }
    if (!(traits & REAL_LIBRARY) && is_extreme(op, v, scale))
        return (Scalar){result.bits, ones(op->width), op->flags & (OP_NO_NANS | OP_NO_INFS)};
    return sim_perturb(wave, op, result, scale);
}

/* What else a denormal operand may give: `afn` may flush it or not, and an operation that
 * only hands it on may be removed, flush and all. */
static Scalar allow_other_flushing(const Wave *wave, const Op *op, const uint64_t *x, Flush flush,
                                   Scalar result)
{
    unsigned traits = ((const Real *)op->data)->traits;
    double v[3] = {0};
    uint64_t other =
        rounded_to(op->format, apply(wave, op, x, flush ? FLUSH_NEVER : FLUSH_KEEPING_SIGN, v));
    bool is_allowed = op->flags & OP_APPROXIMATE ||
                      (flush && (traits & REAL_MAY_FLUSH || bits_are_denormal(op->format, other)));
    if (!is_allowed || (bits_are_nan(op->format, other) && bits_are_nan(op->format, result.bits)))
        return result;
    return either(result, exactly(other));
}

static Scalar evaluate(Wave *wave, const Op *op, const uint64_t *x)
{
    unsigned traits = ((const Real *)op->data)->traits;
    Format from = op->in_format;
    bool always_flushes = traits & REAL_FLUSHES && from == FORMAT_SINGLE;
    bool has_denormal = false;
    for (unsigned i = 0; i < op->float_inputs; i++)
        has_denormal |= bits_are_denormal(from, x[i]);
    Flush flush = FLUSH_NEVER;
    if (has_denormal)
        flush = always_flushes ? FLUSH_KEEPING_SIGN : mode_for(wave, from).input;

    double v[3] = {0};
    double value = apply(wave, op, x, flush, v);
    Rounding rounding = op->format == FORMAT_HALF ? rounding_of(wave, op, traits) : ROUND_TO_EVEN;
    Scalar result =
        sim_float_result(wave, op, x, sim_from_double(op->format, value, rounding), traits);
    if (traits & REAL_SKIPS_NAN && input_classes(op, x) & IS_SIGNALLING) {
        Scalar nan = sim_float_result(wave, op, x, rounded_to(op->format, NAN), traits);
        result = is_in_ieee_mode(wave) ? either(nan, result) : either(result, nan);
    }
    if (!wave->run->is_loose)
        return result;
    if (has_denormal && !always_flushes)
        result = allow_other_flushing(wave, op, x, flush, result);
    return op->flags & OP_INEXACT ? loosen(wave, op, v, value, result) : result;
}

Op sim_real_model(const Real *real, unsigned flags)
{
    unsigned traits = real->traits;
    unsigned licences = OP_REASSOC;
    if (traits & REAL_PRODUCT)
        licences |= OP_CONTRACT | OP_RECIPROCAL | OP_APPROXIMATE;
    bool is_inexact = traits & (REAL_LIBRARY | REAL_MAY_SPLIT) ||
                      (traits & (REAL_SUM | REAL_PRODUCT | REAL_FUSED) && flags & licences);
    return (Op){.lane = evaluate,
                .data = real,
                .flags = (uint16_t)(flags | (is_inexact ? OP_INEXACT : 0)),
                .float_inputs = (uint8_t)(3 - (real->binary != NULL) - (2 * (real->unary != NULL))),
                .spread = SPREAD_FLOAT};
}

static bool has_exotic_float(LLVMValueRef value)
{
    LLVMTypeRef type = LLVMTypeOf(value);
    LLVMTypeKind kind = LLVMGetTypeKind(type);
    if (kind == LLVMVectorTypeKind)
        kind = LLVMGetTypeKind(type = LLVMGetElementType(type));
    return kind == LLVMFP128TypeKind || kind == LLVMPPC_FP128TypeKind ||
           kind == LLVMX86_FP80TypeKind ||
           (kind == LLVMIntegerTypeKind && LLVMGetIntTypeWidth(type) > 64);
}

/* Whether it needs the number itself, so that no product can be fused past it. */
static bool consumes_number(LLVMValueRef user)
{
    static const char *const roundings[] = {"llvm.round",     "llvm.roundeven",  "llvm.rint",
                                            "llvm.nearbyint", "llvm.floor",      "llvm.ceil",
                                            "llvm.trunc",     "llvm.fptosi.sat", "llvm.fptoui.sat"};
    for (size_t i = 0; LLVMIsACallInst(user) && i < SIM_COUNT(roundings); i++)
        if (sim_name_is(sim_name(LLVMGetCalledValue(user)), roundings[i]))
            return true;
    if (LLVMIsAStoreInst(user))
        return LLVMGetPointerAddressSpace(LLVMTypeOf(LLVMGetOperand(user, 1))) == ADDRESS_GLOBAL;
    return LLVMIsAFPToSIInst(user) || LLVMIsAFPToUIInst(user) || LLVMIsAFCmpInst(user);
}

/* `contract` alone changes a product only by fusing it with a sum. */
static bool may_reach_sum(LLVMValueRef product)
{
    for (LLVMUseRef use = LLVMGetFirstUse(product); use; use = LLVMGetNextUse(use))
        if (!consumes_number(LLVMGetUser(use)))
            return true;
    return false;
}

bool sim_emit_float(Decoder *decoder, Operation *operation, Op model, unsigned count)
{
    if (has_exotic_float(operation->source) ||
        has_exotic_float(LLVMGetOperand(operation->source, 0)))
        return sim_unmodelled(decoder, operation, "arithmetic on more than 64 bits");
    unsigned loosening = OP_REASSOC | OP_RECIPROCAL | OP_APPROXIMATE;
    if (operation->opcode == LLVMFMul && !(model.flags & loosening) &&
        !may_reach_sum(operation->source))
        model.flags &= (uint16_t)~OP_INEXACT;
    if (sim_metadata(operation->source, "fpmath") && model.lane == evaluate)
        model.flags |= OP_INEXACT;
    if (model.flags & OP_CONTRACT &&
        (operation->opcode == LLVMFAdd || operation->opcode == LLVMFSub)) {
        model.run = machine_run_contractible_sum;
        model.flags |= OP_PURE;
    }
    sim_emit_elementwise(decoder, operation, model, count);
    return true;
}

bool sim_decode_real(Decoder *decoder, Operation *call, const Real *table, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!sim_name_is(call->name, table[i].name))
            continue;
        Op model = sim_real_model(&table[i], sim_fast_math_flags(decoder, call->source));
        return sim_emit_float(decoder, call, model, model.float_inputs);
    }
    return false;
}
