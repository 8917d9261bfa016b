/* Finds the row of an instruction's name, and reads its signature. */
#include "check/machine/alu/alu.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* The types that a name has in the places of '*' and '#'. */
typedef struct Wildcards {
    ValueType star;
    ValueType hash;
} Wildcards;

/* Reads a type such as u24, bf16 or f16x2, and advances. Its kind is 0 if there is none. */
static ValueType read_type(const char **text)
{
    bool is_bfloat = strncmp(*text, "bf", 2) == 0;
    const char *letter = *text + is_bfloat;
    if (!*letter || !strchr("buif", *letter) || !isdigit((unsigned char)letter[1]))
        return (ValueType){0};
    char *end;
    unsigned long width = strtoul(letter + 1, &end, 10);
    if (!width || width > 64)
        return (ValueType){0};
    *text = end;
    ValueType type = {*letter, (uint8_t)width, FORMAT_NONE, sim_skip(text, "x2")};
    if (type.kind == 'f')
        type.format = is_bfloat     ? FORMAT_BFLOAT
                      : width == 16 ? FORMAT_HALF
                      : width == 32 ? FORMAT_SINGLE
                                    : FORMAT_DOUBLE;
    type.width = type.is_pair ? 32 : type.width;
    return type.format && width < 16 ? (ValueType){0} : type;
}

ValueType machine_type_named(const char *name)
{
    return read_type(&name);
}

static bool matches(const Row *row, const char *pattern, const char *name, Wildcards *types)
{
    for (; *pattern && *pattern != ' '; pattern++) {
        if (*pattern == '*') {
            types->star = read_type(&name);
            if (!types->star.kind || (types->star.kind == 'f') != (row->real != NULL))
                return false;
        } else if (*pattern == '#') {
            types->hash = read_type(&name);
            if (!types->hash.kind)
                return false;
        } else if (*pattern != *name++) {
            return false;
        }
    }
    return !*name;
}

static void read_signature(Formula *formula, Wildcards types)
{
    bool is_source = false;
    for (const char *text = formula->row->signature; *text; text += strspn(text, " ")) {
        ValueType type = read_type(&text);
        char mark = type.kind ? '\0' : *text++;
        if (mark == '*' || mark == '#')
            type = mark == '*' ? types.star : types.hash;
        if (mark == 'm')
            type = (ValueType){.kind = 'm', .width = 1};
        if (mark == 'd') {
            type = formula->result;
            formula->accumulates = true;
            formula->accumulator = formula->source_count;
        }
        if (mark == '=')
            is_source = true;
        else if (is_source)
            formula->sources[formula->source_count++] = type;
        else if (mark == 'm')
            formula->gives_mask = true;
        else
            formula->result = type;
    }
}

static bool find_in(const Row *rows, const char *name, Formula *formula)
{
    for (const Row *row = rows; row->names; row++) {
        for (const char *pattern = row->names; pattern; pattern = strchr(pattern, ' ')) {
            pattern += *pattern == ' ';
            Wildcards types = {0};
            if (!matches(row, pattern, name, &types))
                continue;
            *formula = (Formula){.row = row};
            read_signature(formula, types);
            return true;
        }
    }
    return false;
}

bool machine_find_formula(RowTable table, const char *name, Formula *formula)
{
    return (table == ROWS_ATOMIC && find_in(machine_atomic_rows, name, formula)) ||
           find_in(table == ROWS_SCALAR ? machine_scalar_rows : machine_vector_rows, name,
                   formula) ||
           find_in(machine_real_rows, name, formula) || find_in(machine_float_rows, name, formula);
}
