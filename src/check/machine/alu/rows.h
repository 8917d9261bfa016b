/* Turns the rows of a .def file into functions and a table. Define ROW as INTEGER_FUNCTION or
 * REAL_FUNCTION and include the file; then define it as the matching entry and include it again.
 * Each row is one line, whose number names its function. */
#ifndef WAVEFOLD_CHECK_MACHINE_ALU_ROWS_H
#define WAVEFOLD_CHECK_MACHINE_ALU_ROWS_H

#include "check/machine/alu/alu.h"

/* What the expressions use: the sources as bits, as signed integers and as floats. */
#define A (lane->x[0])
#define B (lane->x[1])
#define C (lane->x[2])
#define SA ((int64_t)A)
#define SB ((int64_t)B)
#define FA (lane->f[0])
#define FB (lane->f[1])
#define FC (lane->f[2])
#define FLAG (lane->flag)
#define WIDTH ((unsigned)lane->formula->result.width)
#define SOURCE_WIDTH ((unsigned)lane->formula->sources[0].width)

#define JOIN(a, b) a##b
#define JOIN_EXPANDED(a, b) JOIN(a, b)
#define ROW_NAME JOIN_EXPANDED(ROW_PREFIX, __LINE__)

#define INTEGER_FUNCTION(names, signature, traits, expression)                                     \
    static uint64_t ROW_NAME(Lane *lane)                                                           \
    {                                                                                              \
        return (uint64_t)(expression);                                                             \
    }
#define REAL_FUNCTION(names, signature, traits, expression)                                        \
    static double ROW_NAME(Lane *lane)                                                             \
    {                                                                                              \
        return (expression);                                                                       \
    }
#define INTEGER_ENTRY(names, signature, traits, expression)                                        \
    {names, signature, traits, ROW_NAME, NULL},
#define REAL_ENTRY(names, signature, traits, expression) {names, signature, traits, NULL, ROW_NAME},

#endif
