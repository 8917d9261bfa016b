/* The contents of images and typed buffers: an arbitrary function of all that selects a texel,
 * overlaid with what the run has stored. */
#include "check/model/doubts.h"
#include "check/model/storage.h"

#include <math.h>
#include <stdlib.h>

static TexelFormat parse_format(ListItem item)
{
    static const char *const channels[] = {"r", "rg", "rgb", "rgba"};
    static const char *const kinds[] = {"unorm", "snorm", "uint", "sint", "float"};
    for (unsigned count = 1; count <= 4; count++) {
        for (unsigned choice = 0; choice < 3 * SIM_COUNT(kinds); choice++) {
            TexelFormat format = {(uint8_t)count, (uint8_t)(8 << (choice % 3)),
                                  (uint8_t)(choice / 3)};
            char name[16];
            (void)snprintf(name, sizeof name, "%s%u%s", channels[count - 1], format.bits,
                           kinds[format.kind]);
            if (sim_item_is(item, name))
                return format;
        }
    }
    return (TexelFormat){0};
}

TexelFormat sim_assumed_format(const Decoder *decoder, LLVMValueRef call, bool is_read)
{
    if (!(decoder->function->assumptions & ASSUMED_IMAGE_FORMATS))
        return (TexelFormat){0};
    LLVMValueRef own = sim_node_operand(sim_metadata(call, "wavefold.format"), 0);
    unsigned length = 0;
    const char *text = own ? LLVMGetMDString(own, &length) : NULL;
    if (text)
        return parse_format((ListItem){text, length});
    uint64_t tag = sim_node_number(sim_metadata(call, "wavefold.image"), 0, UINT64_MAX);
    const char *list = sim_option(decoder->program->options, "image-format");
    TexelFormat tagged = {0};
    TexelFormat general = {0};
    for (ListItem item; sim_next_item(&list, &item);) {
        char *end;
        uint64_t number = strtoull(item.text, &end, 10);
        if (*end != ':')
            general = is_read ? parse_format(item) : general;
        else if (number == tag)
            tagged = parse_format((ListItem){end + 1, item.length - (size_t)(end + 1 - item.text)});
    }
    return tagged.channels ? tagged : general;
}

Key sim_resource_key(Wave *wave, const Op *op, Slice descriptor, uint64_t lane)
{
    Key key = {0};
    key_add_slice(&key, wave, op, descriptor, lane);
    sim_note_descriptor(wave, op, key.hash, key.poison || key.is_hazy);
    if (wave->trial->is_aliased)
        key.hash = 0;
    return key;
}

static bool holds_integers(TexelFormat format)
{
    return format.channels && (format.kind == TEXEL_UINT || format.kind == TEXEL_SINT);
}

/* The nearest thing to `bits` that the format can give. Filtering fills the gaps between. */
static uint64_t in_format(const Texel *texel, uint64_t bits)
{
    TexelFormat format = texel->format;
    if (holds_integers(format))
        return format.kind == TEXEL_UINT ? bits & ones(format.bits)
                                         : (uint64_t)as_signed(bits, format.bits) & UINT32_MAX;
    double value = sim_to_double(FORMAT_SINGLE, bits);
    if (format.kind == TEXEL_FLOAT)
        return format.bits == 32 || (texel->is_filtered && fabs(value) < 65504)
                   ? bits
                   : rounded_to(FORMAT_SINGLE,
                                sim_to_double(FORMAT_HALF, rounded_to(FORMAT_HALF, value)));
    bool is_signed = format.kind == TEXEL_SNORM;
    double steps = (double)ones(format.bits - (unsigned)is_signed);
    value = isnan(value) ? 0 : fmin(fmax(value, -(double)is_signed), 1);
    return rounded_to(FORMAT_SINGLE,
                      (texel->is_filtered ? value : rint(value * steps) / steps) + 0.0);
}

static Place channel_place(const Texel *texel, unsigned channel)
{
    return place_in(SPACE_TEXEL, texel->key.hash, UINT64_C(4) * channel);
}

/* Half of the images whose format is not stated keep only the upper bits of what is stored. */
static Scalar as_kept(const Wave *wave, const Texel *texel, Scalar stored)
{
    uint64_t kept = mix(~wave->trial->seed, texel->resource) & 1 ? ~ones(16) : UINT64_MAX;
    return (Scalar){stored.bits & kept, stored.unknown & kept, stored.poison};
}

static Scalar read_word(Wave *wave, const Op *op, uint64_t lane, const Texel *texel,
                        unsigned channel)
{
    TexelFormat format = texel->format;
    if (format.channels && channel >= format.channels) {
        uint64_t one = holds_integers(format) ? 1 : rounded_to(FORMAT_SINGLE, 1);
        return exactly(channel == 3 ? one : 0);
    }
    if (texel->is_outside)
        return exactly(0);
    Scalar value = {0};
    if (texel->is_sampled ||
        sim_words_read(&wave->run->memory, channel_place(texel, channel), UINT32_MAX, &value)) {
        Usage usage = {.width = 32, .format = holds_integers(format) ? FORMAT_NONE : FORMAT_SINGLE};
        value.bits = sim_invent(
            wave->trial, mix(texel->key.hash + texel->changes + policy_salt(wave, op), channel),
            usage);
    } else {
        sim_note_overwritten(wave, op, lane);
        if (!format.channels && op->out_count && !op->is_atomic)
            value = as_kept(wave, texel, value);
    }
    if (format.channels) {
        value.bits = in_format(texel, value.bits);
        value.unknown = value.unknown ? UINT32_MAX : 0;
    }
    return value;
}

/* D16 truncates 32-bit floats and rounds other formats, but no guide before gfx11 says so. Where
 * the rounding is unknown and an assumption accepts either, the image gets the one that makes the
 * rewrite exact. */
static Rounding d16_rounding(const Wave *wave, const Texel *texel)
{
    bool truncates;
    if (texel->format.channels && wave_generation(wave) >= 11)
        truncates = texel->format.kind == TEXEL_FLOAT && texel->format.bits == 32;
    else if (is_assumed(wave, ASSUMED_D16_ROUNDING | ASSUMED_D16_PACK))
        truncates = !is_assumed(wave, ASSUMED_D16_ROUNDING);
    else
        truncates = mix(wave->trial->seed, texel->resource) & 1;
    return truncates ? ROUND_TO_ZERO : ROUND_TO_EVEN;
}

static Scalar converted(Scalar value, Format from, Format to, Rounding rounding)
{
    bool is_nan = bits_are_nan(from, value.bits);
    uint64_t open = is_nan ? sign_mask(from) | fraction_mask(from) : sign_mask(from);
    Scalar result = {sim_from_double(to, sim_to_double(from, value.bits), rounding), 0,
                     value.poison};
    if (value.unknown & ~open)
        result.unknown = ones(format_width(to));
    else if (is_nan)
        result.unknown = sign_mask(to) | fraction_mask(to);
    else if (value.unknown)
        result.unknown = sign_mask(to);
    return result;
}

Scalar sim_read_channel(Wave *wave, const Op *op, uint64_t lane, const Texel *texel,
                        unsigned channel, Usage usage)
{
    Scalar value = read_word(wave, op, lane, texel, channel);
    Rounding rounding = d16_rounding(wave, texel);
    *(rounding == ROUND_TO_ZERO ? &wave->run->read_truncating_image
                                : &wave->run->read_rounding_image) = true;
    if (usage.format == FORMAT_HALF && !holds_integers(texel->format))
        value = converted(value, FORMAT_SINGLE, FORMAT_HALF, rounding);
    value.bits &= ones(usage.width);
    value.unknown &= ones(usage.width);
    return keyed(texel->key, value, usage.width);
}

static Scalar stored_element(const Wave *wave, const Op *op, uint64_t lane, Slice data,
                             unsigned index)
{
    if (index >= data.count)
        return sim_garbage(wave, index, 32);
    Scalar value = lane_value(input(wave, op, data.first + index), lane);
    return op->in_format == FORMAT_HALF
               ? converted(value, FORMAT_HALF, FORMAT_SINGLE, ROUND_TO_EVEN)
               : value;
}

static bool is_undefined(Scalar value)
{
    return value.poison || (uint32_t)value.unknown == UINT32_MAX;
}

void sim_write_texel(Wave *wave, const Op *op, uint64_t lane, const Texel *texel, Slice data,
                     unsigned mask)
{
    sim_require_known_place(wave, op, lane, texel->key);
    if (texel->is_outside || has_bit(wave->helpers, (unsigned)lane))
        return;
    Scalar fallback =
        wave_generation(wave) >= 12 ? stored_element(wave, op, lane, data, 0) : exactly(0);
    /* The hardware copies a register, which holds some value even where the IR says poison. */
    if (fallback.poison)
        fallback = sim_garbage(wave, 0, 32);
    if (op->in_width == 16 && holds_in_trial(wave, DOUBT_D16_DMASK_IS_A_COUNT))
        mask = (unsigned)ones(count_bits(mask));
    bool keeps_gaps = holds_in_trial(wave, DOUBT_STORE_SKIPS_GAPS);
    /* If the last element is undefined, the mask may as well end earlier. */
    bool ends_undefined = is_undefined(stored_element(wave, op, lane, data, count_bits(mask) - 1));
    unsigned channels = texel->format.channels ? texel->format.channels : 4;
    for (unsigned channel = 0, next = 0; channel < channels; channel++) {
        Scalar value = fallback;
        if (has_bit(mask, channel)) {
            value = stored_element(wave, op, lane, data, next++);
        } else if (mask >> channel && keeps_gaps) {
            value = read_word(wave, op, lane, texel, channel);
            value = ends_undefined ? either(value, fallback) : value;
        }
        sim_write(wave, op, lane, channel_place(texel, channel), 4, value);
    }
}
