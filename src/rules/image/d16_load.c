/* Reads whose texels only ever become halves. */
#include "analysis/origin.h"
#include "rules/catalogue.h"
#include "rules/image/d16_web.h"
#include "rules/image/image.h"
#include "support/soft_float.h"

/* Whether the image's stated format shows that D16 gives the texel rounded in this way. */
static bool format_shows(Rewriter *rw, const Call *read, Rounding rounding)
{
    ImageFormat format = stated_format(rw, read);
    if (format.channels == 0 || has_operand(read, ROLE_COMPARE))
        return false;
    bool holds_floats = format.kind == CHANNEL_FLOAT;
    if (holds_floats && format.bits == 16 && read->intrinsic->family != FAMILY_IMAGE_SAMPLE)
        return true; /* the texel is a half already */
    /* The guides from RDNA3 on say that D16 truncates 32-bit floats and rounds other formats to
     * nearest even. Older ones are silent. */
    if (target_of(rw)->generation < 11)
        return false;
    if (rounding == ROUND_TOWARD_ZERO)
        return holds_floats && format.bits == 32;
    /* A 16-bit norm is left out: rounding it to float first can change the half. */
    return format.bits == (holds_floats ? 16 : 8);
}

/* Takes the assumption that excuses another rounding, or the format that shows there is none. */
static void rely_on_rounding(Rewriter *rw, const Call *read, Rounding rounding, Assumptions excuse)
{
    bool is_shown = !assumes(rw, excuse) && format_shows(rw, read, rounding);
    rely_on(rw, is_shown ? ASSUME_IMAGE_FORMATS : excuse);
}

static bool is_scalar_read(Web *web, LLVMValueRef value)
{
    const WebNode *node = find_web_node(web, origin_of(value).value);
    return node && node->part == WEB_READ && !is_vector_type(LLVMTypeOf(node->value));
}

/* Whether two phis of a block get the results of two reads from one predecessor. */
static bool join_separate_reads(Web *web, LLVMValueRef low, LLVMValueRef high)
{
    if (!LLVMIsAPHINode(low) || !LLVMIsAPHINode(high) || low == high ||
        LLVMCountIncoming(low) != LLVMCountIncoming(high))
        return false;
    for (unsigned i = LLVMCountIncoming(low); i-- > 0;)
        if (LLVMGetIncomingBlock(low, i) == LLVMGetIncomingBlock(high, i) &&
            is_scalar_read(web, LLVMGetIncomingValue(low, i)) &&
            is_scalar_read(web, LLVMGetIncomingValue(high, i)))
            return true;
    return false;
}

/* What replacing a cvt.pkrtz adds: the moves that bring its halves into one register, less itself.
 * Halves that pass through other steps are taken to travel as a pair, unless each is a read's own.
 */
static int packing_cost(Web *web, LLVMValueRef packer)
{
    if (join_separate_reads(web, origin_of(LLVMGetOperand(packer, 0)).value,
                            origin_of(LLVMGetOperand(packer, 1)).value))
        return 1;
    Origin sides[2];
    int moves = 0;
    for (unsigned i = 0; i < 2; i++) {
        sides[i] = origin_of(LLVMGetOperand(packer, i));
        const WebNode *node = find_web_node(web, sides[i].value);
        if (node && node->part == WEB_STEP)
            return -1;
        moves += node && sides[i].offset / 32 % 2 != i;
    }
    bool share_a_register =
        sides[0].value == sides[1].value && sides[0].offset / 64 == sides[1].offset / 64;
    moves += !share_a_register && !origin_is_undefined(sides[1]);
    return (moves < 2 ? moves : 2) - 1;
}

static int added_instructions(Web *web)
{
    int added = 0;
    for (unsigned i = 0; i < web->count; i++) {
        if (web->nodes[i].part == WEB_PACKER)
            added += packing_cost(web, web->nodes[i].value);
        added -= web->nodes[i].part == WEB_ROUNDER;
    }
    return added;
}

/* Whether the block would be left with its phis, one export and its return. */
static bool would_only_export(Rewriter *rw, Web *web, LLVMBasicBlockRef block)
{
    unsigned exports = 0;
    unsigned seen = 0;
    FOR_EACH_INSTRUCTION(instruction, block) {
        const Intrinsic *intrinsic = intrinsic_of(facts_of(rw), instruction);
        bool is_export = intrinsic && intrinsic->family == FAMILY_EXPORT;
        exports += is_export;
        if (++seen > MAX_WEB ||
            !(is_export || may_hide_origin(instruction) || LLVMIsAReturnInst(instruction) ||
              find_web_node(web, instruction)))
            return false;
    }
    return exports == 1;
}

/* The back end copies so short a block into the arms of a divergent branch before it, and moves
 * the arms out of line, which costs more than the conversions did. */
static bool would_scatter_branch(Rewriter *rw, Web *web)
{
    LLVMBasicBlockRef join = NULL;
    unsigned reads = 0;
    for (unsigned i = 0; i < web->count; i++) {
        reads += web->nodes[i].part == WEB_READ;
        if (web->nodes[i].part == WEB_STEP && LLVMIsAPHINode(web->nodes[i].value)) {
            LLVMBasicBlockRef block = LLVMGetInstructionParent(web->nodes[i].value);
            if (LLVMIsAReturnInst(LLVMGetBasicBlockTerminator(block)))
                join = block;
        }
    }
    if (reads < 2 || !join || !would_only_export(rw, web, join))
        return false;
    LLVMBasicBlockRef fork = immediate_dominator(facts_of(rw), join);
    return fork && !is_uniform_branch(facts_of(rw), LLVMGetBasicBlockTerminator(fork));
}

/* fptrunc(float load(...))  =>  half load(...) */
static Outcome narrow_read(Rewriter *rw, const Call *call)
{
    if (!(facts_of(rw)->assumptions &
          (ASSUME_D16_ROUNDING | ASSUME_D16_PACK | ASSUME_IMAGE_FORMATS)) &&
        !is_explaining(rw))
        return UNCHANGED;
    Web web;
    if (!find_web(rw, call->value, &web))
        return web.obstacle && (web.rounds || web.packs) ? decline(rw, "%s", web.obstacle)
                                                         : UNCHANGED;
    if (is_strictfp(rw, call))
        return decline(rw, "the function is strictfp");
    if (web.packs && added_instructions(&web) > 0)
        return decline(rw, "moving the halves into pairs would cost more than cvt.pkrtz");
    if (web.packs && would_scatter_branch(rw, &web))
        return decline(rw, "the back end would lay out the branch before the export less well");

    for (unsigned i = 0; i < web.count; i++) {
        if (web.nodes[i].part != WEB_READ)
            continue;
        const Call read = {web.nodes[i].value, intrinsic_called(facts_of(rw), web.nodes[i].value)};
        if (holds_integers(rw, &read))
            return decline(rw, "the texels are integers");
        if (web.rounds)
            rely_on_rounding(rw, &read, ROUND_TO_NEAREST_EVEN, ASSUME_D16_ROUNDING);
        if (web.packs)
            rely_on_rounding(rw, &read, ROUND_TOWARD_ZERO, ASSUME_D16_PACK);
    }
    Edit *edit = begin_edit(rw);
    if (!edit)
        return UNCHANGED;
    narrow_web(rw, edit, &web);
    return CHANGED;
}

const Rule rule_image_d16 = {
    .info = {"image.d16", "read halves instead of converting floats",
             "An image read, or a format or typed buffer load, returns half when its result only "
             "reaches fptrunc to half (under d16-rounding) or cvt.pkrtz (under d16-pack), "
             "directly or through vector operations, phis, selects, negation, fabs, minimum and "
             "maximum. Whatever joins it must be a constant, an extended half or another such "
             "read. Neither assumption is needed where the image's stated format makes the "
             "conversion exact: for unfiltered 16-bit floats, and from gfx11 on for formats that "
             "D16 rounds in the same way. Not for queries, atomics, TFE or LWE, or where the "
             "format is known to hold integers."},
    .phase = PHASE_NARROW,
    .families = D16_READS,
    .needs = FEATURE_D16,
    .may_assume = ASSUME_D16_ROUNDING | ASSUME_D16_PACK | ASSUME_IMAGE_FORMATS,
    .apply = narrow_read,
};
