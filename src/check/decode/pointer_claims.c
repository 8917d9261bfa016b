/* Claims about the memory behind a pointer, which are held against BEFORE's footprint. */
#include "check/decode/decoder.h"

/* The operand as a flat address. `detail` holds its address space in the low byte. */
static uint64_t flat_address(const Wave *wave, const Op *op, uint64_t lane)
{
    return sim_cast_address(input(wave, op, 0)->bits[lane], op->detail & 255, ADDRESS_FLAT);
}

/* Above the address space, `detail` holds the number of bytes that are said to exist. */
static void run_pointer_claims(Wave *wave, const Op *op)
{
    FOR_EACH_LANE(lane, wave->exec & ~input(wave, op, 0)->poison) {
        Reach reach = {flat_address(wave, op, lane), op->detail >> 8, bit_at(op->alignment)};
        if (reach.address)
            sim_note_reach(wave, op, reach);
    }
}

/* Operands: the base and the result. Above the address space, `detail` holds the flags. */
static void run_address_claims(Wave *wave, const Op *op)
{
    const Register *base = input(wave, op, 0);
    const Register *result = input(wave, op, 1);
    uint64_t last = 0;
    FOR_EACH_LANE(lane, wave->exec & ~result->poison) {
        if ((op->detail >> 8) & LLVMGEPFlagNUW && result->bits[lane] < base->bits[lane])
            sim_note_wrapped_address(wave, op);
        if ((op->detail >> 8) & LLVMGEPFlagInBounds && base->bits[lane] != last)
            sim_note_inbounds(wave, op, flat_address(wave, op, lane));
        last = base->bits[lane];
    }
}

static bool is_plain_pointer(LLVMTypeRef type)
{
    return LLVMGetTypeKind(type) == LLVMPointerTypeKind &&
           LLVMGetPointerAddressSpace(type) < ADDRESS_BUFFER_FAT;
}

/* A broken flag only gives poison, which does harm once the address is used. */
static bool is_accessed_at_once(LLVMValueRef address)
{
    for (LLVMUseRef use = LLVMGetFirstUse(address); use; use = LLVMGetNextUse(use)) {
        LLVMValueRef user = LLVMGetUser(use);
        if (LLVMGetInstructionParent(user) == LLVMGetInstructionParent(address) &&
            (LLVMIsALoadInst(user) || LLVMIsAStoreInst(user) || LLVMIsAAtomicRMWInst(user)))
            return true;
    }
    return false;
}

void sim_emit_address_claims(Decoder *decoder, const Operation *gep)
{
    LLVMTypeRef type = LLVMTypeOf(gep->source);
    uint64_t flags = LLVMGEPGetNoWrapFlags(gep->source);
    if (!flags || !is_plain_pointer(type) ||
        (!decoder->program->is_loose && !is_accessed_at_once(gep->source)))
        return;
    sim_emit(
        decoder,
        (Op){.run = run_address_claims, .detail = flags << 8 | LLVMGetPointerAddressSpace(type)},
        (Cell[]){gep->operands[0].at[0], gep->result.at[0]}, 2);
}

void sim_emit_pointer_claims(Decoder *decoder, Cells cells, LLVMTypeRef type, Limits limits)
{
    if ((limits.dereferenceable || limits.stated_alignment || limits.is_nonnull) &&
        is_plain_pointer(type) && cells.count == 1)
        sim_emit(decoder,
                 (Op){.run = run_pointer_claims,
                      .detail = limits.dereferenceable << 8 | LLVMGetPointerAddressSpace(type),
                      .alignment = (uint8_t)(lowest_bit(limits.stated_alignment) % 64)},
                 cells.at, 1);
}
