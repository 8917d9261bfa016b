/* Command lines as lists of words. */
#include "cc/word_list.h"

#include "cc/files.h"
#include "messages.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_RESPONSE_DEPTH = 8
};

void give_word(Words *words, char *word)
{
    words->at = must_have(realloc(words->at, (words->count + 2) * sizeof *words->at));
    words->at[words->count++] = word;
    words->at[words->count] = NULL;
}

void add_word(Words *words, const char *word)
{
    give_word(words, must_have(strdup(word)));
}

void add_words(Words *words, const char *const *more, size_t count)
{
    for (size_t i = 0; i < count; i++)
        add_word(words, more[i]);
}

void add_all_words(Words *words, const Words *more)
{
    add_words(words, (const char *const *)more->at, more->count);
}

void free_words(Words *words)
{
    for (size_t i = 0; i < words->count; i++)
        free(words->at[i]);
    free(words->at);
    *words = (Words){0};
}

bool has_prefix(const char *word, const char *prefix)
{
    return strncmp(word, prefix, strlen(prefix)) == 0;
}

/* FNV-1a */
uint64_t hash_of_word(const char *word)
{
    uint64_t hash = UINT64_C(0xCBF29CE484222325);
    for (; *word; word++)
        hash = (hash ^ (unsigned char)*word) * UINT64_C(0x100000001B3);
    return hash;
}

bool is_listed(const char *word, const char *const *list)
{
    while (*list && strcmp(*list, word) != 0)
        list++;
    return *list != NULL;
}

bool has_word(const Words *words, const char *word)
{
    return words->count && is_listed(word, (const char *const *)words->at);
}

bool has_word_containing(const Words *words, const char *part)
{
    for (size_t i = 0; i < words->count; i++)
        if (strstr(words->at[i], part))
            return true;
    return false;
}

const char *word_after(const Words *words, const char *flag)
{
    for (size_t i = words->count; i-- > 1;)
        if (strcmp(words->at[i - 1], flag) == 0)
            return words->at[i];
    return NULL;
}

const char *text_after(const Words *words, const char *prefix)
{
    for (size_t i = words->count; i-- > 0;)
        if (has_prefix(words->at[i], prefix))
            return words->at[i] + strlen(prefix);
    return NULL;
}

/* Removes the quotes and backslashes of the word at `text` in place, and returns what follows. */
static char *cut_word(char *text)
{
    char *end = text, quote = 0;
    for (; *text && (quote || !isspace((unsigned char)*text)); text++) {
        if (*text == '\\' && text[1])
            *end++ = *++text;
        else if (*text == quote)
            quote = 0;
        else if (!quote && (*text == '"' || *text == '\''))
            quote = *text;
        else
            *end++ = *text;
    }
    char *rest = *text ? text + 1 : text;
    *end = '\0';
    return rest;
}

static void add_expanded(Words *words, const char *word, unsigned depth)
{
    Bytes file = word[0] == '@' && depth < MAX_RESPONSE_DEPTH ? load_file(word + 1) : (Bytes){0};
    if (!file.data) {
        add_word(words, word);
        return;
    }
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    char *rest = file.data + (has_prefix(file.data, byte_order_mark) ? strlen(byte_order_mark) : 0);
    while (*(rest += strspn(rest, " \t\r\n\v\f"))) {
        const char *next = rest;
        rest = cut_word(rest);
        /* A file that names itself is the compiler's to refuse. */
        add_expanded(words, next, strcmp(next, word) == 0 ? MAX_RESPONSE_DEPTH : depth + 1);
    }
    free(file.data);
}

Words expand_response_files(const Words *words)
{
    Words expanded = {0};
    for (size_t i = 0; i < words->count; i++)
        add_expanded(&expanded, words->at[i], 0);
    return expanded;
}
