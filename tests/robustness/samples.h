/* The modules named on a test's command line, each with the options of its "; flags:" line. */
#ifndef WAVEFOLD_TESTS_SAMPLES_H
#define WAVEFOLD_TESTS_SAMPLES_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <llvm-c/Core.h>
#include <wavefold.h>

typedef struct Sample {
    const char *path;
    char *text;
    wavefold_options *options; /* with a handler for every kind of remark */
} Sample;

extern Sample *samples;
extern size_t sample_count;

/* Leaves out modules that need a newer LLVM. Exits if there is none or one cannot be read. */
void load_samples(int argc, char **argv);

/* In a new context, which dispose_with_context ends. NULL if the text does not parse. */
LLVMModuleRef parse_sample(const Sample *sample);
void dispose_with_context(LLVMModuleRef module);

bool module_verifies(LLVMModuleRef module);

/* The optimized text, for LLVMDisposeMessage. NULL on failure. */
char *optimize_sample(const Sample *sample);

#endif
