/* Finds the functions that differ between two modules, and the blocks that do within them. */
#include "check/verdicts/changes.h"

#include "check/decode/decoder.h"
#include "check/verdicts/hashes.h"
#include "check/verdicts/instruction_hashes.h"
#include "check/verdicts/rare_paths.h"

#include <stdlib.h>
#include <string.h>

typedef struct Signatures {
    uint64_t *by_block;
    Table counts;
} Signatures;

static bool is_lane_number(const Listing *listing, LLVMValueRef value, unsigned depth)
{
    if (!LLVMIsAPHINode(value))
        return LLVMIsACallInst(value) && !sim_is_data(listing, value) &&
               strstr(sim_name(LLVMGetCalledValue(value)), ".mbcnt.");
    for (unsigned i = 0; i < LLVMCountIncoming(value); i++)
        if (!depth || !is_lane_number(listing, LLVMGetIncomingValue(value, i), depth - 1))
            return false;
    return true;
}

/* A phi of BEFORE that only carried a lane number to a shuffle goes with that shuffle. The loss
 * counts at its users, and not in each block that leads to it. */
static bool is_dropped(const Listing *listing, const Listing *other, LLVMValueRef phi)
{
    return listing->function->program->is_loose && is_lane_number(listing, phi, 2) &&
           !sim_computes(other, sim_summary_of(listing, phi));
}

static uint64_t block_signature(const Listing *listing, const Listing *other,
                                LLVMBasicBlockRef block)
{
    uint64_t hash = 0;
    for (LLVMValueRef at = LLVMGetFirstInstruction(block); at; at = LLVMGetNextInstruction(at)) {
        hash = mix(hash, sim_summary_of(listing, at)->shape);
        for (int i = 0; !LLVMIsAPHINode(at) && i < LLVMGetNumOperands(at); i++)
            hash =
                mix(hash, sim_operand_signature(listing, other, LLVMGetOperand(at, (unsigned)i)));
    }
    /* What a block hands to a phi is the block's own doing. */
    LLVMValueRef terminator = LLVMGetBasicBlockTerminator(block);
    for (unsigned i = 0; i < LLVMGetNumSuccessors(terminator); i++)
        for (LLVMValueRef phi = LLVMGetFirstInstruction(LLVMGetSuccessor(terminator, i));
             LLVMIsAPHINode(phi); phi = LLVMGetNextInstruction(phi))
            if (!is_dropped(listing, other, phi))
                hash = mix(hash,
                           sim_operand_signature(listing, other, sim_incoming_value(phi, block)));
    return hash | 1;
}

static Signatures sign_blocks(const Listing *listing, const Listing *other)
{
    const Function *function = listing->function;
    Signatures signatures = {.by_block = sim_allocate(function->block_count, sizeof(uint64_t))};
    for (unsigned i = 0; i < function->block_count; i++) {
        if (!function->blocks[i].source)
            continue;
        signatures.by_block[i] = block_signature(listing, other, function->blocks[i].source);
        sim_table_at(&signatures.counts, signatures.by_block[i])->number++;
    }
    return signatures;
}

static void mark_changed_blocks(const Listing listings[2])
{
    Signatures signatures[] = {sign_blocks(&listings[0], &listings[1]),
                               sign_blocks(&listings[1], &listings[0])};
    for (int side = 0; side < 2; side++) {
        Function *function = listings[side].function;
        for (unsigned i = 0; i < function->block_count; i++) {
            uint64_t signature = signatures[side].by_block[i];
            function->blocks[i].way.is_changed =
                signature && sim_table_get(&signatures[0].counts, signature).number !=
                                 sim_table_get(&signatures[1].counts, signature).number;
        }
    }
    for (int side = 0; side < 2; side++) {
        free(signatures[side].by_block);
        sim_table_free(&signatures[side].counts);
    }
}

/* True if the functions are identical but for their callees' bodies. */
static bool mark_changes(Function *before, Function *after)
{
    Listing listings[] = {sim_list_function(before), sim_list_function(after)};
    bool is_identical = listings[0].identity == listings[1].identity;
    if (!is_identical) {
        sim_find_data(&listings[0]);
        sim_find_data(&listings[1]);
        mark_changed_blocks(listings);
        sim_mark_changed_retries(listings);
        sim_mark_changed_arms(listings);
    }
    sim_listing_free(&listings[0]);
    sim_listing_free(&listings[1]);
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
