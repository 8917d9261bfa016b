/* Messages on stderr, and allocation that ends the program when memory runs out. */
#include "messages.h"

#include "command.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void *must_have(void *pointer)
{
    if (!pointer) {
        fputs("wavefold: error: out of memory\n", stderr);
        exit(STATUS_ERROR);
    }
    return pointer;
}

static char *format_list(const char *format, va_list values)
{
    char *text = NULL;
    size_t size = 0;
    FILE *stream = must_have(open_memstream(&text, &size));
    vfprintf(stream, format, values);
    fclose(stream);
    return must_have(text);
}

char *format_text(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    char *text = format_list(format, values);
    va_end(values);
    return text;
}

/* One write for the whole message, so that parallel jobs do not interleave theirs. */
static void print_message(const char *severity, const char *format, va_list values)
{
    char *text = format_list(format, values);
    fprintf(stderr, "wavefold: %s: %s\n", severity, text);
    free(text);
}

bool print_error(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    print_message("error", format, values);
    va_end(values);
    return false;
}

void print_warning(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    print_message("warning", format, values);
    va_end(values);
}
