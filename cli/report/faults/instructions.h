/* Finds instructions that are valid, but that the hardware does not execute as LLVM believes. */
#ifndef WAVEFOLD_CLI_REPORT_FAULTS_INSTRUCTIONS_H
#define WAVEFOLD_CLI_REPORT_FAULTS_INSTRUCTIONS_H

#include "report/code_statistics.h"
#include "report/faults/fault.h"

void find_misread_instructions(const MachineFunction *function, const char *processor,
                               json_t *faults);

#endif
