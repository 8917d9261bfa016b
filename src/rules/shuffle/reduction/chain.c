#include "rules/shuffle/reduction/chain.h"

#include "analysis/effects.h"
#include "analysis/float_class.h"
#include "analysis/lanes/activity.h"
#include "analysis/origin.h"
#include "rules/shuffle/neighbours.h"
#include "rules/shuffle/selection/request.h"

enum {
    WORD_BITS = 32,
    MAX_DISTANCE_TO_RESULT = 8, /* in uses, from a link's last shuffle */
    MAX_LINK_SIZE = 32,         /* in instructions */
    MAX_CHAIN_SPAN = 512
};

static unsigned width_of(LLVMValueRef value)
{
    LLVMTypeRef type = LLVMTypeOf(value);
    unsigned bits = is_vector_type(type) ? 0 : element_bits(type);
    return bits == 8 || bits == 16 || bits == 32 || bits == 64 ? bits : 0;
}

/* Whether a word of `moved` is that word of `input`, shuffled. */
static bool match_word(Facts *facts, LLVMValueRef moved, LLVMValueRef input, unsigned word,
                       Call *call)
{
    unsigned width = width_of(input) < WORD_BITS ? width_of(input) : WORD_BITS;
    Origin result = source_of_bits(facts, moved, word * WORD_BITS, width);
    *call = (Call){result.value, intrinsic_of(facts, result.value)};
    if (!call->intrinsic || !in_families(call->intrinsic, SELECTED_SHUFFLES))
        return false;
    return same_origin(source_of_bits(facts, operand(call, ROLE_SOURCE), result.offset, width),
                       source_of_bits(facts, input, word * WORD_BITS, width));
}

static bool match_words(Facts *facts, LLVMValueRef low, LLVMValueRef high, LLVMValueRef input,
                        Link *link)
{
    link->input = input;
    if (!match_word(facts, low, input, 0, &link->calls[0]))
        return false;
    link->calls[1] = link->calls[0];
    return width_of(input) <= WORD_BITS || (match_word(facts, high, input, 1, &link->calls[1]) &&
                                            move_alike(&link->calls[0], &link->calls[1]));
}

/* The lanes in which a select takes an arm, if that is known of all. Our own are left alone. */
static bool lanes_taking(Facts *facts, LLVMValueRef select, unsigned arm, Lanes *lanes)
{
    LLVMValueRef condition = LLVMGetOperand(select, 0);
    *lanes = lanes_that_may_see(facts, condition, arm == 1);
    return !(*lanes & lanes_that_may_see(facts, condition, arm != 1)) &&
           intrinsic_id_of(facts, condition) != INTR_INVERSE_BALLOT;
}

/* op(input, shuffle(input)), or for integers op(input, select(c, identity, shuffle(input))). */
static bool match_operands(Facts *facts, const Operator *op, LLVMValueRef input, LLVMValueRef moved,
                           Link *link)
{
    if (!LLVMIsASelectInst(moved))
        return match_words(facts, moved, moved, input, link);
    unsigned arm = LLVMIsConstant(LLVMGetOperand(moved, 1)) ? 2 : 1;
    Lanes combining;
    if (is_float_type(LLVMTypeOf(input)) ||
        LLVMGetOperand(moved, 3 - arm) != identity_of(op, LLVMTypeOf(input)) ||
        !match_words(facts, LLVMGetOperand(moved, arm), LLVMGetOperand(moved, arm), input, link) ||
        !lanes_taking(facts, moved, arm, &combining))
        return false;
    link->combining &= combining;
    link->has_select = true;
    return true;
}

/* (input + low word) + high word, in any order: InstCombine's form of a 64-bit step. */
static bool match_split(Facts *facts, LLVMValueRef inner, LLVMValueRef outer_term, Link *link)
{
    LLVMValueRef terms[] = {LLVMGetOperand(inner, 0), LLVMGetOperand(inner, 1), outer_term};
    for (unsigned i = 0; i < 6; i++) {
        LLVMValueRef low = terms[(i + 1 + i / 3) % 3];
        LLVMValueRef high = terms[(i + 2 - i / 3) % 3];
        link->is_split = are_bits_cleared(facts, low, WORD_BITS, WORD_BITS) &&
                         are_bits_cleared(facts, high, 0, WORD_BITS) &&
                         match_words(facts, low, high, terms[i % 3], link);
        if (link->is_split)
            return true;
    }
    return false;
}

static const Operator *match_operation(Facts *facts, LLVMValueRef value, Link *link)
{
    const Operator *op = operator_of(facts, value);
    if (!op || !width_of(value))
        return NULL;
    link->flags = fast_math_flags(value);
    bool may_split = width_of(value) == 64 && op->identity == IDENTITY_ZERO && !op->id;
    for (unsigned side = 0; side < 2; side++) {
        LLVMValueRef one = LLVMGetOperand(value, side);
        LLVMValueRef other = LLVMGetOperand(value, 1 - side);
        if (match_operands(facts, op, one, other, link) ||
            (may_split && opcode_of(one) == op->opcode && match_split(facts, one, other, link)))
            return op;
    }
    return NULL;
}

static const Operator *match_link(Facts *facts, LLVMValueRef value, Link *link)
{
    link->combining = all_lanes(facts);
    link->has_select = link->is_split = false;
    if (!LLVMIsASelectInst(value))
        return match_operation(facts, value, link);
    for (unsigned arm = 1; arm <= 2; arm++) {
        const Operator *op = match_operation(facts, LLVMGetOperand(value, arm), link);
        Lanes combining;
        if (!op)
            continue;
        if (LLVMGetOperand(value, 3 - arm) != link->input ||
            !lanes_taking(facts, value, arm, &combining))
            return NULL;
        link->combining &= combining;
        link->has_select = true;
        /* These speak of values, and the lanes that skip the operation never promised them. */
        const LLVMFastMathFlags of_values =
            LLVMFastMathNoNaNs | LLVMFastMathNoInfs | LLVMFastMathNoSignedZeros;
        link->flags &= fast_math_flags(value) | ~of_values;
        return op;
    }
    return NULL;
}

/* Whether a lane with an inactive source gets nothing defined, or there is no such lane. */
static bool may_ignore_inactive_lanes(Rewriter *rw, const Call *call)
{
    Family family = (Family)call->intrinsic->family;
    if (family == FAMILY_WAVE_SHUFFLE ||
        (family == FAMILY_BPERMUTE && assumes(rw, ASSUME_ACTIVE_SOURCES)))
        return true;
    if (family == FAMILY_DPP && !immediate(call, ROLE_BOUND_CONTROL) &&
        (!has_operand(call, ROLE_OLD) || LLVMIsPoison(operand(call, ROLE_OLD))))
        return true;
    return active_lanes(facts_of(rw), call->value) == all_lanes(facts_of(rw));
}

static bool may_be_link(Rewriter *rw, const Call *call)
{
    return call->intrinsic->family == FAMILY_BPERMUTE || may_ignore_inactive_lanes(rw, call);
}

static bool read_link_map(Rewriter *rw, Link *link)
{
    Facts *facts = facts_of(rw);
    const Call *call = &link->calls[1];
    LaneMap *map = &link->map;
    if (!may_be_link(rw, call) || !read_lane_map(facts, call->value, call->intrinsic, map) ||
        map->unknown)
        return false;
    FOR_EACH_LANE(lane, link->combining)
        if (map->source[lane] < 0 && map->source[lane] != GETS_ANYTHING)
            return false;
    return true;
}

/* Whether every path of uses from the link's shuffles ends in `result` or in what was `seen`. */
static bool feeds_only(Facts *facts, const Link *link, LLVMValueRef result, Map *seen)
{
    LLVMValueRef open[MAX_LINK_SIZE] = {link->calls[0].value, link->calls[1].value};
    unsigned count = open[0] == open[1] ? 1 : 2;
    for (unsigned next = 0; next < count; next++) {
        map_add(facts->memory, seen, open[next]);
        if (is_unused(open[next]))
            return false;
        FOR_EACH_USE(use, open[next]) {
            LLVMValueRef user = LLVMGetUser(use);
            if (user == result || !map_add(facts->memory, seen, user))
                continue;
            if (count == MAX_LINK_SIZE || LLVMIsAPHINode(user) || !is_removable(facts, user))
                return false;
            open[count++] = user;
        }
    }
    return true;
}

/* Whether the lanes that run the link's shuffles are those that reach `end`. */
static bool runs_as_at(Facts *facts, const Link *link, LLVMValueRef end)
{
    if (LLVMGetInstructionParent(link->calls[0].value) != LLVMGetInstructionParent(end))
        return false;
    bool may_kill = may_kill_lanes(facts);
    if (!may_kill && LLVMGetNumOperandBundles(link->calls[0].value) == 0)
        return true;
    for (const Call *call = link->calls; call < link->calls + 2; call++) {
        LLVMValueRef at = call->value;
        for (unsigned span = 0; at != end; span++, at = LLVMGetNextInstruction(at))
            if (!at || span == MAX_CHAIN_SPAN || has_other_token(call, at) ||
                (may_kill && LLVMIsACallInst(at) && !is_removable(facts, at)))
                return false;
    }
    return true;
}

/* The furthest value along single uses that completes a link with this shuffle. */
static const Operator *match_last_link(Facts *facts, const Call *call, LLVMValueRef *result,
                                       Link *link)
{
    LLVMValueRef users[MAX_DISTANCE_TO_RESULT];
    unsigned count = 0;
    for (LLVMValueRef at = call->value; count < COUNT_OF(users) && has_one_use(at); count++) {
        at = users[count] = LLVMGetUser(LLVMGetFirstUse(at));
        if (LLVMIsACallInst(at) && !operator_of(facts, at))
            break;
    }
    while (count-- > 0) {
        const Operator *op = match_link(facts, users[count], link);
        *result = users[count];
        if (op && link->calls[1].value == call->value)
            return op;
    }
    return NULL;
}

LLVMValueRef combining_user(Facts *facts, const Call *call)
{
    LLVMValueRef result;
    Link link;
    return match_last_link(facts, call, &result, &link) ? result : NULL;
}

bool find_chain(Rewriter *rw, const Call *call, Chain *chain)
{
    Facts *facts = facts_of(rw);
    Link *const last = &chain->links[MAX_LINKS - 1];
    if (!may_be_link(rw, call))
        return false;
    chain->op = match_last_link(facts, call, &chain->result, last);
    if (!chain->op || !is_in_reachable_block(facts, chain->result))
        return false;
    /* The last operation often sinks into a branch, where only some lanes are active. */
    LLVMBasicBlockRef block = LLVMGetInstructionParent(call->value);
    bool has_sunk = LLVMGetInstructionParent(chain->result) != block;
    chain->end = has_sunk ? LLVMGetBasicBlockTerminator(block) : chain->result;

    Map seen = {0};
    chain->count = 0;
    for (Link *link = last; read_link_map(rw, link) && runs_as_at(facts, link, chain->end) &&
                            feeds_only(facts, link, chain->result, &seen);
         link--)
        if (++chain->count == MAX_LINKS || match_link(facts, link->input, link - 1) != chain->op)
            break;
    map_clear(&seen);
    memmove(chain->links, last + 1 - chain->count, chain->count * sizeof(Link));
    chain->keeps_zeros = false;
    for (unsigned i = 0; i < chain->count; i++)
        chain->keeps_zeros |= !may_ignore_inactive_lanes(rw, &chain->links[i].calls[1]);
    /* The new code goes before `end`. If the result is in a later block and no earlier link shows
     * that the input is in this one, the input may be there too, and so not be available. */
    return chain->count > (has_sunk ? 1 : 0);
}
