/* The temporary folder through which one `wavefold cc` and its jobs know of each other. */
#include "cc/workspace.h"

#include "cc/files.h"
#include "paths.h"

#include <errno.h>
#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MAX_OPEN_FOLDERS = 4
};

char *create_workspace(void)
{
    const char *folder = getenv("TMPDIR");
    bool is_usable = folder && folder[0] == '/' && !strpbrk(folder, " \t\n:$") && is_folder(folder);
    char *path = join_path(is_usable ? folder : "/tmp", "wavefold-cc-XXXXXX");
    if (mkdtemp(path))
        return path;
    free(path);
    return NULL;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    remove(path);
    return 0;
}

void remove_workspace(const char *workspace)
{
    nftw(workspace, remove_entry, MAX_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

static FILE *open_entry(const char *workspace, const char *entry, const char *mode)
{
    char *path = join_path(workspace, entry);
    FILE *file = fopen(path, mode);
    free(path);
    return file;
}

bool save_words(const char *workspace, const char *entry, const Words *words)
{
    FILE *file = open_entry(workspace, entry, "wb");
    if (!file)
        return false;
    bool is_written = true;
    for (size_t i = 0; is_written && i < words->count; i++)
        is_written = fwrite(words->at[i], strlen(words->at[i]) + 1, 1, file) == 1;
    return fclose(file) == 0 && is_written;
}

Words load_words(const char *workspace, const char *entry)
{
    char *path = join_path(workspace, entry);
    Bytes bytes = load_file(path);
    Words words = {0};
    for (size_t at = 0; at < bytes.size; at += strlen(bytes.data + at) + 1)
        add_word(&words, bytes.data + at);
    free(bytes.data);
    free(path);
    return words;
}

bool set_mark(const char *workspace, const char *entry)
{
    FILE *file = open_entry(workspace, entry, "wx");
    if (!file)
        return errno != EEXIST;
    fclose(file);
    return true;
}

bool has_mark(const char *workspace, const char *entry)
{
    char *path = join_path(workspace, entry);
    bool is_there = access(path, F_OK) == 0;
    free(path);
    return is_there;
}

char *add_link(const char *workspace, const char *entry, const char *target)
{
    char *path = join_path(workspace, entry);
    if (target && symlink(target, path) == 0)
        return path;
    free(path);
    return NULL;
}
