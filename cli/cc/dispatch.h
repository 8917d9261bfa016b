/* `--step=job`: decides what becomes of a job that the hook handed over. */
#ifndef WAVEFOLD_CLI_CC_DISPATCH_H
#define WAVEFOLD_CLI_CC_DISPATCH_H

#include "arguments.h"

/* The inputs are the job's program, and then its words. Returns the job's exit status. */
int dispatch_job(const Arguments *arguments);

#endif
