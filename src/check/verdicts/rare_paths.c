/* Gives each way a signature. It has changed if the other version has no way with the same. */
#include "check/verdicts/rare_paths.h"

#include "check/decode/decoder.h"

#include <stdlib.h>

enum {
    MAX_ARM_DEPTH = 32
};

typedef struct SignedWay {
    Way *way;
    uint64_t signature;
} SignedWay;

typedef struct Ways {
    SignedWay *at;
    size_t count;
    size_t capacity;
    Table signatures;
} Ways;

static void add_way(Ways *ways, Way *way, uint64_t signature)
{
    ways->at = sim_reserve(ways->at, &ways->capacity, ways->count, sizeof(SignedWay));
    ways->at[ways->count++] = (SignedWay){way, signature | 1};
    sim_table_at(&ways->signatures, signature | 1)->number = 1;
}

static void mark_and_free(Ways ways[2])
{
    for (int side = 0; side < 2; side++)
        for (size_t i = 0; i < ways[side].count; i++)
            ways[side].at[i].way->is_changed =
                !sim_table_get(&ways[!side].signatures, ways[side].at[i].signature).number;
    for (int side = 0; side < 2; side++) {
        free(ways[side].at);
        sim_table_free(&ways[side].signatures);
    }
}

static uint64_t shape_or_constant(const Listing *listing, LLVMValueRef value)
{
    const Summary *summary = sim_summary_of(listing, value);
    return summary ? summary->shape : sim_operand_signature(listing, listing, value);
}

static bool has_one_user(LLVMValueRef value)
{
    LLVMUseRef use = LLVMGetFirstUse(value);
    LLVMValueRef first = LLVMGetUser(use);
    while (use && LLVMGetUser(use) == first)
        use = LLVMGetNextUse(use);
    return !use;
}

/* Of the code that feeds nothing but this value. What has other users is judged through them. */
static uint64_t arm_signature(const Listing *listing, const Listing *other, LLVMValueRef value,
                              unsigned depth)
{
    const Summary *summary = sim_summary_of(listing, value);
    if (!summary || sim_computes(other, summary))
        return sim_operand_signature(listing, other, value);
    if (depth == MAX_ARM_DEPTH || LLVMIsAPHINode(value) || !LLVMIsAInstruction(value) ||
        !has_one_user(value))
        return 0;
    uint64_t hash = summary->shape;
    for (int i = 0; i < LLVMGetNumOperands(value); i++) {
        LLVMValueRef operand = LLVMGetOperand(value, (unsigned)i);
        if (!i || operand != LLVMGetOperand(value, (unsigned)i - 1))
            hash = mix(hash, arm_signature(listing, other, operand, depth + 1));
    }
    return hash;
}

/* Many trials are full of NaNs. If none gets this far, the code has most likely removed them. */
static bool tests_for_nan(LLVMValueRef condition)
{
    return LLVMIsAFCmpInst(condition) && (LLVMGetFCmpPredicate(condition) == LLVMRealUNO ||
                                          LLVMGetFCmpPredicate(condition) == LLVMRealORD);
}

/* An arm that only lane numbers or the active mask decide is often dead. */
static Ways sign_arms(const Listing *listing, const Listing *other)
{
    Ways ways = {0};
    for (Choice *choice = listing->function->choices; choice; choice = choice->next) {
        LLVMValueRef condition = LLVMGetOperand(choice->source, 0);
        if (!sim_is_data(listing, condition) || tests_for_nan(condition))
            continue;
        for (unsigned i = 0; i < 2; i++)
            add_way(&ways, &choice->arms[i],
                    mix(shape_or_constant(listing, condition) + i,
                        arm_signature(listing, other, LLVMGetOperand(choice->source, 1 + i), 0)));
    }
    return ways;
}

void sim_mark_changed_arms(const Listing listings[2])
{
    mark_and_free(
        (Ways[]){sign_arms(&listings[0], &listings[1]), sign_arms(&listings[1], &listings[0])});
}

/* Whether its result is what other threads have made of a word. */
static bool observes_others(LLVMValueRef instruction)
{
    bool reads = LLVMIsALoadInst(instruction) || LLVMIsAAtomicRMWInst(instruction) ||
                 LLVMIsAAtomicCmpXchgInst(instruction);
    return reads && LLVMGetFirstUse(instruction) &&
           (LLVMGetVolatile(instruction) || sim_ordering_of(instruction));
}

/* Of a loop's reads, of what decides whether it goes on, and of what it hands to its next round.
 * 0 if it observes no other thread. */
static uint64_t retry_signature(const Listing *listing, const Block *header, const Block *latch)
{
    uint64_t reads = 0;
    uint64_t course = 0;
    for (const Block *block = header; block < latch; block++) {
        if (!block->source)
            continue;
        for (LLVMValueRef at = LLVMGetFirstInstruction(block->source); at;
             at = LLVMGetNextInstruction(at))
            reads += observes_others(at) ? shape_or_constant(listing, at) : 0;
        LLVMValueRef branch = LLVMGetBasicBlockTerminator(block->source);
        for (unsigned i = 0; i < LLVMGetNumSuccessors(branch); i++) {
            if (LLVMGetSuccessor(branch, i) != header->source)
                continue;
            if (LLVMGetNumSuccessors(branch) > 1)
                course += mix(i, shape_or_constant(listing, LLVMGetOperand(branch, 0)));
            for (LLVMValueRef phi = LLVMGetFirstInstruction(header->source); LLVMIsAPHINode(phi);
                 phi = LLVMGetNextInstruction(phi))
                course += shape_or_constant(listing, sim_incoming_value(phi, block->source));
        }
    }
    return reads ? mix(reads, course) : 0;
}

static Ways sign_retries(const Listing *listing)
{
    Ways ways = {0};
    Block *blocks = listing->function->blocks;
    for (Block *latch = blocks; latch < blocks + listing->function->block_count; latch++) {
        uint64_t signature =
            latch->source ? 0 : retry_signature(listing, &blocks[latch->first_op], latch);
        if (signature)
            add_way(&ways, &latch->way, signature);
    }
    return ways;
}

void sim_mark_changed_retries(const Listing listings[2])
{
    mark_and_free((Ways[]){sign_retries(&listings[0]), sign_retries(&listings[1])});
}
