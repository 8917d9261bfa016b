/* The report as text: a row for each function, then the totals. */
#include "documents.h"
#include "report/formats.h"
#include "report/metrics.h"

#include <string.h>

enum {
    CELL_SIZE = 48
};

static void format_count(char *text, const json_t *function, const char *side, Metric metric)
{
    const json_t *count =
        json_object_get(json_object_get(function, side), metric_info[metric].name);
    if (json_is_integer(count))
        snprintf(text, CELL_SIZE / 2, "%lld", json_integer_value(count));
    else
        snprintf(text, CELL_SIZE / 2, "?");
}

/* "12", or "12->9" if it changed. Returns the length. */
static int format_cell(char cell[CELL_SIZE + 2], const json_t *function, Metric metric)
{
    char before[CELL_SIZE / 2], after[CELL_SIZE / 2];
    format_count(before, function, "before", metric);
    format_count(after, function, "after", metric);
    bool same = strcmp(before, after) == 0;
    return snprintf(cell, CELL_SIZE + 2, "%s%s%s", before, same ? "" : "->", same ? "" : after);
}

static int column_width(const json_t *functions, Metric metric)
{
    int width = (int)strlen(metric_info[metric].heading);
    char cell[CELL_SIZE + 2];
    const json_t *function;
    size_t i;
    json_array_foreach(functions, i, function) {
        int length = format_cell(cell, function, metric);
        width = length > width ? length : width;
    }
    return width;
}

static void print_functions(FILE *stream, const json_t *functions, bool names_inputs)
{
    int widths[METRIC_COUNT];
    for (Metric metric = 0; metric < METRIC_COUNT; metric++) {
        widths[metric] = column_width(functions, metric);
        fprintf(stream, "%*s  ", widths[metric], metric_info[metric].heading);
    }
    fputs("verdict    function\n", stream);

    char cell[CELL_SIZE + 2];
    const json_t *function;
    size_t i;
    json_array_foreach(functions, i, function) {
        for (Metric metric = 0; metric < METRIC_COUNT; metric++) {
            format_cell(cell, function, metric);
            fprintf(stream, "%*s  ", widths[metric], cell);
        }
        fprintf(stream, "%-9s  ", text_member(function, "verdict"));
        print_escaped(stream, names_inputs ? text_member(function, "input") : "");
        fputs(names_inputs ? " @" : "@", stream);
        print_escaped(stream, text_member(function, "name"));
        fputc('\n', stream);
    }
    fputc('\n', stream);
}

static void print_totals(FILE *stream, const json_t *totals)
{
    fprintf(stream, "%-26s%10s%10s%9s%8s%6s\n", "Total (static counts)", "before", "after",
            "change", "helped", "hurt");
    for (Metric metric = 0; metric < METRIC_COUNT; metric++) {
        const json_t *total = json_object_get(totals, metric_info[metric].name);
        json_int_t before = number_member(total, "before"), after = number_member(total, "after");
        char change[CELL_SIZE] = "";
        if (before != after && before != 0)
            snprintf(change, sizeof change, "%+.2f%%",
                     100 * (double)(after - before) / (double)before);
        fprintf(stream, "%-26s%10lld%10lld%9s%8lld%6lld\n", metric_info[metric].title, before,
                after, change, number_member(total, "helped"), number_member(total, "hurt"));
    }
}

static void print_left_out(FILE *stream, const json_t *report, const char *kind, bool with_reason)
{
    const json_t *entry;
    size_t i;
    json_array_foreach(json_object_get(report, kind), i, entry) {
        fprintf(stream, "%s: ", kind);
        print_escaped(stream, text_member(entry, "input"));
        fprintf(stream, "%s%s\n", with_reason ? ": " : "",
                with_reason ? text_member(entry, "reason") : "");
    }
}

/* A line for each fault that the function has with wavefold, or else had without. */
static void print_faults(FILE *stream, const json_t *function)
{
    const char *verdict = text_member(function, "verdict");
    bool is_repaired = strcmp(verdict, verdict_names[VERDICT_REPAIRED]) == 0;
    bool is_broken = strcmp(verdict, verdict_names[VERDICT_BROKEN]) == 0;
    const json_t *faults = json_object_get(function, "faults"), *fault;
    size_t i;
    json_array_foreach(json_object_get(faults, is_repaired ? "before" : "after"), i, fault) {
        fprintf(stream, "%s: ", is_repaired || is_broken ? verdict : "note");
        print_escaped(stream, text_member(function, "input"));
        fputs(" @", stream);
        print_escaped(stream, text_member(function, "name"));
        fputs(is_repaired ? ": without wavefold, " : ": ", stream);
        print_escaped(stream, text_member(fault, "reason"));
        bool is_inherited = json_is_true(json_object_get(fault, "inherited"));
        fputs(is_inherited ? " (also without wavefold)\n" : "\n", stream);
    }
}

void print_text_report(FILE *stream, const json_t *report)
{
    const json_t *functions = json_object_get(report, "functions");
    const json_t *verdicts = json_object_get(report, "verdicts");
    size_t count = json_array_size(functions);
    if (count > 0) {
        print_functions(stream, functions, number_member(report, "inputs") > 1);
        print_totals(stream, json_object_get(report, "totals"));
        fputc('\n', stream);
    }
    fprintf(stream, "%zu function%s: %lld helped, %lld hurt, %lld mixed, %lld unchanged", count,
            count == 1 ? "" : "s", number_member(verdicts, "helped"),
            number_member(verdicts, "hurt"), number_member(verdicts, "mixed"),
            number_member(verdicts, "unchanged"));
    for (Verdict verdict = VERDICT_BROKEN; verdict <= VERDICT_REPAIRED; verdict++) {
        json_int_t number = number_member(verdicts, verdict_names[verdict]);
        if (number > 0)
            fprintf(stream, ", %lld %s", number, verdict_names[verdict]);
    }
    fputc('\n', stream);
    for (size_t i = 0; i < count; i++)
        print_faults(stream, json_array_get(functions, i));
    print_left_out(stream, report, "skipped", true);
    print_left_out(stream, report, "failed", false); /* stderr has the reasons */
}
