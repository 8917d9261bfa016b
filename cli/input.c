/* Getting input into memory: files, stdin, and the files under a folder. */
#include "input.h"

#include "messages.h"
#include "paths.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum {
    MAX_INPUT_SIZE = 1 << 30
};

const char *input_name(const char *path)
{
    return is_standard_stream(path) ? "<stdin>" : path;
}

/* Returns 0 or an errno value. */
static int read_stream(FILE *file, Bytes *bytes)
{
    *bytes = (Bytes){NULL, 0};
    size_t capacity = 1 << 16;
    struct stat status;
    if (fstat(fileno(file), &status) == 0 && S_ISREG(status.st_mode)) {
        if (status.st_size > MAX_INPUT_SIZE)
            return EFBIG;
        capacity = (size_t)status.st_size + 1;
    }
    for (;;) {
        bytes->data = must_have(realloc(bytes->data, capacity + 1));
        bytes->size += fread(bytes->data + bytes->size, 1, capacity - bytes->size, file);
        bytes->data[bytes->size] = '\0';
        if (ferror(file))
            return errno;
        if (feof(file))
            return 0;
        if (bytes->size > MAX_INPUT_SIZE)
            return EFBIG;
        capacity = capacity < MAX_INPUT_SIZE / 2 ? capacity * 2 : MAX_INPUT_SIZE + 1;
    }
}

bool read_input(const char *path, Bytes *bytes)
{
    FILE *file = is_standard_stream(path) ? stdin : fopen(path, "rb");
    if (!file)
        return print_error("cannot read '%s': %s", path, strerror(errno));
    int error = read_stream(file, bytes);
    if (file != stdin)
        fclose(file);
    if (!error)
        return true;
    free(bytes->data);
    return print_error("cannot read '%s': %s", input_name(path),
                       error == EFBIG ? "it is larger than the limit of 1 GiB" : strerror(error));
}

Bytes read_back(FILE *file)
{
    Bytes bytes = {NULL, 0};
    if (fseek(file, 0, SEEK_SET) == 0 && read_stream(file, &bytes) == 0)
        return bytes;
    free(bytes.data);
    return (Bytes){must_have(strdup("")), 0};
}

static void add_file(InputList *list, const char *path, size_t folder_length)
{
    if (list->count == list->capacity) {
        list->capacity = list->capacity ? list->capacity * 2 : 64;
        list->files = must_have(realloc(list->files, list->capacity * sizeof *list->files));
    }
    char *copy = must_have(strdup(path));
    const char *relative_path = copy + folder_length;
    list->files[list->count++] = (InputFile){copy, relative_path + strspn(relative_path, "/")};
}

static int is_visible(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

/* Links to folders are not followed, so there are no cycles. */
static bool add_folder(InputList *list, const char *folder, size_t root_length,
                       const char *excluded)
{
    struct dirent **entries;
    int count = scandir(folder, &entries, is_visible, alphasort);
    if (count < 0)
        return print_error("cannot read the folder '%s': %s", folder, strerror(errno));
    bool succeeded = true;
    for (int i = 0; i < count; i++) {
        char *path = join_path(folder, entries[i]->d_name);
        struct stat status;
        if (lstat(path, &status) == 0 && S_ISDIR(status.st_mode)) {
            if (!excluded || !is_same_file(path, excluded))
                succeeded = succeeded && add_folder(list, path, root_length, excluded);
        } else if (has_module_extension(path)) {
            add_file(list, path, root_length);
        }
        free(path);
        free(entries[i]);
    }
    free(entries);
    return succeeded;
}

bool list_inputs(const char *const *paths, size_t count, const char *excluded, InputList *list)
{
    *list = (InputList){0};
    for (size_t i = 0; i < count; i++) {
        size_t count_before = list->count;
        if (is_standard_stream(paths[i]) || !is_folder(paths[i]))
            add_file(list, paths[i], (size_t)(last_component(paths[i]) - paths[i]));
        else if (!add_folder(list, paths[i], strlen(paths[i]), excluded))
            return false;
        if (list->count == count_before)
            return print_error("the folder '%s' holds no .ll or .bc file", paths[i]);
    }
    return true;
}

void free_input_list(InputList *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(list->files[i].path);
    free(list->files);
}
