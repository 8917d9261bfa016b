#include "analysis/table_bytes.h"

enum {
    MAX_ADDRESS_STEPS = 8,
    MAX_NESTING = 4,
    MAX_ENTRIES = 1 << 14
};

typedef struct Survey {
    bool is_present[UINT8_MAX + 1];
    unsigned entries_left;
} Survey;

/* An access stays within the object that its address is based on, whatever the offsets are. */
static LLVMValueRef object_behind(LLVMValueRef pointer)
{
    for (unsigned steps = 0; steps < MAX_ADDRESS_STEPS; steps++) {
        LLVMOpcode opcode =
            LLVMIsAConstantExpr(pointer) ? LLVMGetConstOpcode(pointer) : opcode_of(pointer);
        if (opcode != LLVMGetElementPtr && opcode != LLVMAddrSpaceCast)
            break;
        pointer = LLVMGetOperand(pointer, 0);
    }
    return pointer;
}

bool has_fixed_content(LLVMValueRef global)
{
    switch (LLVMGetLinkage(global)) {
    case LLVMExternalLinkage:
    case LLVMInternalLinkage:
    case LLVMPrivateLinkage:
    case LLVMLinkOnceODRLinkage:
    case LLVMWeakODRLinkage:
        return LLVMIsGlobalConstant(global) && LLVMGetInitializer(global) &&
               !LLVMIsExternallyInitialized(global);
    default:
        return false;
    }
}

/* False for anything but arrays of numbers without padding. */
static bool survey_bytes(Survey *survey, LLVMValueRef constant, unsigned depth)
{
    if (!constant || survey->entries_left == 0 || depth > MAX_NESTING)
        return false;
    survey->entries_left--;
    LLVMTypeRef type = LLVMTypeOf(constant);
    if (LLVMGetTypeKind(type) == LLVMArrayTypeKind) {
        for (unsigned i = 0; i < LLVMGetArrayLength2(type); i++)
            if (!survey_bytes(survey, LLVMGetAggregateElement(constant, i), depth + 1))
                return false;
        return true;
    }
    unsigned width = element_bits(type);
    uint64_t bits;
    if (width < 8 || count_bits(width) != 1 || !constant_bits(constant, &bits))
        return false;
    for (unsigned at = 0; at < width; at += 8)
        survey->is_present[bits >> at & UINT8_MAX] = true;
    return true;
}

static uint64_t summary_of(LLVMValueRef global)
{
    Survey survey = {.entries_left = MAX_ENTRIES};
    bool is_read =
        has_fixed_content(global) && survey_bytes(&survey, LLVMGetInitializer(global), 0);
    KnownBits known = unknown_bits(8);
    for (unsigned byte = 0, found = 0; is_read && byte <= UINT8_MAX; byte++)
        if (survey.is_present[byte])
            known = found++ ? known_either(known, known_number(byte)) : known_number(byte);
    return (~known.zero << 24) | (known.one << 16) | (known.min << 8) | known.max;
}

KnownBits known_table_byte(Facts *facts, LLVMValueRef value)
{
    if (opcode_of(value) != LLVMLoad || LLVMGetVolatile(value))
        return unknown_bits(8);
    LLVMValueRef global = object_behind(LLVMGetOperand(value, 0));
    if (!LLVMIsAGlobalVariable(global))
        return unknown_bits(8);
    MapValue *summary = map_find(&facts->table_bytes, global);
    if (!summary) {
        summary = map_insert(facts->memory, &facts->table_bytes, global);
        if (!summary)
            return unknown_bits(8);
        summary->number = summary_of(global);
    }
    uint64_t bits = summary->number;
    return (KnownBits){~(bits >> 24), bits >> 16 & UINT8_MAX, bits >> 8 & UINT8_MAX,
                       bits & UINT8_MAX};
}
