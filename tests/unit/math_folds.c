/* The math rules' constant folds against MPFR, through the public interface: every half, a
 * sample of bfloat, and the edges and a sample of float and double. */
#include "reference_floats.h"

#include "ir/values.h"
#include "wavefold.h"

#include <fenv.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#ifdef __SSE2__
#include <xmmintrin.h>
#endif

typedef enum Shape {
    UNARY,
    TERNARY,
    TO_INTEGER,
    WITH_INTEGER, /* a second operand, an i32 */
    TO_BOOLEAN,   /* the same, giving an i1 */
    TO_HALVES
} Shape;

typedef struct Inputs {
    const Kind *kind;
    uint64_t bits[3];
    mpfr_t x[3];
    uint32_t integer;
} Inputs;

typedef struct Fold {
    const char *intrinsic;
    Shape shape;
    bool is_overloaded;
    /* False if the call must stay. */
    bool (*reference)(mpfr_t out, Inputs *in);
} Fold;

/* The approximate instructions flush a float, keep a half or double, and are not known to do
 * either with a bfloat. */
static bool pass_denormal(mpfr_t value, const Kind *kind)
{
    if (kind == &single)
        flush(value, kind);
    return kind != &bfloat || !is_denormal(value, kind);
}

static bool reciprocal(mpfr_t out, Inputs *in)
{
    if (!pass_denormal(in->x[0], in->kind))
        return false;
    bool is_certain = mpfr_ui_div(out, 1, in->x[0], MPFR_RNDN) == 0 ||
                      (in->kind == &single && mpfr_get_exp(in->x[0]) == 128);
    round_to(out, in->kind, MPFR_RNDN);
    return pass_denormal(out, in->kind) && is_certain;
}

static bool logarithm(mpfr_t out, Inputs *in)
{
    if (!pass_denormal(in->x[0], in->kind) || (mpfr_regular_p(in->x[0]) && mpfr_sgn(in->x[0]) > 0))
        return false;
    mpfr_log2(out, in->x[0], MPFR_RNDN);
    return true;
}

static bool exponential(mpfr_t out, Inputs *in)
{
    if (!pass_denormal(in->x[0], in->kind) || mpfr_regular_p(in->x[0]))
        return false;
    mpfr_exp2(out, in->x[0], MPFR_RNDN);
    return true;
}

static bool mantissa(mpfr_t out, Inputs *in)
{
    mpfr_exp_t exponent;
    mpfr_frexp(&exponent, out, in->x[0], MPFR_RNDN);
    return true;
}

static bool exponent(mpfr_t out, Inputs *in)
{
    mpfr_set_si(out, mpfr_regular_p(in->x[0]) ? mpfr_get_exp(in->x[0]) : 0, MPFR_RNDN);
    return true;
}

static bool fraction(mpfr_t out, Inputs *in)
{
    mpfr_floor(in->x[1], in->x[0]);
    mpfr_sub(out, in->x[0], in->x[1], MPFR_RNDN);
    round_to(out, in->kind, MPFR_RNDN);
    if (mpfr_number_p(out) && mpfr_cmp_ui(out, 1) == 0) {
        mpfr_nextbelow(out);
        round_to(out, in->kind, MPFR_RNDZ);
    }
    return true;
}

static bool is_signalling(const Inputs *in, unsigned position)
{
    return mpfr_nan_p(in->x[position]) && !has_quiet_bit(in->kind, in->bits[position]);
}

static bool class_test(mpfr_t out, Inputs *in)
{
    unsigned class = is_signalling(in, 0) ? 1 : class_bit(in->x[0], in->kind);
    mpfr_set_si(out, in->integer & class ? -1 : 0, MPFR_RNDN);
    return true;
}

static bool truncation(mpfr_t out, Inputs *in)
{
    mpfr_set(out, in->x[0], MPFR_RNDN);
    round_to(out, &half, MPFR_RNDZ);
    return true;
}

/* In IEEE mode. */
static bool median(mpfr_t out, Inputs *in)
{
    mpfr_min(out, in->x[0], in->x[1], MPFR_RNDN);
    if (mpfr_nan_p(in->x[0]) || mpfr_nan_p(in->x[1]) || mpfr_nan_p(in->x[2])) {
        if (is_signalling(in, 0) || is_signalling(in, 1))
            mpfr_set_nan(out);
        mpfr_min(out, out, in->x[2], MPFR_RNDN);
        if (is_signalling(in, 2))
            mpfr_set_nan(out);
        return true;
    }
    mpfr_max(in->x[0], in->x[0], in->x[1], MPFR_RNDN);
    mpfr_min(in->x[0], in->x[0], in->x[2], MPFR_RNDN);
    mpfr_max(out, out, in->x[0], MPFR_RNDN);
    return true;
}

static bool major_axis(mpfr_t out, Inputs *in)
{
    bool at_least[3][3];
    for (unsigned i = 0; i < 3; i++)
        for (unsigned j = 0; j < 3; j++)
            at_least[i][j] =
                !mpfr_unordered_p(in->x[i], in->x[j]) && mpfr_cmpabs(in->x[i], in->x[j]) >= 0;
    mpfr_mul_ui(out, in->x[at_least[2][0] && at_least[2][1] ? 2 : at_least[1][0]], 2, MPFR_RNDN);
    round_to(out, in->kind, MPFR_RNDN);
    return true;
}

static bool bits_of_two_over_pi(mpfr_t out, Inputs *in)
{
    long biased = (long)(in->bits[0] >> 52 & 2047);
    long skipped = (53L * (in->integer % 32)) + (biased > 1077 ? biased - 1077 : 0);
    mpfr_set_zero(out, 1);
    if (skipped >= 1120)
        return true;
    mpfr_const_pi(out, MPFR_RNDN);
    mpfr_ui_div(out, 2, out, MPFR_RNDN);
    mpfr_mul_2si(out, out, skipped, MPFR_RNDN);
    mpfr_frac(out, out, MPFR_RNDN);
    mpfr_mul_2si(out, out, 53, MPFR_RNDN);
    mpfr_floor(out, out);
    mpfr_mul_2si(out, out, (biased >= 1968 ? 128 : 0) - 53 - skipped, MPFR_RNDN);
    round_to(out, in->kind, MPFR_RNDN);
    return true;
}

/* The first operand goes through the whole sample, and the others jump about in it. */
static void choose_inputs(Inputs *in, size_t index)
{
    uint64_t state = (index + 1) * 0x2545F4914F6CDD1Du;
    in->bits[0] = sample_at(in->kind, index);
    for (unsigned i = 1; i < 3; i++)
        in->bits[i] = sample_at(in->kind, next_random(&state) % sample_count(in->kind));
    in->integer = (uint32_t)next_random(&state);
}

static LLVMValueRef build_fold(LLVMBuilderRef builder, LLVMValueRef callee, const Fold *fold,
                               const Inputs *in)
{
    LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(callee));
    LLVMTypeRef i32 = LLVMInt32TypeInContext(context);
    LLVMValueRef arguments[3];
    for (unsigned i = 0; i < LLVMCountParams(callee); i++)
        arguments[i] = constant_from_bits(in->kind->type(context), in->bits[i]);
    if (fold->shape == WITH_INTEGER || fold->shape == TO_BOOLEAN)
        arguments[1] = LLVMConstInt(i32, in->integer, false);
    return LLVMBuildCall2(builder, LLVMGlobalGetValueType(callee), callee, arguments,
                          LLVMCountParams(callee), "");
}

/* A function that stores the result of one call for every `step`th sample. */
static LLVMBasicBlockRef build_function(LLVMModuleRef module, const Fold *fold, const Kind *kind,
                                        size_t step)
{
    LLVMContextRef context = LLVMGetModuleContext(module);
    LLVMTypeRef types[] = {LLVMInt32TypeInContext(context), kind->type(context)};
    unsigned overloads = fold->shape == TO_INTEGER ? 2 : fold->is_overloaded;
    LLVMValueRef callee = LLVMGetIntrinsicDeclaration(
        module, LLVMLookupIntrinsicID(fold->intrinsic, strlen(fold->intrinsic)),
        types + 2 - overloads, overloads);
    LLVMTypeRef pointer = LLVMPointerTypeInContext(context, 0);
    LLVMValueRef function = LLVMAddFunction(
        module, "f", LLVMFunctionType(LLVMVoidTypeInContext(context), &pointer, 1, false));
    LLVMAddTargetDependentFunctionAttr(function, "target-cpu", "gfx1030");
    LLVMBasicBlockRef block = LLVMAppendBasicBlockInContext(context, function, "");
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(context);
    LLVMPositionBuilderAtEnd(builder, block);
    Inputs in = {.kind = kind};
    for (size_t index = 0; index < sample_count(kind); index += step) {
        choose_inputs(&in, index);
        LLVMBuildStore(builder, build_fold(builder, callee, fold, &in), LLVMGetParam(function, 0));
    }
    LLVMBuildRetVoid(builder);
    LLVMDisposeBuilder(builder);
    return block;
}

static bool is_right(const Fold *fold, Inputs *in, LLVMValueRef result, mpfr_t expected)
{
    for (unsigned i = 0; i < 3; i++)
        decode(in->x[i], in->kind, in->bits[i]);
    if (!fold->reference(expected, in))
        return LLVMIsACallInst(result) != NULL;
    if (!LLVMIsConstant(result))
        return false;
    if (fold->shape == TO_INTEGER || fold->shape == TO_BOOLEAN)
        return mpfr_cmp_si(expected, (long)LLVMConstIntGetSExtValue(result)) == 0;
    bool is_pair = fold->shape == TO_HALVES;
    uint64_t bits;
    return constant_bits(is_pair ? LLVMGetAggregateElement(result, 0) : result, &bits) &&
           encodes(is_pair ? &half : in->kind, bits, expected);
}

/* The host's floating-point mode while the library runs. */
typedef struct HostMode {
    int rounding;
    bool flushes;
    size_t step; /* through the sample */
} HostMode;

static void optimize_under(const HostMode *mode, LLVMModuleRef module)
{
    fenv_t saved;
    assert_int_equal(fegetenv(&saved), 0);
    assert_int_equal(fesetround(mode->rounding), 0);
#ifdef __SSE2__
    const unsigned flush_inputs_and_results = 0x8040;
    if (mode->flushes)
        _mm_setcsr(_mm_getcsr() | flush_inputs_and_results);
#endif
    wavefold_status status = wavefold_optimize(module, NULL, NULL);
    assert_int_equal(fesetenv(&saved), 0);
    assert_int_equal(status, WAVEFOLD_OK);
}

static void check_fold(const HostMode *mode, const Fold *fold, const Kind *kind)
{
    LLVMContextRef context = LLVMContextCreate();
    LLVMModuleRef module = LLVMModuleCreateWithNameInContext("", context);
    size_t step = kind == &bfloat ? 7 * mode->step : mode->step;
    LLVMBasicBlockRef block = build_function(module, fold, kind, step);
    optimize_under(mode, module);

    Inputs in = {.kind = kind};
    mpfr_t expected;
    mpfr_init2(expected, kind == &twice ? WIDE : 300);
    mpfr_inits2(53, in.x[0], in.x[1], in.x[2], NULL);
    size_t index = 0;
    FOR_EACH_INSTRUCTION(store, block) {
        if (!LLVMIsAStoreInst(store))
            continue;
        choose_inputs(&in, index);
        if (!is_right(fold, &in, LLVMGetOperand(store, 0), expected))
            fail_msg("%s of %s %#" PRIx64 " (then %#" PRIx64 ", %#" PRIx64 " or %u) gives %s",
                     fold->intrinsic, kind->name, in.bits[0], in.bits[1], in.bits[2], in.integer,
                     LLVMPrintValueToString(LLVMGetOperand(store, 0)));
        index += step;
    }
    assert_true(index >= sample_count(kind));
    mpfr_clears(expected, in.x[0], in.x[1], in.x[2], NULL);
    LLVMDisposeModule(module);
    LLVMContextDispose(context);
}

static void check_all_folds(void **state)
{
    static const Fold of_every_kind[] = {
        {"llvm.amdgcn.rcp", UNARY, true, reciprocal},
        {"llvm.amdgcn.log", UNARY, true, logarithm},
        {"llvm.amdgcn.exp2", UNARY, true, exponential},
        {"llvm.amdgcn.frexp.mant", UNARY, true, mantissa},
        {"llvm.amdgcn.frexp.exp", TO_INTEGER, true, exponent},
        {"llvm.amdgcn.fract", UNARY, true, fraction},
        {"llvm.amdgcn.class", TO_BOOLEAN, true, class_test},
        {"llvm.amdgcn.fmed3", TERNARY, true, median},
    };
    const Kind *kinds[] = {&half, &bfloat, &single, &twice};
    for (size_t i = 0; i < COUNT(of_every_kind); i++)
        for (size_t k = 0; k < COUNT(kinds); k++)
            check_fold(*state, &of_every_kind[i], kinds[k]);
    check_fold(*state, &(Fold){"llvm.amdgcn.cvt.pkrtz", TO_HALVES, false, truncation}, &single);
    check_fold(*state, &(Fold){"llvm.amdgcn.cubema", TERNARY, false, major_axis}, &single);
    check_fold(*state, &(Fold){"llvm.amdgcn.trig.preop", WITH_INTEGER, true, bits_of_two_over_pi},
               &twice);
    mpfr_free_cache();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        {"in the default mode", check_all_folds, NULL, NULL, &(HostMode){FE_TONEAREST, false, 1}},
        {"rounding up", check_all_folds, NULL, NULL, &(HostMode){FE_UPWARD, false, 31}},
        {"rounding down", check_all_folds, NULL, NULL, &(HostMode){FE_DOWNWARD, false, 31}},
        {"truncating", check_all_folds, NULL, NULL, &(HostMode){FE_TOWARDZERO, false, 31}},
        {"flushing to zero", check_all_folds, NULL, NULL, &(HostMode){FE_TONEAREST, true, 31}},
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
