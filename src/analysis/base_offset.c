#include "analysis/base_offset.h"

#include "analysis/known_bits.h"
#include "analysis/origin.h"

#include <llvm-c/Target.h>

enum {
    MAX_STEPS = 3
};

static bool take_sum(BaseOffset *parts)
{
    LLVMValueRef sum = parts->base;
    LLVMOpcode opcode = opcode_of(sum);
    uint64_t number;
    if ((opcode != LLVMAdd && (opcode != LLVMOr || !LLVMGetIsDisjoint(sum))) ||
        !traced_constant(LLVMGetOperand(sum, 1), &number))
        return false;
    bool never_wraps = opcode == LLVMOr || LLVMGetNUW(sum);
    parts->never_wraps &= never_wraps;
    parts->has_flags |= never_wraps || LLVMGetNSW(sum);
    parts->offset += number;
    parts->base = LLVMGetOperand(sum, 0);
    return true;
}

static BaseOffset split_integer(LLVMValueRef address)
{
    BaseOffset parts = {.base = address, .never_wraps = true};
    for (unsigned steps = 0;; steps++) {
        uint64_t number;
        if (traced_constant(parts.base, &number)) {
            parts.base = NULL;
            parts.offset += number;
            break;
        }
        parts.base = look_through_casts(parts.base);
        if (steps == MAX_STEPS || !take_sum(&parts))
            break;
    }
    parts.offset &= low_bits(element_bits(LLVMTypeOf(address)));
    return parts;
}

static void add_index(ElementSteps *steps, LLVMValueRef index, uint64_t scale)
{
    uint64_t number;
    if (constant_integer(index, &number)) {
        steps->offset += scale * (uint64_t)sign_extend(number, element_bits(LLVMTypeOf(index)));
        return;
    }
    steps->indices[steps->count] = index;
    steps->scales[steps->count++] = scale;
}

/* LLVM aborts when it is asked for a size that is not fixed. A structure that holds such a type
 * cannot be the subject of a getelementptr. */
static bool has_fixed_size(LLVMTypeRef type)
{
    while (LLVMGetTypeKind(type) == LLVMArrayTypeKind)
        type = LLVMGetElementType(type);
    LLVMTypeKind kind = LLVMGetTypeKind(type);
    return kind != LLVMScalableVectorTypeKind && kind != LLVMTargetExtTypeKind;
}

bool split_element_pointer(Facts *facts, LLVMValueRef pointer, ElementSteps *steps)
{
    if (opcode_of(pointer) != LLVMGetElementPtr || LLVMGetNumOperands(pointer) > MAX_INDICES + 1)
        return false;
    LLVMTargetDataRef layout = LLVMGetModuleDataLayout(facts->module);
    LLVMTypeRef type = LLVMGetGEPSourceElementType(pointer);
    steps->offset = steps->count = 0;
    for (unsigned i = 1; i < (unsigned)LLVMGetNumOperands(pointer); i++) {
        LLVMValueRef index = LLVMGetOperand(pointer, i);
        LLVMTypeKind kind = LLVMGetTypeKind(type);
        if (i > 1 && kind == LLVMStructTypeKind) {
            unsigned field = (unsigned)LLVMConstIntGetZExtValue(index);
            steps->offset += LLVMOffsetOfElement(layout, type, field);
            type = LLVMStructGetTypeAtIndex(type, field);
            continue;
        }
        if (i > 1 && kind != LLVMArrayTypeKind)
            return false;
        type = i > 1 ? LLVMGetElementType(type) : type;
        if (!has_fixed_size(type))
            return false;
        add_index(steps, index, LLVMABISizeOfType(layout, type));
    }
    return true;
}

/* False for a second index that is not constant. */
static bool take_element_pointer(Facts *facts, BaseOffset *parts)
{
    LLVMValueRef pointer = parts->base;
    ElementSteps steps;
    if (!split_element_pointer(facts, pointer, &steps) || steps.count > (parts->index ? 0 : 1))
        return false;
    if (steps.count) {
        parts->index = steps.indices[0];
        parts->scale = steps.scales[0];
    }
    parts->offset += steps.offset;
    LLVMGEPNoWrapFlags flags = LLVMGEPGetNoWrapFlags(pointer);
    parts->never_wraps &= (flags & LLVMGEPFlagNUW) != 0;
    parts->has_flags |= flags != 0;
    parts->base = LLVMGetOperand(pointer, 0);
    return true;
}

BaseOffset split_address(Facts *facts, LLVMValueRef address)
{
    if (LLVMGetTypeKind(LLVMTypeOf(address)) != LLVMPointerTypeKind)
        return split_integer(address);
    BaseOffset parts = {.base = address, .never_wraps = true};
    for (unsigned steps = 0; steps < MAX_STEPS && take_element_pointer(facts, &parts); steps++)
        continue;
    return parts;
}

bool wrap_together(Facts *facts, LLVMValueRef base, uint32_t first, uint32_t last)
{
    KnownBits known = known_bits(facts, base);
    return known.max + last <= UINT32_MAX ||
           (first ^ last) <= low_bits(trailing_zeros(~known.zero));
}
