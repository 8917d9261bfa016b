/* Reads whose texels only ever become halves. */
#include "rules/catalogue.h"
#include "rules/image/d16_web.h"
#include "rules/image/image.h"

/* D16 truncates 32-bit floats and rounds other formats to nearest even. A 16-bit norm is left
 * out: rounding it to float first can change the half. */
static bool d16_rounds(ImageFormat format)
{
    return format.bits == (format.kind == CHANNEL_FLOAT ? 16 : 8);
}

static bool d16_truncates(ImageFormat format, const Call *read)
{
    bool is_a_half_already = format.bits == 16 && read->intrinsic->family != FAMILY_IMAGE_SAMPLE;
    return format.kind == CHANNEL_FLOAT && (format.bits == 32 || is_a_half_already);
}

/* Takes the promise that excuses a difference in rounding, or the format that shows there is none.
 */
static void rely_on_rounding(Rewriter *rw, Assumptions excuse, bool exact_for_format)
{
    rely_on(rw, exact_for_format && !assumes(rw, excuse) ? ASSUME_IMAGE_FORMATS : excuse);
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

    for (unsigned i = 0; i < web.count; i++) {
        if (web.nodes[i].part != WEB_READ)
            continue;
        const Call read = {web.nodes[i].value, intrinsic_called(facts_of(rw), web.nodes[i].value)};
        ImageFormat format = stated_format(rw, &read);
        bool known = format.channels != 0 && !has_operand(&read, ROLE_COMPARE);
        if (known && is_integer_format(format))
            return decline(rw, "the image holds integers");
        if (web.rounds)
            rely_on_rounding(rw, ASSUME_D16_ROUNDING, known && d16_rounds(format));
        if (web.packs)
            rely_on_rounding(rw, ASSUME_D16_PACK, known && d16_truncates(format, &read));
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
             "reaches fptrunc to half (under d16-rounding) or cvt.pkrtz (under d16-pack), directly "
             "or through vector operations, phis, selects, negation, fabs, minimum and maximum. "
             "Whatever joins it must be a constant, an extended half or another such read. Neither "
             "promise is needed where the image's stated format makes the conversion exact. Not "
             "for queries, atomics, TFE or LWE."},
    .phase = PHASE_NARROW,
    .families = D16_READS,
    .needs = FEATURE_D16,
    .may_assume = ASSUME_D16_ROUNDING | ASSUME_D16_PACK | ASSUME_IMAGE_FORMATS,
    .apply = narrow_read,
};
