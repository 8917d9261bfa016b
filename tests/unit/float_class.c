/* The float class analysis. For every class of each operand, what MPFR computes from the edges
 * of those classes must lie in the classes that the analysis gives. */
#include "reference_floats.h"

#include "analysis/float_class.h"
#include "subject.h"

#include <stdio.h>

enum {
    CLASSES = 10,
    EDGES = 3
};

/* Halves, by class. MPFR has one NaN, so the signalling class is left to the examples below. */
static const uint16_t edges[CLASSES][EDGES] = {
    {0},
    {0x7E00, 0x7E00, 0xFFFF},
    {0xFC00, 0xFC00, 0xFC00},
    {0xFBFF, 0x8401, 0x8400},
    {0x83FF, 0x8002, 0x8001},
    {0x8000, 0x8000, 0x8000},
    {0x0000, 0x0000, 0x0000},
    {0x0001, 0x0002, 0x03FF},
    {0x0400, 0x0401, 0x7BFF},
    {0x7C00, 0x7C00, 0x7C00},
};

typedef struct Operation {
    const char *code; /* defines %r from %a, %b and %c */
    int (*unary)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);
    int (*binary)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t);
    int (*ternary)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t);
    bool moves_bits; /* and so never flushes */
} Operation;

static int maximum(mpfr_ptr out, mpfr_srcptr a, mpfr_srcptr b, mpfr_rnd_t direction)
{
    return mpfr_unordered_p(a, b) ? mpfr_add(out, a, b, direction) : mpfr_max(out, a, b, direction);
}

#define UNARY(name) "%r = call half @llvm." name ".f16(half %a)"
#define BINARY(name) "%r = call half @llvm." name ".f16(half %a, half %b)"

static const Operation operations[] = {
    {"%r = fadd half %a, %b", .binary = mpfr_add},
    {"%r = fsub half %a, %b", .binary = mpfr_sub},
    {"%r = fmul half %a, %b", .binary = mpfr_mul},
    {"%r = fmul half %a, %a", .unary = mpfr_sqr},
    {"%r = fdiv half %a, %b", .binary = mpfr_div},
    {"%r = fneg half %a", .unary = mpfr_neg, .moves_bits = true},
    {"%w = fpext half %a to float %r = fptrunc float %w to half", .unary = mpfr_set},
    {"%r = call half @llvm.fma.f16(half %a, half %b, half %c)", .ternary = mpfr_fma},
    {UNARY("fabs"), .unary = mpfr_abs, .moves_bits = true},
    {UNARY("canonicalize"), .unary = mpfr_set},
    {UNARY("sqrt"), .unary = mpfr_sqrt},
    {UNARY("floor"), .unary = mpfr_rint_floor},
    {UNARY("ceil"), .unary = mpfr_rint_ceil},
    {UNARY("exp2"), .unary = mpfr_exp2},
    {UNARY("sin"), .unary = mpfr_sin},
    {BINARY("copysign"), .binary = mpfr_copysign, .moves_bits = true},
    {BINARY("minnum"), .binary = mpfr_min},
    {BINARY("maxnum"), .binary = mpfr_max},
    {BINARY("maximum"), .binary = maximum},
};

/* A function that returns %r. */
static void open_subject(Subject *subject, const char *type, const char *code, const char *mode)
{
    char text[1024];
    int length = snprintf(text, sizeof text,
                          "define %s @f(half %%a, half %%b, half %%c, i16 %%i, i1 %%p) "
                          "\"denormal-fp-math\"=\"%s\" {\nentry:\n%s\nret %s %%r\n}",
                          type, mode, code, type);
    assert_true(length < (int)sizeof text);
    parse_subject(subject, text);
}

static FloatClasses classes_of_result(Subject *subject)
{
    LLVMValueRef end = LLVMGetLastInstruction(LLVMGetLastBasicBlock(subject->facts.function));
    return float_classes(&subject->facts, LLVMGetOperand(end, 0));
}

static void confine_parameter(Facts *facts, unsigned position, unsigned class)
{
    unsigned kind = attribute_kind(&facts->attribute_kinds, ATTRIBUTE_NOFPCLASS);
    LLVMAddAttributeAtIndex(facts->function, ON_ARGUMENT(position),
                            LLVMCreateEnumAttribute(facts->context, kind, CLASS_ANY & ~bit(class)));
}

static FloatClasses observed_classes(const Operation *operation, const unsigned *classes,
                                     bool flushes)
{
    mpfr_t x[3];
    mpfr_t result;
    mpfr_inits2(128, x[0], x[1], x[2], result, NULL);
    FloatClasses seen = 0;
    for (unsigned choice = 0; choice < EDGES * EDGES * EDGES; choice++) {
        for (unsigned i = 0, rest = choice; i < 3; i++, rest /= EDGES) {
            decode(x[i], &half, edges[classes[i]][rest % EDGES]);
            if (flushes)
                flush(x[i], &half);
        }
        if (operation->unary)
            operation->unary(result, x[0], MPFR_RNDN);
        else if (operation->binary)
            operation->binary(result, x[0], x[1], MPFR_RNDN);
        else
            operation->ternary(result, x[0], x[1], x[2], MPFR_RNDN);
        round_to(result, &half, MPFR_RNDN);
        seen |= class_bit(result, &half);
        if (flushes)
            flush(result, &half);
        seen |= class_bit(result, &half);
    }
    mpfr_clears(x[0], x[1], x[2], result, NULL);
    return seen;
}

static void check_operation(const Operation *operation, bool flushes)
{
    Subject subject;
    open_subject(&subject, "half", operation->code, flushes ? "preserve-sign" : "ieee");
    const unsigned usable = CLASSES - 1;
    unsigned count = operation->unary ? usable : usable * usable * (operation->binary ? 1 : usable);
    for (unsigned choice = 0; choice < count; choice++) {
        unsigned classes[3];
        for (unsigned i = 0, rest = choice; i < 3; i++, rest /= usable) {
            classes[i] = 1 + (rest % usable);
            confine_parameter(&subject.facts, i, classes[i]);
        }
        FloatClasses seen = observed_classes(operation, classes, flushes && !operation->moves_bits);
        FloatClasses missed = seen & ~classes_of_result(&subject);
        if (missed)
            fail_msg("'%s' on classes %u, %u and %u%s can be in %#x", operation->code, classes[0],
                     classes[1], classes[2], flushes ? ", flushing," : "", missed);
    }
    close_subject(&subject);
}

static void misses_no_class(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT(operations); i++) {
        check_operation(&operations[i], false);
        check_operation(&operations[i], true);
    }
    mpfr_free_cache();
}

static void finds_what_it_should(void **state)
{
    (void)state;
    static const struct {
        const char *type;
        const char *code;
        FloatClasses classes;
    } examples[] = {
        {"float", "%r = uitofp i16 %i to float", CLASS_POSITIVE_ZERO | CLASS_POSITIVE_NORMAL},
        {"half", "%r = sitofp i16 %i to half", CLASS_POSITIVE_ZERO | CLASS_NORMAL},
        {"half", "%o = or i16 %i, 1 %r = uitofp i16 %o to half",
         CLASS_POSITIVE_NORMAL | CLASS_POSITIVE_INFINITY},
        {"float", "%r = sitofp i1 %p to float", CLASS_POSITIVE_ZERO | CLASS_NORMAL},
        {"float", "%r = fpext half %a to float", CLASS_ANY & ~CLASS_DENORMAL},
        {"half", "%o = and i16 %i, 1023 %r = bitcast i16 %o to half",
         CLASS_POSITIVE_ZERO | CLASS_POSITIVE_DENORMAL},
        {"half", "%r = fmul nnan half %a, 0.0", CLASS_ZERO},
        {"half", "%r = fadd half %a, 0.0", CLASS_ANY & ~CLASS_NEGATIVE_ZERO},
        {"half", "%r = fadd nsz half %a, 0.0", CLASS_ANY},
        {"half", UNARY("canonicalize"), CLASS_ANY & ~CLASS_SIGNALLING_NAN},
        {"half", "%r = call half @llvm.maxnum.f16(half %a, half 1.0)",
         CLASS_NAN | CLASS_POSITIVE_NORMAL | CLASS_POSITIVE_INFINITY},
        {"half", "%r = call nnan half @llvm.minnum.f16(half %a, half -1.0)",
         CLASS_NEGATIVE_NORMAL | CLASS_NEGATIVE_INFINITY},
        {"half", "%r = select i1 %p, half -0.0, half 1.0",
         CLASS_NEGATIVE_ZERO | CLASS_POSITIVE_NORMAL},
        {"half", "%r = select i1 %p, half undef, half 1.0", CLASS_ANY},
        {"half",
         "br label %l l: %r = phi half [1.0, %entry], [%r, %l] br i1 %p, label %l, label %e e:",
         CLASS_POSITIVE_NORMAL},
        {"half", "unreachable l: %r = fneg half %r", CLASS_ANY},
    };
    for (size_t i = 0; i < COUNT(examples); i++) {
        Subject subject;
        open_subject(&subject, examples[i].type, examples[i].code, "ieee");
        if (classes_of_result(&subject) != examples[i].classes)
            fail_msg("'%s' gives %#x", examples[i].code, classes_of_result(&subject));
        close_subject(&subject);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(misses_no_class),
        cmocka_unit_test(finds_what_it_should),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
