/* Finds the libLLVM that can read a job's IR. */
#ifndef WAVEFOLD_CLI_CC_LIBRARIES_H
#define WAVEFOLD_CLI_CC_LIBRARIES_H

#include "cc/job.h"

typedef struct Libraries {
    Words paths;       /* values for --llvm, the best first; "" is wavefold's own LLVM */
    bool is_compilers; /* then there is one, and its IR needs no test */
    unsigned major;    /* of the job's LLVM */
    bool is_snapshot;  /* known only unless `is_compilers` */
} Libraries;

/* Gives up on a compiler that no library can serve. */
bool find_libraries(Job *job, Libraries *libraries);

#endif
