/* Splits a `clang -cc1` job between its optimizer and its back end. */
#ifndef WAVEFOLD_CLI_CC_COMPILE_H
#define WAVEFOLD_CLI_CC_COMPILE_H

#include "cc/job.h"

/* Whether the job optimizes code for an AMD GPU. */
bool is_device_compile(const Job *job);

/* Whether it makes bitcode that a link in the same command optimizes further. */
bool is_left_to_link(const Job *job);
_Noreturn void defer_to_link(const Job *job);

/* Returns whether the job's output was made. */
bool compile_in_halves(Job *job);

#endif
