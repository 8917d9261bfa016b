/* Building and printing JSON documents that hold users' text. */
#include "documents.h"

#include "output.h"

#include <stdlib.h>
#include <string.h>

static void print_byte(FILE *stream, unsigned char byte, bool escaped)
{
    if (escaped)
        fprintf(stream, "\\%02X", byte);
    else
        fputc(byte, stream);
}

json_t *json_from_bytes(const char *text, size_t length)
{
    length = length ? strnlen(text, length) : 0;
    json_t *string = json_stringn(length ? text : "", length);
    if (string)
        return string;
    Draft draft;
    open_draft(&draft);
    for (size_t i = 0; i < length; i++)
        print_byte(draft.stream, (unsigned char)text[i], (unsigned char)text[i] >= 0x80);
    char *escaped = close_draft(&draft);
    string = json_string(escaped);
    free(escaped);
    return string;
}

json_t *json_from_text(const char *text)
{
    return json_from_bytes(text, strlen(text));
}

const char *text_member(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

json_int_t number_member(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

void add_to_member(json_t *object, const char *key, json_int_t amount)
{
    json_object_set_new(object, key, json_integer(number_member(object, key) + amount));
}

void print_json(FILE *stream, const json_t *document)
{
    json_dumpf(document, stream, JSON_INDENT(2));
    fputc('\n', stream);
}

void print_escaped(FILE *stream, const char *text)
{
    for (; *text; text++)
        print_byte(stream, (unsigned char)*text, (unsigned char)*text < ' ' || *text == '\177');
}
