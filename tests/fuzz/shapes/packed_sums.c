/* Sums over the bytes and nibbles of words, and the dot products that they become. */
#include "shapes/shapes.h"

/* Fields of `width` bits, one every `stride`. */
typedef struct Fields {
    Value word;
    unsigned first;
    unsigned stride;
    unsigned width;
    bool is_signed;
    bool is_constant;
} Fields;

static Fields choose_fields(Generator *g, unsigned stride)
{
    Fields fields = {any_value(g, I32), 0, stride, stride, chance(g, 40), false};
    if (chance(g, 20)) {
        fields.width = between(g, 2, stride);
        fields.first = below(g, stride - fields.width + 1);
    }
    return fields;
}

static Value field_at(Generator *g, const Fields *fields, unsigned index)
{
    if (fields->is_constant)
        return number(g, I32,
                      (below(g, 1u << fields->width) - (fields->is_signed << (fields->width - 1))));
    unsigned offset = fields->first + (chance(g, 98) ? index : 0) * fields->stride;
    bool is_signed = fields->is_signed != chance(g, 1);
    if (fields->width == 8 && chance(g, 40)) {
        Value byte = element_at(g, reinterpret(g, fields->word, vector_of(I8, 4)), offset / 8);
        return emit(g, I32, "%s %V to i32", is_signed ? "sext" : "zext", byte);
    }
    if (is_signed)
        return emit(g, I32, "ashr %V, %u",
                    emit(g, I32, "shl %V, %u", fields->word, 32 - offset - fields->width),
                    32 - fields->width);
    return emit(g, I32, "and %V, %u", emit(g, I32, "lshr %V, %u", fields->word, offset),
                (unsigned)low_bits(fields->width));
}

static Value narrowed(Generator *g, Value value, Type type)
{
    return type == I32 ? value : emit(g, type, "trunc %V to %t", value, type);
}

static Value distance(Generator *g, Value a, Value b, unsigned form, const char *sign)
{
    Type type = a.type;
    if (form == 0)
        return emit(g, type, "call %t @llvm.abs(%V, i1 {true|false})", type,
                    emit(g, type, "sub %V, %v", a, b));
    if (form == 1)
        return emit(g, type, "sub %V, %v",
                    emit(g, type, "call %t @llvm.%smax(%V, %V)", type, sign, a, b),
                    emit(g, type, "call %t @llvm.%smin({%V, %V|%V, %V})", type, sign, a, b, b, a));
    Value test = chance(g, 96) ? emit(g, I1, "icmp %s{gt %V, %v|ge %V, %v|lt %V, %v|le %V, %v}",
                                      sign, a, b, a, b, b, a, b, a)
                               : emit(g, I1, "icmp %slt %V, %v", sign, a, b);
    return emit(g, type, "select %V, %V, %V", test, emit(g, type, "sub %V, %v", a, b),
                emit(g, type, "sub %V, %v", b, a));
}

static Value sum_of(Generator *g, Value *terms, unsigned count)
{
    bool is_chain = chance(g, 70);
    for (; count > 1; count--) {
        unsigned at = is_chain ? 0 : below(g, count - 1);
        terms[at] = emit(g, I32, "add {|||nsw} i32 {%v, %v|%v, %v}", terms[at], terms[count - 1],
                         terms[count - 1], terms[at]);
        if (chance(g, 2))
            observe(g, terms[at]);
    }
    return terms[0];
}

static Value reduced_sum(Generator *g)
{
    unsigned count = PICK(g, 4, 4, 8, 6);
    Type bytes = vector_of(I8, count);
    Type wide = vector_of(I32, count);
    Value a = emit(g, wide, "{zext|sext} %V to %t", any_value(g, bytes), wide);
    Value b = emit(g, wide, "{zext|sext} %V to %t", any_value(g, bytes), wide);
    Value terms = chance(g, 20)   ? a
                  : chance(g, 60) ? emit(g, wide, "mul %V, %v", a, b)
                                  : distance(g, a, b, below(g, 2), "s");
    return emit(g, I32, "call i32 @llvm.vector.reduce.add(%V)", terms);
}

void shape_packed_sum(Generator *g)
{
    if (chance(g, 15)) {
        publish(g, reduced_sum(g));
        return;
    }
    bool has_distances = chance(g, 35);
    unsigned stride = has_distances || chance(g, 75) ? 8 : 4;
    Fields left = choose_fields(g, stride);
    Fields right = choose_fields(g, stride);
    right.is_constant = chance(g, 20);
    right.is_signed = chance(g, 70) ? left.is_signed : right.is_signed;
    bool is_plain = chance(g, 12);
    Type type = PICK(g, I32, I32, I32, I16, I8);
    unsigned form = below(g, 3);
    const char *sign = left.is_signed != chance(g, 15) ? "s" : "u";
    const char *extension = (left.is_signed && !has_distances) != chance(g, 15) ? "sext" : "zext";
    Value terms[9] = {any_value(g, I32)};
    unsigned count = chance(g, 60);
    for (unsigned i = chance(g, 10); i < 32 / stride; i++) {
        Value term = narrowed(g, field_at(g, &left, i), type);
        if (!is_plain) {
            Value other = narrowed(g, field_at(g, &right, i), type);
            term = has_distances
                       ? distance(g, term, other, form, sign)
                       : emit(g, type, "mul %t {%v, %v|%v, %v}", type, term, other, other, term);
        }
        terms[count++] = type == I32 ? term : emit(g, I32, "%s %V to i32", extension, term);
    }
    publish(g, sum_of(g, terms, count));
}

static Value dot_product(Generator *g, Value addend)
{
    const char *factor =
        "{$i32|$i32|$i32|$i32|$i32|$input(i32)|$input(i32)|$input(i32)|$const(i32)|$odd(i32)|0}";
    const char *clamp = "{false|false|false|true}";
    unsigned count = PICK(g, 4, 4, 4, 8);
    if (g->target.generation >= 11 && chance(g, 70))
        return emit_amdgcn(g, I32,
                           "sudot%u(i1 {true|false}, i32 %s, i1 {true|false}, i32 %s, %V, i1 %s)",
                           count, factor, factor, addend, clamp);
    return emit_amdgcn(g, I32, "%sdot%u(i32 %s, i32 %s, %V, i1 %s)",
                       g->target.generation < 11 && chance(g, 70) ? "s" : "u", count, factor,
                       factor, addend, clamp);
}

void shape_dot_product(Generator *g)
{
    Value value = operand_from(g, I32, "{0|0|0|0|5|-3|8388000|$const(i32)|$i32}");
    for (unsigned count = PICK(g, 1, 1, 1, 2, 3); count > 0; count--)
        value = dot_product(g, value);
    if (chance(g, 35))
        value =
            emit(g, I32, "add {|nsw} i32 {%v, $i32|$i32, %v|%v, $const(i32)}", value, value, value);
    if (chance(g, 50)) {
        Value scale = emit(g, I32, "{ashr|lshr} i32 $i32, {7|8|9|24|26}");
        value = emit(g, I32, "mul {|nsw} i32 {%v, %v|%v, %v}", value, scale, scale, value);
    }
    publish(g, value);
}

/* What the back end mistakes for a dot product, or for bytes of a shift's operand. */
void shape_traced_bytes(Generator *g)
{
    Value products[2];
    for (unsigned i = 0; i < COUNT_OF(products); i++) {
        Value shifted = emit(g, I32, "{lshr|lshr|ashr} i32 $input(i32), {8|16|24}");
        Value moved = emit(g, I32, "lshr i32 %v, {0|0|8|16}", shifted);
        Value left = emit(g, I32, "and i32 %v, 255", moved);
        Value right = emit(g, I32, "{and i32 $input(i32), 255|lshr i32 $input(i32), 24}");
        products[i] = emit(g, I32, "mul i32 %v, %v", left, right);
    }
    Value other = emit(g, I32, "{add|sub|xor|mul} i32 %v, $i32", products[0]);
    publish(g, emit(g, I32, "add i32 %v, %v", other, products[1]));
}
