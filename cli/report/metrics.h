/* What the report counts, and how the counts make a verdict. */
#ifndef WAVEFOLD_CLI_REPORT_METRICS_H
#define WAVEFOLD_CLI_REPORT_METRICS_H

#include <stdbool.h>
#include <stdint.h>

typedef enum Metric {
    METRIC_INSTRUCTIONS,
    METRIC_CODE_BYTES,
    METRIC_VGPRS,
    METRIC_SGPRS,
    METRIC_OCCUPANCY,
    METRIC_SCRATCH_BYTES,
    METRIC_IMAGE_OPS,
    METRIC_BUFFER_OPS,
    METRIC_IMAGE_CHANNELS,
    METRIC_BUFFER_CHANNELS,
    METRIC_LDS_LANE_OPS,
    METRIC_WAITS,
    METRIC_LOOP_VECTOR_OPS,
    METRIC_COUNT
} Metric;

typedef struct MetricInfo {
    const char *name; /* in JSON */
    const char *heading;
    const char *title;
    bool is_major;
    bool higher_is_better;
} MetricInfo;

extern const MetricInfo metric_info[METRIC_COUNT];

enum {
    UNKNOWN_COUNT = -1 /* llc gave no number, as for registers across an external call */
};

typedef struct Counts {
    int64_t of[METRIC_COUNT];
} Counts;

/* The first four are a set of two bits. */
typedef enum Verdict {
    VERDICT_UNCHANGED = 0,
    VERDICT_HELPED = 1,
    VERDICT_HURT = 2,
    VERDICT_MIXED = 3,
    VERDICT_BROKEN,   /* the machine code has a fault with wavefold */
    VERDICT_REPAIRED, /* it has one only without */
    VERDICT_COUNT
} Verdict;

extern const char *const verdict_names[VERDICT_COUNT];

Verdict judge_metric(Metric metric, int64_t before, int64_t after);

/* The major metrics decide. The others count only if no major one moved. */
Verdict judge_function(const Counts *before, const Counts *after);

#endif
