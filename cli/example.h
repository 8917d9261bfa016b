/* Runs a rule on its example, examples/rules/NAME.ll. An example is a small module that may
 * have a "; flags: ..." line, and a "; llvm: N" line if it needs that version or later. */
#ifndef WAVEFOLD_CLI_EXAMPLE_H
#define WAVEFOLD_CLI_EXAMPLE_H

#include <stdbool.h>

typedef struct Example {
    unsigned needed_llvm; /* not 0 if this build is too old; then the rest is NULL */
    char *flags;
    char *before; /* the functions that the module defines */
    char *after;
} Example;

/* Fails with a message if there is no example or the rule does not change it. Call
 * free_example in either case. */
bool run_example(const char *rule, Example *example);
void free_example(Example *example);

#endif
