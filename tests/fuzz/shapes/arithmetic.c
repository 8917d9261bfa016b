/* Ordinary instructions, which rules look through or must not cross. */
#include "shapes/shapes.h"

static Value float_operation(Generator *g, Value value)
{
    Type type = value.type;
    switch (below(g, 7)) {
    case 0:
        return emit(g, type, "fneg $flags %V", value);
    case 1:
        return emit(g, type, "call $flags %t @llvm.{fabs|floor|canonicalize}(%V)", type, value);
    case 2:
        return emit(g, type, "call $flags %t @llvm.{minnum|maxnum|copysign}(%V, %t $any(%t))", type,
                    value, type, type);
    case 3:
        return emit(g, type, "call $flags %t @llvm.fma(%t $any(%t), %V, %t $any(%t))", type, type,
                    type, value, type, type);
    default:
        return emit(g, type, "{fadd|fsub|fmul} $flags %t {%v, $any(%t)|$any(%t), %v}", type, value,
                    type, type, value);
    }
}

static Value integer_operation(Generator *g, Value value)
{
    Type type = value.type;
    switch (element_of(type) == I1 ? 3 : below(g, 6)) {
    case 0:
        return emit(g, type, "call %t @llvm.{umin|umax|smin|smax}(%V, %t $any(%t))", type, value,
                    type, type);
    case 1:
        return emit(g, type,
                    is_vector(type) ? "{shl|lshr|ashr} %V, splat (%t %u)"
                                    : "{shl|lshr|ashr} %V, bitcast (%t %u to %t)",
                    value, element_of(type), below(g, bits_of(element_of(type))), type);
    case 2:
        return emit(g, type, "{and|or} %V, $const(%t)", value, type);
    default:
        return emit(g, type, "{add|sub|mul|and|or|xor} %t {%v, $any(%t)|$any(%t), %v}", type, value,
                    type, type, value);
    }
}

Value elementwise(Generator *g, Value value)
{
    if (holds_pointers(value.type))
        return emit(g, value.type, "getelementptr i8, %V, i32 $i32", value);
    return holds_floats(value.type) ? float_operation(g, value) : integer_operation(g, value);
}

void shape_arithmetic(Generator *g)
{
    Value value =
        any_value(g, PICK(g, I32, I32, FLOAT, FLOAT, I16, HALF, I64, vector_of(FLOAT, 4)));
    publish(g, elementwise(g, value));
}

static void use_private_memory(Generator *g)
{
    const char *space = g->stage == STAGE_INTEL ? "" : ", addrspace(5)";
    Type pointer = g->stage == STAGE_INTEL ? FLAT_POINTER : PRIVATE_POINTER;
    Value cell = fresh_name(g, pointer);
    add_line(&g->prologue, spell(g, "  %v = alloca i32%s", cell, space));
    emit_void(g, "store {|||volatile} i32 $i32, %V", cell);
    publish(g, emit(g, I32, "load i32, %V", cell));
}

static void use_lds(Generator *g)
{
    add_line_once(&g->globals, "@lds = internal addrspace(3) global [1024 x i32] poison");
    Value cell = emit(g, LDS_POINTER, "getelementptr i32, ptr addrspace(3) @lds, i32 $slot");
    emit_void(g,
              chance(g, 85) ? "store i32 $i32, %V"
                            : "store atomic i32 $i32, %V {monotonic|release}, align 4",
              cell);
    if (chance(g, 50))
        publish(g, emit(g, I32, "load i32, %V", cell));
}

static void use_global_memory(Generator *g)
{
    Value array = parameter(g, GLOBAL_POINTER, "scratch");
    Value cell = emit(g, GLOBAL_POINTER, "getelementptr i32, %V, i32 $slot", array);
    if (chance(g, 60))
        emit_void(g, "store i32 $i32, %V", cell);
    else
        publish(g, emit(g, I32, "atomicrmw {add|xchg} {%V|%V}, i32 $input(i32) {monotonic|seq_cst}",
                        cell, array));
}

Value call_helper(Generator *g, Value word)
{
    add_line_once(
        &g->globals,
        "define internal i32 @helper(ptr addrspace(1) %array, i32 %slot, i32 %word) nounwind {\n"
        "  %cell = getelementptr i32, ptr addrspace(1) %array, i32 %slot\n"
        "  store i32 %word, ptr addrspace(1) %cell\n"
        "  ret i32 %slot\n"
        "}");
    Value array = parameter(g, GLOBAL_POINTER, "scratch");
    return emit(g, I32, "call i32 @helper(%V, i32 $slot, %V)", array, word);
}

void shape_side_effect(Generator *g)
{
    switch (below(g, g->stage == STAGE_INTEL ? 3 : 8)) {
    case 0:
        use_private_memory(g);
        break;
    case 1:
        if (chance(g, 25))
            call_helper(g, any_value(g, I32));
        else
            use_global_memory(g);
        break;
    case 2:
        emit_void(g, "fence {acquire|release|seq_cst}");
        break;
    case 3:
        shape_buffer_write(g);
        break;
    case 4:
        (target_has(&g->target, FEATURE_IMAGES) ? shape_image_write : use_lds)(g);
        break;
    case 5:
        (g->stage == STAGE_PIXEL_SHADER ? shape_kill : use_private_memory)(g);
        break;
    default:
        use_lds(g);
        if (g->nesting == 0 && g->stage != STAGE_PIXEL_SHADER && chance(g, 20))
            emit_void(g, "call void @llvm.amdgcn.{s|wave}.barrier()");
    }
}
