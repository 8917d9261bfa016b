#include "analysis/origin.h"

#include "analysis/bits/transfer.h"

enum {
    MAX_STEPS = 96, /* also ends the cycles that unreachable code may hold */
    MAX_OPERATIONS = 48,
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
    if (!bits || !constant_index(LLVMGetOperand(origin->value, 1), &index) ||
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
    if (!constant_index(LLVMGetOperand(origin->value, 2), &index) ||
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

static bool step_through_move(Origin *origin)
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
    for (unsigned steps = 0; origin.width && steps < MAX_STEPS && step_through_move(&origin);
         steps++)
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
    for (unsigned steps = 0; origin.width && steps < MAX_STEPS && step_through_move(&origin);
         steps++)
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
    if (origin.offset < 64 && constant_integer(origin.value, bits)) {
        *bits = *bits >> origin.offset & low_bits(origin.width);
        return true;
    }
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

/* A trace through integer operations. */
typedef struct Tracer {
    Facts *facts;
    unsigned operations_left;
    bool is_inside_join;
} Tracer;

/* Traced bits that lie in one element of an integer operation. */
typedef struct Field {
    Origin *origin;
    unsigned element;
    unsigned size;  /* of an element */
    unsigned start; /* within it */
    unsigned end;
} Field;

static Origin trace_source(Tracer *tracer, Origin origin);

static bool constant_operand(const Field *field, unsigned position, uint64_t *number)
{
    LLVMValueRef operand = LLVMGetOperand(field->origin->value, position);
    return constant_integer(operand, number) ||
           (is_vector_type(LLVMTypeOf(operand)) &&
            origin_constant(origin_of_element(operand, field->element), number));
}

/* False unless the operand's element holds all of the bits, from `start` on. */
static bool step_to(const Field *field, unsigned position, unsigned start)
{
    LLVMValueRef operand = LLVMGetOperand(field->origin->value, position);
    unsigned size = element_bits(LLVMTypeOf(operand));
    if (start + field->origin->width > size || (uint64_t)field->element * size > MAX_TRACED_BITS)
        return false;
    field->origin->value = operand;
    field->origin->offset = field->element * size + start;
    return true;
}

static bool step_to_zero(const Field *field)
{
    field->origin->value = LLVMConstNull(LLVMTypeOf(field->origin->value));
    return true;
}

static bool step_through_extension(const Field *field, LLVMOpcode opcode)
{
    unsigned narrow = element_bits(LLVMTypeOf(LLVMGetOperand(field->origin->value, 0)));
    return opcode == LLVMZExt && field->start >= narrow ? step_to_zero(field)
                                                        : step_to(field, 0, field->start);
}

static bool step_through_shift(const Field *field, LLVMOpcode opcode)
{
    uint64_t amount;
    if (!constant_operand(field, 1, &amount) || amount >= field->size)
        return false;
    unsigned by = (unsigned)amount;
    if (opcode == LLVMShl ? field->end <= by
                          : opcode == LLVMLShr && field->start + by >= field->size)
        return step_to_zero(field);
    return opcode == LLVMShl ? field->start >= by && step_to(field, 0, field->start - by)
                             : step_to(field, 0, field->start + by);
}

static bool step_through_mask(const Field *field)
{
    uint64_t wanted = low_bits(field->end) & ~low_bits(field->start);
    uint64_t mask;
    for (unsigned side = 2; side-- > 0;)
        if (constant_operand(field, side, &mask))
            return mask & wanted ? !(~mask & wanted) && step_to(field, 1 - side, field->start)
                                 : step_to_zero(field);
    return false;
}

static bool is_join(LLVMOpcode opcode)
{
    return opcode == LLVMOr || opcode == LLVMXor || opcode == LLVMAdd;
}

static bool is_cleared(Origin origin)
{
    uint64_t bits;
    return origin_constant(origin, &bits) && bits == 0;
}

static Origin trace_side(Tracer *tracer, const Field *field, unsigned side, unsigned start,
                         unsigned end)
{
    bool was_inside_join = tracer->is_inside_join;
    tracer->is_inside_join = true;
    Origin source =
        trace_source(tracer, (Origin){LLVMGetOperand(field->origin->value, side),
                                      field->element * field->size + start, end - start});
    tracer->is_inside_join = was_inside_join;
    return source;
}

/* Into the operand of an or, a xor or an add that alone decides the bits. Whole elements, and sums
 * within joins, are left alone: they are nearly always arithmetic, and would use up the budget. */
static bool step_through_join(Tracer *tracer, const Field *field, LLVMOpcode opcode)
{
    if (field->origin->width == field->size || (opcode == LLVMAdd && tracer->is_inside_join))
        return false;
    Origin source = trace_side(tracer, field, 1, field->start, field->end);
    Origin other = trace_side(tracer, field, 0, field->start, field->end);
    if (is_cleared(source))
        source = other;
    else if (!is_cleared(other))
        return false;
    if (opcode == LLVMAdd && field->start > 0 &&
        !is_cleared(trace_side(tracer, field, 1, 0, field->start)) &&
        !is_cleared(trace_side(tracer, field, 0, 0, field->start)))
        return false; /* a carry may come in */
    *field->origin = source;
    return true;
}

/* Into the pair of the first two operands, of which the second is the lower half. */
static bool step_to_pair(const Field *field, unsigned start)
{
    return start < field->size ? step_to(field, 1, start) : step_to(field, 0, start - field->size);
}

static bool step_through_permute(const Field *field, uint64_t selectors)
{
    unsigned first = field->start / 8;
    unsigned more = (field->end - 1) / 8 - first;
    unsigned selector = selectors >> 8 * first & 0xFF;
    for (unsigned i = 1; i <= more; i++)
        if ((selectors >> 8 * (first + i) & 0xFF) != selector + (selector == PERM_ZERO ? 0 : i))
            return false;
    if (selector == PERM_ZERO)
        return step_to_zero(field);
    return selector < PERM_FIRST_SIGN && step_to_pair(field, 8 * selector + field->start % 8);
}

static bool step_through_bit_field(const Field *field, bool is_signed)
{
    uint64_t offset;
    uint64_t count;
    if (!constant_operand(field, 1, &offset) || !constant_operand(field, 2, &count))
        return false;
    count %= field->size;
    if (!is_signed && field->start >= count)
        return step_to_zero(field);
    return field->end <= count &&
           step_to(field, 0, field->start + (unsigned)(offset % field->size));
}

static bool step_through_call(Facts *facts, const Field *field)
{
    IntrinsicId id = intrinsic_id_of(facts, field->origin->value);
    uint64_t control;
    switch (id) {
    case INTR_LLVM_BSWAP:
        return field->start / 8 == (field->end - 1) / 8 &&
               step_to(field, 0, field->size - 8 - field->start / 8 * 8 + field->start % 8);
    case INTR_LLVM_FSHL:
    case INTR_LLVM_FSHR:
        if (!constant_operand(field, 2, &control))
            return false;
        control %= field->size;
        return step_to_pair(field,
                            field->start +
                                (unsigned)(id == INTR_LLVM_FSHR ? control : field->size - control));
    case INTR_UBFE:
    case INTR_SBFE:
        return step_through_bit_field(field, id == INTR_SBFE);
    case INTR_PERM:
        return constant_operand(field, 2, &control) && step_through_permute(field, control);
    default:
        return false;
    }
}

static inline bool step_through_operation(Tracer *tracer, Origin *origin, LLVMOpcode opcode)
{
    unsigned size = opcode ? element_bits(LLVMTypeOf(origin->value)) : 0;
    if (size == 0 || size > 64)
        return false;
    unsigned start = origin->offset % size;
    const Field field = {origin, origin->offset / size, size, start, start + origin->width};
    if (field.end > size)
        return false;
    switch (opcode) {
    case LLVMTrunc:
        return step_to(&field, 0, start);
    case LLVMZExt:
    case LLVMSExt:
        return step_through_extension(&field, opcode);
    case LLVMShl:
    case LLVMLShr:
    case LLVMAShr:
        return step_through_shift(&field, opcode);
    case LLVMAnd:
        return step_through_mask(&field);
    case LLVMCall:
        return step_through_call(tracer->facts, &field);
    default:
        return is_join(opcode) && step_through_join(tracer, &field, opcode);
    }
}

/* Recurs through joins, each of which uses up an operation. */
static Origin trace_source(Tracer *tracer, Origin origin)
{
    while (origin.width) {
        LLVMOpcode opcode = opcode_of(origin.value);
        if (only_moves_bits(opcode)) {
            origin = trace(origin);
            opcode = opcode_of(origin.value);
        }
        if (tracer->operations_left == 0)
            break;
        tracer->operations_left--;
        /* Stop after an or, a xor or an add: that step has already traced its operand to the
         * end. */
        if (!step_through_operation(tracer, &origin, opcode) || is_join(opcode))
            break;
    }
    return origin;
}

Origin source_of_bits(Facts *facts, LLVMValueRef value, unsigned offset, unsigned width)
{
    return trace_source(&(Tracer){facts, MAX_OPERATIONS, false}, (Origin){value, offset, width});
}

bool are_bits_cleared(Facts *facts, LLVMValueRef value, unsigned offset, unsigned width)
{
    return is_cleared(source_of_bits(facts, value, offset, width));
}
