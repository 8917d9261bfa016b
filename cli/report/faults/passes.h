/* Finds what machine passes did to cross-lane moves, from the machine IR before and after each. */
#ifndef WAVEFOLD_CLI_REPORT_FAULTS_PASSES_H
#define WAVEFOLD_CLI_REPORT_FAULTS_PASSES_H

#include "report/faults/fault.h"

/* With -print-changed=quiet, this flag makes llc print what the function below reads. */
extern const char watched_passes_flag[];

void find_faults_of_passes(const char *log, json_t *faults);

#endif
