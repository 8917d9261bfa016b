/* Splits a `clang -cc1` job between its optimizer and its back end. */
#ifndef WAVEFOLD_CLI_CC_SPLIT_JOB_H
#define WAVEFOLD_CLI_CC_SPLIT_JOB_H

#include "cc/job.h"

/* Whether the job compiles for an AMD GPU. The rest is for such jobs. */
bool is_device_compile(const Job *job);

bool is_at_level_0(const Job *job);

/* As under -save-temps, where a later job optimizes it. */
bool writes_unoptimized_ir(const Job *job);

/* Whether it makes bitcode that a link in the same command optimizes further. */
bool is_left_to_link(const Job *job);
_Noreturn void defer_to_link(const Job *job);

/* Returns whether the job's output was made. */
bool compile_in_halves(Job *job);

#endif
