#include "analysis/float_mode.h"

#include "analysis/facts.h"
#include "ir/version.h"
#include "support/bits.h"
#include "target/convention.h"

FloatFormat float_format(LLVMTypeRef type)
{
    switch (element_kind(type)) {
    case LLVMHalfTypeKind:
        return HALF_FORMAT;
    case LLVMBFloatTypeKind:
        return BFLOAT_FORMAT;
    case LLVMFloatTypeKind:
        return SINGLE_FORMAT;
    default:
        return DOUBLE_FORMAT;
    }
}

static Denormals parse_denormals(Text name)
{
    if (text_is(name, "ieee"))
        return DENORMALS_KEPT;
    return text_is(name, "preserve-sign") ? DENORMALS_FLUSHED : DENORMALS_UNKNOWN;
}

/* The attribute reads "results,inputs", or has one word for both. */
static DenormalMode parse_mode(Text list)
{
    Text results = text_of("ieee");
    Text word;
    if (text_next_item(&list, &word))
        results = word;
    Text inputs = text_next_item(&list, &word) ? word : results;
    return (DenormalMode){parse_denormals(inputs), parse_denormals(results)};
}

static DenormalMode read_mode(Facts *facts, LLVMTypeKind kind)
{
    Text general = text_of(denormal_mode_text(facts->function, false));
    if (kind != LLVMFloatTypeKind && kind != LLVMBFloatTypeKind)
        return parse_mode(general);
    Text own = text_of(denormal_mode_text(facts->function, true));
    DenormalMode mode = parse_mode(own.length ? own : general);
    if (kind == LLVMFloatTypeKind)
        return mode;

    /* LLVM gives bfloat the general mode, but the hardware computes it as float. */
    DenormalMode stated = parse_mode(general);
    return (DenormalMode){mode.inputs == stated.inputs ? mode.inputs : DENORMALS_UNKNOWN,
                          mode.results == stated.results ? mode.results : DENORMALS_UNKNOWN};
}

static IeeeMode mode_bit(Facts *facts)
{
    Text stated = string_attribute(facts->function, "amdgpu-ieee");
    if (stated.length)
        return text_is(stated, "true") ? IEEE_ON : IEEE_OFF;
    unsigned convention = LLVMGetFunctionCallConv(facts->function);
    /* A callable graphics function runs in its caller's mode. */
    if (convention == CONVENTION_AMDGPU_GFX)
        return IEEE_UNKNOWN;
    return is_shader_convention(convention) ? IEEE_OFF : IEEE_ON;
}

DenormalMode denormal_mode(Facts *facts, LLVMTypeRef type)
{
    LLVMTypeKind kind = element_kind(type);
    unsigned place = kind == LLVMFloatTypeKind ? 0 : kind == LLVMBFloatTypeKind ? 1 : 2;
    DenormalModes *modes = &facts->denormals;
    if (!has_bit(modes->known, place)) {
        modes->of_type[place] = read_mode(facts, kind);
        modes->known |= 1u << place;
    }
    return modes->of_type[place];
}

IeeeMode ieee_mode(Facts *facts)
{
    /* From gfx1170 on there is no mode bit, and every NaN is ignored. An unknown processor may be
     * one of those. */
    IeeeMode mode = target_has(&facts->target, FEATURE_MIN_NUM) ? IEEE_OFF : mode_bit(facts);
    return facts->target.generation == 0 && mode == IEEE_ON ? IEEE_UNKNOWN : mode;
}
