/* File operations that print nothing. */
#include "cc/files.h"

#include "messages.h"
#include "paths.h"
#include "report/tools.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

bool is_ordinary_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

static FILE *open_ordinary_file(const char *path)
{
    return is_ordinary_file(path) ? fopen(path, "rb") : NULL;
}

Bytes load_file(const char *path)
{
    FILE *file = open_ordinary_file(path);
    if (!file)
        return (Bytes){0};
    Bytes bytes = read_back(file);
    fclose(file);
    return bytes;
}

bool file_starts_with(const char *path, const char *magic)
{
    FILE *file = open_ordinary_file(path);
    if (!file)
        return false;
    size_t length = strlen(magic);
    char *start = must_have(malloc(length + 1));
    bool matches = fread(start, 1, length, file) == length && memcmp(start, magic, length) == 0;
    free(start);
    fclose(file);
    return matches;
}

bool have_same_contents(const char *a, const char *b)
{
    Bytes first = load_file(a), second = load_file(b);
    bool is_same = first.data && second.data && first.size == second.size &&
                   memcmp(first.data, second.data, first.size) == 0;
    free(first.data);
    free(second.data);
    return is_same;
}

bool copy_stream(FILE *from, FILE *to)
{
    char buffer[BUFSIZ];
    while (!feof(from) && !ferror(from)) {
        size_t size = fread(buffer, 1, sizeof buffer, from);
        if (fwrite(buffer, 1, size, to) != size)
            return false;
    }
    return !ferror(from) && fflush(to) == 0;
}

bool print_file(const char *path, FILE *to)
{
    Bytes bytes = load_file(path);
    bool is_printed = !bytes.size || fwrite(bytes.data, 1, bytes.size, to) == bytes.size;
    free(bytes.data);
    return fflush(to) == 0 && is_printed;
}

bool copy_file(const char *from, const char *to, const char *mode)
{
    FILE *copy = fopen(to, mode);
    if (!copy)
        return false;
    bool is_copied = print_file(from, copy);
    return fclose(copy) == 0 && is_copied;
}

char *resolve_program(const char *name)
{
    char *path = find_program(name);
    char *resolved = path ? realpath(path, NULL) : NULL;
    free(path);
    return resolved;
}

char *find_own_file(const char *name)
{
    static const char *const folders[] = {"../lib", OWN_FILES_WHEN_INSTALLED};
    char *program = realpath("/proc/self/exe", NULL), *found = NULL;
    for (size_t i = 0; program && !found && i < sizeof folders / sizeof folders[0]; i++) {
        char *relative = join_path(folders[i], name), *path = sibling_path(program, relative);
        found = realpath(path, NULL);
        free(path);
        free(relative);
    }
    free(program);
    return found;
}
