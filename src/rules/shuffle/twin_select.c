/* HIP shuffles a float as an integer. Where a select or phi feeds both the shuffle and a sum or
 * comparison, InstCombine makes one of each type. The back end keeps both, and they hide the chain
 * from lane.reduce and lane.argmax. */
#include "analysis/origin.h"
#include "engine/edit.h"
#include "rules/catalogue.h"

enum {
    MAX_TWIN_DISTANCE = 24, /* in instructions */
    MAX_USES = 8,           /* of a condition */
    MAX_ENTRIES = 8         /* of a phi */
};

static LLVMValueRef without_cast(LLVMValueRef value)
{
    return opcode_of(value) == LLVMBitCast ? LLVMGetOperand(value, 0) : value;
}

/* For scalars of one width. A vector's elements may be poison one by one. */
static bool have_same_bits(LLVMValueRef a, LLVMValueRef b)
{
    uint64_t bits[2];
    if (LLVMIsConstant(a) && LLVMIsConstant(b))
        return constant_bits(a, &bits[0]) && constant_bits(b, &bits[1]) && bits[0] == bits[1];
    return without_cast(a) == b || without_cast(b) == a || without_cast(a) == without_cast(b);
}

/* `choice` is the select or phi that is shuffled. */
static bool is_twin(LLVMValueRef choice, LLVMValueRef other)
{
    LLVMTypeRef type = LLVMTypeOf(other);
    if (opcode_of(other) != opcode_of(choice) || type == LLVMTypeOf(choice) ||
        total_bits(type) != total_bits(LLVMTypeOf(choice)))
        return false;
    bool is_phi = LLVMIsAPHINode(choice);
    if (!is_phi && LLVMGetOperand(other, 0) != LLVMGetOperand(choice, 0))
        return false;
    bool has_vector = is_vector_type(type) || is_vector_type(LLVMTypeOf(choice));
    for (unsigned i = !is_phi; i < (unsigned)LLVMGetNumOperands(choice); i++) {
        LLVMValueRef arm = LLVMGetOperand(choice, i);
        LLVMValueRef twin_arm = LLVMGetOperand(other, i);
        if (is_phi && LLVMGetIncomingBlock(choice, i) != LLVMGetIncomingBlock(other, i))
            return false;
        if (without_cast(arm) != twin_arm && (has_vector || !have_same_bits(arm, twin_arm)))
            return false;
    }
    return true;
}

static LLVMValueRef find_twin(LLVMValueRef choice, LLVMValueRef (*step)(LLVMValueRef))
{
    LLVMValueRef other = step(choice);
    for (unsigned distance = 0; other && distance < MAX_TWIN_DISTANCE; distance++) {
        if (is_twin(choice, other))
            return other;
        other = step(other);
    }
    return NULL;
}

/* The last twin of a chain often sinks into the branch that stores the result. */
static LLVMValueRef find_sunk_twin(Facts *facts, LLVMValueRef select)
{
    if (!LLVMIsASelectInst(select) || LLVMIsConstant(LLVMGetOperand(select, 0)))
        return NULL;
    LLVMBasicBlockRef block = LLVMGetInstructionParent(select);
    LLVMValueRef twin = NULL;
    unsigned uses = 0;
    FOR_EACH_USE(use, LLVMGetOperand(select, 0)) {
        LLVMValueRef user = LLVMGetUser(use);
        bool fits = is_twin(select, user) && LLVMGetInstructionParent(user) != block &&
                    dominates(facts, block, LLVMGetInstructionParent(user));
        if (++uses > MAX_USES || (fits && twin))
            return NULL;
        twin = fits ? user : twin;
    }
    return twin;
}

/* The source, or what it is a word of. */
static LLVMValueRef chosen_source(Facts *facts, const Call *call)
{
    LLVMValueRef source = operand(call, ROLE_SOURCE);
    LLVMOpcode opcode = opcode_of(source);
    if (opcode == LLVMTrunc || opcode == LLVMExtractElement)
        source = source_of_bits(facts, source, 0, total_bits(LLVMTypeOf(source))).value;
    if (LLVMIsAPHINode(source))
        return LLVMCountIncoming(source) <= MAX_ENTRIES ? source : NULL;
    return LLVMIsASelectInst(source) && !is_vector_type(LLVMTypeOf(LLVMGetOperand(source, 0)))
               ? source
               : NULL;
}

/* A later twin's own arms may not exist yet. */
static LLVMValueRef build_arm(Edit *edit, LLVMValueRef select, unsigned arm, LLVMTypeRef type)
{
    LLVMValueRef bits = LLVMGetOperand(select, arm);
    return LLVMTypeOf(without_cast(bits)) == type
               ? without_cast(bits)
               : LLVMBuildBitCast(builder_of(edit), bits, type, "");
}

/* The twin anew, before `first`. It has no flags, which never held for the other. */
static LLVMValueRef build_joint(Edit *edit, LLVMValueRef first, LLVMValueRef twin)
{
    LLVMTypeRef type = LLVMTypeOf(twin);
    build_before(edit, first);
    if (LLVMIsASelectInst(twin)) {
        bool is_first = first == twin;
        LLVMValueRef if_true = is_first ? LLVMGetOperand(twin, 1) : build_arm(edit, first, 1, type);
        LLVMValueRef if_false =
            is_first ? LLVMGetOperand(twin, 2) : build_arm(edit, first, 2, type);
        return LLVMBuildSelect(builder_of(edit), LLVMGetOperand(twin, 0), if_true, if_false, "");
    }
    LLVMValueRef phi = LLVMBuildPhi(builder_of(edit), type, "");
    for (unsigned i = 0; i < LLVMCountIncoming(twin); i++)
        add_incoming(phi, LLVMGetIncomingValue(twin, i), LLVMGetIncomingBlock(twin, i));
    build_after(edit, phi);
    return phi;
}

/* shuffle(select c, bits of a, bits of b), select c, a, b
 * =>  s = select c, a, b;  shuffle(bitcast s) */
static Outcome join_twins(Rewriter *rw, const Call *call)
{
    Facts *facts = facts_of(rw);
    LLVMValueRef choice = chosen_source(facts, call);
    if (!choice)
        return UNCHANGED;
    LLVMValueRef earlier = find_twin(choice, LLVMGetPreviousInstruction);
    LLVMValueRef twin = earlier ? earlier : find_twin(choice, LLVMGetNextInstruction);
    twin = twin ? twin : find_sunk_twin(facts, choice);
    if (!twin || !is_reachable(facts, LLVMGetInstructionParent(choice)))
        return UNCHANGED;
    Edit *edit = begin_edit(rw);
    if (!edit)
        return UNCHANGED;
    LLVMValueRef joint = build_joint(edit, earlier ? twin : choice, twin);
    LLVMValueRef bits = LLVMBuildBitCast(builder_of(edit), joint, LLVMTypeOf(choice), "");
    replace(edit, twin, joint);
    return replace(edit, choice, bits);
}

const Rule rule_lane_twin_select = {
    .info =
        {"lane.twin-select", "select a shuffled value once, not once for each type",
         "Where a shuffle's source is a select or phi, and another nearby makes the same choice "
         "between the same bits in another type, one of them serves both."},
    .families = FAMILY(BPERMUTE),
    .apply = join_twins,
};
