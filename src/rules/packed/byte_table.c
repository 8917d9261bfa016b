#include "rules/packed/byte_table.h"

#include "analysis/base_offset.h"
#include "analysis/effects.h"
#include "analysis/known_bits.h"
#include "analysis/table_bytes.h"

#include <llvm-c/Target.h>

enum {
    MAX_TYPE_DEPTH = 4,
    MAX_FIELDS = 8,
    MAX_ADDRESS_STEPS = 3,
    MAX_SLOT_USES = 512,
    MAX_SLOT_STORES = 64,
    MAX_DISTANCE = 256, /* from a store to the load, within a block */
    MAX_OBJECT_BYTES = 1 << 20
};

/* Objects */

/* Numbers in arrays and structures, whose size LLVM can always tell. */
static bool is_plain_data(LLVMTypeRef type, unsigned depth)
{
    LLVMTypeKind kind = LLVMGetTypeKind(type);
    if (kind != LLVMArrayTypeKind && kind != LLVMStructTypeKind)
        return element_bits(type) != 0 && element_bits(type) % 8 == 0;
    if (depth == MAX_TYPE_DEPTH)
        return false;
    if (kind == LLVMArrayTypeKind)
        return is_plain_data(LLVMGetElementType(type), depth + 1);
    unsigned count = LLVMCountStructElementTypes(type);
    for (unsigned i = 0; i < count; i++)
        if (i == MAX_FIELDS || !is_plain_data(LLVMStructGetTypeAtIndex(type, i), depth + 1))
            return false;
    return count > 0;
}

/* 0 for what cannot be a table. */
static uint64_t size_of_object(Facts *facts, LLVMValueRef object)
{
    LLVMTypeRef type = NULL;
    uint64_t count;
    if (LLVMIsAGlobalVariable(object) && has_fixed_content(object))
        type = LLVMGlobalGetValueType(object);
    else if (LLVMIsAAllocaInst(object) && constant_integer(LLVMGetOperand(object, 0), &count) &&
             count == 1)
        type = LLVMGetAllocatedType(object);
    return type && is_plain_data(type, 0)
               ? LLVMABISizeOfType(LLVMGetModuleDataLayout(facts->module), type)
               : 0;
}

bool may_be_pick(LLVMValueRef load)
{
    if (!is_integer_of(load, 8))
        return false;
    LLVMValueRef pointer = LLVMGetOperand(load, 0);
    for (unsigned steps = 0; steps < MAX_ADDRESS_STEPS && opcode_of(pointer) == LLVMGetElementPtr;
         steps++) {
        pointer = LLVMGetOperand(pointer, 0);
        if (LLVMIsAAllocaInst(pointer) ||
            (LLVMIsAGlobalVariable(pointer) && LLVMIsGlobalConstant(pointer)))
            return true;
    }
    return false;
}

bool read_pick(Facts *facts, LLVMValueRef value, Pick *pick)
{
    if (opcode_of(value) != LLVMLoad || !may_be_pick(value) || !is_plain_access(value))
        return false;
    BaseOffset address = split_address(facts, LLVMGetOperand(value, 0));
    uint64_t size = size_of_object(facts, address.base);
    if (!address.index || address.scale != 1 || address.offset >= size || size > MAX_OBJECT_BYTES)
        return false;
    unsigned width = element_bits(LLVMTypeOf(address.index));
    if (width <= MAX_INDEX_BITS || width > 64)
        return false;
    uint64_t last = known_bits(facts, address.index).max;
    if (address.offset == 0 && last >= size)
        last = size - 1;
    unsigned bits = bit_length(last);
    if (bits == 0 || bits > MAX_INDEX_BITS)
        return false;
    uint64_t rest = size - address.offset;
    *pick = (Pick){.load = value,
                   .object = address.base,
                   .index = address.index,
                   .start = (unsigned)address.offset,
                   .index_bits = bits,
                   .size = (unsigned)(rest < bit(bits) ? rest : bit(bits))};
    return true;
}

/* Constant globals */

/* False for padding, and for what is not a number. */
static bool read_constant_byte(LLVMTargetDataRef layout, LLVMValueRef constant, uint64_t offset,
                               uint64_t *byte)
{
    while (constant) {
        LLVMTypeRef type = LLVMTypeOf(constant);
        unsigned part;
        if (LLVMGetTypeKind(type) == LLVMStructTypeKind) {
            part = LLVMElementAtOffset(layout, type, offset);
            offset -= LLVMOffsetOfElement(layout, type, part);
        } else if (LLVMGetTypeKind(type) == LLVMArrayTypeKind) {
            uint64_t stride = LLVMABISizeOfType(layout, LLVMGetElementType(type));
            if (stride == 0)
                return false;
            part = (unsigned)(offset / stride);
            offset %= stride;
        } else {
            return 8 * offset < total_bits(type) &&
                   origin_constant((Origin){constant, 8 * (unsigned)offset, 8}, byte);
        }
        constant = LLVMGetAggregateElement(constant, part);
    }
    return false;
}

static bool read_constant_table(Facts *facts, const Pick *pick, ByteTable *table)
{
    uint64_t words[MAX_TABLE_WORDS] = {0};
    for (unsigned i = 0; i < pick->size; i++) {
        uint64_t byte;
        if (!read_constant_byte(LLVMGetModuleDataLayout(facts->module),
                                LLVMGetInitializer(pick->object), pick->start + i, &byte))
            return false;
        words[i / 4] |= byte << 8 * (i % 4);
    }
    for (unsigned i = 0; 4 * i < pick->size; i++)
        table->words[i].holder =
            LLVMConstInt(LLVMInt32TypeInContext(facts->context), words[i], false);
    return true;
}

/* Stack slots */

typedef struct SlotUses {
    LLVMValueRef stores[MAX_SLOT_STORES]; /* in no certain order */
    unsigned store_count;
    unsigned count;
    bool is_read;
} SlotUses;

static bool is_lifetime_marker(Facts *facts, LLVMValueRef value)
{
    IntrinsicId id = intrinsic_id_of(facts, value);
    return id == INTR_LLVM_LIFETIME_START || id == INTR_LLVM_LIFETIME_END;
}

static bool stores_whole_words(Facts *facts, LLVMValueRef store, LLVMValueRef slot)
{
    unsigned bits = total_bits(LLVMTypeOf(LLVMGetOperand(store, 0)));
    BaseOffset address = split_address(facts, LLVMGetOperand(store, 1));
    return is_plain_access(store) && bits != 0 && bits % 32 == 0 && bits <= 32 * MAX_TABLE_WORDS &&
           element_bits(LLVMTypeOf(LLVMGetOperand(store, 0))) % 8 == 0 && address.base == slot &&
           !address.index && address.offset % 4 == 0 && address.offset < MAX_OBJECT_BYTES;
}

/* False if anything but a store of whole words at a constant offset may write to the slot. */
static bool list_uses(Facts *facts, LLVMValueRef slot, LLVMValueRef pointer, unsigned depth,
                      SlotUses *uses)
{
    FOR_EACH_USE(use, pointer) {
        LLVMValueRef user = LLVMGetUser(use);
        LLVMOpcode opcode = opcode_of(user);
        if (++uses->count > MAX_SLOT_USES)
            return false;
        if (opcode == LLVMLoad) {
            uses->is_read = true;
        } else if (opcode == LLVMStore) {
            if (uses->store_count == MAX_SLOT_STORES || !stores_whole_words(facts, user, slot))
                return false;
            uses->stores[uses->store_count++] = user;
        } else if (opcode == LLVMGetElementPtr) {
            if (depth == MAX_ADDRESS_STEPS || !list_uses(facts, slot, user, depth + 1, uses))
                return false;
        } else if (!is_lifetime_marker(facts, user)) {
            return false;
        }
    }
    return true;
}

bool is_store_to(Facts *facts, LLVMValueRef instruction, LLVMValueRef object)
{
    return opcode_of(instruction) == LLVMStore &&
           split_address(facts, LLVMGetOperand(instruction, 1)).base == object;
}

/* What the store puts at `offset`. Without a holder if nothing. */
static Word word_stored_at(Facts *facts, LLVMValueRef store, unsigned offset)
{
    LLVMValueRef value = LLVMGetOperand(store, 0);
    uint64_t within = offset - split_address(facts, LLVMGetOperand(store, 1)).offset;
    return within < total_bits(LLVMTypeOf(value)) / 8 ? (Word){value, (unsigned)within / 4}
                                                      : (Word){0};
}

static Word word_stored_nearby(Facts *facts, const Pick *pick, unsigned offset)
{
    Word word = {0};
    LLVMValueRef at = LLVMGetPreviousInstruction(pick->load);
    for (unsigned steps = 0; at && !word.holder && steps < MAX_DISTANCE; steps++) {
        if (is_store_to(facts, at, pick->object))
            word = word_stored_at(facts, at, offset);
        at = LLVMGetPreviousInstruction(at);
    }
    return word;
}

/* From the only store of that word, if every path to the load passes it. The stored value cannot be
 * computed anew in between, since its definition dominates the store. */
static Word word_stored_once(Facts *facts, const Pick *pick, const SlotUses *uses, unsigned offset)
{
    LLVMBasicBlockRef block = LLVMGetInstructionParent(pick->load);
    Word found = {0};
    for (unsigned i = 0; i < uses->store_count; i++) {
        Word word = word_stored_at(facts, uses->stores[i], offset);
        if (!word.holder)
            continue;
        LLVMBasicBlockRef stored_in = LLVMGetInstructionParent(uses->stores[i]);
        if (found.holder || stored_in == block || !dominates(facts, stored_in, block))
            return (Word){0};
        found = word;
    }
    return found;
}

static bool read_stack_table(Facts *facts, const Pick *pick, ByteTable *table)
{
    SlotUses uses = {0};
    if (pick->start % 4 != 0 || !list_uses(facts, pick->object, pick->object, 0, &uses))
        return false;
    for (unsigned i = 0; 4 * i < pick->size; i++) {
        table->words[i] = word_stored_nearby(facts, pick, pick->start + 4 * i);
        if (!table->words[i].holder)
            table->words[i] = word_stored_once(facts, pick, &uses, pick->start + 4 * i);
        if (!table->words[i].holder)
            return false;
    }
    return true;
}

bool read_table(Facts *facts, const Pick *pick, ByteTable *table)
{
    *table = (ByteTable){0};
    return LLVMIsAAllocaInst(pick->object) ? read_stack_table(facts, pick, table)
                                           : read_constant_table(facts, pick, table);
}

/* A load is poison only if its own byte is, but perm is if any operand is. So words are frozen. */
void build_table(Edit *edit, const ByteTable *table, LLVMValueRef words[MAX_TABLE_WORDS])
{
    LLVMValueRef frozen = NULL;
    for (unsigned i = 0; i < MAX_TABLE_WORDS; i++) {
        Word word = table->words[i];
        uint64_t bits;
        if (!word.holder) {
            words[i] = LLVMConstNull(LLVMTypeOf(words[0]));
        } else if (constant_word(word, &bits)) {
            words[i] = build_word(edit, word);
        } else {
            if (!frozen || LLVMGetOperand(frozen, 0) != word.holder)
                frozen = LLVMBuildFreeze(builder_of(edit), word.holder, "");
            words[i] = build_word(edit, (Word){frozen, word.index});
        }
    }
}

static void erase_with_users(Edit *edit, LLVMValueRef instruction)
{
    while (!is_unused(instruction))
        erase_with_users(edit, LLVMGetUser(LLVMGetFirstUse(instruction)));
    erase(edit, instruction);
}

void erase_if_unread(Edit *edit, Facts *facts, LLVMValueRef object)
{
    SlotUses uses = {0};
    if (LLVMIsAAllocaInst(object) && list_uses(facts, object, object, 0, &uses) && !uses.is_read)
        erase_with_users(edit, object);
}
