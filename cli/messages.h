/* Messages on stderr, and allocation that ends the program when memory runs out. */
#ifndef WAVEFOLD_CLI_MESSAGES_H
#define WAVEFOLD_CLI_MESSAGES_H

#include <stdbool.h>
#include <stddef.h>

#define PRINTF_LIKE(position) __attribute__((format(printf, position, (position) + 1)))

/* Prints "wavefold: error: ..." and a newline. Returns false, for `return print_error(...)`. */
bool print_error(const char *format, ...) PRINTF_LIKE(1);
void print_warning(const char *format, ...) PRINTF_LIKE(1);

/* Returns `pointer`, or exits with "out of memory" if it is NULL. */
void *must_have(void *pointer) __attribute__((returns_nonnull));

/* The caller frees the result. */
char *format_text(const char *format, ...) PRINTF_LIKE(1);

#endif
