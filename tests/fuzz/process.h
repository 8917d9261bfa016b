/* Child processes, which keep a crash or an endless loop from ending the run. */
#ifndef WAVEFOLD_FUZZ_PROCESS_H
#define WAVEFOLD_FUZZ_PROCESS_H

#include "messages.h"

#include <stdbool.h>
#include <stddef.h>

/* Zeroed memory that children share with their parent. It is never freed. */
void *shared_memory(size_t size);

/* Calls `work` in a child. Returns NULL if that ended normally, else how it ended. */
const char *run_isolated(void (*work)(void *context), void *context, bool quiet);

/* In a child: it is killed if it works for ten more seconds without calling this again. */
void restart_time_limit(void);
void cancel_time_limit(void);

/* The ending of a child that was so killed. */
extern const char out_of_time[];

#endif
