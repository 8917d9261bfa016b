#include "analysis/origin.h"

#include "support/bits.h"

enum {
    MAX_STEPS = 96, /* also ends the cycles that unreachable code may hold */
    MAX_TRACED_BITS = 4096
};

static unsigned traced_bits(LLVMTypeRef type)
{
    unsigned bits = total_bits(type);
    return bits <= MAX_TRACED_BITS ? bits : 0;
}

static bool step_through_extract(Origin *origin)
{
    LLVMValueRef vector = LLVMGetOperand(origin->value, 0);
    LLVMTypeRef type = LLVMTypeOf(vector);
    unsigned bits = traced_bits(type);
    uint64_t index;
    if (!bits || !constant_integer(LLVMGetOperand(origin->value, 1), &index) ||
        index >= LLVMGetVectorSize(type))
        return false;
    origin->offset += (unsigned)index * (bits / LLVMGetVectorSize(type));
    origin->value = vector;
    return true;
}

static bool step_through_insert(Origin *origin)
{
    LLVMTypeRef type = LLVMTypeOf(origin->value);
    uint64_t index;
    if (!constant_integer(LLVMGetOperand(origin->value, 2), &index) ||
        index >= LLVMGetVectorSize(type))
        return false;
    unsigned size = element_bits(LLVMGetElementType(type));
    unsigned start = (unsigned)index * size;
    if (origin->offset >= start + size || origin->offset + origin->width <= start) {
        origin->value = LLVMGetOperand(origin->value, 0);
        return true;
    }
    if (origin->offset < start || origin->offset + origin->width > start + size)
        return false;
    origin->value = LLVMGetOperand(origin->value, 1);
    origin->offset -= start;
    return true;
}

static bool step_through_shuffle(Origin *origin)
{
    LLVMValueRef shuffle = origin->value;
    LLVMTypeRef source_type = LLVMTypeOf(LLVMGetOperand(shuffle, 0));
    if (!traced_bits(source_type))
        return false;
    unsigned size = element_bits(source_type);
    unsigned first = origin->offset / size;
    unsigned more = (origin->offset + origin->width - 1) / size - first;
    int picked = LLVMGetMaskValue(shuffle, first);
    for (unsigned i = 1; i <= more; i++)
        if (LLVMGetMaskValue(shuffle, first + i) != (picked < 0 ? picked : picked + (int)i))
            return false;
    if (picked < 0) {
        origin->value = LLVMGetPoison(LLVMTypeOf(shuffle));
        return true;
    }
    unsigned source_count = LLVMGetVectorSize(source_type);
    unsigned element = (unsigned)picked % source_count;
    if (element + more >= source_count)
        return false;
    origin->value = LLVMGetOperand(shuffle, (unsigned)picked / source_count);
    origin->offset = element * size + origin->offset % size;
    return true;
}

static bool step_back(Origin *origin)
{
    LLVMValueRef source;
    switch (opcode_of(origin->value)) {
    case LLVMBitCast:
        source = LLVMGetOperand(origin->value, 0);
        if (!element_bits(LLVMTypeOf(source)))
            return false;
        origin->value = source;
        return true;
    case LLVMExtractElement:
        return step_through_extract(origin);
    case LLVMInsertElement:
        return step_through_insert(origin);
    case LLVMShuffleVector:
        return step_through_shuffle(origin);
    default:
        return false;
    }
}

static Origin trace(Origin origin)
{
    for (unsigned steps = 0; origin.width && steps < MAX_STEPS && step_back(&origin); steps++)
        continue;
    return origin;
}

Origin origin_of(LLVMValueRef value)
{
    return trace((Origin){value, 0, traced_bits(LLVMTypeOf(value))});
}

Origin origin_of_bits(LLVMValueRef value, unsigned offset, unsigned width)
{
    return trace((Origin){value, offset, width});
}

Origin origin_of_element(LLVMValueRef vector, unsigned index)
{
    LLVMTypeRef type = LLVMTypeOf(vector);
    if (!traced_bits(type))
        return (Origin){vector, index, 0};
    unsigned size = element_bits(type);
    return trace((Origin){vector, index * size, size});
}

LLVMValueRef look_through_casts(LLVMValueRef value)
{
    if (!may_hide_origin(value))
        return value;
    LLVMTypeRef type = LLVMTypeOf(value);
    Origin origin = {value, 0, traced_bits(type)};
    for (unsigned steps = 0; origin.width && steps < MAX_STEPS && step_back(&origin); steps++)
        if (LLVMTypeOf(origin.value) == type)
            value = origin.value;
    return value;
}

/* The scalar constant that holds a bit of `constant`, or NULL. */
static LLVMValueRef constant_at(LLVMValueRef constant, unsigned offset)
{
    LLVMTypeRef type = LLVMTypeOf(constant);
    return is_vector_type(type) ? LLVMGetAggregateElement(constant, offset / element_bits(type))
                                : constant;
}

bool origin_constant(Origin origin, uint64_t *bits)
{
    if (!LLVMIsConstant(origin.value) || origin.width == 0 || origin.width > 64)
        return false;
    unsigned size = element_bits(LLVMTypeOf(origin.value));
    *bits = 0;
    for (unsigned done = 0; done < origin.width;) {
        unsigned skipped = (origin.offset + done) % size;
        LLVMValueRef part = constant_at(origin.value, origin.offset + done);
        uint64_t part_bits;
        if (!part || !constant_bits(part, &part_bits))
            return false;
        *bits |= part_bits >> skipped << done;
        done += size - skipped;
    }
    *bits &= low_bits(origin.width);
    return true;
}

bool origin_is_undefined(Origin origin)
{
    if (!LLVMIsConstant(origin.value) || origin.width == 0)
        return is_undefined(origin.value);
    unsigned size = element_bits(LLVMTypeOf(origin.value));
    for (unsigned at = origin.offset; at < origin.offset + origin.width; at += size - at % size) {
        LLVMValueRef part = constant_at(origin.value, at);
        if (!part || !is_undefined(part))
            return false;
    }
    return true;
}

bool origin_element(Origin origin, unsigned *index)
{
    unsigned size = element_bits(LLVMTypeOf(origin.value));
    if (size == 0 || origin.width != size || origin.offset % size != 0)
        return false;
    *index = origin.offset / size;
    return true;
}

bool traced_constant(LLVMValueRef value, uint64_t *bits)
{
    if (LLVMIsConstant(value))
        return constant_bits(value, bits);
    return may_hide_origin(value) && origin_constant(origin_of(value), bits);
}
