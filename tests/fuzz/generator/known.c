/* Values about which the known-bits and float-class analyses can say something. */
#include "generator/control.h"
#include "generator/operands.h"

static Value partly_known_integer(Generator *g, Type type)
{
    unsigned width = bits_of(type);
    switch (below(g, 9)) {
    case 0:
        return emit(g, type, "{and|or|xor|add|sub|mul} %t $known(%t), {$const(%t)|$known(%t)}",
                    type, type, type, type);
    case 1:
        return emit(g, type, "{lshr|shl|ashr} %t {$any(%t)|$known(%t)}, %u", type, type, type,
                    below(g, width));
    case 2:
        if (width <= 16)
            return emit(g, type, "trunc i32 $known(i32) to %t", type);
        return emit(g, type, "{zext|zext|sext} {i1 $i1|i8 $i8|i16 $i16|i16 $known(i16)} to %t",
                    type);
    case 3:
        return emit(g, type, "call %t @llvm.{umin|umax|smin|smax}(%t $known(%t), %t $const(%t))",
                    type, type, type, type, type);
    case 4:
        return either(g, type, chance(g, 50) ? any_constant : partly_known_value);
    case 5:
        return emit(g, type, "{urem|udiv} %t $any(%t), {1|2|3|16|100}", type, type);
    case 6:
        return emit(g, type, "call %t @llvm.{ctpop|bitreverse}(%t $known(%t))", type, type, type);
    default:
        return emit(g, type, "{and|and|or} %t $any(%t), $const(%t)", type, type, type);
    }
}

static Value classified_parameter(Generator *g, Type type)
{
    if (g->stage == STAGE_KERNEL || type == BFLOAT)
        return any_value(g, type);
    Value value = fresh_name(g, type);
    add_line(&g->parameters,
             spell(g,
                   "%t nofpclass({nan|snan|inf|nan inf|zero|nzero|sub|zero sub|nan inf zero|"
                   "nan inf zero sub|nan ninf nnorm nsub nzero|nan pinf pnorm psub}) %v",
                   type, value));
    return value;
}

/* x < c ? x : other, and the like. */
static Value guarded_float(Generator *g, Type type)
{
    Value value = any_value(g, type);
    Value tested = chance(g, 30) ? emit(g, type, "call %t @llvm.fabs(%V)", type, value) : value;
    Value test = emit(g, I1,
                      "fcmp {oeq|one|olt|ogt|ole|oge|ord|uno|une|ueq|ult|ugt} %V, "
                      "{0.0|1.0|0x7FF0000000000000|$const(%t)}",
                      tested, type);
    if (chance(g, 50))
        return emit(g, type, "select %V, %V, %t $const(%t)", test, value, type, type);
    return emit(g, type, "select %V, %t $const(%t), %V", test, type, type, value);
}

static Value converted_float(Generator *g, Type type)
{
    if (chance(g, 50))
        return emit(g, type, "{uitofp|sitofp} {i1 $i1|i8 $i8|i16 $i16|i32 $known(i32)} to %t",
                    type);
    if (bits_of(type) == 16)
        return emit(g, type, "fptrunc float $known(float) to %t", type);
    return emit(g, type,
                "{fpext half {$half|$known(half)}|fpext half $half|fpext bfloat $bfloat} to %t",
                type);
}

static Value hardware_float(Generator *g, Type type)
{
    if (type != FLOAT || g->stage == STAGE_INTEL)
        return any_value(g, type);
    if (chance(g, 30))
        return emit_amdgcn(g, type,
                           "fmed3(float $known(float), float {0.0|-1.0|$known(float)}, float "
                           "{1.0|$known(float)})");
    if (chance(g, 20) && target_has(&g->target, FEATURE_MUL_LEGACY))
        return emit_amdgcn(g, type, "fmul.legacy(float $known(float), float $known(float))");
    return emit_amdgcn(g, type,
                       "{rcp|rsq|sqrt|fract|log|exp2|frexp.mant|sin}(float $known(float))");
}

static Value partly_known_float(Generator *g, Type type)
{
    switch (below(g, 14)) {
    case 11:
        return emit(
            g, type,
            "call $flags %t @llvm.{fma|fmuladd}(%t $known(%t), %t $known(%t), %t $known(%t))", type,
            type, type, type, type, type, type);
    case 0:
        return classified_parameter(g, type);
    case 1:
        return guarded_float(g, type);
    case 2:
        return emit(g, type, "fneg $flags %t $known(%t)", type, type);
    case 3:
        return emit(g, type,
                    "call $flags %t "
                    "@llvm.{fabs|fabs|sqrt|floor|ceil|trunc|rint|round|canonicalize|exp2|log2|sin}"
                    "(%t {$any(%t)|$known(%t)})",
                    type, type, type, type);
    case 4:
    case 5:
        return emit(g, type,
                    "call $flags %t @llvm.{minnum|maxnum|minnum|maxnum|minimum|maximum|copysign}"
                    "(%t {$any(%t)|$known(%t)}, %t {$const(%t)|1.0|0.0|$known(%t)})",
                    type, type, type, type, type, type, type);
    case 6:
        return emit(g, type,
                    "{fadd|fsub|fmul|fdiv} $flags %t $known(%t), {$const(%t)|1.0|$known(%t)}", type,
                    type, type, type);
    case 7:
        return emit(g, type, "{fadd|fmul} {nnan|ninf|nnan ninf} %t $any(%t), $any(%t)", type, type,
                    type);
    case 8:
        return either(g, type, chance(g, 50) ? any_constant : partly_known_value);
    case 9:
        return hardware_float(g, type);
    case 10:
        return reinterpret(g, partly_known_value(g, integer_of_size(bits_of(type))), type);
    default:
        return converted_float(g, type);
    }
}

Value partly_known_value(Generator *g, Type type)
{
    if (is_crowded(g) || type == I1 || chance(g, 15))
        return chance(g, 50) ? any_constant(g, type) : any_value(g, type);
    /* Operands are written before their instruction, so the body's length cannot end this. */
    g->nesting++;
    Value value = holds_floats(type) ? partly_known_float(g, type) : partly_known_integer(g, type);
    g->nesting--;
    return value;
}

static Value hidden_zero(Generator *g, Type type)
{
    if (holds_floats(type) && chance(g, 40))
        return emit(g, type, "{uitofp|sitofp} %V to %t", likely_zero(g, I32), type);
    if (holds_floats(type) && chance(g, 30))
        return emit(g, type, "fmul {|nnan|nnan ninf} %t {$any(%t)|$known(%t)}, 0.0", type, type,
                    type);
    if (holds_floats(type))
        return reinterpret(g, likely_zero(g, integer_of_size(bits_of(type))), type);
    Value small = emit(g, type, "and %t $any(%t), {7|15|15|16}", type, type);
    return emit(g, type, "{lshr %V, 4|and %V, 48|udiv %V, 16}", small, small, small);
}

static Value not_positive(Generator *g, Type type)
{
    if (chance(g, 50))
        return emit(g, type, "call %t @llvm.{minnum|minimum}(%t $any(%t), %t {0.0|-1.0|0.5})", type,
                    type, type, type);
    Value size = chance(g, 50)
                     ? emit(g, type, "uitofp i8 $i8 to %t", type)
                     : emit(g, type, "call $flags %t @llvm.fabs(%t $any(%t))", type, type, type);
    return emit(g, type, "fneg %V", size);
}

Value likely_zero(Generator *g, Type type)
{
    switch (is_crowded(g) ? 0 : below(g, 12)) {
    case 1:
    case 2:
        return hidden_zero(g, type);
    case 3:
        return either(g, type, likely_zero);
    case 4:
        return odd_operand(g, type);
    case 5:
        return holds_floats(type) ? not_positive(g, type) : partly_known_value(g, type);
    case 6:
        return operand_from(g, type, holds_floats(type) ? "{-0.0|-0.0|-1.0|-0.5}" : "{1|64|256}");
    default:
        return (Value){type, "zeroinitializer"};
    }
}
