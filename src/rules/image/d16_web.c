#include "rules/image/d16_web.h"

#include "analysis/effects.h"
#include "analysis/origin.h"
#include "rules/channels.h"
#include "rules/image/image.h"
#include "rules/image/narrow_source.h"
#include "support/soft_float.h"

enum {
    MAX_QUICK_STEPS = 6
};

WebNode *find_web_node(Web *web, LLVMValueRef value)
{
    for (unsigned i = 0; i < web->count; i++)
        if (web->nodes[i].value == value)
            return &web->nodes[i];
    return NULL;
}

static bool has_32_bit_elements(LLVMValueRef value)
{
    return channel_width(LLVMTypeOf(value)) == 32;
}

/* A read declared as integers stays: D16 would narrow those as integers. */
static WebPart part_of_read(Rewriter *rw, const Call *read)
{
    LLVMTypeRef type = result_type(read);
    bool fits = element_kind(type) == LLVMFloatTypeKind && element_count(type) <= CHANNEL_COUNT &&
                !reports_status(read) && !is_volatile_call(read->value, read->intrinsic) &&
                !(has_operand(read, ROLE_DMASK) && dmask_of(read) == 0);
    return fits && !is_forbidden_width(rw, element_count(type), 16) ? WEB_READ : WEB_OUTSIDER;
}

static WebPart part_of_call(Rewriter *rw, LLVMValueRef value)
{
    const Call call = {value, intrinsic_called(facts_of(rw), value)};
    if (!call.intrinsic)
        return WEB_OUTSIDER;
    switch (call.intrinsic->id) {
    case INTR_CVT_PKRTZ:
        return WEB_PACKER;
    case INTR_LLVM_FABS:
    case INTR_LLVM_MINNUM:
    case INTR_LLVM_MAXNUM:
    case INTR_LLVM_MINIMUM:
    case INTR_LLVM_MAXIMUM:
    case INTR_LLVM_MINIMUMNUM:
    case INTR_LLVM_MAXIMUMNUM:
        return has_32_bit_elements(value) && reads_half_denormals(rw) ? WEB_STEP : WEB_OUTSIDER;
    default:
        return in_families(call.intrinsic, D16_READS) ? part_of_read(rw, &call) : WEB_OUTSIDER;
    }
}

static WebPart part_of(Rewriter *rw, LLVMValueRef value)
{
    switch (opcode_of(value)) {
    case LLVMBitCast:
        return WEB_STEP; /* of any shape, as only 32-bit elements are ever looked at */
    case LLVMExtractElement:
    case LLVMInsertElement:
    case LLVMShuffleVector:
    case LLVMPHI:
    case LLVMSelect:
    case LLVMFNeg:
        return has_32_bit_elements(value) ? WEB_STEP : WEB_OUTSIDER;
    case LLVMFPTrunc:
        return element_kind(LLVMTypeOf(value)) == LLVMHalfTypeKind &&
                       has_32_bit_elements(LLVMGetOperand(value, 0))
                   ? WEB_ROUNDER
                   : WEB_OUTSIDER;
    case LLVMCall:
        return part_of_call(rw, value);
    default:
        return WEB_OUTSIDER;
    }
}

unsigned web_operands(const WebNode *node, unsigned *first)
{
    *first = 0;
    if (node->part == WEB_READ || node->part == WEB_DEAD)
        return 0;
    switch (opcode_of(node->value)) {
    case LLVMSelect:
        *first = 1;
        return 3;
    case LLVMInsertElement:
    case LLVMShuffleVector:
        return 2;
    case LLVMPHI:
        return LLVMCountIncoming(node->value);
    case LLVMCall:
        return LLVMGetNumArgOperands(node->value);
    default:
        return 1;
    }
}

static bool stop(Web *web, const char *obstacle)
{
    web->obstacle = obstacle;
    return false;
}

static bool add_node(Web *web, LLVMValueRef value, WebPart part)
{
    if (find_web_node(web, value))
        return true;
    if (web->count == MAX_WEB)
        return stop(web, "too many instructions would have to change");
    web->nodes[web->count++] = (WebNode){value, NULL, part};
    web->rounds |= part == WEB_ROUNDER;
    web->packs |= part == WEB_PACKER;
    return true;
}

/* An integer may also serve as an index, and a float as another read's coordinate. */
static bool uses_only_as_data(const WebNode *user, LLVMValueRef value)
{
    unsigned first;
    unsigned end = web_operands(user, &first);
    if (first > 0 && LLVMGetOperand(user->value, 0) == value)
        return false;
    for (unsigned i = end; i < (unsigned)LLVMGetNumOperands(user->value); i++)
        if (LLVMGetOperand(user->value, i) == value)
            return false;
    return true;
}

static bool add_users(Rewriter *rw, Web *web, LLVMValueRef value)
{
    FOR_EACH_USE(use, value) {
        WebNode user = {.value = LLVMGetUser(use)};
        user.part = part_of(rw, user.value);
        if (user.part == WEB_OUTSIDER && is_unused(user.value) &&
            is_removable(facts_of(rw), user.value))
            user.part = WEB_DEAD;
        else if (user.part == WEB_OUTSIDER || !uses_only_as_data(&user, value))
            return stop(web, NULL);
        if (!add_node(web, user.value, user.part))
            return false;
    }
    return true;
}

static bool add_constant(Web *web, LLVMValueRef constant)
{
    if (!has_32_bit_elements(constant))
        return stop(web, NULL);
    for (unsigned i = 0; i < element_count(LLVMTypeOf(constant)); i++) {
        Origin element = origin_of_element(constant, i);
        uint64_t bits;
        uint16_t half;
        if (origin_constant(element, &bits))
            web->inexact_inputs |= !float_fits_half((uint32_t)bits, &half);
        else if (!origin_is_undefined(element))
            return stop(web, NULL);
    }
    return true;
}

static bool add_operand(Rewriter *rw, Web *web, LLVMValueRef value)
{
    if (LLVMIsConstant(value))
        return add_constant(web, value);
    if (opcode_of(value) == LLVMFPExt && has_32_bit_elements(value) &&
        element_kind(LLVMTypeOf(LLVMGetOperand(value, 0))) == LLVMHalfTypeKind &&
        reads_half_denormals(rw))
        return true;
    WebPart part = part_of(rw, value);
    if (part != WEB_READ && part != WEB_STEP)
        return stop(web, "it is combined with a float that would need a conversion of its own");
    return add_node(web, value, part);
}

/* Nearly every read fails on the way through its first users. */
static bool plainly_stays_float(Rewriter *rw, LLVMValueRef value)
{
    for (unsigned steps = 0; steps < MAX_QUICK_STEPS; steps++) {
        LLVMUseRef use = LLVMGetFirstUse(value);
        if (!use)
            return false;
        value = LLVMGetUser(use);
        switch (opcode_of(value)) {
        case LLVMExtractElement:
        case LLVMInsertElement:
        case LLVMShuffleVector:
        case LLVMBitCast:
        case LLVMPHI:
        case LLVMSelect:
        case LLVMFNeg:
            continue;
        case LLVMFPTrunc:
            return false;
        case LLVMCall: {
            const Intrinsic *intrinsic = intrinsic_called(facts_of(rw), value);
            if (intrinsic && intrinsic->id == INTR_CVT_PKRTZ)
                return !is_explaining(rw) &&
                       !(facts_of(rw)->assumptions & (ASSUME_D16_PACK | ASSUME_IMAGE_FORMATS));
            if (intrinsic && (intrinsic->traits & TRAIT_ELEMENTWISE))
                continue;
            break;
        }
        default:
            break;
        }
        return !is_unused(value) || !is_removable(facts_of(rw), value);
    }
    return false;
}

bool find_web(Rewriter *rw, LLVMValueRef read, Web *web)
{
    web->count = 0;
    web->rounds = web->packs = web->inexact_inputs = false;
    if (plainly_stays_float(rw, read) || part_of(rw, read) != WEB_READ)
        return stop(web, NULL);
    add_node(web, read, WEB_READ);

    /* Users come first, as that is where most webs end. */
    for (unsigned used = 0, fed = 0; fed < web->count;) {
        if (used < web->count) {
            const WebNode *node = &web->nodes[used++];
            if ((node->part == WEB_READ || node->part == WEB_STEP) &&
                !add_users(rw, web, node->value))
                return false;
            continue;
        }
        const WebNode *node = &web->nodes[fed++];
        if (node->part == WEB_STEP &&
            !is_reachable(facts_of(rw), LLVMGetInstructionParent(node->value)))
            return stop(web, NULL); /* where a value may be its own operand */
        unsigned first;
        unsigned end = web_operands(node, &first);
        if (end > MAX_WEB)
            return stop(web, "too many instructions would have to change");
        for (unsigned i = first; i < end; i++)
            if (!add_operand(rw, web, LLVMGetOperand(node->value, i)))
                return false;
    }
    if (web->rounds && web->packs && web->inexact_inputs)
        return stop(web, "a constant is both rounded and truncated to half");
    return web->rounds || web->packs || stop(web, NULL);
}
