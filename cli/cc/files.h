/* File operations that print nothing, because the launcher has a way out of every failure. */
#ifndef WAVEFOLD_CLI_CC_FILES_H
#define WAVEFOLD_CLI_CC_FILES_H

#include "input.h"

bool is_ordinary_file(const char *path);

/* The data is NULL unless `path` is a readable ordinary file: a pipe can be read only once, and
 * that is left to the compiler. The caller frees the data. */
Bytes load_file(const char *path);

bool file_starts_with(const char *path, const char *magic);
bool have_same_contents(const char *a, const char *b);

bool copy_stream(FILE *from, FILE *to);

/* A file that is not there counts as empty. */
bool print_file(const char *path, FILE *to);

/* The same, to a file that is opened in `mode`. */
bool copy_file(const char *from, const char *to, const char *mode);

/* Where a shell would find the program `name`, with links resolved, or NULL. The caller frees it.
 */
char *resolve_program(const char *name);

/* A file that is installed with the program, or NULL. The caller frees it. */
char *find_own_file(const char *name);

#endif
