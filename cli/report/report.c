/* `wavefold report`: machine code with and without wavefold. */
#include "documents.h"
#include "messages.h"
#include "output.h"
#include "paths.h"
#include "report/formats.h"
#include "report/summary.h"
#include "report/tools.h"

#include <stdlib.h>
#include <string.h>

typedef enum Format {
    FORMAT_TEXT,
    FORMAT_JSON,
    FORMAT_HTML,
    FORMAT_COUNT
} Format;

static const struct {
    const char *flag;
    const char *extension;
    void (*print)(FILE *, const json_t *);
} formats[FORMAT_COUNT] = {
    {"text", ".txt", print_text_report},
    {"json", ".json", print_json},
    {"html", ".html", print_html_report},
};

/* Fills in where each format goes, or NULL. The main output, -o or stdout, is text unless a
 * flag without a file or the extension says otherwise. */
static bool choose_outputs(const Arguments *arguments, const char *paths[FORMAT_COUNT])
{
    const char *main_path = flag_value(arguments, "o") ? flag_value(arguments, "o") : "-";
    Format by_flag = FORMAT_TEXT, by_extension = FORMAT_TEXT;
    for (Format format = FORMAT_JSON; format < FORMAT_COUNT; format++) {
        const char *path = paths[format] = flag_value(arguments, formats[format].flag);
        if (!path && has_suffix(main_path, formats[format].extension))
            by_extension = format;
        if (path && (!path[0] || strcmp(path, main_path) == 0)) {
            if (by_flag != FORMAT_TEXT)
                return print_error("--json and --html need different files, as in --html=FILE");
            by_flag = format;
        }
    }
    paths[by_flag != FORMAT_TEXT ? by_flag : by_extension] = main_path;
    return true;
}

static bool outputs_are_distinct(const char *const paths[FORMAT_COUNT], const InputList *inputs)
{
    for (Format format = 0; format < FORMAT_COUNT; format++) {
        if (!paths[format])
            continue;
        for (Format other = 0; other < format; other++)
            if (paths[other] && is_same_file(paths[format], paths[other]))
                return print_error("two reports would be written to '%s'", paths[format]);
        for (size_t i = 0; i < inputs->count; i++)
            if (is_same_file(paths[format], inputs->files[i].path))
                return print_error("the report would overwrite its input '%s'", paths[format]);
    }
    return true;
}

static bool prepare(const Arguments *arguments, Measurement *measurement)
{
    if (arguments->input_count == 0)
        return print_error("no input: name files or folders; see 'wavefold report --help'");
    for (size_t i = 0; i < arguments->input_count; i++)
        for (Format format = FORMAT_JSON; format < FORMAT_COUNT; format++)
            if (has_suffix(arguments->inputs[i], formats[format].extension))
                return print_error("'%s' is given as an input; did you mean '--%s=%s'?",
                                   arguments->inputs[i], formats[format].flag,
                                   arguments->inputs[i]);
    if (!back_end_from(arguments, &measurement->back_end))
        return false;
    if (!flag_value(arguments, "opt"))
        return true;
    measurement->opt = find_tool("opt", flag_value(arguments, "opt"));
    return measurement->opt != NULL;
}

static bool publish(const json_t *report, const char *const paths[FORMAT_COUNT])
{
    size_t failed = json_array_size(json_object_get(report, "failed"));
    json_int_t inputs = number_member(report, "inputs");
    bool published = true;
    /* A report of nothing must not replace an earlier one. */
    bool is_empty = (json_int_t)failed == inputs;
    for (Format format = 0; format < FORMAT_COUNT; format++) {
        if (!paths[format] || (is_empty && !is_standard_stream(paths[format])))
            continue;
        Draft draft;
        open_draft(&draft);
        formats[format].print(draft.stream, report);
        published &= save_draft(&draft, paths[format]);
    }
    return failed ? print_error("%zu of %lld inputs failed", failed, inputs) : published;
}

static ExitStatus run_report(const Arguments *arguments)
{
    const char *paths[FORMAT_COUNT] = {NULL};
    Measurement measurement = {.arguments = arguments};
    InputList inputs = {0};
    unsigned parallelism;
    bool is_broken = false;
    bool succeeded = choose_outputs(arguments, paths) &&
                     parallelism_from(arguments, &parallelism) &&
                     prepare(arguments, &measurement) &&
                     list_inputs(arguments->inputs, arguments->input_count, NULL, &inputs) &&
                     outputs_are_distinct(paths, &inputs);
    if (succeeded) {
        measurement.keeps_remarks = paths[FORMAT_JSON] || paths[FORMAT_HTML];
        measurement.keeps_assembly = paths[FORMAT_HTML] != NULL;
        json_t *outcomes = run_jobs(&inputs, parallelism, measure_input, &measurement);
        json_t *report = summarize(&measurement, &inputs, outcomes);
        succeeded = publish(report, paths);
        is_broken = number_member(json_object_get(report, "verdicts"), "broken") > 0;
        json_decref(report);
        json_decref(outcomes);
    }
    free_input_list(&inputs);
    free_back_end(&measurement.back_end);
    free(measurement.opt);
    if (!succeeded)
        return STATUS_ERROR;
    return is_broken ? STATUS_DIFFERS : STATUS_SUCCESS;
}

static const Flag flags[] = {
    {"o", "OUTPUT", "Write to OUTPUT instead of stdout; .json and .html set the format", false},
    {"json", "FILE", "Write JSON instead of text, or also to FILE", true},
    {"html", "FILE", "Write one self-contained page instead of text, or also to FILE", true},
    {"opt", "PROGRAM", "Run opt -O3 first, on both sides of the comparison", true},
    BACK_END_FLAGS,
    JOBS_FLAG,
    TRIPLE_FLAG,
    {0},
};

const Command report_command = {
    .name = "report",
    .operands = "INPUT...",
    .summary = "Compare the machine code with and without wavefold",
    .flags = flags,
    .run = run_report,
};
