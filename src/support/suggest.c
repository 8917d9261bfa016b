#include "support/suggest.h"

#include <ctype.h>
#include <string.h>

enum {
    LONGEST_NAME = 63,
    ROWS = 3
};

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* Edit distance without regard to case, where swapping two neighbours is one edit. */
static size_t distance(const char *typed, size_t typed_length, const char *name)
{
    size_t length = smaller(strlen(name), LONGEST_NAME);
    size_t rows[ROWS][LONGEST_NAME + 1] = {{0}};
    for (size_t j = 0; j <= length; j++)
        rows[0][j] = j;
    for (size_t i = 1; i <= typed_length; i++) {
        size_t *row = rows[i % ROWS];
        const size_t *above = rows[(i - 1) % ROWS];
        row[0] = i;
        for (size_t j = 1; j <= length; j++) {
            size_t differs = tolower((unsigned char)typed[i - 1]) != name[j - 1];
            row[j] = smaller(above[j - 1] + differs, smaller(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && typed[i - 1] == name[j - 2] && typed[i - 2] == name[j - 1])
                row[j] = smaller(row[j], rows[(i - 2) % ROWS][j - 2] + 1);
        }
    }
    return rows[typed_length % ROWS][length];
}

const char *closest_name(const char *typed, size_t typed_length,
                         const char *(*name_at)(size_t index))
{
    if (typed_length == 0 || typed_length > LONGEST_NAME)
        return NULL;
    const char *closest = NULL;
    size_t least = typed_length / 3 + 2;
    for (size_t i = 0; name_at(i); i++) {
        const char *name = name_at(i);
        size_t edits = distance(typed, typed_length, name);
        /* Leaving off the start, as in "zero-lod" or "1100", counts as one slip. */
        size_t length = strlen(name);
        if (typed_length >= 3 && length > typed_length &&
            memcmp(name + length - typed_length, typed, typed_length) == 0)
            edits = 1;
        if (edits < least) {
            least = edits;
            closest = name;
        }
    }
    return closest;
}

const char *slip_of_name(const char *typed, size_t typed_length,
                         const char *(*name_at)(size_t index))
{
    const char *closest = closest_name(typed, typed_length, name_at);
    size_t most_edits = typed_length < 8 ? 1 : 2;
    return closest && distance(typed, typed_length, closest) <= most_edits ? closest : NULL;
}
