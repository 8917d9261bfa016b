/* Command lines as lists of words. */
#ifndef WAVEFOLD_CLI_CC_WORD_LIST_H
#define WAVEFOLD_CLI_CC_WORD_LIST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Owns its words. A NULL follows the last, if there are any. */
typedef struct Words {
    char **at;
    size_t count;
} Words;

void add_word(Words *words, const char *word);

/* Adds `word`, which the list then owns. */
void give_word(Words *words, char *word);

void add_words(Words *words, const char *const *more, size_t count);
void add_all_words(Words *words, const Words *more);
void free_words(Words *words);

#define ADD_WORDS(words, ...)                                                                      \
    add_words(words, (const char *[]){__VA_ARGS__},                                                \
              sizeof(const char *[]){__VA_ARGS__} / sizeof(const char *))

bool has_prefix(const char *word, const char *prefix);

uint64_t hash_of_word(const char *word);

/* `list` ends with NULL. */
bool is_listed(const char *word, const char *const *list);

bool has_word(const Words *words, const char *word);
bool has_word_containing(const Words *words, const char *part);

/* The word after the last `flag`, or NULL. */
const char *word_after(const Words *words, const char *flag);

/* The rest of the last word that starts with `prefix`, or NULL. */
const char *text_after(const Words *words, const char *prefix);

/* A copy in which each readable @FILE is replaced by its words, as clang and lld do. */
Words expand_response_files(const Words *words);

#endif
