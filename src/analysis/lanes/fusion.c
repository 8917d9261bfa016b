#include "analysis/lanes/fusion.h"

#include "analysis/lanes/move.h"
#include "analysis/varying.h"
#include "ir/assembly.h"
#include "target/address_space.h"

enum {
    WORD_BITS = 32,
    MAX_VISITS = 24,
    MAX_USES = 16,      /* of one value */
    MAX_TRACE_DEPTH = 8 /* through casts and moves */
};

/* A value that the move may end up in. */
typedef struct Visit {
    LLVMValueRef value;
    /* An operation on the move that is sure to stay, or NULL if the value may be the move itself.
     */
    LLVMValueRef operation;
    bool is_selected; /* by a select that is sure to stay, so it is in another register */
} Visit;

typedef struct Walk {
    Facts *facts;
    VaryingCache *varying;
    LLVMValueRef source;
    Faults final_faults;     /* one of these is all that the caller needs to know */
    Faults faults_of_source; /* if it is the operand of a long form */
    Faults faults;
    Faults faults_if_joined; /* of two-operand users, if they become three-operand ones */
    bool is_joined;
    bool has_operation;
    bool is_shared;     /* the move may have several users */
    bool may_be_paired; /* one may take it in a tuple of registers, if only once vectorized */
    bool is_too_large;
    unsigned count;
    Visit *visits;
} Walk;

bool may_be_copied(Facts *facts, LLVMValueRef instruction)
{
    return may_be_inlined(facts) || may_repeat(facts, LLVMGetInstructionParent(instruction));
}

static bool is_lane_move(Facts *facts, LLVMValueRef value)
{
    const Intrinsic *intrinsic = intrinsic_of(facts, value);
    return intrinsic && in_families(intrinsic, LANE_MOVES);
}

/* NULL if the value is no move. LLVM may drop its other operands. */
static LLVMValueRef source_of_move(Facts *facts, LLVMValueRef value)
{
    return is_lane_move(facts, value)
               ? LLVMGetOperand(value, role_position(intrinsic_called(facts, value), ROLE_SOURCE))
               : NULL;
}

static bool is_width_cast(LLVMOpcode opcode)
{
    return opcode == LLVMBitCast || opcode == LLVMZExt || opcode == LLVMSExt || opcode == LLVMTrunc;
}

static LLVMValueRef without_casts(LLVMValueRef value)
{
    for (unsigned depth = 0;
         depth < MAX_TRACE_DEPTH && (is_width_cast(opcode_of(value)) || is_guard(value)); depth++)
        value = LLVMGetOperand(value, 0);
    return value;
}

static LLVMValueRef without_bitcasts(LLVMValueRef value)
{
    for (unsigned depth = 0;
         depth < MAX_TRACE_DEPTH && (opcode_of(value) == LLVMBitCast || is_guard(value)); depth++)
        value = LLVMGetOperand(value, 0);
    return value;
}

static bool is_resized(LLVMValueRef value, LLVMValueRef original)
{
    return is_width_cast(opcode_of(value)) &&
           without_bitcasts(LLVMGetOperand(value, 0)) == original;
}

/* Whether the two have the same bits, as far as the narrower goes. */
static bool is_same_register(LLVMValueRef a, LLVMValueRef b)
{
    a = without_bitcasts(a);
    b = without_bitcasts(b);
    return a == b || is_resized(a, b) || is_resized(b, a);
}

/* Whether `value` is `origin` after one or more moves, in some lanes at least. */
static bool is_moved_from(Facts *facts, LLVMValueRef value, LLVMValueRef origin, unsigned depth)
{
    value = without_casts(value);
    if (depth == MAX_TRACE_DEPTH / 2)
        return false;
    if (LLVMIsASelectInst(value))
        return is_moved_from(facts, LLVMGetOperand(value, 1), origin, depth + 1) ||
               is_moved_from(facts, LLVMGetOperand(value, 2), origin, depth + 1);
    if (LLVMIsAExtractValueInst(value))
        value = without_casts(LLVMGetOperand(value, 0));
    LLVMValueRef source = source_of_move(facts, value);
    return source &&
           (without_casts(source) == origin || is_moved_from(facts, source, origin, depth + 1));
}

static unsigned count_uses(LLVMValueRef value)
{
    unsigned count = 0;
    FOR_EACH_USE(use, value)
        if (++count > MAX_USES)
            break;
    return count;
}

/* Whether a user that nothing fuses into keeps the value in a register of its own. */
static bool is_held(Facts *facts, LLVMValueRef value, unsigned depth)
{
    unsigned uses = 0;
    bool is_kept = false;
    FOR_EACH_USE(use, value) {
        if (++uses > MAX_USES)
            return false;
        if (is_kept)
            continue;
        LLVMValueRef user = LLVMGetUser(use);
        LLVMOpcode opcode = opcode_of(user);
        if (opcode == LLVMCall)
            is_kept = (source_of_move(facts, user) == value || is_guard(user)) && !is_unused(user);
        else if (opcode == LLVMBitCast)
            is_kept = depth < 2 && is_held(facts, user, depth + 1);
    }
    return is_kept;
}

/* A store that is read back and then overwritten may go, and its value straight to the readers. */
static bool is_final_store(LLVMValueRef store)
{
    LLVMValueRef pointer = LLVMGetOperand(store, 1);
    if (address_space_of(pointer) == SCRATCH_SPACE)
        return false;
    if (LLVMGetVolatile(store) || LLVMIsConstant(pointer))
        return true;
    if (count_uses(pointer) > MAX_USES)
        return false;
    unsigned stores = 0;
    unsigned loads = 0;
    FOR_EACH_USE(use, pointer) {
        stores += LLVMIsAStoreInst(LLVMGetUser(use)) != NULL;
        loads += LLVMIsALoadInst(LLVMGetUser(use)) != NULL;
    }
    return stores == 1 || loads == 0;
}

/* AMD's stores, exports and messages. */
static bool is_output_call(LLVMValueRef call)
{
    LLVMValueRef callee = LLVMGetCalledValue(call);
    Text name;
    name.start = LLVMGetValueName2(callee, &name.length);
    return LLVMGetTypeKind(LLVMTypeOf(call)) == LLVMVoidTypeKind &&
           text_starts_with(name, "llvm.amdgcn.");
}

/* Whether the user takes the register as it is, and is no arithmetic. */
static bool takes_register(Facts *facts, LLVMValueRef value, LLVMValueRef user)
{
    switch (opcode_of(user)) {
    case LLVMStore:
        return LLVMGetOperand(user, 1) != value && is_final_store(user);
    case LLVMAtomicRMW:
    case LLVMAtomicCmpXchg:
        return LLVMGetOperand(user, 0) != value &&
               address_space_of(LLVMGetOperand(user, 0)) != SCRATCH_SPACE;
    case LLVMRet:
        return !may_be_inlined(facts);
    case LLVMCall:
        return is_assembly_call(user) || is_lane_move(facts, user) || is_output_call(user);
    default:
        return false;
    }
}

static inline void visit(Walk *walk, Visit next)
{
    for (unsigned i = 0; i < walk->count; i++)
        if (walk->visits[i].value == next.value && walk->visits[i].operation == next.operation &&
            walk->visits[i].is_selected == next.is_selected)
            return;
    if (walk->count == MAX_VISITS)
        walk->is_too_large = true;
    else
        walk->visits[walk->count++] = next;
}

static unsigned count_operands(LLVMValueRef user)
{
    return LLVMIsACallInst(user) ? LLVMGetNumArgOperands(user) : (unsigned)LLVMGetNumOperands(user);
}

/* Whether the other operands are moves of the one at `position`, as in a step of a reduction. */
static bool is_next_step(Facts *facts, LLVMValueRef user, unsigned position)
{
    LLVMValueRef followed = without_casts(LLVMGetOperand(user, position));
    for (unsigned i = count_operands(user); i-- > 0;)
        if (i != position && !is_moved_from(facts, LLVMGetOperand(user, i), followed, 0))
            return false;
    return true;
}

/* The operands of a user other than the one that we follow. */
typedef struct Others {
    bool are_varying;   /* false where that makes no difference */
    bool are_source;    /* as in x + move(x) */
    bool may_be_joined; /* one is computed for this user alone, so its operands may come along */
} Others;

static bool may_join_its_user(Facts *facts, LLVMValueRef value)
{
    value = opcode_of(value) == LLVMBitCast ? LLVMGetOperand(value, 0) : value;
    return LLVMIsAInstruction(value) && has_one_use(value) && !LLVMIsALoadInst(value) &&
           !is_guard(value) && !is_lane_move(facts, value);
}

static bool may_others_be_constant(const Walk *walk, LLVMValueRef user, unsigned position)
{
    for (unsigned i = count_operands(user); i-- > 0;)
        if (i != position &&
            may_become_constant(walk->facts, walk->varying, LLVMGetOperand(user, i)))
            return true;
    return false;
}

static Others describe_others(const Walk *walk, LLVMValueRef user, unsigned position)
{
    bool variation_matters =
        (walk->facts->faults & FAULT_BIT(SCALAR_OPERAND)) || opcode_of(user) == LLVMXor;
    Others others = {.are_varying = variation_matters, .are_source = true};
    for (unsigned i = count_operands(user); i-- > 0;) {
        if (i == position)
            continue;
        LLVMValueRef other = LLVMGetOperand(user, i);
        others.are_source = others.are_source && is_same_register(other, walk->source);
        others.are_varying =
            others.are_varying && is_surely_varying(walk->facts, walk->varying, other);
        others.may_be_joined |= may_join_its_user(walk->facts, other);
    }
    return others;
}

/* Three operands leave room for a scalar one. A sum or product of floats takes no operand's
 * operands along, except as an addend, where DPP cannot be. */
static Faults faults_of_long_form(const Walk *walk, LLVMValueRef user, Others others)
{
    LLVMOpcode opcode = opcode_of(user);
    bool is_float_arithmetic = opcode == LLVMFAdd || opcode == LLVMFSub || opcode == LLVMFMul;
    Faults faults = walk->faults_of_source;
    if (!others.are_varying || (others.may_be_joined && !is_float_arithmetic))
        faults |= FAULT_BIT(SCALAR_OPERAND);
    return faults;
}

static bool is_one_register(LLVMTypeRef type)
{
    return !is_vector_type(type) && (element_bits(type) == 16 || element_bits(type) == WORD_BITS);
}

static void meet_operation(Walk *walk, Visit at, LLVMValueRef user, const ListedUser *listed,
                           unsigned position)
{
    LLVMTypeRef type = LLVMTypeOf(at.value);
    bool is_wide = !is_one_register(type);
    bool is_float = is_float_type(type);
    Others others = describe_others(walk, user, position);
    bool is_user_held = is_held(walk->facts, user, 0);
    walk->faults |= listed->faults | (is_wide ? FAULT_BIT(WIDE_USER) : 0);
    /* A xor with -1 negates, and a sum may then turn round into a difference. */
    if (listed->opcode == LLVMXor && !others.are_varying && !(others.are_source && is_user_held))
        walk->faults |= FAULT_BIT(SUBTRAHEND);
    /* A comparison of a value that is also selected may become a minimum or maximum. */
    bool only_compares = listed->kind == USER_COMPARE && has_one_use(at.value) &&
                         !is_width_cast(opcode_of(at.value));
    if (!at.operation && !others.are_source && element_kind(type) != LLVMDoubleTypeKind)
        walk->faults |= only_compares ? FAULT_BIT(MIRRORED_COMPARISON) : FAULT_BIT(MIRRORED_TWIN);

    Faults if_long = faults_of_long_form(walk, user, others);
    bool is_short = listed->kind == USER_SHORT && element_bits(type) == WORD_BITS &&
                    !at.operation && !others.may_be_joined;
    *(is_short ? &walk->faults_if_joined : &walk->faults) |= if_long;
    if (listed->kind == USER_COMPARE)
        return;
    /* An integer operation on several registers may leave one of them as it is. */
    bool stays = false;
    if (is_wide && !is_float)
        stays = others.are_source && is_user_held;
    else if (!at.operation || is_float)
        stays = is_user_held || !may_others_be_constant(walk, user, position);
    if (!at.operation && !stays)
        visit(walk, (Visit){user, NULL, at.is_selected});
    bool hides_earlier = !at.operation || (stays && is_float);
    visit(walk, (Visit){user, hides_earlier ? user : at.operation, false});
}

static bool is_widened_word(LLVMValueRef value)
{
    return (opcode_of(value) == LLVMZExt || opcode_of(value) == LLVMSExt) &&
           total_bits(LLVMTypeOf(value)) == 2 * WORD_BITS &&
           total_bits(LLVMTypeOf(LLVMGetOperand(value, 0))) == WORD_BITS &&
           !is_vector_type(LLVMTypeOf(value));
}

static bool is_low_word(LLVMValueRef value)
{
    return opcode_of(value) == LLVMZExt && is_widened_word(value);
}

static bool is_high_word(LLVMValueRef value)
{
    uint64_t amount;
    return opcode_of(value) == LLVMShl && is_widened_word(LLVMGetOperand(value, 0)) &&
           constant_integer(LLVMGetOperand(value, 1), &amount) && amount == WORD_BITS;
}

/* zext(low) | zext(high) << 32 only names a pair of registers. */
static bool builds_pair(LLVMValueRef value)
{
    LLVMOpcode opcode = opcode_of(value);
    if (opcode == LLVMSExt)
        return has_one_use(value) && is_high_word(LLVMGetUser(LLVMGetFirstUse(value)));
    if (opcode != LLVMOr)
        return opcode == LLVMZExt ? is_low_word(value) : opcode == LLVMShl && is_high_word(value);
    LLVMValueRef left = LLVMGetOperand(value, 0);
    LLVMValueRef right = LLVMGetOperand(value, 1);
    return (is_low_word(left) && is_high_word(right)) || (is_high_word(left) && is_low_word(right));
}

static UserKind kind_of(const ListedUser *listed, LLVMValueRef value, LLVMValueRef user)
{
    bool picks_part_of_word =
        (listed->opcode == LLVMInsertElement || listed->opcode == LLVMExtractElement) &&
        element_bits(LLVMTypeOf(value)) < WORD_BITS;
    if (picks_part_of_word)
        return USER_REPACK;
    bool may_pair =
        listed->opcode == LLVMOr || listed->opcode == LLVMShl || listed->kind == USER_REPACK;
    return may_pair && builds_pair(user) ? USER_COPY : listed->kind;
}

/* A float operation that stays hides the move from later ones, except that two minima or maxima
 * may become one of three operands, in any order. */
static bool is_out_of_reach(Visit at, LLVMValueRef user)
{
    if (!at.operation || !is_float_type(LLVMTypeOf(at.operation)))
        return false;
    return !LLVMIsACallInst(at.operation) || (!LLVMIsACallInst(user) && opcode_of(user) != LLVMRet);
}

static void meet_unlisted_user(Walk *walk, Visit at)
{
    bool is_float = at.operation && is_float_type(LLVMTypeOf(at.operation));
    walk->faults |= is_float ? FAULT_BIT(SCALAR_OPERAND) : FAULT_BIT(UNLISTED_USER);
}

static void meet_conversion(Walk *walk, Visit at, LLVMValueRef user, UserKind kind)
{
    bool is_wide = element_bits(LLVMTypeOf(at.value)) > WORD_BITS ||
                   (element_bits(LLVMTypeOf(user)) > WORD_BITS && !at.operation);
    if (is_wide && is_float_type(LLVMTypeOf(user)))
        walk->faults |= FAULT_BIT(UNLISTED_USER);
    if (kind == USER_CONVERT && element_bits(LLVMTypeOf(at.value)) == WORD_BITS)
        return;
    walk->faults |= faults_of_long_form(walk, user, (Others){0});
    if (kind == USER_REPACK)
        visit(walk, (Visit){user, at.operation, at.is_selected});
}

static bool may_be_minimum_or_maximum(LLVMValueRef select)
{
    LLVMValueRef condition = LLVMGetOperand(select, 0);
    for (unsigned i = 0; i < 4 && LLVMIsACmpInst(condition); i++)
        if (without_casts(LLVMGetOperand(condition, i % 2)) ==
            without_casts(LLVMGetOperand(select, 1 + i / 2)))
            return true;
    return false;
}

static void meet_copy(Walk *walk, Visit at, LLVMValueRef user)
{
    walk->may_be_paired |= !at.operation && (LLVMIsAInsertElementInst(user) || builds_pair(user));
    /* A call or a negation may become an instruction that the move fuses into, even one that works
     * on half of a double. */
    walk->has_operation |= LLVMIsACallInst(user) || opcode_of(user) == LLVMFNeg;
    /* The walk can stop at a select or phi in two cases. LLVM does not fold through one into a
     * value that has other users, and it pushes an operation into a select's arms only if the
     * select has no other user. */
    bool is_choice = LLVMIsASelectInst(user) || LLVMIsAPHINode(user);
    bool is_lasting = LLVMIsASelectInst(user) &&
                      is_surely_varying(walk->facts, walk->varying, LLVMGetOperand(user, 0));
    bool is_final = is_lasting && !has_one_use(user) && !may_be_minimum_or_maximum(user);
    if (!is_final && !(is_choice && is_held(walk->facts, at.value, 0)))
        visit(walk, (Visit){user, at.operation, at.is_selected || is_lasting});
}

static void meet_user(Walk *walk, Visit at, LLVMValueRef user, unsigned position)
{
    Facts *facts = walk->facts;
    LLVMOpcode opcode = opcode_of(user);
    IntrinsicId id = opcode == LLVMCall ? intrinsic_id_of(facts, user) : INTR_NONE;
    const ListedUser *listed = find_listed_user(opcode, id, position);
    UserKind kind = listed ? kind_of(listed, at.value, user) : USER_LONG;
    if (kind == USER_COPY) {
        meet_copy(walk, at, user);
        return;
    }
    bool is_operation = kind != USER_REPACK && kind != USER_CONVERT;
    if (at.operation && listed && is_operation && is_next_step(facts, user, position))
        return;
    /* The halves of a double reach no instruction one at a time. */
    walk->has_operation |= element_kind(LLVMTypeOf(at.value)) != LLVMDoubleTypeKind;
    walk->may_be_paired |= !at.operation && kind != USER_COMPARE;
    walk->is_joined |= at.operation != NULL;
    if (is_out_of_reach(at, user))
        return;
    if (!listed)
        meet_unlisted_user(walk, at);
    else if (is_operation)
        meet_operation(walk, at, user, listed, position);
    else
        meet_conversion(walk, at, user, kind);
}

/* Of a pair of registers, one user may still read a half while another holds the whole. Those users
 * may also lie behind a bitcast. */
static bool cannot_fuse(Facts *facts, LLVMValueRef value, unsigned uses)
{
    return is_held(facts, value, 0) &&
           ((uses == 1 && opcode_of(LLVMGetUser(LLVMGetFirstUse(value))) != LLVMBitCast) ||
            is_one_register(LLVMTypeOf(value)));
}

static void meet_users(Walk *walk, Visit at)
{
    unsigned uses = count_uses(at.value);
    walk->is_too_large |= uses > MAX_USES;
    if (walk->is_too_large || (!at.operation && cannot_fuse(walk->facts, at.value, uses)))
        return;
    walk->is_shared |= uses > 1 && !at.operation;
    FOR_EACH_USE(use, at.value) {
        LLVMValueRef user = LLVMGetUser(use);
        if (takes_register(walk->facts, at.value, user)) {
            walk->may_be_paired |= !at.operation && !at.is_selected;
            continue;
        }
        unsigned count = count_operands(user);
        unsigned position = 0;
        while (position < count && LLVMGetOperandUse(user, position) != use)
            position++;
        if (position < count)
            meet_user(walk, at, user, position);
    }
}

static bool is_cut_short(const Walk *walk)
{
    return walk->is_too_large || (walk->faults & walk->final_faults);
}

Fusion predict_fusion(Facts *facts, VaryingCache *varying, LLVMValueRef moved, LLVMValueRef source,
                      Faults final_faults)
{
    Visit visits[MAX_VISITS];
    Walk walk = {.facts = facts, .varying = varying, .source = source, .visits = visits};
    walk.final_faults = final_faults & facts->faults;
    if ((facts->faults & FAULT_BIT(SCALAR_SOURCE)) && !is_surely_varying(facts, varying, source))
        walk.faults_of_source = FAULT_BIT(SCALAR_SOURCE);
    walk.may_be_paired = !is_one_register(LLVMTypeOf(moved));
    visit(&walk, (Visit){.value = moved});
    for (unsigned i = 0; i < walk.count && !is_cut_short(&walk); i++)
        meet_users(&walk, walk.visits[i]);
    /* A walk that was cut short gives the worst answer, since what it met depends on the order of
     * uses. */
    if (is_cut_short(&walk))
        return (Fusion){true, FAULT_BIT(UNLISTED_USER)};
    Faults faults = walk.faults | (walk.is_joined ? walk.faults_if_joined : 0);
    if (walk.is_shared && walk.may_be_paired && walk.has_operation)
        faults |= FAULT_BIT(SEVERAL_USERS);
    return (Fusion){walk.has_operation, (faults | FAULT_BIT(UNKNOWN_LLVM)) & facts->faults};
}

bool has_fusing_form(Facts *facts, LLVMValueRef call, const Intrinsic *intrinsic)
{
    uint64_t masks = FULL_MASK;
    masks &=
        LLVMConstIntGetZExtValue(LLVMGetOperand(call, role_position(intrinsic, ROLE_ROW_MASK)));
    masks &=
        LLVMConstIntGetZExtValue(LLVMGetOperand(call, role_position(intrinsic, ROLE_BANK_MASK)));
    if (masks == FULL_MASK &&
        !LLVMIsNull(LLVMGetOperand(call, role_position(intrinsic, ROLE_BOUND_CONTROL))))
        return true;
    /* Otherwise it fuses only if `old` becomes a constant. mov.dpp uses its source as `old`. */
    Role role = has_role(intrinsic, ROLE_OLD) ? ROLE_OLD : ROLE_SOURCE;
    LLVMValueRef old = LLVMGetOperand(call, role_position(intrinsic, role));
    return !is_undefined(old) && may_become_constant(facts, NULL, old);
}
