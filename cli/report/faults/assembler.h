/* Has llvm-mc assemble llc's text and disassemble llc's encodings. */
#ifndef WAVEFOLD_CLI_REPORT_FAULTS_ASSEMBLER_H
#define WAVEFOLD_CLI_REPORT_FAULTS_ASSEMBLER_H

#include "report/faults/detector.h"

/* Adds to the faults of `code`, which was made of `module`. Returns NULL, or why llvm-mc could
 * not judge it. The caller frees that. */
char *find_faults_with_assembler(const BackEnd *back_end, LLVMModuleRef module, MachineCode *code);

#endif
