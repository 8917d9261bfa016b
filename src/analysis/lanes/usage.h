/* The lanes in which a value can affect the program: not those that a select discards, that
 * branch round every use, or that no later shuffle reads. The wave size must be known. */
#ifndef WAVEFOLD_ANALYSIS_LANES_USAGE_H
#define WAVEFOLD_ANALYSIS_LANES_USAGE_H

#include "analysis/lanes/lane_values.h"

/* Answers last for a phase, in which no rewrite may make a value's other lanes matter. */
Lanes used_lanes(Facts *facts, LLVMValueRef instruction);

bool has_unused_lanes(Facts *facts, LLVMValueRef instruction);

/* Unused lanes may come to hold poison, which a noundef on the way would turn into undefined
 * behaviour. Appends the calls that `instruction` reaches in unused lanes, each once in a phase. */
void list_calls_on_unused_lanes(Facts *facts, LLVMValueRef instruction, ValueList *calls);

#endif
