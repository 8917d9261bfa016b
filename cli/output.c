/* Writing files so that a failure loses nothing. */
#include "output.h"

#include "messages.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

bool flush_stdout(void)
{
    if (fflush(stdout) == 0 && !ferror(stdout))
        return true;
    return print_error("cannot write to stdout: %s", strerror(errno));
}

bool write_file(const char *path, const void *data, size_t size)
{
    if (strcmp(path, "-") == 0) {
        fwrite(data, 1, size, stdout);
        return flush_stdout();
    }
    FILE *file = fopen(path, "wb");
    bool written = file && fwrite(data, 1, size, file) == size;
    if (file && fclose(file) != 0)
        written = false;
    return written || print_error("cannot write '%s': %s", path, strerror(errno));
}
