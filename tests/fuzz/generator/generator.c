/* Random numbers, and the lines of a program. */
#include "generator/generator.h"

#include "generator/operands.h"

#include <stdio.h>
#include <stdlib.h>

uint64_t random_word(Generator *g)
{
    g->random += 0xD1B54A32D192ED03u;
    return hash_step(hash_step(g->random >> 32, g->random), 0);
}

void generator_fault(const char *problem, const char *subject)
{
    (void)fprintf(stderr, "wavefold-fuzz: %s: %s\n", problem, subject);
    abort();
}

void add_line(Lines *lines, const char *line)
{
    if (lines->count == COUNT_OF(lines->items))
        generator_fault("too many lines", line);
    lines->items[lines->count++] = line;
}

bool add_line_once(Lines *lines, const char *line)
{
    for (unsigned i = 0; i < lines->count; i++)
        if (strcmp(lines->items[i], line) == 0)
            return false;
    add_line(lines, line);
    return true;
}

void add_value(Values *values, Value value)
{
    if (values->count == COUNT_OF(values->items))
        generator_fault("too many values", value.name);
    values->items[values->count++] = value;
}

const char *spell(Generator *g, const char *template, ...)
{
    va_list arguments;
    va_start(arguments, template);
    const char *text = expand_template(g, template, arguments);
    va_end(arguments);
    return text;
}

Value fresh_name(Generator *g, Type type)
{
    return (Value){type, spell(g, "%%v%u", ++g->names)};
}

static bool calls_convergent_intrinsic(const char *instruction)
{
    const char *callee = strchr(instruction, '@');
    if (!callee++)
        return false; /* inline assembly */
    const Intrinsic *intrinsic = find_intrinsic((Text){callee, strcspn(callee, "(")});
    return intrinsic && (intrinsic->traits & TRAIT_CONVERGENT);
}

/* Adds what the function asks of all its calls, in front of any metadata. */
static const char *dress_call(Generator *g, const char *call)
{
    const char *attributes = g->strict_floats ? " strictfp" : "";
    if (g->token && calls_convergent_intrinsic(call))
        attributes =
            spell(g, "%s convergent [ \"convergencectrl\"(token %s) ]", attributes, g->token);
    else if (strstr(call, "convergencectrl"))
        attributes = "";
    if (!attributes[0])
        return call;
    const char *metadata = strstr(call, ", !");
    char *head = (char *)spell(g, "%s", call);
    if (metadata)
        head[metadata - call] = '\0';
    return spell(g, "%s%s%s", head, attributes, metadata ? metadata : "");
}

static const char *dress(Generator *g, const char *instruction)
{
    if (text_starts_with(text_of(instruction), "call "))
        instruction = dress_call(g, instruction);
    if (!g->debug_info)
        return instruction;
    return spell(g, "%s, !dbg !DILocation(line: %u, scope: !3)", instruction, g->body.count + 1);
}

static Value define(Generator *g, Type type, const char *instruction)
{
    Value value = fresh_name(g, type);
    add_line(&g->body, spell(g, "  %v = %s", value, dress(g, instruction)));
    if (g->debug_info && type != OTHER_TYPE && !strstr(instruction, "phi ") && chance(g, 20))
        add_line(&g->body,
                 spell(g, "  #dbg_value(%V, !4, !DIExpression(), !DILocation(scope: !3))", value));
    return value;
}

Value emit(Generator *g, Type type, const char *template, ...)
{
    va_list arguments;
    va_start(arguments, template);
    const char *instruction = expand_template(g, template, arguments);
    va_end(arguments);
    return define(g, type, instruction);
}

void emit_void(Generator *g, const char *template, ...)
{
    va_list arguments;
    va_start(arguments, template);
    const char *instruction = expand_template(g, template, arguments);
    va_end(arguments);
    add_line(&g->body, spell(g, "  %s", dress(g, instruction)));
}

Value emit_amdgcn(Generator *g, Type type, const char *template, ...)
{
    va_list arguments;
    va_start(arguments, template);
    const char *callee = expand_template(g, template, arguments);
    va_end(arguments);
    const char *flags = holds_floats(type) ? float_flags(g) : "";
    const char *promise =
        chance(g, 5) && !strstr(callee, "poison") && !strstr(callee, "undef") ? "noundef" : "";
    return emit(g, type, "call %s %s %t @llvm.amdgcn.%s", flags, promise, type, callee);
}

Value operand_from(Generator *g, Type type, const char *template, ...)
{
    va_list arguments;
    va_start(arguments, template);
    const char *name = expand_template(g, template, arguments);
    va_end(arguments);
    return (Value){type, name};
}
