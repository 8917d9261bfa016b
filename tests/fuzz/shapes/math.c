/* Hardware math. */
#include "shapes/shapes.h"

static Type float_type(Generator *g, bool may_be_double)
{
    if (g->target.generation >= 8 && chance(g, 25))
        return HALF;
    return may_be_double && chance(g, 20) ? DOUBLE : FLOAT;
}

static void write_unary_math(Generator *g)
{
    unsigned form = below(g, 12);
    Type type = float_type(g, form >= 3);
    Value source = chance(g, 50) ? any_constant(g, type) : odd_operand(g, type);
    if (form < 3)
        publish(g, emit_amdgcn(g, type, "{log|exp2}(%V)", source));
    else if (form == 3)
        publish(g, emit_amdgcn(g, type == HALF ? I16 : I32, "frexp.exp(%V)", source));
    else if (form == 4 && llvm_has(INTR_CVT_OFF_F32_I4))
        publish(g, emit_amdgcn(g, FLOAT, "cvt.off.f32.i4(i32 $odd(i32))"));
    else if (form == 5 && type != DOUBLE && llvm_has(INTR_TANH))
        publish(g, emit_amdgcn(g, type, "tanh(%t {%v|undef|poison})", type, source));
    else
        publish(g, emit_amdgcn(g, type, "{rcp|rcp|rsq|sqrt|sqrt|frexp.mant|fract}(%V)", source));
}

void shape_reciprocal_root(Generator *g)
{
    Type type = float_type(g, true);
    const char *flags = "{contract|contract|contract afn|contract afn|contract nnan|contract ninf|"
                        "contract nsz|afn|fast|}";
    bool generic = chance(g, 60);
    Value root = emit(g, type, "call %s %t @llvm.%ssqrt(%t {$any(%t)|$known(%t)})%s", flags, type,
                      generic ? "" : "amdgcn.", type, type, type,
                      generic && chance(g, 40) ? ", !fpmath !{float {0.5|1.0|2.5}}" : "");
    if (chance(g, 12))
        observe(g, root);
    publish(g, emit(g, type, "call %s %t @llvm.amdgcn.rcp(%V)", flags, type, root));
}

void shape_float_class(Generator *g)
{
    Type type = float_type(g, true);
    Value source = chance(g, 75) ? partly_known_value(g, type) : odd_operand(g, type);
    publish(g, emit_amdgcn(g, I1, "class(%V, i32 {%u|3|96|144|1023|$odd(i32)})", source,
                           below(g, 1024)));
    if (chance(g, 30))
        publish(g,
                emit(g, I1, "{or|or|and|xor} %V, %v",
                     emit_amdgcn(g, I1, "class(%V, i32 %u)", source, below(g, 1024)),
                     emit_amdgcn(g, I1, "class(%V, i32 %u)",
                                 chance(g, 80) ? source : odd_operand(g, type), below(g, 2048))));
    /* A test for each class shows any that the analysis wrongly rules out. */
    for (unsigned i = chance(g, 70) ? 0 : 10; i < 10; i++)
        observe(g, emit_amdgcn(g, I1, "class(%V, i32 %u)", source, 1u << i));
}

/* A float that half holds exactly, or nearly. */
static Value likely_half(Generator *g)
{
    unsigned roll = below(g, 10);
    if (roll < 5)
        return emit(g, FLOAT, "fpext half {$half|$half|$known(half)} to float");
    if (roll < 7)
        return half_sized_constant(g, FLOAT);
    return odd_operand(g, FLOAT);
}

static void write_pack(Generator *g)
{
    Type pair = vector_of(I16, 2);
    if (chance(g, 60)) {
        Value low = likely_half(g);
        Value high = likely_half(g);
        use_channels(g, emit_amdgcn(g, vector_of(HALF, 2), "cvt.pkrtz(%V, %V)", low, high));
        return;
    }
    Type type = PICK(g, I32, FLOAT);
    publish(g,
            emit_amdgcn(g, pair,
                        "cvt.pk%s.{i|u}16(%t {undef|poison|$odd(%t)}, %t {undef|poison|$odd(%t)})",
                        type == FLOAT ? "norm" : "", type, type, type, type));
}

void shape_bit_field(Generator *g)
{
    if (chance(g, 30) && g->target.generation >= 8) {
        unsigned selector = 0;
        for (unsigned i = 0; i < 4; i++)
            selector = selector << 8 | (chance(g, 90) ? below(g, 14) : below(g, 256));
        publish(g, emit_amdgcn(g, I32,
                               "perm(i32 {$const(i32)|%u|$odd(i32)}, i32 {$const(i32)|$odd(i32)}, "
                               "i32 {%u|%u|$odd(i32)})",
                               selector * 0x9E3779B9u, selector, selector));
        return;
    }
    Type type = chance(g, 90) ? I32 : I64;
    const char *field = "{0|1|4|8|16|24|31|32|33|63|64|-1|$odd(i32)|$odd(i32)|$i32}";
    publish(g, emit_amdgcn(g, type, "{u|s}bfe(%t {$any(%t)|$odd(%t)}, i32 %s, i32 %s)", type, type,
                           type, field, field));
}

static void write_median(Generator *g)
{
    Type type = target_has(&g->target, FEATURE_MED3_16) && chance(g, 20) ? HALF : FLOAT;
    bool narrow = type == FLOAT && chance(g, 35);
    Value operands[3];
    for (unsigned i = 0; i < COUNT_OF(operands); i++)
        operands[i] = narrow ? likely_half(g) : odd_operand(g, type);
    /* Zeros of both signs that meet show what a rewrite takes their order to be. */
    for (unsigned i = chance(g, 20) ? 0 : COUNT_OF(operands); i < COUNT_OF(operands); i++)
        operands[i] = operand_from(g, type, "{0.0|-0.0|-1.0|0xFFF0000000000000|%v|%v}", operands[i],
                                   partly_known_value(g, type));
    if (narrow && chance(g, 10))
        observe(g, operands[0]);
    publish(g, emit_amdgcn(g, type, "fmed3(%V, %V, %V)", operands[0], operands[1], operands[2]));
}

static Value factor(Generator *g)
{
    if (chance(g, 15))
        return likely_zero(g, FLOAT);
    return operand_from(g, FLOAT, "{$known(float)|$known(float)|$odd(float)|$float|2.0|-0.5}");
}

static void write_legacy_multiply(Generator *g)
{
    Value left = factor(g);
    Value right = factor(g);
    const char *flags = "{||nsz|nsz|$flags}";
    if (target_has(&g->target, FEATURE_FMA_LEGACY) && chance(g, 50))
        publish(g, emit(g, FLOAT,
                        "call %s float @llvm.amdgcn.fma.legacy(%V, %V, float "
                        "{$odd(float)|$known(float)|-0.0})",
                        flags, left, right));
    else
        publish(g, emit(g, FLOAT, "call %s float @llvm.amdgcn.fmul.legacy(%V, %V)", flags, left,
                        right));
}

static Value zero_test(Generator *g, Value value, bool equal)
{
    const char *predicate =
        chance(g, 90) ? (equal ? "oeq" : "une") : (equal ? "{ueq|ole}" : "{one|ogt}");
    const char *zero = chance(g, 95) ? "{0.0|0.0|-0.0}" : "$const(float)";
    return emit(g, I1, "fcmp $flags %s float {%v, %s|%v, %s|%s, %v}", predicate, value, zero, value,
                zero, zero, value);
}

static Value zero_if(Generator *g, Value test, bool equal, Value otherwise)
{
    if (chance(g, 15)) {
        Value bits = reinterpret(g, otherwise, I32);
        bits = equal ? emit(g, I32, "select %V, i32 0, %V", test, bits)
                     : emit(g, I32, "select %V, %V, i32 0", test, bits);
        return reinterpret(g, bits, FLOAT);
    }
    Value zero = operand_from(g, FLOAT, chance(g, 90) ? "0.0" : "{-0.0|1.0}");
    return emit(g, FLOAT, "select $flags %V, %V, %V", test, equal ? zero : otherwise,
                equal ? otherwise : zero);
}

/* How translators of Direct3D 9 shaders spell a multiplication in which zero always wins. */
void shape_guarded_multiply(Generator *g)
{
    Value left = chance(g, 80) ? any_value(g, FLOAT) : factor(g);
    Value right = chance(g, 70) ? any_value(g, FLOAT) : factor(g);
    bool equal = chance(g, 65);
    Value left_test = zero_test(g, chance(g, 95) ? left : any_value(g, FLOAT), equal);
    Value right_test = zero_test(g, right, equal);
    unsigned form = below(g, 6);
    if (form < 2) {
        Value first = zero_if(g, right_test, equal, left);
        Value second = zero_if(g, left_test, equal, right);
        publish(g, chance(g, 70) ? emit(g, FLOAT, "fmul $flags %V, %v", first, second)
                                 : emit(g, FLOAT,
                                        "call $flags float @llvm.{fma|fmuladd}(%V, %V, float "
                                        "{$float|$known(float)|-0.0})",
                                        first, second));
        return;
    }
    Value product = emit(g, FLOAT, "fmul $flags {%V, %v|%V, %v}", left, right, right, left);
    if (chance(g, 10))
        observe(g, product);
    if (form == 5) {
        Value left_size = emit(g, FLOAT, "call $flags float @llvm.fabs(%V)", left);
        Value right_size =
            chance(g, 90) ? emit(g, FLOAT, "call float @llvm.fabs(%V)", right) : right;
        Value least =
            emit(g, FLOAT, "call $flags float @llvm.{minnum|minnum|minimum|maxnum}(%V, %V)",
                 left_size, right_size);
        publish(g, zero_if(g, zero_test(g, least, equal), equal, product));
        return;
    }
    if (form == 2) {
        product = chance(g, 70) ? zero_if(g, right_test, equal, product) : product;
        publish(g, zero_if(g, left_test, equal, product));
        return;
    }
    const char *spelling = equal == chance(g, 95) ? "{or %V, %v|select %V, i1 true, %V}"
                                                  : "{and %V, %v|select %V, %V, i1 false}";
    publish(g, zero_if(g, emit(g, I1, spelling, left_test, right_test, left_test, right_test),
                       equal, product));
}

static void write_trig_preop(Generator *g)
{
    uint64_t exponent = PICK(g, 1023, 1077, 1078, 1500, 1967, 1968, 2046);
    Value source =
        chance(g, 40) ? number(g, DOUBLE, exponent << 52 | below(g, 1000)) : odd_operand(g, DOUBLE);
    if (chance(g, 8))
        source = operand_from(g, DOUBLE, "undef");
    while (chance(g, 30))
        source =
            emit(g, DOUBLE, "{fneg %V|call double @llvm.{fabs(%V)|copysign(%V, double $double)}}",
                 source, source, source);
    publish(g, emit_amdgcn(g, DOUBLE, "trig.preop(%V, i32 {0|1|2|%u|$odd(i32)})", source,
                           below(g, 40)));
}

static void write_cube(Generator *g)
{
    const char *axis = chance(g, 75) ? "float {$const(float)|$const(float)|1.0|-1.0|0.0|-0.0|2.0}"
                                     : "float $odd(float)";
    publish(g, emit_amdgcn(g, FLOAT, "cube{id|ma|sc|tc}(%s, %s, %s)", axis, axis, axis));
}

/* These calls are short and their edge cases many, so a statement holds several. */
#define SEVERAL(name)                                                                              \
    void shape_##name(Generator *g)                                                                \
    {                                                                                              \
        for (unsigned count = between(g, 1, 5); count > 0; count--)                                \
            write_##name(g);                                                                       \
    }

SEVERAL(unary_math)
SEVERAL(pack)
SEVERAL(median)
SEVERAL(legacy_multiply)
SEVERAL(trig_preop)
SEVERAL(cube)
