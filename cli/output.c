/* Writing files so that a failure loses nothing. */
#include "output.h"

#include "messages.h"
#include "paths.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

sigset_t hold_signals(void)
{
    sigset_t all, earlier;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &earlier);
    return earlier;
}

void release_signals(sigset_t earlier)
{
    sigprocmask(SIG_SETMASK, &earlier, NULL);
}

/* Below, a function that returns int gives 0 or an errno value. */

static int write_all(int descriptor, const char *data, size_t size)
{
    while (size > 0) {
        ssize_t written = write(descriptor, data, size);
        if (written < 0)
            return errno;
        data += written;
        size -= (size_t)written;
    }
    return 0;
}

/* For devices and pipes, which cannot be replaced. */
static int write_through(const char *path, const char *data, size_t size)
{
    int descriptor = open(path, O_WRONLY | O_APPEND);
    if (descriptor < 0)
        return errno;
    int error = write_all(descriptor, data, size);
    close(descriptor);
    return error;
}

/* The file at the end of a chain of symbolic links, which need not exist. */
static char *follow_links(const char *path)
{
    char *current = must_have(strdup(path));
    char link[PATH_MAX];
    for (ssize_t length; (length = readlink(current, link, sizeof link - 1)) > 0;) {
        link[length] = '\0';
        char *next = link[0] == '/' ? must_have(strdup(link)) : sibling_path(current, link);
        free(current);
        current = next;
    }
    return current;
}

static mode_t mode_of_new_files(void)
{
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

static int write_and_rename(char *temporary, const char *path, const struct stat *old,
                            const char *data, size_t size)
{
    int descriptor = mkstemp(temporary);
    if (descriptor < 0)
        return errno;
    /* Some file systems have no modes; the contents matter more. */
    fchmod(descriptor, old ? old->st_mode & 0777 : mode_of_new_files());
    int error = write_all(descriptor, data, size);
    if (!error && old && fsync(descriptor) != 0)
        error = errno;
    if (close(descriptor) != 0 && !error)
        error = errno;
    if (!error && rename(temporary, path) != 0)
        error = errno;
    if (error)
        unlink(temporary);
    return error;
}

static int replace(const char *path, const struct stat *old, const char *data, size_t size)
{
    char *target = follow_links(path);
    char *temporary = sibling_path(target, ".wavefold-XXXXXX");
    sigset_t earlier = hold_signals();
    int error = write_and_rename(temporary, target, old, data, size);
    release_signals(earlier);
    free(temporary);
    free(target);
    return error;
}

/* /dev/stdout and its kin stand for a descriptor, even if that leads to an ordinary file. */
static bool names_a_descriptor(const char *path)
{
    static const char *const prefixes[] = {"/dev/std", "/dev/fd/", "/proc/self/fd/"};
    for (size_t i = 0; i < sizeof prefixes / sizeof prefixes[0]; i++)
        if (strncmp(path, prefixes[i], strlen(prefixes[i])) == 0)
            return true;
    return false;
}

static int write_path(const char *path, const char *data, size_t size)
{
    struct stat old;
    if (stat(path, &old) != 0)
        return errno == ENOENT ? replace(path, NULL, data, size) : errno;
    if (!S_ISREG(old.st_mode) || names_a_descriptor(path))
        return write_through(path, data, size);
    return access(path, W_OK) == 0 ? replace(path, &old, data, size) : errno;
}

bool write_file(const char *path, const void *data, size_t size)
{
    if (is_standard_stream(path)) {
        fwrite(data, 1, size, stdout);
        return flush_stdout();
    }
    int error = write_path(path, data, size);
    return !error || print_error("cannot write '%s': %s", path, strerror(error));
}

bool flush_stdout(void)
{
    if (fflush(stdout) == 0 && !ferror(stdout))
        return true;
    return print_error("cannot write to stdout: %s", strerror(errno));
}

bool create_folders_for(const char *path)
{
    char *copy = must_have(strdup(path));
    bool created = true;
    for (char *slash = strchr(copy + 1, '/'); slash && created; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        int error = mkdir(copy, 0777) == 0 ? 0 : errno;
        if (error && !is_folder(copy))
            created = print_error("cannot create the folder '%s': %s", copy, strerror(error));
        *slash = '/';
    }
    free(copy);
    return created;
}

void open_draft(Draft *draft)
{
    *draft = (Draft){0};
    draft->stream = must_have(open_memstream(&draft->text, &draft->size));
}

char *close_draft(Draft *draft)
{
    bool failed = ferror(draft->stream);
    failed |= fclose(draft->stream) != 0;
    return must_have(failed ? NULL : draft->text);
}

bool save_draft(Draft *draft, const char *path)
{
    char *text = close_draft(draft);
    bool written = write_file(path, text, draft->size);
    free(text);
    return written;
}
