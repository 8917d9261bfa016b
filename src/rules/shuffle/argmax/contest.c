/* Finds the rounds of a contest. See contest.h. */
#include "rules/shuffle/argmax/contest.h"
#include "analysis/float_class.h"
#include "analysis/lanes/activity.h"
#include "analysis/origin.h"
#include "rules/shuffle/route.h"
#include "rules/wave/predicate.h"

#include <string.h>

enum {
    MAX_DEPTH = 6,
    MAX_CLIMB = 3
};

/* What an instruction of a round gives, in one case. */
typedef enum Token {
    NO,
    YES,
    OWN_VALUE,
    OTHER_VALUE,
    OWN_INDEX,
    OTHER_INDEX,
    UNKNOWN
} Token;

/* The instructions of the rounds. */
typedef struct Parts {
    Map all;
    ValueList of_round;
} Parts;

typedef struct Judge {
    Facts *facts;
    Pair own;
    Pair other;
    Orders orders[2];       /* of the other value and index, against the own */
    unsigned signedness[2]; /* bit 0: compared as unsigned somewhere; bit 1: as signed */
    bool may_meet_nan;
    bool meets_extremum;
    Fork fork;    /* the only one that a round may have */
    Parts *parts; /* if not NULL, it gets what is evaluated */
} Judge;

static bool is_word(LLVMValueRef value)
{
    LLVMTypeRef type = LLVMTypeOf(value);
    return !is_vector_type(type) && element_bits(type) == 32;
}

LLVMValueRef uncast(LLVMValueRef value)
{
    while (opcode_of(value) == LLVMBitCast && is_word(LLVMGetOperand(value, 0)))
        value = LLVMGetOperand(value, 0);
    return value;
}

static Token compare(Judge *judge, Predicate predicate, Token left, Token right)
{
    unsigned field = left >= OWN_INDEX;
    if (left < OWN_VALUE || left == UNKNOWN || right != (left ^ 1u) ||
        predicate.is_float != (field == 0 && is_float_type(LLVMTypeOf(judge->own.value))))
        return UNKNOWN;
    if (left == OWN_VALUE || left == OWN_INDEX)
        predicate = swapped(predicate);
    if (!(predicate.accepted & LESS) != !(predicate.accepted & GREATER))
        judge->signedness[field] |= 1u << predicate.is_signed;
    return predicate.accepted & judge->orders[field] ? YES : NO;
}

static bool predicate_of_extremum(IntrinsicId id, Predicate *predicate)
{
    static const struct {
        IntrinsicId id;
        unsigned keeps_first_if;
    } extrema[] = {{INTR_LLVM_SMAX, LLVMIntSGT},    {INTR_LLVM_SMIN, LLVMIntSLT},
                   {INTR_LLVM_UMAX, LLVMIntUGT},    {INTR_LLVM_UMIN, LLVMIntULT},
                   {INTR_LLVM_MAXNUM, LLVMRealOGT}, {INTR_LLVM_MINNUM, LLVMRealOLT}};
    for (size_t i = 0; i < COUNT_OF(extrema); i++) {
        if (extrema[i].id == id) {
            *predicate = predicate_from_number(extrema[i].keeps_first_if);
            return true;
        }
    }
    return false;
}

static Token combine(Judge *judge, LLVMValueRef value, const Token *operands)
{
    LLVMOpcode opcode = opcode_of(value);
    Predicate predicate;
    if (opcode == LLVMICmp || opcode == LLVMFCmp) {
        predicate = predicate_from_number(opcode == LLVMICmp ? (unsigned)LLVMGetICmpPredicate(value)
                                                             : LLVMGetFCmpPredicate(value));
    } else if (opcode == LLVMSelect) {
        return operands[0] <= YES ? operands[operands[0] == YES ? 1 : 2] : UNKNOWN;
    } else if (opcode == LLVMAnd || opcode == LLVMOr || opcode == LLVMXor) {
        if (operands[0] > YES || operands[1] > YES)
            return UNKNOWN;
        return opcode == LLVMAnd  ? operands[0] & operands[1]
               : opcode == LLVMOr ? operands[0] | operands[1]
                                  : operands[0] ^ operands[1];
    } else if (!predicate_of_extremum(intrinsic_id_of(judge->facts, value), &predicate)) {
        return UNKNOWN;
    }
    judge->may_meet_nan |= predicate.is_float && !(fast_math_flags(value) & LLVMFastMathNoNaNs);
    judge->meets_extremum |= opcode == LLVMCall;
    Token holds = compare(judge, predicate, operands[0], operands[1]);
    return opcode == LLVMCall && holds != UNKNOWN ? operands[holds == YES ? 0 : 1] : holds;
}

static unsigned count_operands(LLVMValueRef value)
{
    LLVMOpcode opcode = opcode_of(value);
    if (opcode == LLVMCall)
        return LLVMGetNumArgOperands(value) == 2 ? 2 : 0;
    if (opcode == LLVMSelect)
        return 3;
    return opcode == LLVMICmp || opcode == LLVMFCmp || LLVMIsABinaryOperator(value) ? 2 : 0;
}

static void note_part(Judge *judge, LLVMValueRef part)
{
    Memory *memory = judge->facts->memory;
    if (judge->parts && map_add(memory, &judge->parts->all, part))
        VEC_PUSH(memory, &judge->parts->of_round, part);
}

static bool is_phi_of_fork(Judge *judge, LLVMValueRef value)
{
    if (!LLVMIsAPHINode(value))
        return false;
    if (judge->fork.count)
        return judge->fork.join == LLVMGetInstructionParent(value);
    if (!read_fork(judge->facts, value, &judge->fork))
        judge->fork.count = 0;
    return judge->fork.count > 0;
}

static Token evaluate(Judge *judge, LLVMValueRef value, unsigned depth);

/* Follows the branches that a lane takes in this case. */
static Token evaluate_phi(Judge *judge, LLVMValueRef phi, unsigned depth)
{
    LLVMBasicBlockRef from = NULL;
    for (LLVMBasicBlockRef at = judge->fork.blocks[0]; at != judge->fork.join;) {
        LLVMValueRef branch = LLVMGetBasicBlockTerminator(at);
        LLVMValueRef condition = condition_of_block(at);
        Token taken = condition ? evaluate(judge, condition, depth + 1) : YES;
        if (taken > YES)
            return UNKNOWN;
        if (condition)
            note_part(judge, branch);
        from = at;
        at = LLVMGetSuccessor(branch, taken == YES ? 0 : 1);
    }
    note_part(judge, phi);
    unsigned entry = 0;
    while (LLVMGetIncomingBlock(phi, entry) != from)
        entry++;
    return evaluate(judge, LLVMGetIncomingValue(phi, entry), depth + 1);
}

static Token evaluate(Judge *judge, LLVMValueRef value, unsigned depth)
{
    value = uncast(value);
    const LLVMValueRef named[] = {uncast(judge->own.value), judge->other.value,
                                  uncast(judge->own.index), judge->other.index};
    for (unsigned i = 0; i < COUNT_OF(named); i++)
        if (value == named[i])
            return OWN_VALUE + i;
    if (LLVMIsAConstantInt(value) && element_bits(LLVMTypeOf(value)) == 1)
        return LLVMIsNull(value) ? NO : YES;
    if (depth < MAX_DEPTH && is_phi_of_fork(judge, value))
        return evaluate_phi(judge, value, depth);
    unsigned count = depth < MAX_DEPTH ? count_operands(value) : 0;
    Token operands[3] = {UNKNOWN, UNKNOWN, UNKNOWN};
    for (unsigned i = 0; i < count; i++) {
        operands[i] = evaluate(judge, LLVMGetOperand(value, i), depth + 1);
        if (operands[i] == UNKNOWN)
            return UNKNOWN;
    }
    if (count)
        note_part(judge, value);
    return count ? combine(judge, value, operands) : UNKNOWN;
}

static Token evaluate_case(Judge *judge, LLVMValueRef result, Order of_values, Order of_indices)
{
    judge->orders[0] = of_values;
    judge->orders[1] = of_indices;
    return evaluate(judge, result, 0);
}

/* Whether `result` is always the field of the pair with the better value, and in a tie of either.
 */
static bool follows_winner(Judge *judge, LLVMValueRef result, Token own, bool larger_wins)
{
    for (Order of_values = EQUAL; of_values <= LESS; of_values *= 2) {
        for (Order of_indices = EQUAL; of_indices <= LESS; of_indices *= 2) {
            Token token = evaluate_case(judge, result, of_values, of_indices);
            bool is_either = of_values == EQUAL || (own == OWN_INDEX && of_indices == EQUAL);
            if (is_either ? (token & ~1u) != own
                          : token != own + ((of_values == GREATER) == larger_wins))
                return false;
        }
    }
    return true;
}

/* Whether a tie gives the value of the same pair as the index. */
static bool ties_move_pairs(Judge *judge, Pair result, Tie tie)
{
    for (Order of_indices = EQUAL; of_indices <= LESS; of_indices *= 2) {
        bool goes_by_index = tie == TIE_LOWER_INDEX || tie == TIE_HIGHER_INDEX;
        bool takes_other = tie == TIE_OTHER || (tie == TIE_LOWER_INDEX && of_indices == LESS) ||
                           (tie == TIE_HIGHER_INDEX && of_indices == GREATER);
        if (!(goes_by_index && of_indices == EQUAL) &&
            evaluate_case(judge, result.value, EQUAL, of_indices) !=
                (takes_other ? OTHER_VALUE : OWN_VALUE))
            return false;
    }
    return !judge->meets_extremum;
}

static bool read_terms(Judge *judge, Pair result, Terms *terms)
{
    terms->larger_wins = evaluate_case(judge, result.index, GREATER, LESS) == OTHER_INDEX;
    if (!follows_winner(judge, result.index, OWN_INDEX, terms->larger_wins) ||
        (result.value && !follows_winner(judge, result.value, OWN_VALUE, terms->larger_wins)))
        return false;
    bool takes_lower = evaluate_case(judge, result.index, EQUAL, LESS) == OTHER_INDEX;
    bool takes_higher = evaluate_case(judge, result.index, EQUAL, GREATER) == OTHER_INDEX;
    terms->tie = takes_lower ? (takes_higher ? TIE_OTHER : TIE_LOWER_INDEX)
                             : (takes_higher ? TIE_HIGHER_INDEX : TIE_OWN);
    terms->moves_pairs = result.value && ties_move_pairs(judge, result, terms->tie);
    terms->value_is_signed = judge->signedness[0] == 2;
    terms->index_is_signed = judge->signedness[1] == 2;
    terms->excludes_nans = !judge->may_meet_nan;
    return judge->signedness[0] != 3 && judge->signedness[1] != 3;
}

static Call shuffle_behind(Facts *facts, LLVMValueRef value)
{
    return move_behind(facts, uncast(value));
}

/* A comparison of some value with a shuffle of itself, other than the index, gives the value. */
static bool find_values(Judge *judge, LLVMValueRef value, unsigned depth, Round *round)
{
    if (depth < MAX_DEPTH && is_phi_of_fork(judge, value)) {
        for (unsigned i = 0; i < judge->fork.count; i++) {
            LLVMValueRef condition = condition_of_block(judge->fork.blocks[i]);
            if (condition && find_values(judge, condition, depth + 1, round))
                return true;
        }
        return false;
    }
    unsigned count = depth < MAX_DEPTH && !move_behind(judge->facts, value).intrinsic
                         ? count_operands(value)
                         : 0;
    for (unsigned i = 0; i < count; i++) {
        LLVMValueRef part = LLVMGetOperand(value, i);
        Call shuffle = shuffle_behind(judge->facts, part);
        if (LLVMIsACmpInst(value) && shuffle.intrinsic && shuffle.value != judge->other.index &&
            uncast(operand(&shuffle, ROLE_SOURCE)) == uncast(LLVMGetOperand(value, 1 - i))) {
            round->shuffles[0] = shuffle;
            round->input.value = judge->own.value = LLVMGetOperand(value, 1 - i);
            judge->other.value = shuffle.value;
            return is_word(judge->own.value);
        }
        if (part != judge->own.index && !LLVMIsACmpInst(value) &&
            find_values(judge, part, depth + 1, round))
            return true;
    }
    return false;
}

/* The shuffle that a result may be chosen from. */
static Call find_indices(Facts *facts, LLVMValueRef result)
{
    Call shuffle = {0};
    bool chooses = LLVMIsASelectInst(result) || LLVMIsAPHINode(result);
    unsigned count = chooses ? (unsigned)LLVMGetNumOperands(result) : 0;
    for (unsigned i = 0; i < count && i < MAX_FORK_BLOCKS && !shuffle.intrinsic; i++)
        shuffle = shuffle_behind(facts, LLVMGetOperand(result, i));
    return shuffle;
}

static bool read_maps(Rewriter *rw, Round *round)
{
    Facts *facts = facts_of(rw);
    LaneMap maps[2];
    for (unsigned i = 0; i < 2; i++) {
        const Call *call = &round->shuffles[i];
        if (active_lanes(facts, call->value) != all_lanes(facts) ||
            !read_lane_map(facts, call->value, call->intrinsic, &maps[i]) || maps[i].unknown)
            return false;
        /* A lane that may get anything, as at the edge of rocPRIM's row shifts, may get its own. */
        FOR_EACH_LANE(lane, lanes_getting(maps[i].source, GETS_ANYTHING))
            maps[i].source[lane] = (signed char)lane;
        if (all_lanes(facts) & ~lanes_with_source(maps[i].source))
            return false;
    }
    round->map = maps[0];
    return memcmp(maps[0].source, maps[1].source, target_of(rw)->wave_size) == 0;
}

/* `indices` is the round's shuffle of the index. */
static bool read_round(Rewriter *rw, Call indices, Pair result, Parts *parts, Round *round,
                       Terms *terms)
{
    if (!indices.intrinsic || !is_word(result.index) || is_float_type(LLVMTypeOf(result.index)))
        return false;
    round->shuffles[1] = indices;
    round->input.index = operand(&indices, ROLE_SOURCE);
    Judge judge = {facts_of(rw), .own.index = round->input.index, .other.index = indices.value,
                   .orders = {EQUAL, EQUAL}, .parts = parts};
    if (LLVMTypeOf(round->input.index) != LLVMTypeOf(result.index) ||
        !find_values(&judge, result.index, 0, round) || !read_terms(&judge, result, terms))
        return false;
    round->fork = judge.fork;
    return read_maps(rw, round);
}

/* The only user that may choose between this value and another, or NULL. */
static LLVMValueRef chooser_of(Facts *facts, LLVMValueRef value, bool prefers_select)
{
    LLVMValueRef found[2] = {0}; /* a minimum or maximum, and a select or phi */
    FOR_EACH_USE(use, value) {
        LLVMValueRef user = LLVMGetUser(use);
        Predicate predicate;
        if (opcode_of(user) == LLVMBitCast && has_one_use(value))
            return chooser_of(facts, user, prefers_select);
        bool is_select = LLVMIsASelectInst(user) || LLVMIsAPHINode(user);
        if (!is_select && !predicate_of_extremum(intrinsic_id_of(facts, user), &predicate))
            continue;
        if (found[is_select] && found[is_select] != user)
            return NULL;
        found[is_select] = user;
    }
    return found[prefers_select] ? found[prefers_select] : found[!prefers_select];
}

/* A round may choose the index in several steps. */
static bool find_results(Rewriter *rw, const Call *call, Contest *contest)
{
    Facts *facts = facts_of(rw);
    LLVMValueRef index = call->value;
    for (unsigned climb = 0; climb < MAX_CLIMB; climb++) {
        index = chooser_of(facts, index, true);
        if (!index)
            return false;
        contest->result = (Pair){NULL, index};
        if (read_round(rw, *call, contest->result, NULL, contest->rounds, &contest->terms)) {
            contest->result.value = chooser_of(facts, contest->rounds[0].shuffles[0].value, true);
            return is_in_reachable_block(facts, index);
        }
    }
    return false;
}

static bool are_same_terms(Terms a, Terms b)
{
    return a.larger_wins == b.larger_wins && a.value_is_signed == b.value_is_signed &&
           a.index_is_signed == b.index_is_signed && a.tie == b.tie;
}

static bool is_used_within(const Map *parts, LLVMValueRef value)
{
    FOR_EACH_USE(use, value) {
        LLVMValueRef user = LLVMGetUser(use);
        if (opcode_of(user) == LLVMBitCast ? !is_used_within(parts, user) : !map_find(parts, user))
            return false;
    }
    return true;
}

/* Whether the round dies with its results. A comparison that also chooses a third field would keep
 * it alive. */
static bool serves_only(const Parts *parts, const Round *round, Pair result)
{
    for (size_t i = 0; i < parts->of_round.count; i++) {
        LLVMValueRef part = parts->of_round.items[i];
        if (part != uncast(result.index) && !(result.value && part == uncast(result.value)) &&
            !is_used_within(&parts->all, part))
            return false;
    }
    return is_used_within(&parts->all, round->shuffles[0].value) &&
           is_used_within(&parts->all, round->shuffles[1].value) &&
           (!round->fork.count || holds_only(&round->fork, &parts->all));
}

bool find_contest(Rewriter *rw, const Call *call, Contest *contest)
{
    Facts *facts = facts_of(rw);
    if (!find_results(rw, call, contest))
        return false;
    Parts parts = {0};
    Pair result = contest->result;
    Call indices = *call;
    contest->count = contest->operations = 0;
    bool excludes_nans = true;
    bool moves_pairs = true;
    for (Round *round = contest->rounds; contest->count < MAX_ROUNDS_OF_CONTEST; round++) {
        Terms terms;
        parts.of_round.count = 0;
        if (!read_round(rw, indices, result, &parts, round, &terms) ||
            !are_same_terms(terms, contest->terms) ||
            LLVMTypeOf(round->input.value) != LLVMTypeOf(contest->rounds[0].input.value) ||
            !serves_only(&parts, round, result))
            break;
        contest->operations = (unsigned)parts.all.count - 2 * contest->count++;
        excludes_nans &= terms.excludes_nans;
        moves_pairs &= terms.moves_pairs;
        map_add(facts->memory, &parts.all, round->shuffles[0].value);
        map_add(facts->memory, &parts.all, round->shuffles[1].value);
        result = round->input;
        if (!LLVMIsAInstruction(uncast(result.value)) || !LLVMIsAInstruction(result.index) ||
            !is_used_within(&parts.all, uncast(result.value)) ||
            !is_used_within(&parts.all, result.index))
            break;
        indices = find_indices(facts, result.index);
    }
    map_clear(&parts.all);
    VEC_FREE(&parts.of_round);
    contest->terms.moves_pairs = moves_pairs;
    contest->terms.excludes_nans = excludes_nans;
    return contest->count >= 2 && !facts->memory->failed;
}
