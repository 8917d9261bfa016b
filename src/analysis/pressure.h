/* A rough count of vector registers, for rewrites that keep more values alive. */
#ifndef WAVEFOLD_ANALYSIS_PRESSURE_H
#define WAVEFOLD_ANALYSIS_PRESSURE_H

#include "analysis/facts.h"

/* The most registers in use at once, taking each value to live from its definition to its last
 * use in the order of the text. It walks the whole function. */
unsigned peak_registers(Facts *facts);

#endif
