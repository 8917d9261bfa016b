/* The steps that run on the compiler's libLLVM, or on a substitute. */
#ifndef WAVEFOLD_CLI_CC_REWRITE_H
#define WAVEFOLD_CLI_CC_REWRITE_H

#include "arguments.h"

typedef enum RewriteOperand {
    REWRITE_INPUT,
    REWRITE_OUTPUT,  /* not written if no rule fires */
    REWRITE_NO_CODE, /* a file that is made if the module defines no function */
    REWRITE_SOURCE,
    REWRITE_PROCESSOR,
    REWRITE_FEATURES,
    REWRITE_SAVED, /* for --save-ir, or "" */
    REWRITE_CLANG,
    REWRITE_BACK_END_FLAGS /* all the rest */
} RewriteOperand;

/* --step=rewrite */
ExitStatus rewrite_module(const Arguments *arguments);

/* --step=copy INPUT OUTPUT: reads and writes as rewrite_module does, to test the round trip. */
ExitStatus copy_module(const Arguments *arguments);

#endif
