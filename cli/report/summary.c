/* Joins the jobs' outcomes into the report's document. */
#include "report/summary.h"

#include "documents.h"
#include "remark_log.h"
#include "report/metrics.h"

/* A function counts only if llc gave the number both times. */
static json_t *total_of(Metric metric, const json_t *functions)
{
    json_t *total =
        json_pack("{s:i, s:i, s:i, s:i}", "before", 0, "after", 0, "helped", 0, "hurt", 0);
    const char *name = metric_info[metric].name;
    const json_t *function;
    size_t i;
    json_array_foreach(functions, i, function) {
        const json_t *before = json_object_get(json_object_get(function, "before"), name);
        const json_t *after = json_object_get(json_object_get(function, "after"), name);
        if (!json_is_integer(before) || !json_is_integer(after))
            continue;
        add_to_member(total, "before", json_integer_value(before));
        add_to_member(total, "after", json_integer_value(after));
        Verdict verdict =
            judge_metric(metric, json_integer_value(before), json_integer_value(after));
        if (verdict != VERDICT_UNCHANGED)
            add_to_member(total, verdict_names[verdict], 1);
    }
    return total;
}

static json_t *totals_of(const json_t *functions)
{
    json_t *totals = json_object();
    for (Metric metric = 0; metric < METRIC_COUNT; metric++)
        json_object_set_new(totals, metric_info[metric].name, total_of(metric, functions));
    return totals;
}

static json_t *verdicts_of(const json_t *functions)
{
    json_t *verdicts = json_object();
    for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
        add_to_member(verdicts, verdict_names[verdict], 0);
    const json_t *function;
    size_t i;
    json_array_foreach(functions, i, function)
        add_to_member(verdicts, text_member(function, "verdict"), 1);
    return verdicts;
}

static void list_input(json_t *list, const InputFile *file, json_t *reason)
{
    if (reason)
        json_array_append_new(list,
                              json_pack("{s:o, s:O}", "input",
                                        json_from_text(input_name(file->path)), "reason", reason));
}

json_t *summarize(const Measurement *measurement, const InputList *inputs, const json_t *outcomes)
{
    json_t *functions = json_array(), *failed = json_array(), *skipped = json_array();
    json_t *log = create_remark_log();
    for (size_t i = 0; i < inputs->count; i++) {
        const json_t *outcome = json_array_get(outcomes, i);
        const json_t *result = json_object_get(outcome, "result");
        list_input(failed, &inputs->files[i], json_object_get(outcome, "error"));
        list_input(skipped, &inputs->files[i], json_object_get(result, "skipped"));
        json_array_extend(functions, json_object_get(result, "functions"));
        append_remark_log(log, json_object_get(result, "log"));
    }
    print_notes(stderr, log);
    json_t *report =
        json_pack("{s:i, s:s, s:o, s:o, s:I, s:o, s:o, s:O, s:o, s:o, s:o}", "version", 1,
                  "wavefold", wavefold_version(), "llc", json_from_text(measurement->back_end.llc),
                  "opt", measurement->opt ? json_from_text(measurement->opt) : json_null(),
                  "inputs", (json_int_t)inputs->count, "verdicts", verdicts_of(functions), "totals",
                  totals_of(functions), "stats", json_object_get(log, "stats"), "failed", failed,
                  "skipped", skipped, "functions", functions);
    const char *llvm_mc = measurement->back_end.llvm_mc;
    json_object_set_new(report, "llvm_mc", llvm_mc ? json_from_text(llvm_mc) : json_null());
    json_object_set_new(report, "global_isel", json_boolean(measurement->back_end.global_isel));
    json_decref(log);
    return report;
}
