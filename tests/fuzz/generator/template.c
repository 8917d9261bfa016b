/* Expands the templates that generator.h describes. */
#include "generator/lanes.h"
#include "generator/operands.h"

#include <stdlib.h>

typedef struct Line {
    size_t length;
    char text[4096];
} Line;

static const char *const scalar_names[SCALAR_COUNT] = {"i1",
                                                       "i8",
                                                       "i16",
                                                       "i32",
                                                       "i64",
                                                       "half",
                                                       "bfloat",
                                                       "float",
                                                       "double",
                                                       "ptr",
                                                       "ptr addrspace(1)",
                                                       "ptr addrspace(3)",
                                                       "ptr addrspace(4)",
                                                       "ptr addrspace(5)",
                                                       "ptr addrspace(8)",
                                                       "void"};

/* $name, and $name(TYPE). */
static const struct {
    const char *name;
    Value (*plain)(Generator *g);
    Value (*typed)(Generator *g, Type type);
} placeholders[] = {
    {"any", NULL, any_value},         {"input", NULL, input_value},
    {"const", NULL, any_constant},    {"odd", NULL, odd_operand},
    {"uniform", NULL, uniform_value}, {"known", NULL, partly_known_value},
    {"cond", any_condition, NULL},    {"lane", lane_id, NULL},
    {"slot", thread_slot, NULL},
};

static void append(Line *line, const char *text, size_t length)
{
    if (line->length + length >= sizeof line->text)
        generator_fault("a line is too long", text);
    memcpy(line->text + line->length, text, length);
    line->length += length;
    line->text[line->length] = '\0';
}

static void append_string(Line *line, const char *text)
{
    append(line, text, strlen(text));
}

static void append_number(Line *line, uint64_t number)
{
    char digits[20];
    size_t start = sizeof digits;
    do
        digits[--start] = (char)('0' + number % 10);
    while ((number /= 10) != 0);
    append(line, digits + start, sizeof digits - start);
}

static void append_type(Line *line, Type type)
{
    if (is_vector(type)) {
        append_string(line, "<");
        append_number(line, length_of(type));
        append_string(line, " x ");
    }
    append_string(line, scalar_names[element_of(type)]);
    append_string(line, is_vector(type) ? ">" : "");
}

static void append_value(Line *line, Value value, bool with_type)
{
    if (with_type) {
        append_type(line, value.type);
        append_string(line, " ");
    }
    append_string(line, value.name);
}

static void fill_in(Line *line, const char *template, va_list arguments)
{
    for (const char *at = template;; at += 2) {
        size_t plain = strcspn(at, "%");
        append(line, at, plain);
        at += plain;
        if (!at[0])
            return;
        if (at[1] == 't')
            append_type(line, va_arg(arguments, Type));
        else if (at[1] == 'v' || at[1] == 'V')
            append_value(line, va_arg(arguments, Value), at[1] == 'V');
        else if (at[1] == 'u' || at[1] == 'w')
            append_number(line,
                          at[1] == 'u' ? va_arg(arguments, unsigned) : va_arg(arguments, uint64_t));
        else if (at[1] == 's')
            append_string(line, va_arg(arguments, const char *));
        else if (at[1] == '%')
            append_string(line, "%");
        else
            generator_fault("unknown directive", template);
    }
}

/* Takes a type off the front of `text`. "ptr" comes first in the table, so search backwards. */
static Type take_type(Text *text)
{
    uint64_t length = 0;
    if (text_skip(text, "<") && text_take_number(text, &length))
        text_skip(text, " x ");
    for (Type scalar = SCALAR_COUNT; scalar-- > 0;)
        if (text_skip(text, scalar_names[scalar]) && (!length || text_skip(text, ">")))
            return vector_of(scalar, (unsigned)length);
    generator_fault("unknown placeholder or type", text->start);
}

static const char *take_placeholder(Generator *g, Text *text)
{
    if (text_skip(text, "flags"))
        return float_flags(g);
    for (size_t i = 0; i < COUNT_OF(placeholders); i++) {
        if (!text_skip(text, placeholders[i].name))
            continue;
        if (placeholders[i].plain)
            return placeholders[i].plain(g).name;
        text_skip(text, "(");
        Type type = take_type(text);
        text_skip(text, ")");
        return placeholders[i].typed(g, type).name;
    }
    return any_value(g, take_type(text)).name;
}

/* Takes the rest of a group, its closing brace too. Returns the number of alternatives. */
static unsigned take_alternatives(Text *text, Text *alternatives, unsigned limit)
{
    unsigned count = 0;
    unsigned depth = 0;
    const char *start = text->start;
    for (const char *at = start; at < text->start + text->length && count < limit; at++) {
        if (depth > 0 || (*at != '|' && *at != '}')) {
            depth += (*at == '{') - (*at == '}');
            continue;
        }
        alternatives[count++] = (Text){start, (size_t)(at - start)};
        start = at + 1;
        if (*at == '}') {
            *text = (Text){start, text->length - (size_t)(start - text->start)};
            return count;
        }
    }
    generator_fault("a group is too long or not closed", text->start);
}

static void make_choices(Generator *g, Line *line, Text text)
{
    while (text.length > 0) {
        size_t plain = strcspn(text.start, "${");
        plain = plain < text.length ? plain : text.length;
        append(line, text.start, plain);
        text = (Text){text.start + plain, text.length - plain};
        if (text_skip(&text, "$")) {
            append_string(line, take_placeholder(g, &text));
        } else if (text_skip(&text, "{")) {
            Text alternatives[32];
            unsigned count = take_alternatives(&text, alternatives, COUNT_OF(alternatives));
            /* Braces with no choice in them are LLVM's own. */
            append_string(line, count == 1 ? "{" : "");
            make_choices(g, line, alternatives[count == 1 ? 0 : below(g, count)]);
            append_string(line, count == 1 ? "}" : "");
        }
    }
}

const char *expand_template(Generator *g, const char *template, va_list arguments)
{
    Line filled;
    Line line;
    filled.length = line.length = 0;
    line.text[0] = '\0';
    fill_in(&filled, template, arguments);
    make_choices(g, &line, (Text){filled.text, filled.length});

    if (g->text_used + line.length >= sizeof g->text)
        generator_fault("the program is too long", line.text);
    char *kept = memcpy(g->text + g->text_used, line.text, line.length + 1);
    g->text_used += line.length + 1;
    return kept;
}
