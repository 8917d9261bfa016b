/* Questions to the whole wave: its size, counts, votes, comparisons and reductions. */
#include "shapes/shapes.h"

static Type mask_type(Generator *g)
{
    return g->target.wave_size == 32 && chance(g, 60) ? I32 : I64;
}

void shape_wave_count(Generator *g)
{
    if (chance(g, 30)) {
        publish(g, emit_amdgcn(g, I32, "wavefrontsize()"));
        return;
    }
    Value count = odd_operand(g, I32);
    do
        count = emit(g, I32,
                     "call {||||noundef|range(i32 0, 64)|range(i32 -5, 1000)} i32 "
                     "@llvm.amdgcn.mbcnt.{lo|hi}(i32 {-1|$odd(i32)}, %V)",
                     count);
    while (chance(g, 40));
    publish(g, count);
}

static Value vote_operand(Generator *g)
{
    if (chance(g, 35))
        return operand_from(g, I1, "{true|true|false|false|undef|poison}");
    if (chance(g, 30))
        return emit(g, I1, "fcmp {||$flags} {one|one|one|ueq} float $input(float), $any(float)");
    if (chance(g, 50))
        return emit(g, I1, "icmp {eq|ult} %V, $const(i32)", seemingly_uniform(g, I32));
    return any_condition(g);
}

void shape_wave_vote(Generator *g)
{
    Value vote = vote_operand(g);
    if (chance(g, 30)) {
        publish(g, emit_amdgcn(g, I1, "wqm.vote(%V)", vote));
        return;
    }
    Value mask = emit_amdgcn(g, mask_type(g), "ballot(%V)", vote);
    if (chance(g, 30))
        mask = emit(g, I1, "icmp {eq|ne} %V, {0|0|-1}", mask);
    publish(g, mask);
}

void shape_quad_mask(Generator *g)
{
    bool replicates = g->target.generation >= 9 && chance(g, 30);
    Type type = replicates ? I32 : PICK(g, I32, I64);
    Value mask = operand_from(g, type, "{$const(%t)|%u|%u|$uniform(%t)|undef|poison}", type,
                              below(g, 1u << 30), 1u << below(g, 31), type);
    publish(g, replicates ? emit_amdgcn(g, I64, "s.bitreplicate(%V)", mask)
                          : emit_amdgcn(g, type, "s.{wqm|quadmask}(%V)", mask));
}

static Value comparison(Generator *g)
{
    Type type =
        PICK(g, I1, I8, I16, I32, I32, I64, HALF, BFLOAT, FLOAT, FLOAT, DOUBLE, GLOBAL_POINTER);
    const char *test =
        holds_floats(type)
            ? "fcmp $flags {false|oeq|ogt|oge|olt|ole|one|ord|uno|ueq|ugt|uge|ult|ule|une|true}"
            : "icmp {eq|ne|ugt|uge|ult|ule|sgt|sge|slt|sle}";
    return emit(g, I1, "%s %t $any(%t), {$any(%t)|$const(%t)}", test, type, type, type, type);
}

void shape_wave_compare(Generator *g)
{
    Type mask = chance(g, 85) ? integer_of_size(g->target.wave_size) : mask_type(g);
    unsigned form = below(g, 10);
    if (form < 5) {
        Value tested = chance(g, 75) ? comparison(g) : vote_operand(g);
        Type type = PICK(g, I32, I32, I32, I64, I16, I1);
        if (type != I1)
            tested = emit(g, type, "{zext|sext} %V to %t", tested, type);
        Value constant = operand_from(g, type, "{0|0|0|1|-1}");
        publish(g, emit_amdgcn(g, mask, "icmp({%V, %V|%V, %V|%V, %V}, i32 {32|33|32|33|34|40})",
                               tested, constant, tested, constant, constant, tested));
        return;
    }
    Type type = form < 8 ? PICK(g, I32, I32, I64, I16) : PICK(g, FLOAT, FLOAT, DOUBLE, HALF);
    unsigned predicate = holds_floats(type) ? below(g, 16) : between(g, 32, 41);
    if (chance(g, 3))
        predicate = PICK(g, 16, 31, 42);
    Maker make = chance(g, 25) ? seemingly_uniform : odd_operand;
    Value left = make(g, type);
    Value right = chance(g, 10) ? left : make(g, type);
    publish(g, emit_amdgcn(g, mask, "%scmp(%V, %V, i32 %u)", holds_floats(type) ? "f" : "i", left,
                           right, predicate));
}

void shape_wave_reduce(Generator *g)
{
    const Intrinsic *intrinsic;
    do
        intrinsic =
            intrinsic_by_id((IntrinsicId)between(g, INTR_WAVE_REDUCE_ADD, INTR_WAVE_REDUCE_XOR));
    while (!llvm_has((IntrinsicId)intrinsic->id));
    Type type = strstr(intrinsic->name, "reduce.f") ? FLOAT : PICK(g, I32, I32, I32, I64);
    Value source = chance(g, 55) ? seemingly_uniform(g, type) : odd_operand(g, type);
    publish(g, emit(g, type, "call %t @llvm.%s(%V, i32 {0|0|1|2})", type, intrinsic->name, source));
}
