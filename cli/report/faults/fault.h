/* Faults of the back end, by function: a JSON object that maps a function's name to a list of
 * {"kind", "reason"}. docs/report.md describes the kinds. */
#ifndef WAVEFOLD_CLI_REPORT_FAULTS_FAULT_H
#define WAVEFOLD_CLI_REPORT_FAULTS_FAULT_H

#include "messages.h"

#include <jansson.h>

typedef enum FaultKind {
    FAULT_ABORT,
    FAULT_FALLBACK,
    FAULT_INVALID,
    FAULT_REJECTED,
    FAULT_ENCODING,
    FAULT_REVERSED,
    FAULT_IDENTITY,
    FAULT_COMMUTED,
    FAULT_DROPPED,
    FAULT_SUNK,
    FAULT_HOISTED,
    FAULT_MERGED,
    FAULT_KIND_COUNT
} FaultKind;

/* A function keeps only its first fault of each kind. */
void add_fault(json_t *faults, const char *function, FaultKind kind, const char *format, ...)
    PRINTF_LIKE(4);

/* Gives each fault the member "inherited": whether the function of that name has a fault of the
 * same kind in `input_faults`. */
void mark_inherited(json_t *faults, const json_t *input_faults);

/* Whether a function's list has more than a fallback, after which the code is sound. */
bool is_broken_by(const json_t *list);

#endif
