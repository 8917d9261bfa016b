/* The report's job: compiles one input with and without wavefold. */
#ifndef WAVEFOLD_CLI_REPORT_MEASURE_H
#define WAVEFOLD_CLI_REPORT_MEASURE_H

#include "jobs.h"
#include "report/faults/detector.h"

typedef struct Measurement {
    const Arguments *arguments;
    BackEnd back_end;
    char *opt; /* NULL to take the input as it is */
    bool keeps_remarks;
    bool keeps_assembly;
} Measurement;

/* A Job whose context is a Measurement. Its result is {"skipped": REASON} or
 * {"functions": [...], "log": a remark log with the notes}. */
json_t *measure_input(const InputFile *file, const void *context);

#endif
