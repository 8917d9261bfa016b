/* Exports, kills, messages, special pointers and matrix operands. */
#include "shapes/shapes.h"

#include "ir/version.h"

void shape_export(Generator *g)
{
    unsigned enabled = below(g, 16);
    const char *source = "float {$float|$float|noundef $input(float)|$odd(float)}";
    const char *sources = spell(g, "%s, %s, %s, %s", source, source, source, source);
    const char *pair = "<2 x half> {$any(<2 x half>)|noundef $input(<2 x half>)}";
    if (g->target.generation < 11 && chance(g, 40))
        emit_void(g,
                  "call void @llvm.amdgcn.exp.compr(i32 {0|1}, i32 %u, %s, %s, i1 false, i1 true)",
                  enabled, pair, pair);
    else if (g->target.generation >= 11 && chance(g, 30))
        emit_void(g, "call void @llvm.amdgcn.exp.row(i32 12, i32 %u, %s, i1 false, i32 0)", enabled,
                  sources);
    else
        emit_void(g, "call void @llvm.amdgcn.exp(i32 {0|1|8}, i32 %u, %s, i1 false, i1 true)",
                  enabled, sources);
}

void shape_kill(Generator *g)
{
    emit_void(g, "call void @llvm.amdgcn.{kill|kill|kill|wqm.demote}(i1 {true|true|$cond})");
}

void shape_message(Generator *g)
{
    unsigned message = below(g, 16);
    if (chance(g, 25))
        message |= PICK(g, 0x10, 0x20, 0x80, 0x100);
    emit_void(g, "call void @llvm.amdgcn.s.sendmsg{||halt}(i32 %u, i32 {|noundef} $uniform(i32))",
              message);
}

void shape_implicit_arguments(Generator *g)
{
    if (add_line_once(&g->globals, "; code object version") && chance(g, 50))
        add_line(&g->globals, spell(g, "!llvm.module.flags = !{!5}\n!5 = !{i32 1, "
                                       "!\"amdhsa_code_object_version\", i32 {400|500}}"));
    Value arguments =
        emit(g, CONSTANT_POINTER,
             "call {|||align 8|dereferenceable({8|256})|dereferenceable_or_null({16|256})} "
             "ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()");
    if (chance(g, 30)) {
        publish(g, emit(g, I1, "icmp eq %V, null", arguments));
        return;
    }
    Value field = emit(g, CONSTANT_POINTER, "getelementptr i8, %V, i64 {0|4|12}", arguments);
    publish(g, emit(g, I32, "load i32, %V", field));
}

void shape_segment(Generator *g)
{
    unsigned form = below(g, 5);
    if (form == 0 && llvm_has(INTR_PRNG_B32)) {
        publish(g, emit_amdgcn(g, I32, "prng.b32(i32 {undef|poison|$i32})"));
    } else if (form == 1) {
        Value base = chance(g, 50) ? parameter(g, GLOBAL_POINTER, "scratch")
                                   : (Value){GLOBAL_POINTER, "poison"};
        Value resource =
            emit_amdgcn(g, BUFFER_POINTER, "make.buffer.rsrc(%V, i16 0, %t 4096, i32 159744)", base,
                        llvm_major() < 22 ? I32 : I64);
        if (base.name[0] == '%')
            publish(g,
                    emit_amdgcn(g, I32, "raw.ptr.buffer.load(%V, i32 16, i32 0, i32 0)", resource));
        else
            observe(g, resource);
    } else {
        Value pointer = chance(g, 70) ? operand_from(g, FLAT_POINTER, "{null|null|undef|poison}")
                                      : emit(g, FLAT_POINTER, "addrspacecast %V to ptr",
                                             parameter(g, GLOBAL_POINTER, "scratch"));
        publish(g, emit_amdgcn(g, I1, "is.{shared|private}(%V)", pointer));
    }
}

/* An operand with the registers that `format` needs, or more. `unit` is 2 or 4. */
static Value matrix_operand(Generator *g, unsigned format, unsigned unit)
{
    unsigned needed = format < 2 ? 4 : format < 4 ? 3 : format == 4 ? 2 : 4;
    return input_value(g, vector_of(I32, between(g, needed, 4) * unit));
}

void shape_matrix(Generator *g)
{
    if (!llvm_has(INTR_WMMA_SCALE_F32_16X16X128_F8F6F4)) {
        shape_arithmetic(g);
        return;
    }
    unsigned unit = g->target.generation == 9 ? 2 : 4;
    unsigned a_format = below(g, 5);
    unsigned b_format = below(g, 5);
    Value a = matrix_operand(g, a_format, unit);
    Value b = matrix_operand(g, b_format, unit);
    Value sum = input_value(g, vector_of(FLOAT, unit == 4 ? 8 : PICK(g, 4, 16)));
    if (unit == 2) {
        publish(g, emit_amdgcn(g, sum.type,
                               "mfma.scale.f32.%s.f8f6f4(%V, %V, %V, i32 %u, i32 %u, i32 0, i32 "
                               "$i32, i32 0, i32 $i32)",
                               length_of(sum.type) == 4 ? "16x16x128" : "32x32x64", a, b, sum,
                               a_format, b_format));
        return;
    }
    unsigned form = below(g, 3);
    const char *scale = form == 1 ? "i32 0, i32 0, i32 $i32" : "i32 0, i32 0, i64 $i64";
    const char *scales = form ? spell(g, ", %s, %s, i1 false, i1 false", scale, scale) : "";
    publish(g, emit_amdgcn(g, sum.type,
                           "wmma%s.f32.16x16x128.f8f6f4(i32 %u, %V, i32 %u, %V, i16 0, %V%s)",
                           form == 0   ? ""
                           : form == 1 ? ".scale"
                                       : ".scale16",
                           a_format, a, b_format, b, sum, scales));
}
