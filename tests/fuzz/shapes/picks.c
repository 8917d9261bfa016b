/* Bits and bytes that are picked from words and from small tables. */
#include "shapes/shapes.h"

static Value shifted(Generator *g, Value value, int amount)
{
    if (amount == 0)
        return value;
    return amount > 0
               ? emit(g, value.type, "shl {||||||nuw|nsw} %V, %u", value, (unsigned)amount)
               : emit(g, value.type, "{lshr|lshr|lshr|ashr} %V, %u", value, (unsigned)-amount);
}

static Value masked(Generator *g, Value value, unsigned mask)
{
    return emit(g, value.type, "and %t {%v, %u|%v, %u|%u, %v}", value.type, value, mask, value,
                mask, mask, value);
}

static Value joined(Generator *g, Value a, Value b)
{
    return emit(g, a.type, "or {||disjoint} %t {%v, %v|%v, %v}", a.type, a, b, b, a);
}

/* `mask` at bit `to`, from bit `from` of the source shifted right by `base`, if that is not NULL.
 */
static Value moved_field(Generator *g, Value source, const Value *base, unsigned mask,
                         unsigned from, unsigned to)
{
    if (base) {
        Value amount = emit(g, I32, "{add|add nuw|or disjoint|or} %V, %u", *base, from);
        source = emit(g, I32, "{lshr|lshr|lshr|lshr|lshr|ashr} %V, %v", source, amount);
        from = 0;
    }
    if (chance(g, 70))
        return masked(g, shifted(g, source, (int)to - (int)from), mask << to);
    return shifted(g, masked(g, shifted(g, source, -(int)from), mask), (int)to);
}

void shape_spread_bits(Generator *g)
{
    Value source = any_value(g, I32);
    if (chance(g, 20))
        source = emit(g, I32, "{zext|sext} {i8 $i8|i16 $i16} to i32");
    Value base = {0};
    if (chance(g, 20))
        base = emit(g, I32, "and i32 $i32, {16|24|28|31}");
    unsigned width = PICK(g, 1, 1, 1, 2, 3);
    unsigned strides[] = {width + (chance(g, 85) ? 0 : below(g, 3)), PICK(g, 8, 8, 8, 4, 5, 6, 7)};
    bool gathers = chance(g, 30);
    bool reverses = chance(g, 15);
    unsigned count = between(g, 2, 5);
    unsigned first_from = PICK(g, 0, 0, 4, 7, 12, 16);
    unsigned first_to = below(g, 8);
    Value word = chance(g, 50) ? masked(g, any_value(g, I32), 0x40404040) : (Value){0};
    for (unsigned i = 0; i < count; i++) {
        unsigned from = (first_from + i * strides[gathers]) % 32;
        unsigned to = (first_to + (reverses ? count - 1 - i : i) * strides[!gathers]) % 32;
        Value piece = moved_field(g, chance(g, 96) ? source : any_value(g, I32),
                                  base.name ? &base : NULL, (unsigned)low_bits(width), from, to);
        if (chance(g, 4))
            observe(g, piece);
        word = word.name ? joined(g, word, piece) : piece;
    }
    publish(g, word);
}

void shape_disguised_field(Generator *g)
{
    Value field = shifted(g, any_value(g, I32), -(int)below(g, 32));
    unsigned high =
        UINT32_MAX << PICK(g, 1, 1, 2, 4, 5, 20) ^ (chance(g, 90) ? 0 : 1u << below(g, 32));
    Value both = emit(g, I32, "or i32 {%v, %u|%u, %v}", field, high, high, field);
    publish(g, emit(g, I32, "add {||nsw|nuw} %V, {1|1|8|$const(i32)}", both));
}

void shape_repeated_byte(Generator *g)
{
    Value byte = masked(g, shifted(g, any_value(g, I32), -(int)PICK(g, 0, 4, 8, 16, 24)),
                        PICK(g, 255, 255, 255, 255, 15, 511));
    publish(g, emit(g, I32, "mul {||nuw|nsw} i32 {%v, 16843009|16843009, %v}", byte, byte));
}

void shape_masks_and_bits(Generator *g)
{
    Value source = emit(g, I32, "xor i32 $i32, {$slot|$slot|$slot|$uniform(i32)}");
    Value sum = {0};
    for (unsigned i = 0, count = between(g, 11, 16); i < count; i++) {
        Value field = masked(g, shifted(g, source, -(int)(i / 2)), i % 2 ? 0x00f000f0 : 0x000f000f);
        unsigned bits = chance(g, 98) ? 0x64006400 : 0x54005400;
        Value halves = emit(g, I32, "or i32 {%v, %u|%u, %v}", field, bits, bits, field);
        sum = i == 0 ? halves : emit(g, I32, "{add|xor} %V, %v", sum, halves);
    }
    publish(g, sum);
}

static Value byte_address(Generator *g, Value pointer, unsigned offset)
{
    return emit(g, pointer.type, "getelementptr i8, %V, i32 %u", pointer, offset);
}

void shape_split_load(Generator *g)
{
    Value word = emit(g, GLOBAL_POINTER, "getelementptr [8 x i8], %V, i32 $slot",
                      parameter(g, GLOBAL_POINTER, "parts"));
    word = byte_address(g, word, below(g, 3));
    Value low = emit(g, I16, "load {||||||||volatile} i16, %V, align 1", word);
    if (chance(g, 10))
        emit_void(g, "store i8 $input(i8), %V", byte_address(g, word, below(g, 4)));
    Value high = emit(g, vector_of(I8, 2), "load <2 x i8>, %V, align 1",
                      byte_address(g, word, chance(g, 90) ? 2 : 3));
    Value placed = emit(g, vector_of(I32, 2), "shl %V, %s",
                        emit(g, vector_of(I32, 2), "zext %V to <2 x i32>", high),
                        chance(g, 90) ? "<i32 16, i32 24>" : "<i32 24, i32 16>");
    Value three = joined(g, emit(g, I32, "zext %V to i32", low), element_at(g, placed, 0));
    publish(g, joined(g, three, element_at(g, placed, 1)));
}

/* Tables */

static Value constant_table(Generator *g, unsigned size)
{
    Value table = operand_from(g, CONSTANT_POINTER, "@table%u", g->names++);
    const char *words = spell(g, "i32 %u", (unsigned)random_word(g));
    for (unsigned i = 1; i < size / 4; i++)
        words = spell(g, "%s, i32 %u", words, (unsigned)random_word(g));
    add_line(&g->globals, spell(g,
                                "%v = {internal|private|internal|internal|weak} addrspace(4) "
                                "{||||||||externally_initialized} constant [%u x i32] [%s]",
                                table, size / 4, words));
    return table;
}

static void fill_slot(Generator *g, Value slot, unsigned offset, Type type)
{
    Value at = emit(g, PRIVATE_POINTER, "getelementptr i8, %V, i32 %u", slot, offset);
    emit_void(g, "store {||||||||||||||volatile} %t $any(%t), %V, align 1", type, type, at);
}

static Value stack_table(Generator *g, unsigned size)
{
    Value slot = fresh_name(g, PRIVATE_POINTER);
    add_line(&g->prologue, spell(g, "  %v = alloca [%u x i8], align 4, addrspace(5)", slot, size));
    for (unsigned offset = 0; offset < size;) {
        Type type = size - offset >= 8 && chance(g, 25)
                        ? PICK(g, I64, vector_of(I32, 2))
                        : PICK(g, I32, I32, FLOAT, vector_of(I16, 2));
        fill_slot(g, slot, offset, type);
        offset += bits_of(type) / 8;
    }
    return slot;
}

static Value load_byte(Generator *g, Value table, Value index, unsigned start)
{
    if (start > 0)
        table = emit(g, table.type, "getelementptr i8, %V, i32 %u", table, start);
    if (chance(g, 30))
        index = emit(g, I64, "zext %V to i64", index);
    Value at = emit(g, table.type, "getelementptr {|inbounds} i8, %V, %V", table, index);
    return emit(g, I8, "load i8, %V", at);
}

void shape_table_picks(Generator *g)
{
    unsigned size = PICK(g, 4, 8, 8, 8, 16, 16, 32);
    unsigned start = size > 4 && chance(g, 15) ? size / 2 : 0;
    bool is_on_stack = chance(g, 55);
    Value table = is_on_stack ? stack_table(g, size) : constant_table(g, size);
    perhaps_interrupt(g);
    Value indices = chance(g, 92) ? input_value(g, I32) : uniform_value(g, I32);
    unsigned stride = PICK(g, 4, 4, 8, 8, 2, 3);
    unsigned first = below(g, 8);
    bool are_separate = chance(g, 20);
    bool fills_word = chance(g, 60);
    Value word = {0};
    for (unsigned i = 0, count = fills_word ? 4 : between(g, 1, 6); i < count; i++) {
        Value source = are_separate ? emit(g, I32, "zext i8 $input(i8) to i32") : indices;
        Value index =
            emit(g, I32, "lshr %V, %u", source, are_separate ? first : (first + i * stride) % 32);
        Value byte = load_byte(g, table, masked(g, index, size - start - 1), start);
        if (is_on_stack && chance(g, 6))
            fill_slot(g, table, 4 * below(g, size / 4), PICK(g, I32, I32, I8));
        if (!fills_word || chance(g, 8))
            publish(g, byte);
        if (!fills_word)
            continue;
        Value piece = emit(g, I32, "shl %V, %u", emit(g, I32, "zext %V to i32", byte), 8 * i);
        word = word.name ? joined(g, word, piece) : piece;
    }
    if (fills_word)
        publish(g, word);
}
