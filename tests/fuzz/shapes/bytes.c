/* Arithmetic on bytes: on vectors, and on the bytes of a word one by one. */
#include "shapes/shapes.h"

#define WORD_OF_BYTES vector_of(I8, 4)

static unsigned edge_byte(Generator *g)
{
    return chance(g, 25) ? below(g, 256) : PICK(g, 0, 1, 8, 12, 13, 32, 127, 128, 129, 254, 255);
}

static Value constant_bytes(Generator *g, Type type, unsigned first, bool is_splat)
{
    const char *elements = spell(g, "i8 %u", first);
    for (unsigned i = 1; i < length_of(type); i++)
        elements = spell(g, "%s, i8 %u", elements, is_splat ? first : edge_byte(g));
    return operand_from(g, type, "<%s>", elements);
}

static Value table_entry(Generator *g)
{
    static const char *const tables[] = {
        "@small_bytes = addrspace(4) constant [2 x i32] [i32 u0x2b190801, i32 u0x7f08192b]",
        "@any_bytes = addrspace(4) constant [2 x i32] [i32 u0x2b800800, i32 u0x7f0800ff]"};
    bool is_small = chance(g, 60);
    add_line_once(&g->globals, tables[!is_small]);
    Value index = emit(g, I32, "and i32 $input(i32), 1");
    Value entry = emit(g, CONSTANT_POINTER, "getelementptr i32, ptr addrspace(4) @%s_bytes, %V",
                       is_small ? "small" : "any", index);
    return emit(g, I32, "load i32, %V", entry);
}

static Value some_word(Generator *g, bool is_uniform)
{
    Value word = is_uniform      ? uniform_value(g, I32)
                 : chance(g, 10) ? table_entry(g)
                 : chance(g, 70) ? input_value(g, I32)
                                 : any_value(g, I32);
    if (chance(g, 20))
        word = emit(g, I32, "{lshr|shl|ashr} %V, {1|4|8}", word);
    if (chance(g, 50))
        word = emit(g, I32, "{and|and|and|or|xor} %V, %u", word,
                    PICK(g, 0x0F0F0F0F, 0x3F3F3F3F, 0x7F7F7F7F, 0x80808080, 0x01010101, 0x08040201,
                         0x80402010, 0x7F7F7FFF, 0xFF7F7F7F, 0x00FF7F80));
    return word;
}

static Value some_bytes(Generator *g, Type type, bool is_uniform)
{
    if (chance(g, 20))
        return constant_bytes(g, type, edge_byte(g), chance(g, 70));
    Value words[4];
    for (unsigned i = 0; i < length_of(type) / 4; i++)
        words[i] = some_word(g, is_uniform);
    Value bytes = reinterpret(g, gather_elements(g, words, length_of(type) / 4), type);
    /* A flag makes single bytes poison. */
    if (chance(g, 10))
        return emit(g, type, "mul {nuw|nsw} %V, %v", bytes, constant_bytes(g, type, 3, true));
    return bytes;
}

static Value compare(Generator *g, Value a, Value b)
{
    return emit(g, with_element(a.type, I1), "icmp {eq|ne|ult|ule|ugt|uge|slt|sle|sgt|sge} %V, %v",
                a, b);
}

static Value splat(Generator *g, Type type, int value)
{
    const char *digits = spell(g, "%s%u", value < 0 ? "-" : "", (unsigned)abs(value));
    return is_vector(type) ? operand_from(g, type, "splat (%t %s)", element_of(type), digits)
                           : operand_from(g, type, "%s", digits);
}

/* The choices that four bytes share. */
typedef struct Recipe {
    unsigned kind;
    bool is_signed;
    bool subtracts;
    const char *predicate;
    int limit; /* mostly the right one for saturation */
} Recipe;

static Recipe some_recipe(Generator *g)
{
    Recipe recipe = {below(g, 9), chance(g, 50), chance(g, 50), spell(g, "{eq|ne|ult|ugt|slt|sgt}"),
                     0};
    recipe.limit = (recipe.is_signed ? INT8_MAX : UINT8_MAX) + (chance(g, 15) ? 1 : 0);
    return recipe;
}

/* As C computes it: on extended bytes, of whose result the lowest counts. */
static Value widened(Generator *g, const Recipe *recipe, Value a, Value b)
{
    Type type = a.type;
    Value sum = emit(g, type, "%s %V, %v", recipe->subtracts ? "sub" : "add", a, b);
    Value test = emit(g, with_element(type, I1), "icmp %s %V, %v", recipe->predicate, a, b);
    Value limit = splat(g, type, recipe->limit);
    Value floor = splat(g, type, recipe->is_signed ? INT8_MIN : 0);
    switch (recipe->kind) {
    case 0:
        return sum;
    case 1:
        sum = emit(g, type, "add %V, %v", sum, splat(g, type, 1));
        /* fall through */
    case 2:
        return emit(g, type, "lshr %V, %v", sum, splat(g, type, 1));
    case 3:
        return emit(g, type, "call %t @llvm.smin(%V, %V)", type,
                    emit(g, type, "call %t @llvm.smax(%V, %V)", type, sum, floor), limit);
    case 4:
        test = emit(g, test.type, "icmp sgt %V, %v", sum, limit);
        return emit(g, type, "select %V, %V, %V", test, limit,
                    emit(g, type, "call %t @llvm.smax(%V, %V)", type, sum, floor));
    case 5:
        return emit(g, type, "call %t @llvm.abs(%V, i1 false)", type, sum);
    case 6:
        return emit(g, type, "select %V, %V, %V", test, a, b);
    case 7:
        return emit(g, type, "select %V, %V, %V", test, sum, a);
    default:
        return emit(g, type, "sext %V to %t", test, type);
    }
}

static Value on_vectors(Generator *g, Value a, Value b)
{
    Type type = a.type;
    Type wide = with_element(type, chance(g, 50) ? I16 : I32);
    Recipe recipe = some_recipe(g);
    const char *extension = recipe.is_signed ? "sext" : "zext";
    switch (below(g, 9)) {
    case 0:
        return emit(g, type, "{add|sub|add nuw|sub nsw|and|or|xor} %V, %v", a, b);
    case 1:
    case 2:
        return emit(g, type, "call %t @llvm.{{s|u}{add|sub}.sat|{s|u}{min|max}}(%V, %V)", type, a,
                    b);
    case 3:
        return emit(g, type, "call %t @llvm.abs(%V, i1 {true|false})", type, a);
    case 4:
        return emit(g, type, "{sext|sext|zext} %V to %t", compare(g, a, b), type);
    case 5:
        return emit(g, type, "select %V, %V, %V",
                    chance(g, 85) ? compare(g, a, b) : any_condition(g),
                    chance(g, 50) ? a : some_bytes(g, type, false), b);
    case 6:
        return emit(g, type, "{shl|lshr|ashr} %V, %v", a,
                    constant_bytes(g, type, below(g, 8), true));
    case 7:
        a = emit(g, wide, "%s %V to %t", extension, a, wide);
        b = emit(g, wide, "%s %V to %t", chance(g, 90) ? extension : "zext", b, wide);
        return emit(g, type, "trunc %V to %t", widened(g, &recipe, a, b), type);
    default:
        return type != WORD_OF_BYTES
                   ? b
                   : emit(g, type,
                          "shufflevector %V, %V, <4 x i32> <i32 {0|3|5}, i32 {1|0}, i32 "
                          "{2|6}, i32 {3|7|0}>",
                          a, b);
    }
}

void shape_byte_vector(Generator *g)
{
    Type type = vector_of(I8, PICK(g, 4, 4, 4, 8, 16));
    bool is_uniform = chance(g, 25);
    Value earlier = some_bytes(g, type, is_uniform);
    Value last = earlier;
    for (unsigned count = between(g, 1, 4); count > 0; count--) {
        Value other = chance(g, 25) ? earlier : some_bytes(g, type, is_uniform);
        earlier = last;
        last = chance(g, 70) ? on_vectors(g, last, other) : on_vectors(g, other, last);
    }
    publish(g, chance(g, 70) ? reinterpret(g, last, scalar_or_vector(I32, length_of(type) / 4))
                             : last);
}

static Value extended_byte(Generator *g, Value word, unsigned index, bool is_signed)
{
    if (is_signed)
        return emit(g, I32, "ashr %V, 24", emit(g, I32, "shl %V, %u", word, 24 - 8 * index));
    return emit(g, I32, "and %V, 255", emit(g, I32, "lshr %V, %u", word, 8 * index));
}

static Value join_bytes(Generator *g, const Value bytes[4])
{
    Value word = number(g, I32, 0);
    for (unsigned i = 0; i < 4; i++) {
        Value placed = emit(g, I32, "shl %V, %u", emit(g, I32, "and %V, 255", bytes[i]), 8 * i);
        word = i ? emit(g, I32, "or {|disjoint} %V, %v", placed, word) : placed;
    }
    return word;
}

void shape_byte_by_byte(Generator *g)
{
    bool is_uniform = chance(g, 20);
    Value x = some_word(g, is_uniform);
    Value y = chance(g, 25) ? number(g, I32, (uint64_t)edge_byte(g) * 0x01010101)
                            : some_word(g, is_uniform);
    Recipe recipe = some_recipe(g);
    Value bytes[4];
    for (unsigned i = 0; i < 4; i++) {
        Recipe own = chance(g, 4) ? some_recipe(g) : recipe;
        Value a = extended_byte(g, x, chance(g, 5) ? below(g, 4) : i, own.is_signed);
        bytes[i] = widened(g, &own, a, extended_byte(g, y, i, own.is_signed));
    }
    publish(g, join_bytes(g, bytes));
}

void shape_byte_loop(Generator *g)
{
    Value first = some_bytes(g, WORD_OF_BYTES, false);
    Loop loop = begin_loop(g);
    Value phi = fresh_name(g, WORD_OF_BYTES);
    Value next = on_vectors(g, phi, some_bytes(g, WORD_OF_BYTES, false));
    carry(g, &loop, phi, first, next);
    end_loop(g, &loop);
    publish(g, next);
}
