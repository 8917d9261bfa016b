#include "support/text.h"

bool text_next_item(Text *list, Text *item)
{
    while (text_skip(list, ",") || text_skip(list, " "))
        continue;
    if (list->length == 0)
        return false;
    const char *comma = memchr(list->start, ',', list->length);
    *item = (Text){list->start, comma ? (size_t)(comma - list->start) : list->length};
    list->start += item->length;
    list->length -= item->length;
    while (item->start[item->length - 1] == ' ')
        item->length--;
    return true;
}

bool text_take_number(Text *text, uint64_t *number)
{
    size_t digits = 0;
    *number = 0;
    for (; digits < text->length; digits++) {
        unsigned digit = (unsigned)(text->start[digits] - '0');
        if (digit > 9)
            break;
        if (*number > (UINT64_MAX - digit) / 10)
            return false;
        *number = *number * 10 + digit;
    }
    if (digits == 0)
        return false;
    text->start += digits;
    text->length -= digits;
    return true;
}
