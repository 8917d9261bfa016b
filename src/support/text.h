/* Slices of text and comma-separated lists. */
#ifndef WAVEFOLD_SUPPORT_TEXT_H
#define WAVEFOLD_SUPPORT_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* Not NUL-terminated. */
typedef struct Text {
    const char *start;
    size_t length;
} Text;

static inline Text text_of(const char *string)
{
    return (Text){string, strlen(string)};
}

static inline bool text_starts_with(Text text, const char *prefix)
{
    size_t length = strlen(prefix);
    return text.length >= length && (length == 0 || memcmp(text.start, prefix, length) == 0);
}

static inline bool text_is(Text text, const char *string)
{
    return text.length == strlen(string) && text_starts_with(text, string);
}

/* Removes `prefix` from the front of `text`, if it is there. */
static inline bool text_skip(Text *text, const char *prefix)
{
    if (!text_starts_with(*text, prefix))
        return false;
    text->start += strlen(prefix);
    text->length -= strlen(prefix);
    return true;
}

/* Takes the next non-empty item, without surrounding spaces, off a comma-separated list. */
bool text_next_item(Text *list, Text *item);

/* Takes a decimal number off the front of `text`. False if there is none or it overflows. */
bool text_take_number(Text *text, uint64_t *number);

#endif
