/* Joins the jobs' outcomes into the report's document, from which every format is printed.
 * docs/report.md lists its fields. */
#ifndef WAVEFOLD_CLI_REPORT_SUMMARY_H
#define WAVEFOLD_CLI_REPORT_SUMMARY_H

#include "report/measure.h"

json_t *summarize(const Measurement *measurement, const InputList *inputs, const json_t *outcomes);

#endif
