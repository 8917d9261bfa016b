/* Two shuffles of 16 bits with one lane map, as one of 32. */
#include "analysis/effects.h"
#include "analysis/lanes/activity.h"
#include "analysis/origin.h"
#include "rules/catalogue.h"
#include "rules/shuffle/half_word.h"
#include "rules/shuffle/neighbours.h"
#include "rules/shuffle/reduction/chain.h"
#include "rules/shuffle/selection/selection.h"

enum {
    HALF_BITS = 16,
    MAX_DISTANCE = 32 /* in instructions */
};

typedef struct Pair {
    Call calls[2];
    Origin halves[2];
    LLVMValueRef between[MAX_DISTANCE]; /* from the first call up to the second */
    unsigned distance;
} Pair;

static bool is_half_word(Facts *facts, const Call *call)
{
    LLVMTypeRef type = result_type(call);
    if (is_vector_type(type) || is_unused(call->value))
        return false;
    return element_bits(type) == HALF_BITS ||
           (LLVMGetTypeKind(type) == LLVMIntegerTypeKind && element_bits(type) == 2 * HALF_BITS &&
            (is_used_as_half_word(call->value) ||
             are_bits_cleared(facts, operand(call, ROLE_SOURCE), HALF_BITS, HALF_BITS)));
}

static bool find_partner(Facts *facts, Pair *pair)
{
    LLVMValueRef at = pair->calls[0].value;
    for (pair->distance = 0; pair->distance < MAX_DISTANCE;) {
        pair->between[pair->distance++] = at;
        at = LLVMGetNextInstruction(at);
        if (!at || (LLVMIsACallInst(at) && !is_removable(facts, at)) ||
            has_other_token(&pair->calls[0], at))
            return false;
        pair->calls[1] = (Call){at, intrinsic_of(facts, at)};
        if (pair->calls[1].intrinsic && move_alike(&pair->calls[0], &pair->calls[1]) &&
            is_half_word(facts, &pair->calls[1]))
            return true;
    }
    return false;
}

static bool lies_between(const Pair *pair, LLVMValueRef value)
{
    for (unsigned i = 0; i < pair->distance; i++)
        if (pair->between[i] == value)
            return true;
    return false;
}

/* Marks what depends on the first call before the second. False unless it is all casts, which can
 * wait until after the second. */
static bool find_early_casts(const Pair *pair, bool early[MAX_DISTANCE])
{
    early[0] = true;
    for (unsigned i = 1; i <= pair->distance; i++) {
        LLVMValueRef user = i < pair->distance ? pair->between[i] : pair->calls[1].value;
        bool depends = false;
        for (int position = LLVMGetNumOperands(user); position-- > 0;)
            for (unsigned j = 0; j < i; j++)
                depends |= early[j] && LLVMGetOperand(user, (unsigned)position) == pair->between[j];
        if (depends && !LLVMIsACastInst(user))
            return false;
        if (i < pair->distance)
            early[i] = depends;
    }
    return true;
}

static bool are_one_word(const Pair *pair)
{
    const Origin *halves = pair->halves;
    return halves[0].value == halves[1].value && halves[0].offset % (2 * HALF_BITS) == 0 &&
           halves[1].offset == halves[0].offset + HALF_BITS;
}

/* Two moves that each fuse into their user cost less than packing does. */
static bool is_better_apart(Rewriter *rw, const Pair *pair)
{
    const Call *call = &pair->calls[0];
    Facts *facts = facts_of(rw);
    LaneMap map;
    Sequence moves;
    if (are_one_word(pair) || !target_of(rw)->wave_size || !is_link_of_chain(facts, call) ||
        !is_link_of_chain(facts, &pair->calls[1]) ||
        !read_lane_map(facts, call->value, call->intrinsic, &map) || map.unknown)
        return false;
    Request request = request_at(rw, call->value);
    foresee_fusion(rw, call, &request);
    request.if_inactive = (int8_t)required_if_inactive(rw, call, &map);
    request_map(&request, &map, all_lanes(facts));
    Cost present = cost_of_call(rw, call, &request, sharing_of(rw, call));
    return find_better_sequence(rw, call, &request, present, &moves) && moves.count <= 1;
}

static LLVMValueRef build_bits(Edit *edit, Origin origin, unsigned width)
{
    LLVMBuilderRef builder = builder_of(edit);
    LLVMTypeRef type = LLVMTypeOf(origin.value);
    LLVMContextRef context = LLVMGetTypeContext(type);
    LLVMTypeRef whole = LLVMIntTypeInContext(context, element_bits(type) * element_count(type));
    LLVMValueRef bits = LLVMBuildBitCast(builder, origin.value, whole, "");
    if (origin.offset)
        bits = LLVMBuildLShr(builder, bits, LLVMConstInt(whole, origin.offset, false), "");
    return LLVMBuildTruncOrBitCast(builder, bits, LLVMIntTypeInContext(context, width), "");
}

/* A vector is taken apart by elements, since one that is poison would spoil a cast of it all. */
static LLVMValueRef build_half(Rewriter *rw, Edit *edit, Origin half)
{
    LLVMTypeRef type = LLVMTypeOf(half.value);
    if (is_vector_type(type)) {
        LLVMTypeRef halves = LLVMVectorType(LLVMInt16TypeInContext(facts_of(rw)->context),
                                            element_bits(type) * element_count(type) / HALF_BITS);
        LLVMValueRef cast = LLVMBuildBitCast(builder_of(edit), half.value, halves, "");
        return LLVMBuildExtractElement(builder_of(edit), cast,
                                       constant_i32(rw, half.offset / HALF_BITS), "");
    }
    return build_bits(edit, half, HALF_BITS);
}

static bool can_build_half(Origin half)
{
    LLVMTypeRef type = LLVMTypeOf(half.value);
    return !is_vector_type(type) || (half.offset % HALF_BITS == 0 &&
                                     element_bits(type) * element_count(type) % HALF_BITS == 0);
}

/* Each half is frozen, or poison in one would spoil the other. */
static LLVMValueRef build_word(Rewriter *rw, Edit *edit, const Pair *pair)
{
    bool is_scalar = !is_vector_type(LLVMTypeOf(pair->halves[0].value));
    if (are_one_word(pair) && is_scalar)
        return build_bits(edit, pair->halves[0], 2 * HALF_BITS);
    LLVMBuilderRef builder = builder_of(edit);
    LLVMContextRef context = facts_of(rw)->context;
    LLVMValueRef word = LLVMGetPoison(LLVMVectorType(LLVMInt16TypeInContext(context), 2));
    for (unsigned i = 0; i < 2; i++)
        word = LLVMBuildInsertElement(builder, word, build_half(rw, edit, pair->halves[i]),
                                      constant_i32(rw, i), "");
    return LLVMBuildBitCast(builder, LLVMBuildFreeze(builder, word, ""),
                            LLVMInt32TypeInContext(context), "");
}

static LLVMValueRef build_result(Edit *edit, LLVMValueRef word, unsigned half, LLVMTypeRef type)
{
    LLVMValueRef bits = build_bits(edit, (Origin){word, half * HALF_BITS, HALF_BITS}, HALF_BITS);
    return element_bits(type) == HALF_BITS ? LLVMBuildBitCast(builder_of(edit), bits, type, "")
                                           : LLVMBuildZExt(builder_of(edit), bits, type, "");
}

/* shuffle(zext a), shuffle(zext b)  =>  shuffle(a | b << 16) */
static Outcome pack(Rewriter *rw, const Call *call)
{
    Pair pair = {.calls = {*call}};
    if (!is_half_word(facts_of(rw), call) || !find_partner(facts_of(rw), &pair) ||
        !is_in_reachable_block(facts_of(rw), call->value))
        return UNCHANGED;
    for (unsigned i = 0; i < 2; i++) {
        pair.halves[i] =
            source_of_bits(facts_of(rw), operand(&pair.calls[i], ROLE_SOURCE), 0, HALF_BITS);
        if (!can_build_half(pair.halves[i]))
            return UNCHANGED;
    }
    bool early[MAX_DISTANCE] = {0};
    bool waits = lies_between(&pair, pair.halves[1].value);
    if ((waits && !find_early_casts(&pair, early)) || is_better_apart(rw, &pair))
        return UNCHANGED;
    Edit *edit = begin_edit(rw);
    if (!edit)
        return UNCHANGED;

    build_before(edit, pair.calls[waits].value);
    CallPlan plan = plan_copy(call);
    plan.result_type = LLVMInt32TypeInContext(facts_of(rw)->context);
    plan.new_result = true;
    plan_replace(&plan, ROLE_SOURCE, build_word(rw, edit, &pair));
    LLVMValueRef word = emit_plan(edit, &plan);
    LLVMValueRef low = build_result(edit, word, 0, result_type(call));
    LLVMValueRef high = build_result(edit, word, 1, result_type(&pair.calls[1]));
    for (unsigned i = 1; i < pair.distance; i++) {
        LLVMValueRef cast = pair.between[i];
        if (early[i])
            replace(edit, cast, copy_with_operand(edit, cast, 0, LLVMGetOperand(cast, 0)));
    }
    replace(edit, pair.calls[1].value, high);
    return replace(edit, call->value, low);
}

const Rule rule_lane_pack = {
    .info =
        {"lane.pack", "shuffle two 16-bit values as one word",
         "Two nearby ds.bpermute, wave.shuffle or ds.swizzle calls with the same index, each of "
         "which moves at most 16 bits, become one. Not where each is a step of a reduction "
         "and takes a single move."},
    .phase = PHASE_SHUFFLES,
    .families = INDEXED_SHUFFLES | FAMILY(SWIZZLE),
    .apply = pack,
};
