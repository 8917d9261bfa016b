#include "rules/shuffle/reduction/chain.h"

#include "analysis/effects.h"
#include "analysis/float_class.h"
#include "analysis/lanes/activity.h"
#include "analysis/lanes/usage.h"
#include "analysis/origin.h"
#include "rules/shuffle/neighbours.h"
#include "rules/shuffle/route.h"

enum {
    WORD_BITS = 32,
    MAX_DISTANCE_TO_RESULT = 8, /* in uses, from a link's last shuffle */
    MAX_LINK_SIZE = 32,         /* in instructions */
    MAX_CHAIN_SPAN = 512
};

static unsigned width_of(LLVMValueRef value)
{
    LLVMTypeRef type = LLVMTypeOf(value);
    /* Pairs such as half2 and float2 travel together. */
    unsigned bits = element_count(type) <= 2 && element_bits(type) >= 8 ? total_bits(type) : 0;
    return bits == 8 || bits == 16 || bits == 32 || bits == 64 ? bits : 0;
}

/* Whether a word of `moved` is that word of `input`, shuffled. */
static bool match_word(Facts *facts, LLVMValueRef moved, LLVMValueRef input, unsigned word,
                       Link *link)
{
    Call *call = &link->calls[word];
    unsigned width = width_of(input) < WORD_BITS ? width_of(input) : WORD_BITS;
    Origin result = source_of_bits(facts, moved, word * WORD_BITS, width);
    *call = (Call){result.value, intrinsic_of(facts, result.value)};
    if (!call->intrinsic || !in_families(call->intrinsic, SELECTED_SHUFFLES))
        return false;
    Origin wanted = source_of_bits(facts, input, word * WORD_BITS, width);
    Call move = *call;
    for (unsigned relays = 0; move.intrinsic && relays < MAX_STEPS; relays++) {
        link->roots[word] = operand(&move, ROLE_SOURCE);
        if (same_origin(source_of_bits(facts, link->roots[word], result.offset, width), wanted))
            return true;
        move = move_behind(facts, link->roots[word]);
    }
    return false;
}

static bool match_words(Facts *facts, LLVMValueRef low, LLVMValueRef high, LLVMValueRef input,
                        Link *link)
{
    link->input = input;
    if (!match_word(facts, low, input, 0, link))
        return false;
    link->calls[1] = link->calls[0];
    link->roots[1] = link->roots[0];
    return width_of(input) <= WORD_BITS || match_word(facts, high, input, 1, link);
}

/* Notes that the link combines only where a select takes this arm. */
static bool add_select(Facts *facts, LLVMValueRef select, unsigned arm, Link *link)
{
    LLVMValueRef condition = LLVMGetOperand(select, 0);
    if (is_vector_type(LLVMTypeOf(select)))
        return false;
    link->has_select |= intrinsic_id_of(facts, condition) != INTR_INVERSE_BALLOT;
    Lanes taking = lanes_that_may_see(facts, condition, arm == 1);
    if (taking & lanes_that_may_see(facts, condition, arm != 1))
        return !link->valid.key && read_valid_test(facts, condition, arm == 1, &link->valid);
    link->combining &= taking;
    return true;
}

/* op(input, shuffle(input)), or for integers op(input, select(c, identity, shuffle(input))). */
static bool match_operands(Facts *facts, const Operator *op, LLVMValueRef input, LLVMValueRef moved,
                           Link *link)
{
    if (!LLVMIsASelectInst(moved))
        return match_words(facts, moved, moved, input, link);
    unsigned arm = LLVMIsConstant(LLVMGetOperand(moved, 1)) ? 2 : 1;
    return !is_float_type(LLVMTypeOf(input)) && !is_vector_type(LLVMTypeOf(input)) &&
           LLVMGetOperand(moved, 3 - arm) == identity_of(op, LLVMTypeOf(input)) &&
           match_words(facts, LLVMGetOperand(moved, arm), LLVMGetOperand(moved, arm), input,
                       link) &&
           add_select(facts, moved, arm, link);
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
    if (!op || !width_of(value) || (op->skips_nans && is_vector_type(LLVMTypeOf(value))))
        return NULL;
    link->flags = fast_math_flags(value);
    bool may_split =
        element_bits(LLVMTypeOf(value)) == 64 && op->identity == IDENTITY_ZERO && !op->id;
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
    link->valid.key = NULL;
    if (!LLVMIsASelectInst(value))
        return match_operation(facts, value, link);
    for (unsigned arm = 1; arm <= 2; arm++) {
        const Operator *op = match_operation(facts, LLVMGetOperand(value, arm), link);
        if (!op)
            continue;
        if (LLVMGetOperand(value, 3 - arm) != link->input || !add_select(facts, value, arm, link))
            return NULL;
        /* These flags exclude values, but said nothing of the lanes that skip the operation. They
         * stay only if the select has them too. */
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

static bool is_one_move(Facts *facts, const Link *link)
{
    const Call *call = &link->calls[1];
    if (operand(call, ROLE_SOURCE) != link->roots[1] ||
        operand(&link->calls[0], ROLE_SOURCE) != link->roots[0] ||
        (call->value != link->calls[0].value && !move_alike(&link->calls[0], call)))
        return false;
    return !has_operand(call, ROLE_OLD) || LLVMIsConstant(operand(call, ROLE_OLD)) ||
           active_lanes(facts, call->value) != all_lanes(facts);
}

/* Both words must go the same way. */
static bool read_routes(Rewriter *rw, Link *link)
{
    Route routes[2];
    for (unsigned word = 0; word < 2; word++)
        if (!read_route(rw, &link->calls[word], link->roots[word], &routes[word]))
            return false;
    link->map = routes[1].map;
    link->map.unknown |= routes[0].map.unknown;
    return memcmp(routes[0].map.source, routes[1].map.source, target_of(rw)->wave_size) == 0 &&
           LLVMGetInstructionParent(link->calls[0].value) ==
               LLVMGetInstructionParent(link->calls[1].value);
}

/* Whether a lane that gets this from the move keeps its value, as in a scan by DPP. */
static bool gets_identity(const Operator *op, const Link *link, int source)
{
    LLVMTypeRef type = LLVMTypeOf(link->input);
    if (is_float_type(type) || is_vector_type(type))
        return false;
    return source == GETS_ZERO ? op->identity == IDENTITY_ZERO
                               : link->map.fill == identity_of(op, type);
}

static bool read_link_map(Rewriter *rw, const Operator *op, Link *link)
{
    Facts *facts = facts_of(rw);
    const Call *call = &link->calls[1];
    LaneMap *map = &link->map;
    if (!may_be_link(rw, call))
        return false;
    link->has_route = !is_one_move(facts, link);
    if (!(link->has_route ? read_routes(rw, link)
                          : read_lane_map(facts, call->value, call->intrinsic, map)) ||
        map->unknown)
        return false;
    FOR_EACH_LANE(lane, link->combining) {
        if (map->source[lane] >= 0 || map->source[lane] == GETS_ANYTHING)
            continue;
        if (gets_identity(op, link, map->source[lane]))
            link->combining &= ~bit((unsigned)lane);
        else if (has_bit(used_lanes(facts, call->value), (unsigned)lane))
            return false;
        else
            map->source[lane] = GETS_ANYTHING;
    }
    return true;
}

/* Whether the link's shuffles serve the chain alone, so that they die with it. `seen` holds the
 * parts of the later links. */
static bool feeds_only(Facts *facts, const Link *link, const Chain *chain, Map *seen)
{
    LLVMValueRef open[MAX_LINK_SIZE] = {link->calls[0].value, link->calls[1].value};
    unsigned count = open[0] == open[1] ? 1 : 2;
    for (unsigned next = 0; next < count; next++) {
        map_add(facts->memory, seen, open[next]);
        if (is_unused(open[next]))
            return false;
        FOR_EACH_USE(use, open[next]) {
            LLVMValueRef user = LLVMGetUser(use);
            if (user == chain->result || user == chain->early_result ||
                !map_add(facts->memory, seen, user))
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

bool is_link_of_chain(Facts *facts, const Call *call)
{
    LLVMValueRef result;
    Link link;
    return match_last_link(facts, call, &result, &link) != NULL;
}

/* A scan's last lane often stores the sum before the select that keeps it from the first lanes. If
 * the chain's result is such a sum, this makes that select the result. */
static void extend_to_select(Facts *facts, Chain *chain, Link *last)
{
    const Operator *op = chain->op;
    LLVMValueRef sum = chain->result;
    if (last->has_select || has_one_use(sum))
        return;
    LLVMValueRef select = NULL;
    unsigned uses = 0;
    FOR_EACH_USE(use, sum) {
        LLVMValueRef user = LLVMGetUser(use);
        bool keeps_input = LLVMIsASelectInst(user) && (LLVMGetOperand(user, 1) == last->input ||
                                                       LLVMGetOperand(user, 2) == last->input);
        if (++uses > MAX_DISTANCE_TO_RESULT || (keeps_input && select))
            return;
        select = keeps_input ? user : select;
    }
    Link link;
    if (!select || !is_in_reachable_block(facts, select) ||
        match_link(facts, select, &link) != op || link.valid.key ||
        link.calls[1].value != last->calls[1].value || (used_lanes(facts, sum) & ~link.combining))
        return;
    *last = link;
    chain->early_result = sum;
    chain->result = select;
}

bool find_chain(Rewriter *rw, const Call *call, Chain *chain)
{
    Facts *facts = facts_of(rw);
    Link *const last = &chain->links[MAX_EXCHANGES - 1];
    if (!may_be_link(rw, call))
        return false;
    const Operator *op = chain->op = match_last_link(facts, call, &chain->result, last);
    if (!op || !is_in_reachable_block(facts, chain->result))
        return false;
    /* The last operation often sinks into a branch, where only some lanes are active. */
    LLVMBasicBlockRef block = LLVMGetInstructionParent(call->value);
    bool has_sunk = LLVMGetInstructionParent(chain->result) != block;
    chain->end = has_sunk ? LLVMGetBasicBlockTerminator(block) : chain->result;
    chain->early_result = NULL;
    if (!has_sunk)
        extend_to_select(facts, chain, last);

    Map seen = {0};
    chain->count = 0;
    for (Link *link = last; read_link_map(rw, op, link) && runs_as_at(facts, link, chain->end) &&
                            feeds_only(facts, link, chain, &seen);
         link--)
        if (++chain->count == MAX_EXCHANGES || match_link(facts, link->input, link - 1) != op ||
            !tests_same_items(link[-1].valid, link->valid))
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
