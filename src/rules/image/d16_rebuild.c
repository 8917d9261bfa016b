/* Rebuilds a web of floats on halves. Each new instruction stands where its old one did. */
#include "analysis/float_class.h"
#include "analysis/origin.h"
#include "engine/elements.h"
#include "rules/image/d16_web.h"

#include <stdlib.h>

enum {
    MAX_PAIRING_DEPTH = 3,
    MAX_PAIRED_INPUTS = 8
};

typedef struct Rebuild {
    Rewriter *rw;
    Edit *edit;
    Web *web;
    LLVMTypeRef half;
} Rebuild;

static LLVMValueRef narrow(Rebuild *rebuild, LLVMValueRef value);

static LLVMTypeRef narrow_type(const Rebuild *rebuild, LLVMValueRef value)
{
    return with_element_type(LLVMTypeOf(value), rebuild->half);
}

static LLVMValueRef narrow_constant(const Rebuild *rebuild, LLVMValueRef constant)
{
    if (LLVMIsPoison(constant))
        return LLVMGetPoison(narrow_type(rebuild, constant));
    Rounding rounding = rebuild->web->packs ? ROUND_TOWARD_ZERO : ROUND_TO_NEAREST_EVEN;
    unsigned count = element_count(LLVMTypeOf(constant));
    LLVMValueRef halves[MAX_ELEMENTS] = {0};
    for (unsigned i = 0; i < count; i++) {
        uint64_t bits;
        halves[i] = origin_constant(origin_of_element(constant, i), &bits)
                        ? constant_from_bits(rebuild->half, float_to_half((uint32_t)bits, rounding))
                        : LLVMGetUndef(rebuild->half);
    }
    return is_vector_type(LLVMTypeOf(constant)) ? LLVMConstVector(halves, count) : halves[0];
}

static LLVMValueRef narrow_call(Rebuild *rebuild, const WebNode *node, LLVMValueRef *operands,
                                unsigned count)
{
    const Call call = {node->value, intrinsic_called(facts_of(rebuild->rw), node->value)};
    CallPlan plan = plan_copy(&call);
    plan.result_type = narrow_type(rebuild, node->value);
    for (unsigned i = 0; i < count; i++)
        plan_set(&plan, i, operands[i], ARGUMENT_REPLACED);
    return emit_plan(rebuild->edit, &plan);
}

static LLVMValueRef shuffle_mask(const Rebuild *rebuild, LLVMValueRef shuffle)
{
    LLVMValueRef mask[MAX_ELEMENTS];
    unsigned count = LLVMGetNumMaskElements(shuffle);
    for (unsigned i = 0; i < count; i++) {
        int picked = LLVMGetMaskValue(shuffle, i);
        mask[i] = constant_i32(rebuild->rw, (uint32_t)picked);
        if (picked < 0)
            mask[i] = LLVMGetPoison(LLVMTypeOf(mask[i]));
    }
    return LLVMConstVector(mask, count);
}

static LLVMValueRef narrow_step(Rebuild *rebuild, const WebNode *node, LLVMValueRef *operands,
                                unsigned count)
{
    LLVMBuilderRef builder = builder_of(rebuild->edit);
    LLVMValueRef old = node->value;
    switch (opcode_of(old)) {
    case LLVMExtractElement:
        return LLVMBuildExtractElement(builder, operands[0], LLVMGetOperand(old, 1), "");
    case LLVMInsertElement:
        return LLVMBuildInsertElement(builder, operands[0], operands[1], LLVMGetOperand(old, 2),
                                      "");
    case LLVMShuffleVector:
        return LLVMBuildShuffleVector(builder, operands[0], operands[1], shuffle_mask(rebuild, old),
                                      "");
    case LLVMSelect:
        return LLVMBuildSelect(builder, LLVMGetOperand(old, 0), operands[0], operands[1], "");
    case LLVMFNeg:
        return LLVMBuildFNeg(builder, operands[0], "");
    case LLVMBitCast:
        /* Only a vector of one element and its scalar can differ here. */
        return element_bits(LLVMTypeOf(old)) == 32
                   ? LLVMBuildBitCast(builder, operands[0], narrow_type(rebuild, old), "")
                   : operands[0];
    default:
        return narrow_call(rebuild, node, operands, count);
    }
}

static void inherit(LLVMValueRef old, LLVMValueRef built)
{
    if (opcode_of(built) != opcode_of(old) || LLVMIsABitCastInst(old))
        return;
    hand_over_name(old, built);
    with_flags(built, fast_math_flags(old) & ~FLAGS_LOST_BY_ROUNDING);
}

/* The recursion is at most MAX_WEB deep, as the phis, which close every cycle, come first. */
static LLVMValueRef narrow(Rebuild *rebuild, LLVMValueRef value)
{
    if (LLVMIsConstant(value))
        return narrow_constant(rebuild, value);
    WebNode *node = find_web_node(rebuild->web, value);
    if (!node)
        return LLVMGetOperand(value, 0); /* an extension */
    if (node->narrow)
        return node->narrow;

    LLVMValueRef operands[2] = {0};
    unsigned first;
    unsigned count = web_operands(node, &first) - first;
    for (unsigned i = 0; i < count; i++)
        operands[i] = narrow(rebuild, LLVMGetOperand(value, first + i));
    build_before(rebuild->edit, value);
    node->narrow = narrow_step(rebuild, node, operands, count);
    inherit(value, node->narrow);
    erase_if_unused(rebuild->edit, node->narrow);
    return node->narrow;
}

static LLVMValueRef pack(Rebuild *rebuild, LLVMValueRef low, LLVMValueRef high, LLVMValueRef before,
                         unsigned depth);

static bool are_twin_phis(LLVMValueRef low, LLVMValueRef high)
{
    unsigned count = LLVMCountIncoming(low);
    if (LLVMGetInstructionParent(low) != LLVMGetInstructionParent(high) ||
        count > MAX_PAIRED_INPUTS)
        return false;
    for (unsigned i = 0; i < count; i++) {
        LLVMBasicBlockRef from = LLVMGetIncomingBlock(low, i);
        /* A block that comes twice must give one value. */
        for (unsigned j = 0; j < i; j++)
            if (LLVMGetIncomingBlock(low, j) == from)
                return false;
        if (LLVMGetIncomingBlock(high, i) != from)
            return false;
    }
    return true;
}

static LLVMValueRef pack_phis(Rebuild *rebuild, LLVMValueRef low, LLVMValueRef high, unsigned depth)
{
    build_before(rebuild->edit, low);
    LLVMValueRef phi =
        LLVMBuildPhi(builder_of(rebuild->edit), LLVMVectorType(rebuild->half, 2), "");
    for (unsigned i = 0; i < LLVMCountIncoming(low); i++) {
        LLVMBasicBlockRef from = LLVMGetIncomingBlock(low, i);
        LLVMValueRef input =
            pack(rebuild, LLVMGetIncomingValue(low, i), LLVMGetIncomingValue(high, i),
                 LLVMGetBasicBlockTerminator(from), depth);
        add_incoming(phi, input, from);
    }
    return phi;
}

static Element as_element(LLVMValueRef half)
{
    unsigned index;
    if (LLVMIsAExtractElementInst(half) && constant_element_index(half, &index))
        return (Element){LLVMGetOperand(half, 0), index};
    return (Element){half, 0};
}

/* The <2 x half> of two web floats. Where both only pass through the same phi or select, they
 * do so in one register, which spares taking them apart and packing them again. */
static LLVMValueRef pack(Rebuild *rebuild, LLVMValueRef low, LLVMValueRef high, LLVMValueRef before,
                         unsigned depth)
{
    LLVMOpcode opcode = opcode_of(low);
    bool twins = (opcode == LLVMPHI || opcode == LLVMSelect) && opcode_of(high) == opcode &&
                 depth < MAX_PAIRING_DEPTH && has_one_use(low) && has_one_use(high);
    if (twins && opcode == LLVMPHI && are_twin_phis(low, high))
        return pack_phis(rebuild, low, high, depth + 1);
    if (twins && opcode == LLVMSelect && LLVMGetOperand(low, 0) == LLVMGetOperand(high, 0)) {
        LLVMValueRef arms[2];
        for (unsigned i = 0; i < 2; i++)
            arms[i] = pack(rebuild, LLVMGetOperand(low, i + 1), LLVMGetOperand(high, i + 1), before,
                           depth + 1);
        build_before(rebuild->edit, before);
        return LLVMBuildSelect(builder_of(rebuild->edit), LLVMGetOperand(low, 0), arms[0], arms[1],
                               "");
    }
    const Element halves[] = {as_element(narrow(rebuild, low)), as_element(narrow(rebuild, high))};
    build_before(rebuild->edit, before);
    return build_from_elements(rebuild->edit, LLVMVectorType(rebuild->half, 2), halves);
}

/* Calls go in the order of their names, so that new declarations do not follow the order of uses.
 */
static int compare_nodes(const void *a, const void *b)
{
    const WebNode *nodes[] = {a, b};
    const char *names[] = {"", ""};
    size_t length;
    for (unsigned i = 0; i < 2; i++)
        if (LLVMIsACallInst(nodes[i]->value))
            names[i] = LLVMGetValueName2(LLVMGetCalledValue(nodes[i]->value), &length);
    if (nodes[0]->part != nodes[1]->part)
        return (int)nodes[0]->part - (int)nodes[1]->part;
    return -strcmp(names[0], names[1]);
}

static bool is_phi(const WebNode *node)
{
    return node->part == WEB_STEP && LLVMIsAPHINode(node->value);
}

static void fill_phi(Rebuild *rebuild, const WebNode *node)
{
    for (unsigned i = 0; i < LLVMCountIncoming(node->value); i++) {
        LLVMValueRef input = narrow(rebuild, LLVMGetIncomingValue(node->value, i));
        add_incoming(node->narrow, input, LLVMGetIncomingBlock(node->value, i));
    }
    inherit(node->value, node->narrow);
    erase_if_unused(rebuild->edit, node->narrow);
}

void narrow_web(Rewriter *rw, Edit *edit, Web *web)
{
    Rebuild rebuild = {rw, edit, web, LLVMHalfTypeInContext(facts_of(rw)->context)};
    qsort(web->nodes, web->count, sizeof(WebNode), compare_nodes);
    WebNode *const end = web->nodes + web->count;
    for (WebNode *node = web->nodes; node < end; node++)
        if (is_phi(node)) {
            build_before(edit, node->value);
            node->narrow = LLVMBuildPhi(builder_of(edit), narrow_type(&rebuild, node->value), "");
        }
    for (WebNode *node = web->nodes; node < end; node++) {
        if (node->part == WEB_ROUNDER)
            node->narrow = narrow(&rebuild, LLVMGetOperand(node->value, 0));
        else if (node->part == WEB_PACKER)
            node->narrow = pack(&rebuild, LLVMGetOperand(node->value, 0),
                                LLVMGetOperand(node->value, 1), node->value, 0);
        else if (is_phi(node))
            fill_phi(&rebuild, node);
        else if (node->part != WEB_DEAD)
            narrow(&rebuild, node->value);
    }

    /* One conversion's result may be extended back into the web, and so stand in for another. */
    for (WebNode *node = web->nodes; node < end; node++) {
        if (node->part != WEB_ROUNDER && node->part != WEB_PACKER)
            continue;
        redirect_uses(edit, node->value, node->narrow);
        for (WebNode *other = node + 1; other < end; other++)
            if (other->narrow == node->value)
                other->narrow = node->narrow;
        erase_if_unused(edit, node->narrow);
    }
    for (WebNode *node = web->nodes; node < end; node++)
        erase(edit, node->value);
}
