/* Integer dot products that are there already: their constant operands and their accumulators. */
#include "analysis/dot_product.h"
#include "rules/packed/word.h"

static bool may_clamp(Facts *facts, const DotProduct *dot)
{
    SignedRange range;
    return dot->clamps && !dot_product_range(dot, signed_range(facts, dot->addend, 0), &range);
}

static bool constant_products(const DotProduct *dot, uint64_t *sum)
{
    uint64_t words[2];
    if (!origin_constant(origin_of(dot->factors[0]), &words[0]) ||
        !origin_constant(origin_of(dot->factors[1]), &words[1]))
        return false;
    *sum = 0;
    for (unsigned at = 0; at < 32; at += dot->element_bits) {
        uint64_t product = 1;
        for (unsigned i = 0; i < 2; i++)
            product *= dot->is_signed[i] ? (uint64_t)sign_extend(words[i] >> at, dot->element_bits)
                                         : words[i] >> at & low_bits(dot->element_bits);
        *sum += product;
    }
    return true;
}

static bool is_zero_word(LLVMValueRef value)
{
    uint64_t bits;
    return origin_constant(origin_of(value), &bits) && bits == 0;
}

/* dot(a, b, 0) + c  =>  dot(a, b, c), and the same for two constants. */
static Outcome absorb_sum(Rewriter *rw, const Call *call, const DotProduct *dot)
{
    uint64_t own;
    LLVMValueRef sum = only_user_nearby(call->value);
    if (!sum || opcode_of(sum) != LLVMAdd || !constant_integer(dot->addend, &own))
        return UNCHANGED;
    LLVMValueRef other = LLVMGetOperand(sum, LLVMGetOperand(sum, 0) == call->value);
    if (own != 0 && !LLVMIsAConstantInt(other))
        return UNCHANGED;
    if (may_clamp(facts_of(rw), dot))
        return decline(rw, "the dot product may be clamped before the sum");
    describe(rw, "a dot product takes a sum as its accumulator");
    Edit *edit = begin_edit(rw);
    if (!edit)
        return UNCHANGED;
    build_before(edit, sum);
    CallPlan plan = plan_copy(call);
    plan.new_result = true;
    plan_replace(&plan, ROLE_ADDEND, own ? build_with_constant(edit, LLVMAdd, other, own) : other);
    plan_replace(&plan, ROLE_CLAMP, LLVMConstNull(LLVMTypeOf(operand(call, ROLE_CLAMP))));
    return replace(edit, sum, emit_plan(edit, &plan));
}

/* dot(0, b, c)  =>  c */
static Outcome fold_dot_product(Rewriter *rw, const Call *call)
{
    DotProduct dot = read_dot_product(facts_of(rw), call->value);
    if (is_zero_word(dot.factors[0]) || is_zero_word(dot.factors[1]))
        return fold_to(rw, call, dot.addend);
    uint64_t products;
    if (!constant_products(&dot, &products) || may_clamp(facts_of(rw), &dot))
        return absorb_sum(rw, call, &dot);
    Edit *edit = begin_edit(rw);
    return edit ? replace(edit, call->value,
                          build_with_constant(edit, LLVMAdd, dot.addend, products))
                : UNCHANGED;
}

const Rule rule_word_dot_fold = {
    .info = {"word.dot-fold", "fold the constant operands of a dot product",
             "An integer dot product with a zero factor is its accumulator, and one with constant "
             "factors is a sum. One that starts from zero takes what is added to it as its "
             "accumulator, and a constant accumulator takes a constant."},
    .families = FAMILY(DOT),
    .apply = fold_dot_product,
};

/* sdot4(a, b, 0, false)  =>  sdot4(a, b, 0, true) */
static Outcome start_from_constant(Rewriter *rw, const Call *call)
{
    Facts *facts = facts_of(rw);
    DotProduct dot = read_dot_product(facts, call->value);
    uint64_t start;
    if (call->intrinsic->id != INTR_SDOT4 || dot.clamps || !constant_integer(dot.addend, &start) ||
        !is_inline_constant((uint32_t)start) || !target_has(target_of(rw), FEATURE_DOT_IN_PLACE))
        return UNCHANGED;
    /* On CDNA, a dot product waits for an accumulator that another kind of them wrote. */
    FOR_EACH_USE(use, call->value) {
        if (target_of(rw)->generation == 9 && is_dot_product(facts, LLVMGetUser(use)))
            return decline(rw, "the next dot product would have to wait for it");
    }
    return change_operand(rw, call, position_of(call, ROLE_CLAMP),
                          LLVMConstAllOnes(LLVMTypeOf(operand(call, ROLE_CLAMP))));
}

const Rule rule_word_dot_start = {
    .info =
        {"word.dot-start", "start a dot product without a move",
         "Where the processor has v_dot4c, the back end uses it for sdot4, and must first move a "
         "constant accumulator into a register. With `clamp`, which cannot take effect on so "
         "small a sum, it uses the form that holds the constant."},
    .phase = PHASE_FORM,
    .families = FAMILY(DOT),
    .apply = start_from_constant,
};
