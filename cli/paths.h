/* Questions about file names. */
#ifndef WAVEFOLD_CLI_PATHS_H
#define WAVEFOLD_CLI_PATHS_H

#include <stdbool.h>

/* Whether `path` is "-". */
bool is_standard_stream(const char *path);
bool is_folder(const char *path);

/* Whether both name one ordinary file or folder, which need not exist yet. */
bool is_same_file(const char *a, const char *b);

bool has_suffix(const char *path, const char *suffix);

/* .ll or .bc */
bool has_module_extension(const char *path);

const char *last_component(const char *path);

/* The caller frees the result of these two. */
char *join_path(const char *folder, const char *name);
char *sibling_path(const char *path, const char *name);

#endif
