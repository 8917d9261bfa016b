/* Building and printing JSON documents that hold users' text. */
#ifndef WAVEFOLD_CLI_DOCUMENTS_H
#define WAVEFOLD_CLI_DOCUMENTS_H

#include <jansson.h>
#include <stdio.h>

/* Like json_stringn, but if the text is not UTF-8 its high bytes become \XX, as in LLVM IR. */
json_t *json_from_bytes(const char *text, size_t length);
json_t *json_from_text(const char *text);

/* A member of `object`: "" or 0 if it is missing or null. */
const char *text_member(const json_t *object, const char *key);
json_int_t number_member(const json_t *object, const char *key);

void add_to_member(json_t *object, const char *key, json_int_t amount);

void print_json(FILE *stream, const json_t *document);

/* Prints `text` with control characters as \XX, so that it cannot command a terminal. */
void print_escaped(FILE *stream, const char *text);

#endif
