#include "rules/shuffle/reduction/valid_items.h"

#include "analysis/base_offset.h"
#include "analysis/lanes/activity.h"
#include "rules/shuffle/reduction/chain.h"
#include "rules/shuffle/reduction/lane_inputs.h"
#include "rules/shuffle/selection/build.h"
#include "rules/wave/predicate.h"

enum {
    LARGEST_KEY = 1 << 14 /* so that no key plus a distance wraps, or is negative */
};

bool read_valid_test(Facts *facts, LLVMValueRef condition, bool holds, ValidTest *test)
{
    if (opcode_of(condition) != LLVMICmp)
        return false;
    Predicate predicate = predicate_from_number(LLVMGetICmpPredicate(condition));
    predicate = holds ? predicate : inverted(predicate);
    bool is_swapped = predicate.accepted & GREATER;
    predicate = is_swapped ? swapped(predicate) : predicate;
    LLVMValueRef place = LLVMGetOperand(condition, is_swapped);
    LLVMTypeRef type = LLVMTypeOf(place);
    if ((predicate.accepted & (LESS | GREATER)) != LESS || is_vector_type(type) ||
        element_bits(type) < 16 || element_bits(type) > 64)
        return false;
    BaseOffset parts = split_address(facts, place);
    *test = (ValidTest){parts.base, parts.offset, (LLVMIntPredicate)predicate_number(predicate),
                        LLVMGetOperand(condition, !is_swapped)};
    return test->key && test->distance > 0 && test->distance < MAX_LANES;
}

/* Each lane's key, up to a number that the whole wave shares. */
static bool read_keys(Facts *facts, LLVMValueRef key, uint64_t keys[MAX_LANES])
{
    bool is_thread_id =
        intrinsic_id_of(facts, key) == INTR_WORKITEM_ID_X && has_aligned_waves(facts);
    LaneOperand values = lane_values(facts, key);
    FOR_EACH_LANE(lane, all_lanes(facts)) {
        PartialNumber number = number_in_lane(&values, lane);
        keys[lane] = is_thread_id ? lane : number.bits;
        if (!is_thread_id &&
            (number.known != low_bits(element_bits(LLVMTypeOf(key))) || number.bits > LARGEST_KEY))
            return false;
    }
    return true;
}

/* Whether each guard tests the very lane that its step reads. This must hold wherever plain steps
 * will be needed, which includes lanes that are unused today because their guard always fails. */
static bool tests_its_sources(const Chain *chain, Lanes needed, const uint64_t *keys)
{
    for (const Link *link = chain->links + chain->count; link > chain->links;) {
        link--;
        FOR_EACH_LANE(lane, needed)
            if (link->map.source[lane] < 0 ||
                keys[link->map.source[lane]] != keys[lane] + link->valid.distance)
                return false;
        needed |= lanes_read_by(&link->map, needed);
    }
    return true;
}

/* A used lane keeps its own input even if it is invalid, so no other may take that input. */
static bool used_lanes_stay_apart(const Reduction *reduction)
{
    LaneInputs inputs;
    trace_inputs(reduction, &inputs);
    FOR_EACH_LANE(lane, reduction->used)
        if (inputs.combined[lane] & reduction->used & ~bit((unsigned)lane))
            return false;
    return true;
}

/* hipCUB subtracts the wave's first thread id from the count. */
static bool is_shared_by_wave(Facts *facts, LLVMValueRef count, LLVMValueRef user)
{
    uniformity_count_wave_ids(facts, has_aligned_waves(facts));
    bool is_shared = is_uniform_at(facts, count, user);
    uniformity_count_wave_ids(facts, false);
    return is_shared;
}

bool drop_valid_tests(Rewriter *rw, const Chain *chain, Reduction *reduction)
{
    Facts *facts = facts_of(rw);
    ValidTest nearest = chain->links[0].valid;
    uint64_t keys[MAX_LANES];
    /* The last link may have sunk into a later block. Only an earlier link shows that the key and
     * the count exist where the new code goes. */
    if (chain->count < 2 || !has_exact_identity(rw, reduction) ||
        !read_keys(facts, nearest.key, keys) || !tests_its_sources(chain, reduction->used, keys))
        return false;
    for (const Link *link = chain->links; link < chain->links + chain->count; link++) {
        /* Plain steps read the invalid lanes too, so those must be active. */
        if (active_lanes(facts, link->calls[1].value) != all_lanes(facts) ||
            link->combining != all_lanes(facts))
            return false;
        nearest = link->valid.distance < nearest.distance ? link->valid : nearest;
    }
    reduction->valid = nearest;
    return used_lanes_stay_apart(reduction) && is_shared_by_wave(facts, nearest.count, chain->end);
}

static bool restores_input(const Reduction *reduction)
{
    return is_float_type(LLVMTypeOf(reduction->input)) && !(reduction->flags & LLVMFastMathNoNaNs);
}

unsigned size_of_valid_test(const Reduction *reduction)
{
    const CostTable *costs = reduction->request.costs;
    unsigned select = size_of_operation(costs, LLVMSelect, INTR_NONE, LLVMTypeOf(reduction->input));
    return (2u * costs->operation + select) * (restores_input(reduction) ? 2 : 1);
}

LLVMValueRef build_valid_input(Rewriter *rw, Edit *edit, const Reduction *reduction)
{
    LLVMBuilderRef builder = builder_of(edit);
    const ValidTest *test = &reduction->valid;
    LLVMValueRef is_valid = LLVMBuildICmp(builder, test->predicate, test->key, test->count, "");
    LLVMValueRef counts =
        LLVMBuildOr(builder, is_valid, build_lane_condition(rw, edit, reduction->used), "");
    return LLVMBuildSelect(builder, counts, reduction->input,
                           identity_of(reduction->op, LLVMTypeOf(reduction->input)), "");
}

LLVMValueRef build_valid_result(Edit *edit, const Reduction *reduction, LLVMValueRef result)
{
    if (!restores_input(reduction))
        return result;
    LLVMBuilderRef builder = builder_of(edit);
    const ValidTest *test = &reduction->valid;
    LLVMValueRef nearest = LLVMBuildAdd(
        builder, test->key, LLVMConstInt(LLVMTypeOf(test->key), test->distance, false), "");
    return LLVMBuildSelect(builder,
                           LLVMBuildICmp(builder, test->predicate, nearest, test->count, ""),
                           result, reduction->input, "");
}
