/* Evaluates constants, and gives global variables their addresses and contents. */
#include "check/decode/decoder.h"
#include "ir/version.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_CONSTANT_DEPTH = 40,
    MAX_INITIALIZER_BYTES = 1 << 22
};

static bool is_local(unsigned space)
{
    return space == ADDRESS_LDS || space == ADDRESS_PRIVATE || space == ADDRESS_REGION;
}

uint64_t sim_cast_address(uint64_t address, unsigned from, unsigned to)
{
    if (is_local(from) == is_local(to))
        return address;
    /* The null pointer of LDS and private memory is all ones. */
    if (is_local(to))
        return address ? address & UINT32_MAX : UINT32_MAX;
    if (address == UINT32_MAX)
        return 0;
    return (from == ADDRESS_PRIVATE ? PRIVATE_APERTURE : LDS_APERTURE) | (address & UINT32_MAX);
}

uint64_t sim_index_stride(const Program *program, LLVMValueRef gep, unsigned index,
                          LLVMTypeRef *type, uint64_t *offset)
{
    if (index == 1) {
        *type = LLVMGetGEPSourceElementType(gep);
    } else if (LLVMGetTypeKind(*type) == LLVMStructTypeKind) {
        LLVMValueRef operand = LLVMGetOperand(gep, index);
        if (!LLVMIsAConstantInt(operand))
            operand = LLVMGetAggregateElement(operand, 0);
        unsigned member = (unsigned)LLVMConstIntGetZExtValue(operand);
        *offset += LLVMOffsetOfElement(program->data_layout, *type, member);
        *type = LLVMStructGetTypeAtIndex(*type, member);
        return 0;
    } else {
        *type = LLVMGetElementType(*type);
    }
    if (LLVMGetTypeKind(*type) == LLVMScalableVectorTypeKind)
        return 0;
    return LLVMABISizeOfType(program->data_layout, *type);
}

static unsigned address_space(LLVMValueRef pointer)
{
    return LLVMGetPointerAddressSpace(LLVMTypeOf(pointer));
}

static bool variable_address(const Program *program, LLVMValueRef variable, uint64_t *address)
{
    uint64_t slot = sim_table_get(&program->variable_slots, key_of(variable)).number;
    unsigned space = address_space(variable);
    if (space == ADDRESS_LDS) {
        *address = slot << LOCAL_SLOT_SHIFT;
        return slot < MAX_LOCAL_SLOTS;
    }
    *address = VARIABLE_BASE + (slot << GLOBAL_SLOT_SHIFT);
    return LLVMPointerSizeForAS(program->data_layout, space) == 8 && !is_local(space);
}

static bool evaluate(const Program *program, LLVMValueRef value, uint64_t *bits, unsigned depth);

static bool evaluate_address(const Program *program, LLVMValueRef gep, uint64_t *bits,
                             unsigned depth)
{
    LLVMTypeRef type = NULL;
    for (unsigned i = 1; i < (unsigned)LLVMGetNumOperands(gep); i++) {
        LLVMValueRef operand = LLVMGetOperand(gep, i);
        uint64_t index;
        if (!evaluate(program, operand, &index, depth + 1))
            return false;
        uint64_t stride = sim_index_stride(program, gep, i, &type, bits);
        *bits += stride * (uint64_t)as_signed(index, LLVMGetIntTypeWidth(LLVMTypeOf(operand)));
    }
    return true;
}

static bool evaluate_expression(const Program *program, LLVMValueRef value, uint64_t *bits,
                                unsigned depth)
{
    LLVMOpcode opcode = LLVMGetConstOpcode(value);
    LLVMValueRef first = LLVMGetOperand(value, 0);
    uint64_t second = 0;
    if (!evaluate(program, first, bits, depth + 1))
        return false;
    if (opcode == LLVMGetElementPtr)
        return evaluate_address(program, value, bits, depth);
    if (LLVMGetNumOperands(value) > 1 &&
        !evaluate(program, LLVMGetOperand(value, 1), &second, depth + 1))
        return false;
    if (opcode == LLVMAddrSpaceCast)
        *bits = sim_cast_address(*bits, address_space(first), address_space(value));
    else if (opcode == LLVMAdd || opcode == LLVMSub)
        *bits += opcode == LLVMAdd ? second : 0 - second;
    else if (opcode == LLVMXor)
        *bits ^= second;
    else
        return opcode == LLVMPtrToInt || opcode == LLVMIntToPtr || opcode == LLVMTrunc ||
               opcode == LLVMBitCast;
    return true;
}

/* A scalar of at most 64 bits. */
static bool evaluate(const Program *program, LLVMValueRef value, uint64_t *bits, unsigned depth)
{
    LLVMTypeRef type = LLVMTypeOf(value);
    if (depth > MAX_CONSTANT_DEPTH || LLVMGetTypeKind(type) == LLVMVectorTypeKind)
        return false;
    unsigned width = (unsigned)LLVMSizeOfTypeInBits(program->data_layout, type);
    bool known = width <= 64;
    *bits = 0;
    if (!known || LLVMIsNull(value))
        return known;
    if (LLVMIsAConstantFP(value) || (is_byte_type(type) && !LLVMIsAConstantExpr(value)))
        value = LLVMConstBitCast(value, LLVMIntTypeInContext(LLVMGetTypeContext(type), width));
    if (LLVMIsAConstantInt(value))
        *bits = LLVMConstIntGetZExtValue(value);
    else if (LLVMIsAGlobalVariable(value))
        known = variable_address(program, value, bits);
    else if (LLVMIsAGlobalAlias(value))
        known = evaluate(program, LLVMAliasGetAliasee(value), bits, depth + 1);
    else
        known = LLVMIsAConstantExpr(value) && evaluate_expression(program, value, bits, depth);
    *bits &= ones(width);
    return known;
}

/* Receives a constant's cells in order, each with its offset in memory. */
typedef struct Sink {
    const Program *program;
    void (*take)(void *context, Scalar value, unsigned width, uint64_t offset);
    void *context;
} Sink;

/* The C API reads no more than 64 bits of an integer, so wider ones go through their text. */
static bool wide_piece(LLVMValueRef value, unsigned width, unsigned low, uint64_t *bits)
{
    if (LLVMIsAConstantFP(value))
        value = LLVMConstBitCast(
            value, LLVMIntTypeInContext(LLVMGetTypeContext(LLVMTypeOf(value)), width));
    if (!LLVMIsAConstantInt(value))
        return false;
    char *text = LLVMPrintValueToString(value);
    const char *digits = text + strcspn(text, " ") + 1;
    bool is_negative = sim_skip(&digits, "-");
    unsigned count = (low / 32) + 2;
    uint32_t *limbs = sim_allocate(count, sizeof *limbs);
    for (; *digits; digits++) {
        uint64_t carry = (uint64_t)(*digits - '0');
        for (unsigned i = 0; i < count; i++, carry >>= 32)
            limbs[i] = (uint32_t)(carry += (uint64_t)limbs[i] * 10);
    }
    for (uint64_t i = 0, carry = 1; is_negative && i < count; i++, carry >>= 32)
        limbs[i] = (uint32_t)(carry += ~limbs[i]);
    *bits = (uint64_t)limbs[count - 1] << 32 | limbs[count - 2];
    free(limbs);
    LLVMDisposeMessage(text);
    return true;
}

static bool walk_scalar(const Sink *sink, LLVMValueRef value, uint64_t offset)
{
    unsigned total = (unsigned)LLVMSizeOfTypeInBits(sink->program->data_layout, LLVMTypeOf(value));
    for (unsigned low = 0; low < total; low += 64) {
        unsigned width = total - low < 64 ? total - low : 64;
        Scalar piece = {.poison = LLVMIsPoison(value)};
        if (LLVMIsUndef(value))
            piece.unknown = piece.poison ? 0 : ones(width);
        else if (total <= 64 ? !evaluate(sink->program, value, &piece.bits, 0)
                             : !LLVMIsNull(value) && !wide_piece(value, total, low, &piece.bits))
            return false;
        piece.bits &= ones(width);
        sink->take(sink->context, piece, width, offset + (low / 8));
    }
    return true;
}

static bool walk(const Sink *sink, LLVMValueRef value, uint64_t offset, unsigned depth)
{
    LLVMTargetDataRef sizes = sink->program->data_layout;
    LLVMTypeRef type = LLVMTypeOf(value);
    LLVMTypeKind kind = LLVMGetTypeKind(type);
    uint64_t count;
    uint64_t stride = 0;
    if (kind == LLVMStructTypeKind) {
        count = LLVMCountStructElementTypes(type);
    } else if (kind == LLVMArrayTypeKind) {
        count = LLVMGetArrayLength2(type);
        stride = LLVMABISizeOfType(sizes, LLVMGetElementType(type));
    } else if (kind == LLVMVectorTypeKind) {
        count = LLVMGetVectorSize(type);
        stride = LLVMSizeOfTypeInBits(sizes, LLVMGetElementType(type)) / 8;
    } else {
        return walk_scalar(sink, value, offset);
    }
    for (unsigned i = 0; i < count; i++) {
        LLVMValueRef element = LLVMGetAggregateElement(value, i);
        uint64_t at = kind == LLVMStructTypeKind ? LLVMOffsetOfElement(sizes, type, i) : i * stride;
        if (!element || depth > MAX_CONSTANT_DEPTH || !walk(sink, element, offset + at, depth + 1))
            return false;
    }
    return true;
}

static void take_initializer(void *context, Scalar value, unsigned width, uint64_t offset)
{
    Program *program = context;
    sim_words_write(&program->initializers, place_in(SPACE_GLOBAL, 0, offset), 0, (width + 7) / 8,
                    value, NULL);
}

static void describe_variable(Program *program, Variable *variable)
{
    LLVMValueRef source = variable->source;
    LLVMValueRef contents = LLVMGetInitializer(source);
    LLVMLinkage linkage = LLVMGetLinkage(source);
    variable->is_constant = LLVMIsGlobalConstant(source);
    variable->is_internal = linkage == LLVMInternalLinkage || linkage == LLVMPrivateLinkage;
    if (!contents)
        return;
    variable->size = LLVMABISizeOfType(program->data_layout, LLVMTypeOf(contents));
    variable->is_undefined = LLVMIsUndef(contents);
    uint64_t address;
    if (variable->is_undefined || LLVMIsExternallyInitialized(source) ||
        address_space(source) == ADDRESS_LDS || !variable_address(program, source, &address))
        return;
    /* Contents that cannot be evaluated, such as a table of functions, are unknown. */
    Sink sink = {program, take_initializer, program};
    variable->is_initialized = LLVMIsNull(contents) || (variable->size <= MAX_INITIALIZER_BYTES &&
                                                        walk(&sink, contents, address, 0));
    variable->is_unreadable = !variable->is_initialized;
}

/* Variables without a name are paired in order. */
static LLVMValueRef take_nameless(LLVMValueRef *rest)
{
    while (*rest && *sim_name(*rest))
        *rest = LLVMGetNextGlobal(*rest);
    LLVMValueRef found = *rest;
    *rest = found ? LLVMGetNextGlobal(found) : NULL;
    return found;
}

void sim_place_variables(Program *program)
{
    const Program *reference = program->reference;
    size_t next = reference == program ? 1 : reference->variable_count;
    LLVMValueRef unpaired = LLVMGetFirstGlobal(reference->module);
    size_t capacity = 0;
    program->variables = sim_reserve(NULL, &capacity, next, sizeof(Variable));
    for (LLVMValueRef global = LLVMGetFirstGlobal(program->module); global;
         global = LLVMGetNextGlobal(global)) {
        LLVMValueRef twin = *sim_name(global)
                                ? LLVMGetNamedGlobal(reference->module, sim_name(global))
                                : take_nameless(&unpaired);
        uint64_t slot = twin ? sim_table_get(&reference->variable_slots, key_of(twin)).number : 0;
        if (!slot)
            slot = next++;
        sim_table_at(&program->variable_slots, key_of(global))->number = slot;
        program->variables = sim_reserve(program->variables, &capacity, slot, sizeof(Variable));
        program->variables[slot].source = global;
    }
    program->variable_count = next;
    for (size_t slot = 1; slot < next; slot++) {
        if (!program->variables[slot].source)
            continue;
        describe_variable(program, &program->variables[slot]);
        sim_find_variable_users(program, slot);
    }
}

Cell sim_constant_cell(Decoder *decoder, Scalar value, unsigned width)
{
    uint64_t key = mix(mix(value.bits, value.unknown), (2 * width) + value.poison) | 1;
    TableValue *entry = sim_table_at(&decoder->constant_cells, key);
    if (!entry->number) {
        decoder->constants = sim_reserve(decoder->constants, &decoder->constant_capacity,
                                         decoder->constant_count, sizeof(Constant));
        decoder->constants[decoder->constant_count] = (Constant){value, width};
        entry->number = CELL_CONSTANT | decoder->constant_count++;
    }
    return (Cell)entry->number;
}

typedef struct Collector {
    Decoder *decoder;
    Cell *next;
} Collector;

static void take_cell(void *context, Scalar value, unsigned width, uint64_t offset)
{
    (void)offset;
    Collector *collector = context;
    *collector->next++ = sim_constant_cell(collector->decoder, value, width);
}

Cells sim_cells_of(Decoder *decoder, LLVMValueRef value)
{
    const Cells *known = sim_table_get(&decoder->values, key_of(value)).pointer;
    if (known)
        return *known;
    const Layout *layout = sim_layout(decoder->program, LLVMTypeOf(value));
    if (!layout) {
        decoder->function->failure = "a value is too large or has no fixed size";
        return (Cells){sim_cell_array(decoder, 0), 0};
    }
    if (LLVMIsAConstantExpr(value) && LLVMGetConstOpcode(value) == LLVMBitCast &&
        !LLVMIsAConstantExpr(LLVMGetOperand(value, 0)))
        return sim_regroup(decoder, sim_cells_of(decoder, LLVMGetOperand(value, 0)), 0, layout);
    Cell *cells = sim_cell_array(decoder, layout->count);
    Collector collector = {decoder, cells};
    Sink sink = {decoder->program, take_cell, &collector};
    if (layout->count && !(LLVMIsAConstant(value) && walk(&sink, value, 0, 0))) {
        decoder->function->failure = "a constant, such as a function's address, is not modelled";
        return sim_new_cells(decoder, layout);
    }
    Cells *entry = sim_pool_allocate(&decoder->program->pool, 1, sizeof *entry);
    *entry = (Cells){cells, layout->count};
    sim_table_at(&decoder->values, key_of(value))->pointer = entry;
    return *entry;
}

void sim_build_constants(Decoder *decoder)
{
    Register *registers = sim_allocate(decoder->constant_count, sizeof(Register));
    for (size_t i = 0; i < decoder->constant_count; i++) {
        Constant constant = decoder->constants[i];
        sim_broadcast(&registers[i], UINT64_MAX, constant.value);
        /* An undef must not pass for any one value. */
        FOR_EACH_LANE(lane, constant.value.unknown ? UINT64_MAX : 0)
            registers[i].bits[lane] |= mix(lane, 0xdef) & constant.value.unknown;
    }
    decoder->function->constants = registers;
}
