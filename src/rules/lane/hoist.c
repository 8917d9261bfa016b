/* Reading a lane before an operation instead of after it, so that the operation is uniform and
 * can run on the scalar unit. The call stays where it is, and the operation moves below it. */
#include "rules/catalogue.h"
#include "rules/lane/scalar_result.h"
#include "support/bits.h"
#include "target/address_space.h"
#include "target/registers.h"

enum {
    NO_OPERAND = -1
};

static bool is_division(LLVMOpcode opcode)
{
    return opcode == LLVMUDiv || opcode == LLVMSDiv || opcode == LLVMURem || opcode == LLVMSRem;
}

static bool is_safe_divisor(LLVMValueRef divisor)
{
    LLVMTypeRef type = LLVMTypeOf(divisor);
    if (!LLVMIsConstant(divisor))
        return false;
    for (unsigned i = 0; i < element_count(type); i++) {
        LLVMValueRef element = is_vector_type(type) ? LLVMGetAggregateElement(divisor, i) : divisor;
        uint64_t number;
        if (!element || !constant_integer(element, &number) || number == 0 ||
            number == low_bits(element_bits(type)))
            return false;
    }
    return true;
}

static bool may_raise(LLVMValueRef operation)
{
    LLVMOpcode opcode = opcode_of(operation);
    return opcode != LLVMBitCast && opcode != LLVMFNeg &&
           (is_float_type(LLVMTypeOf(operation)) ||
            is_float_type(LLVMTypeOf(LLVMGetOperand(operation, 0))));
}

/* On gfx1250 a flat address of scratch holds the lane id. */
static bool depends_on_lane(LLVMValueRef cast)
{
    return opcode_of(cast) == LLVMAddrSpaceCast &&
           address_space_of(LLVMGetOperand(cast, 0)) == SCRATCH_SPACE;
}

/* The operand that the call would read in the operation's place. */
static int varying_operand(Facts *facts, const Call *call, LLVMValueRef operation)
{
    if (call->intrinsic->family == FAMILY_PERMLANE64 && opcode_of(operation) != LLVMBitCast)
        return NO_OPERAND;
    if (LLVMIsACastInst(operation))
        return is_register_type(LLVMTypeOf(LLVMGetOperand(operation, 0))) &&
                       !depends_on_lane(operation)
                   ? 0
                   : NO_OPERAND;
    if (LLVMIsAUnaryOperator(operation))
        return 0;
    if (!LLVMIsABinaryOperator(operation))
        return NO_OPERAND;
    if (is_uniform_at(facts, LLVMGetOperand(operation, 1), operation))
        return 0;
    return is_uniform_at(facts, LLVMGetOperand(operation, 0), operation) ? 1 : NO_OPERAND;
}

/* Before gfx8 there are no 16-bit registers, and the back end aborts on a lane read of one. */
static bool may_lack_register(Rewriter *rw, const Call *call, LLVMValueRef source)
{
    return target_of(rw)->generation < 8 && element_bits(LLVMTypeOf(source)) == 16 &&
           element_bits(result_type(call)) != 16;
}

static bool stays_scalar(Facts *facts, LLVMValueRef operation, int varying)
{
    return is_scalar_operation(operation) &&
           (!LLVMIsABinaryOperator(operation) ||
            is_in_scalar_register(facts, LLVMGetOperand(operation, varying == 0 ? 1 : 0)));
}

/* readfirstlane(v + uniform)  =>  readfirstlane(v) + uniform */
static Outcome hoist(Rewriter *rw, const Call *call)
{
    Facts *facts = facts_of(rw);
    LLVMValueRef operation = operand(call, ROLE_SOURCE);
    LLVMBasicBlockRef block = LLVMGetInstructionParent(call->value);
    if (!LLVMIsAInstruction(operation) || LLVMGetInstructionParent(operation) != block ||
        !has_one_use(operation))
        return UNCHANGED;
    int varying = varying_operand(facts, call, operation);
    /* In unreachable code the call may be its own source, and would move for ever. */
    if (varying == NO_OPERAND || !is_reachable(facts, block))
        return UNCHANGED;
    LLVMValueRef source = LLVMGetOperand(operation, (unsigned)varying);
    if (may_lack_register(rw, call, source))
        return decline(rw, "reading a lane of 16-bit values needs gfx8 or later");
    if (call->intrinsic->family == FAMILY_READLANE && is_division(opcode_of(operation)) &&
        !is_safe_divisor(LLVMGetOperand(operation, 1)))
        return decline(rw, "the lane may be inactive, and dividing what it holds may be undefined");
    if (may_raise(operation) && is_strictfp(rw, call))
        return decline(rw, "under strictfp every lane must do the operation");
    if (is_always_uniform(facts, call->value) && !stays_scalar(facts, operation, varying) &&
        may_need_scalar_register(facts, call->value))
        return decline_vector_register(rw);

    Edit *edit = begin_edit(rw);
    if (!edit)
        return UNCHANGED;
    CallPlan plan = plan_copy(call);
    plan_replace(&plan, ROLE_SOURCE, source);
    plan.result_type = LLVMTypeOf(source);
    plan.new_result = true;
    LLVMValueRef read = emit_plan(edit, &plan);
    return replace(edit, call->value, copy_with_operand(edit, operation, (unsigned)varying, read));
}

const Rule rule_lane_hoist = {
    .info = {"lane.hoist", "read the lane first, so that the operation on it is uniform",
             "readlane and readfirstlane move above a unary operation, a cast from a register "
             "type, or a binary operation with one uniform side, when they are its only user and "
             "in its block. readlane does not move above a division or remainder unless the "
             "divisor is a constant other than 0 and -1. Neither moves above what only the "
             "vector unit does if the result feeds an operand that must be scalar. permlane64 "
             "moves above bitcasts. A cast from 16-bit values needs gfx8 or later."},
    .families = FAMILY(READLANE) | FAMILY(READFIRSTLANE) | FAMILY(PERMLANE64),
    .apply = hoist,
};
