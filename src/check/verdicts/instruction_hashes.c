/* Hashes each instruction of a function, and the function as a whole. */
#include "check/verdicts/instruction_hashes.h"

#include "check/decode/decoder.h"
#include "check/verdicts/hashes.h"

#include <stdlib.h>

enum {
    PASSES_THROUGH_LOOPS = 3
};

static void add_item(Listing *listing, LLVMValueRef source, uint64_t shape)
{
    listing->items =
        sim_reserve(listing->items, &listing->capacity, listing->count, sizeof(Summary));
    listing->items[listing->count++] = (Summary){source, shape, shape};
    sim_table_at(&listing->positions, key_of(source))->number = listing->count;
}

static void list_items(Listing *listing)
{
    Function *function = listing->function;
    for (unsigned i = 0; i < LLVMCountParams(function->source); i++)
        add_item(listing, LLVMGetParam(function->source, i), mix(0, i) | 1);
    for (unsigned i = 0; i < function->block_count; i++) {
        LLVMBasicBlockRef block = function->blocks[i].source;
        if (!block)
            continue;
        size_t start = listing->count;
        uint64_t contents = 0;
        add_item(listing, LLVMBasicBlockAsValue(block), 1);
        for (LLVMValueRef at = LLVMGetFirstInstruction(block); at;
             at = LLVMGetNextInstruction(at)) {
            add_item(listing, at, sim_shape_of(function, at));
            contents = mix(contents, listing->items[listing->count - 1].shape);
        }
        listing->items[start].value = contents | 1;
    }
}

static uint64_t position_of(const Listing *listing, LLVMValueRef value)
{
    return sim_table_get(&listing->positions, key_of(value)).number;
}

static void hash_values(Listing *listing)
{
    Program *program = listing->function->program;
    uint64_t identity = sim_surroundings_hash(listing->function);
    for (size_t i = 0; i < listing->count; i++) {
        Summary *item = &listing->items[i];
        bool is_phi = LLVMIsAPHINode(item->source);
        int operands = LLVMIsAInstruction(item->source) ? LLVMGetNumOperands(item->source) : 0;
        uint64_t value = item->value;
        identity = mix(identity, item->shape);
        for (unsigned k = 0; k < (unsigned)operands; k++) {
            LLVMValueRef operand = LLVMGetOperand(item->source, k);
            uint64_t position = position_of(listing, operand);
            uint64_t part = sim_is_variable(operand) ? 0 : sim_constant_hash(program, operand);
            identity = mix(identity, position + part);
            if (is_phi)
                identity =
                    mix(identity, position_of(listing, LLVMBasicBlockAsValue(
                                                           LLVMGetIncomingBlock(item->source, k))));
            value = mix(value, position ? listing->items[position - 1].value : part);
        }
        item->value = value | 1;
        sim_table_at(&listing->values, item->value)->number = 1;
    }
    listing->identity = identity;
}

Listing sim_list_function(Function *function)
{
    Listing listing = {.function = function};
    list_items(&listing);
    hash_values(&listing);
    return listing;
}

void sim_listing_free(Listing *listing)
{
    free(listing->items);
    sim_table_free(&listing->positions);
    sim_table_free(&listing->values);
    sim_table_free(&listing->data);
}

const Summary *sim_summary_of(const Listing *listing, LLVMValueRef value)
{
    uint64_t position = position_of(listing, value);
    return position ? &listing->items[position - 1] : NULL;
}

uint64_t sim_operand_signature(const Listing *listing, const Listing *other, LLVMValueRef operand)
{
    const Summary *item = sim_summary_of(listing, operand);
    if (!item)
        return sim_is_variable(operand) ? 0
                                        : sim_constant_hash(listing->function->program, operand);
    return sim_computes(other, item) ? item->value : ~item->shape;
}

static bool is_ballot(LLVMValueRef value)
{
    if (!LLVMIsACallInst(value))
        return false;
    const char *name = sim_name(LLVMGetCalledValue(value));
    return sim_name_is(name, "llvm.amdgcn.ballot") || sim_name_is(name, "llvm.amdgcn.icmp") ||
           sim_name_is(name, "llvm.amdgcn.fcmp");
}

static bool comes_from_data(const Table *data, LLVMValueRef value)
{
    if (LLVMIsAArgument(value) || LLVMIsALoadInst(value) ||
        (LLVMIsACallInst(value) && !sim_touches_no_memory(value)))
        return true;
    for (int i = 0; LLVMIsAInstruction(value) && i < LLVMGetNumOperands(value); i++)
        if (sim_table_get(data, key_of(LLVMGetOperand(value, (unsigned)i))).number)
            return !is_ballot(value);
    return false;
}

void sim_find_data(Listing *listing)
{
    for (int pass = 0; pass < PASSES_THROUGH_LOOPS; pass++)
        for (size_t i = 0; i < listing->count; i++)
            if (comes_from_data(&listing->data, listing->items[i].source))
                sim_table_at(&listing->data, key_of(listing->items[i].source))->number = 1;
}
