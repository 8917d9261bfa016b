/* Compares functions by hashes. An instruction's shape is all but its variable operands; its
 * value also covers everything that those are computed from. */
#include "check/verdicts/changes.h"

#include "check/decode/decoder.h"
#include "check/verdicts/hashes.h"

#include <stdlib.h>

typedef struct Summary {
    LLVMValueRef source;
    uint64_t shape;
    uint64_t value;
} Summary;

/* Parameters come first, then each block before its instructions. */
typedef struct Listing {
    Function *function;
    Summary *items;
    size_t count;
    size_t capacity;
    Table positions; /* plus one */
    Table values;    /* the set of them */
    uint64_t identity;
    uint64_t *signatures; /* by block */
    Table signature_counts;
} Listing;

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

/* A value that both versions compute stands for itself. One that only lies downstream of a
 * change stands for its shape, so that a change reaches its users and no further. */
static uint64_t operand_signature(const Listing *listing, const Listing *other,
                                  LLVMValueRef operand)
{
    uint64_t position = position_of(listing, operand);
    if (!position)
        return sim_is_variable(operand) ? 0
                                        : sim_constant_hash(listing->function->program, operand);
    const Summary *item = &listing->items[position - 1];
    return sim_table_get(&other->values, item->value).number ? item->value : ~item->shape;
}

static uint64_t block_signature(const Listing *listing, const Listing *other,
                                LLVMBasicBlockRef block)
{
    uint64_t hash = 0;
    for (LLVMValueRef at = LLVMGetFirstInstruction(block); at; at = LLVMGetNextInstruction(at)) {
        hash = mix(hash, listing->items[position_of(listing, at) - 1].shape);
        for (int i = 0; !LLVMIsAPHINode(at) && i < LLVMGetNumOperands(at); i++)
            hash = mix(hash, operand_signature(listing, other, LLVMGetOperand(at, (unsigned)i)));
    }
    /* What a block hands to a phi is the block's own doing. */
    LLVMValueRef terminator = LLVMGetBasicBlockTerminator(block);
    for (unsigned i = 0; i < LLVMGetNumSuccessors(terminator); i++)
        for (LLVMValueRef phi = LLVMGetFirstInstruction(LLVMGetSuccessor(terminator, i));
             LLVMIsAPHINode(phi); phi = LLVMGetNextInstruction(phi))
            hash = mix(hash, operand_signature(listing, other, sim_incoming_value(phi, block)));
    return hash | 1;
}

static void sign_blocks(Listing *listing, const Listing *other)
{
    const Function *function = listing->function;
    listing->signatures = sim_allocate(function->block_count, sizeof(uint64_t));
    for (unsigned i = 0; i < function->block_count; i++) {
        if (!function->blocks[i].source)
            continue;
        listing->signatures[i] = block_signature(listing, other, function->blocks[i].source);
        sim_table_at(&listing->signature_counts, listing->signatures[i])->number++;
    }
}

static void mark_blocks(const Listing *listing, const Listing *other)
{
    for (unsigned i = 0; i < listing->function->block_count; i++) {
        uint64_t signature = listing->signatures[i];
        listing->function->blocks[i].is_changed =
            signature && sim_table_get(&listing->signature_counts, signature).number !=
                             sim_table_get(&other->signature_counts, signature).number;
    }
}

/* True if the functions are identical but for their callees' bodies. */
static bool mark_changes(Function *before, Function *after)
{
    Listing listings[2] = {{.function = before}, {.function = after}};
    for (int i = 0; i < 2; i++) {
        list_items(&listings[i]);
        hash_values(&listings[i]);
    }
    bool is_identical = listings[0].identity == listings[1].identity;
    if (!is_identical) {
        sign_blocks(&listings[0], &listings[1]);
        sign_blocks(&listings[1], &listings[0]);
        mark_blocks(&listings[0], &listings[1]);
        mark_blocks(&listings[1], &listings[0]);
    }
    for (int i = 0; i < 2; i++) {
        free(listings[i].items);
        free(listings[i].signatures);
        sim_table_free(&listings[i].positions);
        sim_table_free(&listings[i].values);
        sim_table_free(&listings[i].signature_counts);
    }
    return is_identical;
}

static bool is_identical_in(Function *function, Program *other)
{
    LLVMValueRef twin = sim_comparable(function->program, function->source, other);
    if (!twin)
        return false;
    Function *now = sim_function(other, twin);
    if (!now->is_decoded)
        sim_decode_function(now);
    return mark_changes(function, now);
}

typedef struct Caller {
    Function *function;
    struct Caller *next;
} Caller;

void sim_find_changed_functions(const Closure *functions, Program *other, Table *changed)
{
    Pool pool = {0};
    Table callers = {0};
    Function **pending = sim_pool_allocate(&pool, functions->count + 1, sizeof(Function *));
    size_t count = 0;
    for (size_t i = 0; i < functions->count; i++) {
        Function *function = functions->at[i];
        for (size_t k = 0; k < function->callee_count; k++) {
            Caller *caller = sim_pool_allocate(&pool, 1, sizeof *caller);
            TableValue *first = sim_table_at(&callers, key_of(function->callees[k]));
            *caller = (Caller){function, first->pointer};
            first->pointer = caller;
        }
        if (!is_identical_in(function, other)) {
            sim_table_at(changed, key_of(function))->number = 1;
            pending[count++] = function;
        }
    }
    while (count)
        for (const Caller *caller = sim_table_get(&callers, key_of(pending[--count])).pointer;
             caller; caller = caller->next)
            if (!sim_table_at(changed, key_of(caller->function))->number++)
                pending[count++] = caller->function;
    sim_table_free(&callers);
    sim_pool_free(&pool);
}
