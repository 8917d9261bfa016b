/* Questions about file names. */
#include "paths.h"

#include "messages.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

bool is_standard_stream(const char *path)
{
    return strcmp(path, "-") == 0;
}

bool is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static bool is_same_existing_file(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino && (S_ISREG(first.st_mode) || S_ISDIR(first.st_mode));
}

bool is_same_file(const char *a, const char *b)
{
    struct stat status;
    if (is_standard_stream(a) || is_standard_stream(b))
        return false;
    if (stat(a, &status) == 0)
        return is_same_existing_file(a, b);
    char *folder_of_a = sibling_path(a, ".");
    char *folder_of_b = sibling_path(b, ".");
    bool same = strcmp(last_component(a), last_component(b)) == 0 &&
                is_same_existing_file(folder_of_a, folder_of_b);
    free(folder_of_a);
    free(folder_of_b);
    return same;
}

bool has_suffix(const char *path, const char *suffix)
{
    size_t length = strlen(path);
    return length >= strlen(suffix) && strcmp(path + length - strlen(suffix), suffix) == 0;
}

bool has_module_extension(const char *path)
{
    return has_suffix(path, ".ll") || has_suffix(path, ".bc");
}

const char *last_component(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *join_path(const char *folder, const char *name)
{
    return format_text("%s%s%s", folder, has_suffix(folder, "/") ? "" : "/", name);
}

char *sibling_path(const char *path, const char *name)
{
    return format_text("%.*s%s", (int)(last_component(path) - path), path, name);
}
