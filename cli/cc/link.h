/* Splits an lld job between its link-time optimizer and its back end. */
#ifndef WAVEFOLD_CLI_CC_LINK_H
#define WAVEFOLD_CLI_CC_LINK_H

#include "cc/job.h"

/* Whether the job optimizes bitcode for an AMD GPU. */
bool is_device_link(const Job *job);

/* Returns whether the job's output was made. */
bool link_in_halves(Job *job);

#endif
