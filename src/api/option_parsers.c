/* The table of options, and how each one's value is read. */
#include "api/options.h"
#include "rules/catalogue.h"
#include "support/bits.h"
#include "support/suggest.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdio.h>

enum {
    LONGEST_QUOTE = 100,
    MCS_TEXTURE_LIMIT = 64 * MCS_TEXTURE_WORDS
};

static int quoted_length(Text text)
{
    return (int)(text.length < LONGEST_QUOTE ? text.length : LONGEST_QUOTE);
}

wavefold_status reject_unknown(wavefold_options *options, const char *what, Text name,
                               const char *(*name_at)(size_t index))
{
    const char *near = closest_name(name.start, name.length, name_at);
    (void)snprintf(options->error, sizeof options->error, "unknown %s '%.*s'%s%s%s", what,
                   quoted_length(name), name.start, near ? "; did you mean '" : "",
                   near ? near : "", near ? "'?" : "");
    return WAVEFOLD_INVALID_ARGUMENT;
}

static wavefold_status reject(wavefold_options *options, Text value, const char *expected)
{
    (void)snprintf(options->error, sizeof options->error, "'%.*s' is not %s", quoted_length(value),
                   value.start, expected);
    return WAVEFOLD_INVALID_ARGUMENT;
}

static wavefold_status parse_processor(wavefold_options *options, Text name)
{
    options->settings.processor = find_processor(name);
    if (!options->settings.processor && name.length > 0)
        return reject_unknown(options, "processor", name, wavefold_processor_at);
    return WAVEFOLD_OK;
}

static const char *feature_at(size_t index)
{
    static const char names[][64] = {
#define FEATURE(name) name,
#include "target/features.def"
#undef FEATURE
    };
    return index < COUNT_OF(names) ? names[index] : NULL;
}

/* As "dot14-insts" does from "dot13-insts", which is how later LLVMs name new features. */
static bool differs_only_in_digits(Text name, const char *known)
{
    for (size_t i = 0;; i++, known++) {
        while (i < name.length && isdigit((unsigned char)name.start[i]))
            i++;
        known += strspn(known, "0123456789");
        if (i == name.length || !*known || name.start[i] != *known)
            return i == name.length && !*known;
    }
}

static bool is_mistyped_feature(Text name)
{
    for (size_t i = 0; feature_at(i); i++)
        if (text_is(name, feature_at(i)))
            return false;
    const char *near = slip_of_name(name.start, name.length, feature_at);
    return near && !differs_only_in_digits(name, near);
}

/* The engine reads the list's text. A name that is like none that LLVM has may be a vendor's. */
static wavefold_status parse_feature(wavefold_options *options, Text item)
{
    Text name = item;
    if ((!text_skip(&name, "+") && !text_skip(&name, "-")) || name.length == 0)
        return reject(options, item, "a feature: write +NAME or -NAME, as in +wavefrontsize64");
    Text size = name;
    bool is_wave_size =
        text_skip(&size, "wavefront") || text_is(name, "wave32") || text_is(name, "wave64");
    if (is_wave_size && !text_is(size, "size32") && !text_is(size, "size64"))
        return reject(options, item, "a wave size: write wavefrontsize32 or wavefrontsize64");
    return !is_wave_size && is_mistyped_feature(name)
               ? reject_unknown(options, "feature", name, feature_at)
               : WAVEFOLD_OK;
}

static const char *rule_name_at(size_t index)
{
    return index < rule_count ? rule_catalogue[index]->info.name : NULL;
}

static wavefold_status mark_rules(wavefold_options *options, Text item, bool *marks)
{
    char pattern[LONGEST_QUOTE + 1] = "";
    if (item.length < sizeof pattern)
        memcpy(pattern, item.start, item.length);
    bool matched = false;
    for (size_t i = 0; i < rule_count; i++)
        if (fnmatch(pattern, rule_name_at(i), 0) == 0)
            matched = marks[i] = true;
    if (!matched)
        return reject_unknown(options, "rule", item, rule_name_at);
    RuleSet *disabled = &options->settings.disabled;
    *disabled = (RuleSet){0};
    for (size_t i = 0; i < rule_count; i++)
        if (options->choice.excluded[i] || (options->choice.has_only && !options->choice.chosen[i]))
            *disabled = rules_in_either(*disabled, rule_set_of(i));
    return WAVEFOLD_OK;
}

static wavefold_status parse_only(wavefold_options *options, Text item)
{
    options->choice.has_only = true;
    return mark_rules(options, item, options->choice.chosen);
}

static wavefold_status parse_disable(wavefold_options *options, Text item)
{
    return mark_rules(options, item, options->choice.excluded);
}

static bool is_number(Text text, uint64_t *number)
{
    return text_take_number(&text, number) && text.length == 0;
}

static wavefold_status parse_limit(wavefold_options *options, Text value)
{
    if (!is_number(value, &options->settings.limit))
        return reject(options, value, "a number of rewrites");
    return WAVEFOLD_OK;
}

static wavefold_status parse_backend(wavefold_options *options, Text value)
{
    uint64_t major = 0;
    Text rest = value;
    bool is_numbered = text_take_number(&rest, &major) && major > 0 && major <= UINT8_MAX;
    bool is_snapshot = text_skip(&rest, "git");
    if (!text_is(value, "unknown") && (!is_numbered || rest.length > 0))
        return reject(options, value,
                      "an LLVM version: write 22, 22git for a snapshot, or unknown");
    options->settings.backend = (LlvmVersion){(unsigned)major, is_snapshot};
    return WAVEFOLD_OK;
}

static const char *assumption_name_at(size_t index)
{
    return assumption_at(index) ? assumption_at(index)->name : NULL;
}

static wavefold_status parse_assume(wavefold_options *options, Text name)
{
    if (!find_assumption(name))
        return reject_unknown(options, "assumption", name, assumption_name_at);
    options->settings.assumptions |= find_assumption(name);
    return WAVEFOLD_OK;
}

static wavefold_status parse_no_assume(wavefold_options *options, Text name)
{
    wavefold_status status = parse_assume(options, name);
    options->settings.assumptions &= ~find_assumption(name);
    return status;
}

static wavefold_status parse_strict(wavefold_options *options, Text nothing)
{
    (void)nothing;
    options->settings.assumptions = 0;
    options->settings.strict = true;
    return WAVEFOLD_OK;
}

static wavefold_status parse_assert_assumptions(wavefold_options *options, Text nothing)
{
    (void)nothing;
    options->settings.asserts_assumptions = true;
    return WAVEFOLD_OK;
}

static wavefold_status parse_no_16bit_vec3(wavefold_options *options, Text nothing)
{
    (void)nothing;
    options->settings.no_16bit_vec3 = true;
    return WAVEFOLD_OK;
}

/* For an option that only has to be present. */
static wavefold_status parse_nothing(wavefold_options *options, Text nothing)
{
    (void)options;
    (void)nothing;
    return WAVEFOLD_OK;
}

static wavefold_status parse_mcs_group(wavefold_options *options, Text value)
{
    uint64_t size;
    if (!is_number(value, &size) || size == 0 || size > UINT32_MAX)
        return reject(options, value, "a group size of at least 1");
    options->settings.mcs_group = (unsigned)size;
    return WAVEFOLD_OK;
}

static wavefold_status parse_mcs_textures(wavefold_options *options, Text item)
{
    options->settings.has_mcs_textures = true;
    if (text_is(item, "none"))
        return WAVEFOLD_OK;
    Text rest = item;
    uint64_t first = 0;
    bool valid = text_take_number(&rest, &first);
    uint64_t last = first;
    if (valid && text_skip(&rest, "-"))
        valid = text_take_number(&rest, &last);
    if (!valid || rest.length > 0 || first > last || last >= MCS_TEXTURE_LIMIT)
        return reject(options, item, "a texture from 0 to 127, a range such as 0-3, or 'none'");
    for (uint64_t texture = first; texture <= last; texture++)
        options->settings.mcs_textures[texture / 64] |= bit(texture % 64);
    return WAVEFOLD_OK;
}

static wavefold_status parse_format(wavefold_options *options, Text item)
{
    Text name = item;
    uint64_t tag = 0;
    bool tagged = text_take_number(&name, &tag);
    bool well_formed = !tagged || (tag <= UINT32_MAX && text_skip(&name, ":"));
    ImageFormat format = parse_image_format(name);
    if (well_formed && format.channels == 0 &&
        slip_of_name(name.start, name.length, image_format_at))
        return reject_unknown(options, "image format", name, image_format_at);
    if (!well_formed || format.channels == 0)
        return reject(options, item,
                      "an image format: " IMAGE_FORMAT_GRAMMAR ", as in r32float or 3:rgba8unorm");
    options->settings.assumptions |= ASSUME_IMAGE_FORMATS;
    if (!tagged) {
        options->settings.default_format = format;
        return WAVEFOLD_OK;
    }
    Memory memory = {0};
    return VEC_PUSH(&memory, &options->settings.formats, (TaggedFormat){(uint32_t)tag, format})
               ? WAVEFOLD_OK
               : WAVEFOLD_OUT_OF_MEMORY;
}

const OptionParser option_parsers[] = {
    {{"mcpu", "NAME", "the processor of functions that name none"}, false, parse_processor},
    [FEATURES_OPTION] = {{"mattr", "LIST",
                          "features such as +wavefrontsize64; a function's own win"},
                         true,
                         parse_feature},
    {{"only", "LIST", "run only these rules (names or globs)"}, true, parse_only},
    {{"disable", "LIST", "do not run these rules (names or globs)"}, true, parse_disable},
    {{"limit", "N", "stop after N rewrites"}, false, parse_limit},
    {{"assume", "LIST", "make these assumptions about the program"}, true, parse_assume},
    {{"no-assume", "LIST", "withdraw these assumptions"}, true, parse_no_assume},
    {{"strict", NULL, "withdraw every assumption, those in the module too"}, false, parse_strict},
    {{"no-16bit-vec3", NULL, "never make an access of three 16-bit elements"},
     false,
     parse_no_16bit_vec3},
    {{"image-format", "LIST", "state the format of images that are read: FORMAT or TAG:FORMAT"},
     true,
     parse_format},
    {{"mcs-group", "N", "put at most N loads under one MCS guard (default 3)"},
     false,
     parse_mcs_group},
    {{"mcs-textures", "LIST", "state that these Intel textures are compressed"},
     true,
     parse_mcs_textures},
    {{"backend-llvm", "VERSION", "the LLVM that will compile the output, if not wavefold's own"},
     false,
     parse_backend},
    {{"try-unknown-llvm", NULL, "work on an LLVM other than 19 to 23, whose IR may be misread"},
     false,
     parse_nothing},
    {{"assert-assumptions", NULL, "trap where wave-aligned, linear-ids or full-waves is broken"},
     false,
     parse_assert_assumptions},
};

const size_t option_count = COUNT_OF(option_parsers);

_Static_assert(COUNT_OF(option_parsers) <= MAX_OPTIONS, "raise MAX_OPTIONS");
