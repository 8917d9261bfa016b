/* Parses the arguments and buffers of `wavefold run`. */
#include "check/inputs/given.h"

#include "check/decode/decoder.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_BUFFER_BYTES = 1 << 21,
    MAX_FILE_BYTES = 1 << 25
};

static const ElementType element_types[] = {
    {"i8", {.width = 8}, false},
    {"i16", {.width = 16}, false},
    {"i32", {.width = 32}, false},
    {"i64", {.width = 64}, false},
    {"u8", {.width = 8}, true},
    {"u16", {.width = 16}, true},
    {"u32", {.width = 32}, true},
    {"u64", {.width = 64}, true},
    {"f16", {.width = 16, .format = FORMAT_HALF}, false},
    {"bf16", {.width = 16, .format = FORMAT_BFLOAT}, false},
    {"f32", {.width = 32, .format = FORMAT_SINGLE}, false},
    {"f64", {.width = 64, .format = FORMAT_DOUBLE}, false},
};

static const char separators[] = ", \t\r\n";

typedef struct Parser {
    Trial *trial;
    Pool *pool;
    const char *error;
} Parser;

static bool fail(Parser *parser, const char *what, const char *text, size_t length)
{
    parser->error =
        sim_pool_format(parser->pool, "'%.*s' %s", (int)(length < 80 ? length : 80), text, what);
    return false;
}

static bool parse_number(Parser *parser, ListItem word, Usage usage, uint64_t *bits)
{
    const char *text = word.text;
    bool is_hexadecimal = strncmp(text, "0x", 2) == 0 && !memchr(text, 'p', word.length);
    bool fits = true;
    char *end = NULL;
    errno = 0;
    if (usage.width == 1 && (sim_item_is(word, "true") || sim_item_is(word, "false"))) {
        *bits = *text == 't';
        return true;
    }
    if (usage.format && !is_hexadecimal) {
        *bits = rounded_to(usage.format, strtod(text, &end));
    } else if (*text == '-') {
        long long value = strtoll(text, &end, 10);
        *bits = (uint64_t)value & ones(usage.width);
        fits = !errno && as_signed(*bits, usage.width) == value;
    } else {
        *bits = strtoull(text, &end, is_hexadecimal ? 16 : 10);
        fits = !errno && *bits <= ones(usage.width);
    }
    if (!word.length || end != text + word.length)
        return fail(parser, usage.format ? "is not a number" : "is not an integer", text,
                    word.length);
    return fits || fail(parser, "does not fit its type", text, word.length);
}

static bool next_word(const char **text, ListItem *word)
{
    *text += strspn(*text, separators);
    *word = (ListItem){*text, strcspn(*text, separators)};
    *text += word->length;
    return word->length > 0;
}

static size_t count_words(const char *text)
{
    size_t count = 0;
    for (ListItem word; next_word(&text, &word);)
        count++;
    return count;
}

/* A list of at most `limit` values, or "iota" or "random" for exactly that many. */
static bool parse_values(Parser *parser, const char *text, Usage usage, size_t limit, uint64_t key,
                         GivenCell *values)
{
    bool counts = strcmp(text, "iota") == 0;
    bool is_random = strcmp(text, "random") == 0;
    size_t count = counts || is_random ? limit : count_words(text);
    if (!count || count > limit)
        return fail(parser, count ? "has too many values" : "has no values", text, strlen(text));
    uint64_t *bits = sim_pool_allocate(parser->pool, count, sizeof *bits);
    *values = (GivenCell){bits, count};
    for (size_t i = 0; i < count; i++) {
        ListItem word;
        if (counts)
            bits[i] = usage.format ? rounded_to(usage.format, (double)i) : i & ones(usage.width);
        else if (is_random)
            bits[i] = sim_invent(parser->trial, mix(~key, i), usage);
        else if (next_word(&text, &word) && !parse_number(parser, word, usage, &bits[i]))
            return false;
    }
    return true;
}

static const char *read_file(Parser *parser, const char *path)
{
    FILE *file = fopen(path, "rb");
    char *text = sim_pool_allocate(parser->pool, file ? MAX_FILE_BYTES + 1 : 1, 1);
    size_t length = file ? fread(text, 1, MAX_FILE_BYTES, file) : 0;
    if (!file || ferror(file))
        parser->error =
            sim_pool_format(parser->pool, "cannot read '%s': %s", path, strerror(errno));
    else if (length == MAX_FILE_BYTES || strlen(text) != length)
        fail(parser, "is too large, or is not text", path, strlen(path));
    if (file)
        (void)fclose(file);
    return parser->error ? NULL : text;
}

static bool give_buffer(Parser *parser, const char *text, unsigned parameter, Given *given)
{
    ListItem name = {text, strcspn(text, "[")};
    const ElementType *type = NULL;
    for (size_t i = 0; i < SIM_COUNT(element_types); i++)
        type = sim_item_is(name, element_types[i].name) ? &element_types[i] : type;
    if (!type)
        return fail(parser, "is no element type; use i8 to i64, u8 to u64, f16, bf16, f32 or f64",
                    text, name.length);
    char *end;
    const char *digits = text + name.length + 1;
    uint64_t count = strtoull(digits, &end, 10);
    unsigned size = type->usage.width / 8U;
    if (!isdigit((unsigned char)*digits) || *end != ']' || (end[1] && end[1] != '='))
        return fail(parser, "is not TYPE[COUNT] or TYPE[COUNT]=CONTENTS", text, strlen(text));
    if (!count || count > MAX_BUFFER_BYTES / size)
        return fail(parser, "is empty or larger than 2 MiB", text, (size_t)(end + 1 - text));
    const char *contents = end[1] ? end + 2 : "0";
    if (*contents == '@')
        contents = read_file(parser, contents + 1);
    GivenCell values;
    if (!contents || !parse_values(parser, contents, type->usage, count, parameter, &values))
        return false;
    uint64_t address = sim_parameter_address(parameter, (Usage){.width = 64});
    for (uint64_t i = 0; i < count; i++)
        sim_words_fill(&parser->trial->memory, place_in(SPACE_GLOBAL, 0, address + (i * size)),
                       ones(type->usage.width), values.values[i % values.count]);
    given->buffer_sizes[parameter] = count * size;
    given->buffer_types[parameter] = type;
    return true;
}

static GivenCell one_value(Parser *parser, uint64_t bits)
{
    uint64_t *value = sim_pool_allocate(parser->pool, 1, sizeof *value);
    *value = bits;
    return (GivenCell){value, 1};
}

static bool give_elements(Parser *parser, const char *text, const Layout *layout, GivenCell *cells)
{
    size_t length = strlen(text);
    const char *list = sim_pool_format(parser->pool, "%.*s", (int)(length - 2), text + 1);
    if (text[length - 1] != '>' || count_words(list) != layout->count)
        return fail(
            parser,
            sim_pool_format(parser->pool, "is not a list of %u values in <>", layout->count), text,
            length);
    for (unsigned i = 0; i < layout->count; i++) {
        ListItem word;
        uint64_t bits;
        next_word(&list, &word);
        if (!parse_number(parser, word, layout->fields[i].usage, &bits))
            return false;
        cells[i] = one_value(parser, bits);
    }
    return true;
}

static bool give_argument(Parser *parser, const char *text, unsigned parameter,
                          const Layout *layout, GivenCell *cells, Given *given)
{
    LLVMValueRef function = parser->trial->reference->at[0]->source;
    Usage usage = layout->fields[0].usage;
    if (strcmp(text, "_") == 0)
        return true;
    if (strchr(text, '[')) {
        if (layout->count != 1 || !usage.is_pointer || usage.width != 64)
            return fail(parser, "is a buffer, but the parameter is no pointer to global memory",
                        text, strlen(text));
        cells[0] = one_value(parser, sim_parameter_address(parameter, usage));
        return give_buffer(parser, text, parameter, given);
    }
    if (*text == '<')
        return give_elements(parser, text, layout, cells);
    bool is_uniform = sim_is_kernel(function) || sim_attribute(function, parameter + 1, "inreg");
    if (is_uniform && (count_words(text) > 1 || strcmp(text, "iota") == 0))
        return fail(parser, "differs between threads, but the parameter is uniform", text,
                    strlen(text));
    for (unsigned i = 0; i < layout->count; i++)
        if (!parse_values(parser, text, layout->fields[i].usage, is_uniform ? 1 : MAX_THREADS,
                          mix(parameter, i), &cells[i]))
            return false;
    return true;
}

const char *sim_give_arguments(Trial *trial, const char *const *arguments, size_t count,
                               Given *given)
{
    const Function *function = trial->reference->at[0];
    unsigned parameters = LLVMCountParams(function->source);
    Parser parser = {trial, &function->program->pool, NULL};
    *given = (Given){
        sim_pool_allocate(parser.pool, function->parameter_cells + 1, sizeof(GivenCell)),
        sim_pool_allocate(parser.pool, parameters, sizeof(uint64_t)),
        sim_pool_allocate(parser.pool, parameters, sizeof(ElementType *)),
    };
    trial->given = given->cells;
    trial->buffer_sizes = given->buffer_sizes;
    if (count > parameters)
        return sim_pool_format(parser.pool, "%zu arguments were given, but @%s takes %u", count,
                               sim_name(function->source), parameters);
    GivenCell *cells = given->cells;
    for (unsigned i = 0; i < count && !function->failure; i++) {
        const Layout *layout =
            sim_layout(function->program, LLVMTypeOf(LLVMGetParam(function->source, i)));
        if (!give_argument(&parser, arguments[i], i, layout, cells, given))
            return sim_pool_format(parser.pool, "argument %u: %s", i + 1, parser.error);
        cells += layout->count;
    }
    return NULL;
}
