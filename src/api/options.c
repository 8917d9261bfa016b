/* The life of a wavefold_options. */
#include "api/options.h"

#include "rules/catalogue.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    DEFAULT_MCS_GROUP = 3
};

Settings default_settings(void)
{
    return (Settings){.rules = rule_catalogue,
                      .rule_count = rule_count,
                      .limit = UINT64_MAX,
                      .backend = running_llvm(),
                      .assumptions = default_assumptions(),
                      .mcs_group = DEFAULT_MCS_GROUP};
}

wavefold_options *wavefold_options_create(void)
{
    wavefold_options *options = calloc(1, sizeof *options);
    if (options)
        options->settings = default_settings();
    return options;
}

static void release(wavefold_options *options)
{
    for (size_t i = 0; i < option_count; i++)
        memory_release(options->texts[i]);
    VEC_FREE(&options->settings.formats);
}

void wavefold_options_destroy(wavefold_options *options)
{
    if (options)
        release(options);
    free(options);
}

static const char *option_name_at(size_t index)
{
    return index < option_count ? option_parsers[index].info.name : NULL;
}

/* option_count if there is no such option. */
static size_t find_option(const char *name)
{
    size_t index = 0;
    while (index < option_count && strcmp(name, option_name_at(index)) != 0)
        index++;
    return index;
}

/* "first,second", or a copy of `second` if `first` is NULL. */
static char *join(const char *first, const char *second)
{
    size_t start = first ? strlen(first) + 1 : 0;
    size_t rest = strlen(second) + 1;
    char *joined = malloc(start + rest);
    if (!joined)
        return NULL;
    if (first) {
        memcpy(joined, first, start);
        joined[start - 1] = ',';
    }
    memcpy(joined + start, second, rest);
    return joined;
}

static void point_at_features(wavefold_options *options)
{
    const char *features = options->texts[FEATURES_OPTION];
    options->settings.features = text_of(features ? features : "");
}

wavefold_options *wavefold_options_copy(const wavefold_options *options)
{
    wavefold_options *copy = wavefold_options_create();
    if (!copy || !options)
        return copy;
    *copy = *options;
    memset(copy->texts, 0, sizeof copy->texts);
    memset(&copy->settings.formats, 0, sizeof copy->settings.formats);

    Memory memory = {0};
    for (size_t i = 0; i < option_count; i++) {
        copy->texts[i] = options->texts[i] ? join(NULL, options->texts[i]) : NULL;
        memory.failed |= options->texts[i] && !copy->texts[i];
    }
    for (size_t i = 0; i < options->settings.formats.count; i++)
        VEC_PUSH(&memory, &copy->settings.formats, options->settings.formats.items[i]);
    if (memory.failed) {
        wavefold_options_destroy(copy);
        return NULL;
    }
    point_at_features(copy);
    return copy;
}

static wavefold_status complain(wavefold_options *options, const char *name, const char *fault)
{
    (void)snprintf(options->error, sizeof options->error, "option '%s' %s", name, fault);
    return WAVEFOLD_INVALID_ARGUMENT;
}

static wavefold_status parse_value(wavefold_options *options, const OptionParser *parser,
                                   const char *value)
{
    if (!parser->info.value_name && value && value[0])
        return complain(options, parser->info.name, "takes no value");
    if (parser->info.value_name && !value)
        return complain(options, parser->info.name, "needs a value");
    Text list = text_of(value ? value : "");
    if (!parser->is_list)
        return parser->parse(options, list);

    /* An empty list of rules to run would silently mean all of them. */
    wavefold_status status = WAVEFOLD_OK;
    bool empty = true;
    for (Text item; status == WAVEFOLD_OK && text_next_item(&list, &item); empty = false)
        status = parser->parse(options, item);
    if (empty && status == WAVEFOLD_OK && strcmp(parser->info.name, "mattr") != 0)
        return complain(options, parser->info.name, "needs at least one item");
    return status;
}

static wavefold_status set_option(wavefold_options *options, const char *name, const char *value)
{
    size_t index = find_option(name);
    if (index == option_count)
        return reject_unknown(options, "option", text_of(name), option_name_at);
    const OptionParser *parser = &option_parsers[index];
    wavefold_status status = parse_value(options, parser, value);
    if (status != WAVEFOLD_OK)
        return status;
    char *text = join(parser->is_list ? options->texts[index] : NULL, value ? value : "");
    if (!text)
        return WAVEFOLD_OUT_OF_MEMORY;
    free(options->texts[index]);
    options->texts[index] = text;
    point_at_features(options);
    return WAVEFOLD_OK;
}

wavefold_status wavefold_options_set(wavefold_options *options, const char *name, const char *value)
{
    if (!options)
        return WAVEFOLD_INVALID_ARGUMENT;
    /* A list with a bad item changes nothing. Formats may have moved to a larger array, though. */
    Settings before = options->settings;
    RuleChoice choice = options->choice;
    options->error[0] = '\0';
    wavefold_status status = set_option(options, name ? name : "", value);
    if (status == WAVEFOLD_OK)
        return status;
    before.formats.items = options->settings.formats.items;
    before.formats.capacity = options->settings.formats.capacity;
    options->settings = before;
    options->choice = choice;
    if (status == WAVEFOLD_OUT_OF_MEMORY)
        (void)snprintf(options->error, sizeof options->error, "%s", wavefold_status_text(status));
    return status;
}

const char *wavefold_options_error(const wavefold_options *options)
{
    return options ? options->error : "";
}

const char *wavefold_options_get(const wavefold_options *options, const char *name)
{
    size_t index = options && name ? find_option(name) : option_count;
    return index < option_count ? options->texts[index] : NULL;
}

bool wavefold_options_assumes(const wavefold_options *options, const char *assumption)
{
    Assumptions held = options ? options->settings.assumptions : default_assumptions();
    return assumption && (held & find_assumption(text_of(assumption))) != 0;
}

void wavefold_options_set_remark_handler(wavefold_options *options, unsigned kinds,
                                         wavefold_remark_handler handler, void *context)
{
    if (!options)
        return;
    options->settings.remark_kinds = handler ? kinds : 0;
    options->settings.remark_handler = handler;
    options->settings.remark_context = context;
}
