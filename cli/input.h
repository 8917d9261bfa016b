/* Getting input into memory: files, stdin, and the files under a folder. */
#ifndef WAVEFOLD_CLI_INPUT_H
#define WAVEFOLD_CLI_INPUT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

/* A NUL follows the data. */
typedef struct Bytes {
    char *data;
    size_t size;
} Bytes;

/* "<stdin>" for "-". */
const char *input_name(const char *path);

/* Reads `path` ("-" is stdin). Prints the cause of a failure. The caller frees the data. */
bool read_input(const char *path, Bytes *bytes);

/* All that a child process wrote to the temporary `file`. The caller frees the data. */
Bytes read_back(FILE *file);

typedef struct InputFile {
    char *path;
    const char *relative_path; /* the part of `path` below its folder, or its last component */
} InputFile;

typedef struct InputList {
    InputFile *files;
    size_t count;
    size_t capacity;
} InputList;

/* Replaces each folder among `paths` by the .ll and .bc files under it, in order of name,
 * leaving out the subfolder `excluded` (or NULL). Prints the cause of a failure. Call
 * free_input_list in either case. */
bool list_inputs(const char *const *paths, size_t count, const char *excluded, InputList *list);
void free_input_list(InputList *list);

#endif
