/* Collects the library's remarks, and prints them and their counts. */
#ifndef WAVEFOLD_CLI_REMARK_LOG_H
#define WAVEFOLD_CLI_REMARK_LOG_H

#include <jansson.h>
#include <stdio.h>
#include <wavefold.h>

typedef enum RemarkDetail {
    REMARKS_NOTES_ONLY,
    REMARKS_COUNTED, /* notes, and the number of rewrites by rule */
    REMARKS_ALL
} RemarkDetail;

/* A log is a JSON object, so that it can cross from a job's process to the main one:
 * {"version", "remarks": [...], "stats": {RULE: COUNT}}. docs/cli.md lists the fields. */
json_t *create_remark_log(void);

/* Optimizes the module that was read from `path`, and returns its log. Prints the cause
 * and returns NULL on failure. */
json_t *optimize_with_log(LLVMModuleRef module, const char *path, const wavefold_options *options,
                          RemarkDetail detail);

void append_remark_log(json_t *log, const json_t *more);

/* The applied and declined remarks. */
void print_remarks(FILE *stream, const json_t *log);

/* Each distinct note once. */
void print_notes(FILE *stream, const json_t *log);

void print_stats(FILE *stream, const json_t *log);

#endif
