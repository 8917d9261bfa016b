#include "analysis/base_offset.h"

#include "analysis/known_bits.h"
#include "analysis/origin.h"

#include <llvm-c/Target.h>

enum {
    MAX_STEPS = 3,
    MAX_INDICES = 8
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

/* False for a second index that is not constant. */
static bool add_index(BaseOffset *parts, LLVMValueRef index, uint64_t scale)
{
    uint64_t number;
    if (constant_integer(index, &number)) {
        parts->offset += scale * (uint64_t)sign_extend(number, element_bits(LLVMTypeOf(index)));
        return true;
    }
    if (parts->index)
        return false;
    parts->index = index;
    parts->scale = scale;
    return true;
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

static bool take_element_pointer(LLVMTargetDataRef layout, BaseOffset *parts)
{
    LLVMValueRef pointer = parts->base;
    if (opcode_of(pointer) != LLVMGetElementPtr || LLVMGetNumOperands(pointer) > MAX_INDICES + 1)
        return false;
    BaseOffset taken = *parts;
    LLVMTypeRef type = LLVMGetGEPSourceElementType(pointer);
    for (unsigned i = 1; i < (unsigned)LLVMGetNumOperands(pointer); i++) {
        LLVMValueRef index = LLVMGetOperand(pointer, i);
        LLVMTypeKind kind = LLVMGetTypeKind(type);
        if (i > 1 && kind == LLVMStructTypeKind) {
            unsigned field = (unsigned)LLVMConstIntGetZExtValue(index);
            taken.offset += LLVMOffsetOfElement(layout, type, field);
            type = LLVMStructGetTypeAtIndex(type, field);
            continue;
        }
        if (i > 1 && kind != LLVMArrayTypeKind)
            return false;
        type = i > 1 ? LLVMGetElementType(type) : type;
        if (!has_fixed_size(type) || !add_index(&taken, index, LLVMABISizeOfType(layout, type)))
            return false;
    }
    LLVMGEPNoWrapFlags flags = LLVMGEPGetNoWrapFlags(pointer);
    taken.never_wraps &= (flags & LLVMGEPFlagNUW) != 0;
    taken.has_flags |= flags != 0;
    taken.base = LLVMGetOperand(pointer, 0);
    *parts = taken;
    return true;
}

BaseOffset split_address(Facts *facts, LLVMValueRef address)
{
    if (LLVMGetTypeKind(LLVMTypeOf(address)) != LLVMPointerTypeKind)
        return split_integer(address);
    BaseOffset parts = {.base = address, .never_wraps = true};
    LLVMTargetDataRef layout = LLVMGetModuleDataLayout(facts->module);
    for (unsigned steps = 0; steps < MAX_STEPS && take_element_pointer(layout, &parts); steps++)
        continue;
    return parts;
}

bool wrap_together(Facts *facts, LLVMValueRef base, uint32_t first, uint32_t last)
{
    KnownBits known = known_bits(facts, base);
    return known.max + last <= UINT32_MAX ||
           (first ^ last) <= low_bits(trailing_zeros(~known.zero));
}
