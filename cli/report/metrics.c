/* What the report counts, and how the counts make a verdict. */
#include "report/metrics.h"

const MetricInfo metric_info[METRIC_COUNT] = {
    [METRIC_INSTRUCTIONS] = {"instructions", "instrs", "Instructions", true, false},
    [METRIC_CODE_BYTES] = {"code_bytes", "bytes", "Code bytes", false, false},
    [METRIC_VGPRS] = {"vgprs", "VGPRs", "VGPRs", false, false},
    [METRIC_SGPRS] = {"sgprs", "SGPRs", "SGPRs", false, false},
    [METRIC_OCCUPANCY] = {"occupancy", "occ", "Occupancy", true, true},
    [METRIC_SCRATCH_BYTES] = {"scratch_bytes", "scratch", "Scratch bytes", true, false},
    [METRIC_IMAGE_OPS] = {"image_ops", "image", "Image operations", true, false},
    [METRIC_BUFFER_OPS] = {"buffer_ops", "buffer", "Buffer operations", true, false},
    [METRIC_IMAGE_CHANNELS] = {"image_channels", "img-ch", "Image channels fetched", true, false},
    [METRIC_BUFFER_CHANNELS] = {"buffer_channels", "buf-ch", "Buffer channels fetched", true,
                                false},
    [METRIC_LDS_LANE_OPS] = {"lds_lane_ops", "LDS", "LDS cross-lane operations", true, false},
    [METRIC_WAITS] = {"waits", "waits", "Waits", false, false},
    [METRIC_LOOP_VECTOR_OPS] = {"loop_vector_ops", "loop-v", "Vector operations in loops", false,
                                false},
};

const char *const verdict_names[VERDICT_COUNT] = {"unchanged", "helped", "hurt",
                                                  "mixed",     "broken", "repaired"};

Verdict judge_metric(Metric metric, int64_t before, int64_t after)
{
    if (before == after || before == UNKNOWN_COUNT || after == UNKNOWN_COUNT)
        return VERDICT_UNCHANGED;
    return (after > before) == metric_info[metric].higher_is_better ? VERDICT_HELPED : VERDICT_HURT;
}

Verdict judge_function(const Counts *before, const Counts *after)
{
    unsigned major = VERDICT_UNCHANGED, minor = VERDICT_UNCHANGED;
    for (Metric metric = 0; metric < METRIC_COUNT; metric++)
        *(metric_info[metric].is_major ? &major : &minor) |=
            judge_metric(metric, before->of[metric], after->of[metric]);
    return (Verdict)(major ? major : minor);
}
