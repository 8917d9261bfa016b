/* Attributes, metadata and flags that turn a value into poison, or poison into undefined
 * behaviour. */
#include "check/decode/decoder.h"

#include <stdlib.h>
#include <string.h>

typedef struct Ranges {
    unsigned count;
    uint64_t bounds[]; /* pairs */
} Ranges;

LLVMAttributeRef sim_attribute(LLVMValueRef holder, unsigned index, const char *name)
{
    unsigned kind = LLVMGetEnumAttributeKindForName(name, strlen(name));
    return LLVMIsAFunction(holder) ? LLVMGetEnumAttributeAtIndex(holder, index, kind)
                                   : LLVMGetCallSiteEnumAttribute(holder, index, kind);
}

uint64_t sim_stated_effects(LLVMValueRef call)
{
    uint64_t effects = UINT64_MAX;
    LLVMValueRef holders[] = {call, LLVMIsAFunction(LLVMGetCalledValue(call))};
    for (size_t i = 0; i < SIM_COUNT(holders) && holders[i]; i++) {
        LLVMAttributeRef memory = sim_attribute(holders[i], LLVMAttributeFunctionIndex, "memory");
        effects &= memory ? LLVMGetEnumAttributeValue(memory) : UINT64_MAX;
    }
    return effects;
}

bool sim_touches_no_memory(LLVMValueRef call)
{
    return !sim_stated_effects(call);
}

/* The C API has no getter for a range attribute, so it is printed on a scratch declaration. */
static const uint64_t *range_bounds(Program *program, LLVMAttributeRef range, LLVMTypeRef type)
{
    TableValue *entry = sim_table_at(&program->ranges, key_of(range));
    if (entry->pointer)
        return entry->pointer;
    if (!program->scratch)
        program->scratch = LLVMModuleCreateWithNameInContext("", LLVMGetTypeContext(type));
    LLVMValueRef holder =
        LLVMAddFunction(program->scratch, "f", LLVMFunctionType(type, NULL, 0, 0));
    LLVMAddAttributeAtIndex(holder, LLVMAttributeReturnIndex, range);
    char *text = LLVMPrintValueToString(holder);
    uint64_t *bounds = entry->pointer = sim_pool_allocate(&program->pool, 2, sizeof *bounds);
    char *at = strstr(text, "range(");
    at = at ? strchr(at, ' ') : NULL;
    for (int i = 0; at && i < 2; i++) {
        const char *number = at + 1 + i;
        bounds[i] = sim_skip(&number, "true") ? 1 : strtoull(number, &at, 10);
        at = strchr(number, ',');
    }
    LLVMDisposeMessage(text);
    LLVMDeleteFunction(holder);
    return bounds;
}

static uint64_t number_in(LLVMValueRef holder, unsigned index, const char *name)
{
    LLVMAttributeRef attribute = sim_attribute(holder, index, name);
    return attribute ? LLVMGetEnumAttributeValue(attribute) : 0;
}

static uint64_t dereferenceable_bytes(const Program *program, LLVMValueRef holder, unsigned index)
{
    static const char *const typed[] = {"byref", "byval", "sret"};
    for (size_t i = 0; i < SIM_COUNT(typed); i++) {
        LLVMAttributeRef attribute = sim_attribute(holder, index, typed[i]);
        if (attribute)
            return LLVMABISizeOfType(program->data_layout, LLVMGetTypeAttributeValue(attribute));
    }
    uint64_t bytes = number_in(holder, index, "dereferenceable");
    return bytes ? bytes : number_in(holder, index, "dereferenceable_or_null");
}

Limits sim_limits_of(Program *program, LLVMValueRef holder, unsigned index, LLVMTypeRef type)
{
    Limits limits = {0};
    if (!(LLVMIsAFunction(holder) ? LLVMGetAttributeCountAtIndex(holder, index)
                                  : LLVMGetCallSiteAttributeCount(holder, index)))
        return limits;
    LLVMAttributeRef range = sim_attribute(holder, index, "range");
    LLVMTypeRef element =
        LLVMGetTypeKind(type) == LLVMVectorTypeKind ? LLVMGetElementType(type) : type;
    if (range && LLVMGetTypeKind(element) == LLVMIntegerTypeKind &&
        LLVMGetIntTypeWidth(element) <= 64) {
        const uint64_t *bounds = range_bounds(program, range, element);
        limits.has_range = true;
        limits.low = bounds[0] & ones(LLVMGetIntTypeWidth(element));
        limits.high = bounds[1] & ones(LLVMGetIntTypeWidth(element));
    }
    limits.excluded_classes = (unsigned)number_in(holder, index, "nofpclass");
    if (LLVMGetTypeKind(type) == LLVMPointerTypeKind) {
        limits.dereferenceable = dereferenceable_bytes(program, holder, index);
        limits.stated_alignment = number_in(holder, index, "align");
    }
    limits.is_nonnull = sim_attribute(holder, index, "nonnull") != NULL;
    limits.is_noundef = sim_attribute(holder, index, "noundef") != NULL;
    return limits;
}

static bool is_within(const Ranges *ranges, uint64_t low, uint64_t high, uint64_t mask)
{
    for (const uint64_t *pair = ranges->bounds; pair < ranges->bounds + (2 * (size_t)ranges->count);
         pair += 2) {
        uint64_t first = (low - pair[0]) & mask;
        uint64_t last = (high - pair[0]) & mask;
        if (first <= last && last < ((pair[1] - pair[0]) & mask))
            return true;
    }
    return false;
}

static void run_range(Wave *wave, const Op *op)
{
    FOR_EACH_LANE(lane, wave->exec) {
        Scalar value = lane_value(input(wave, op, 0), lane);
        uint64_t unknown = wave->run->is_loose ? value.unknown : 0;
        value.poison |=
            !is_within(op->data, value.bits & ~unknown, value.bits | unknown, ones(op->width));
        set_lane(output(wave, op, 0), lane, value);
    }
}

static unsigned possible_classes(Format format, Scalar value)
{
    if (value.unknown & exponent_mask(format))
        return IS_ANYTHING;
    if (bits_are_nan(format, value.bits))
        return value.unknown & quiet_mask(format) ? IS_NAN : sim_float_class(format, value.bits);
    uint64_t low = value.bits & ~value.unknown;
    uint64_t sign = value.unknown & sign_mask(format);
    return sim_float_class(format, low) | sim_float_class(format, low ^ sign) |
           sim_float_class(format, low | value.unknown) |
           sim_float_class(format, (low | value.unknown) ^ sign);
}

/* `detail` holds the classes that give poison. */
static void run_float_limits(Wave *wave, const Op *op)
{
    Format format = op->format;
    FOR_EACH_LANE(lane, wave->exec) {
        Scalar value = lane_value(input(wave, op, 0), lane);
        unsigned classes = wave->run->is_loose && value.unknown
                               ? possible_classes(format, value)
                               : sim_float_class(format, value.bits);
        value.poison |= (classes & op->detail) != 0;
        if (op->flags & OP_NO_SIGNED_ZEROS && classes & IS_ZERO) {
            value.unknown |= sign_mask(format);
            if (wave->trial->is_adversarial && !magnitude(format, value.bits))
                value.bits = wave->trial->seed & sign_mask(format);
        }
        set_lane(output(wave, op, 0), lane, value);
    }
}

static bool is_wholly_open(const Register *value, LaneMask lanes)
{
    FOR_EACH_LANE(lane, value->hazy & lanes) {
        uint64_t open = value->unknown[lane];
        if (open == UINT16_MAX || open == UINT32_MAX || open == UINT64_MAX)
            return true;
    }
    return false;
}

/* Poison from an inactive lane is the model's stand-in for "never used", not a value that the
 * hardware makes, so a program that carries it along is not at fault. */
static void run_noundef(Wave *wave, const Op *op)
{
    Run *run = wave->run;
    for (unsigned i = 0; i < op->in_count && !run->waives_noundef; i++) {
        const Register *value = input(wave, op, i);
        LaneMask undefined = value->poison | (op->in[i] & CELL_CONSTANT ? value->hazy : 0);
        /* A result computed from undef is undef itself, and may be folded to it. */
        run->waived_noundef |= run->is_loose && is_wholly_open(value, wave->exec);
        if (run->read_inactive_lane)
            run->waived_noundef |= (undefined & wave->exec) != 0;
        else
            sim_fault(wave, op, undefined & wave->exec,
                      "poison or undef where 'noundef' is stated");
    }
}

static Cells filter(Decoder *decoder, Cells cells, LLVMTypeRef type, Op model)
{
    const Layout *layout = sim_layout(decoder->program, type);
    if (!layout || layout->count != cells.count)
        return cells;
    Cell *filtered = sim_cell_array(decoder, cells.count);
    model.flags |= OP_PURE | OP_MOVES;
    for (unsigned i = 0; i < cells.count; i++) {
        model.width = layout->fields[i].usage.width;
        model.format = layout->fields[i].usage.format;
        bool applies = model.run == run_range || model.format;
        filtered[i] = applies ? sim_emit_cell(decoder, model, &cells.at[i], 1) : cells.at[i];
    }
    return (Cells){filtered, cells.count};
}

static Ranges *new_ranges(Decoder *decoder, unsigned count)
{
    Ranges *ranges = sim_pool_allocate(&decoder->program->pool, 1,
                                       sizeof(Ranges) + (2 * (size_t)count * sizeof(uint64_t)));
    ranges->count = count;
    return ranges;
}

Cells sim_apply_limits(Decoder *decoder, Cells cells, LLVMTypeRef type, Limits limits)
{
    sim_emit_pointer_claims(decoder, cells, type, limits);
    if (limits.has_range || (limits.is_nonnull && cells.count == 1)) {
        Ranges *ranges = new_ranges(decoder, 1);
        ranges->bounds[0] = limits.has_range ? limits.low : 1;
        ranges->bounds[1] = limits.high;
        cells = filter(decoder, cells, type, (Op){.run = run_range, .data = ranges});
    }
    if (limits.excluded_classes)
        cells = filter(decoder, cells, type,
                       (Op){.run = run_float_limits, .detail = limits.excluded_classes});
    if (limits.is_noundef)
        sim_emit(decoder, (Op){.run = run_noundef}, cells.at, cells.count);
    return cells;
}

Cells sim_apply_metadata(Decoder *decoder, Cells cells, LLVMValueRef instruction)
{
    if (!cells.count || !LLVMHasMetadata(instruction))
        return cells;
    LLVMTypeRef type = LLVMTypeOf(instruction);
    LLVMValueRef node = sim_metadata(instruction, "range");
    if (node && sim_node_number(node, 0, 0) != sim_node_number(node, 1, 0)) {
        Ranges *ranges = new_ranges(decoder, LLVMGetMDNodeNumOperands(node) / 2);
        for (unsigned i = 0; i < 2 * ranges->count; i++)
            ranges->bounds[i] = sim_node_number(node, i, 0);
        cells = filter(decoder, cells, type, (Op){.run = run_range, .data = ranges});
    }
    Limits limits = {.is_nonnull = sim_metadata(instruction, "nonnull") != NULL,
                     .is_noundef = sim_metadata(instruction, "noundef") != NULL,
                     .stated_alignment = sim_node_number(sim_metadata(instruction, "align"), 0, 0)};
    limits.dereferenceable = sim_node_number(
        sim_metadata(instruction, "dereferenceable"), 0,
        sim_node_number(sim_metadata(instruction, "dereferenceable_or_null"), 0, 0));
    return sim_apply_limits(decoder, cells, type, limits);
}

Cells sim_apply_fast_math(Decoder *decoder, Cells cells, LLVMTypeRef type, unsigned flags)
{
    if (!(flags & (OP_NO_NANS | OP_NO_INFS | OP_NO_SIGNED_ZEROS)))
        return cells;
    unsigned excluded = (flags & OP_NO_NANS ? IS_NAN : 0) | (flags & OP_NO_INFS ? IS_INFINITE : 0);
    return filter(
        decoder, cells, type,
        (Op){.run = run_float_limits, .detail = excluded, .flags = flags & OP_NO_SIGNED_ZEROS});
}
