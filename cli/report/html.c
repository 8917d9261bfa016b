/* The report as one self-contained page. page.js draws it from the embedded document. */
#include "embedded.h"
#include "messages.h"
#include "report/formats.h"
#include "report/metrics.h"

#include <stdlib.h>
#include <string.h>

static json_t *describe_metrics(void)
{
    json_t *metrics = json_array();
    for (const MetricInfo *info = metric_info; info < metric_info + METRIC_COUNT; info++)
        json_array_append_new(metrics, json_pack("{s:s, s:s, s:s, s:b}", "name", info->name,
                                                 "heading", info->heading, "title", info->title,
                                                 "higherIsBetter", info->higher_is_better));
    return metrics;
}

/* Without a literal "<", no name can end the script element that holds the data. */
static void print_data(FILE *stream, const json_t *report)
{
    json_t *data = json_pack("{s:o, s:O}", "metrics", describe_metrics(), "report", report);
    char *text = must_have(json_dumps(data, JSON_COMPACT));
    for (const char *c = text; *c; c++) {
        if (*c == '<')
            fputs("\\u003c", stream);
        else
            fputc(*c, stream);
    }
    free(text);
    json_decref(data);
}

/* Prints the template up to `marker`, and returns what follows that. */
static const char *print_until(FILE *stream, const char *template, const char *marker)
{
    const char *found = strstr(template, marker);
    fwrite(template, 1, (size_t)(found - template), stream);
    return found + strlen(marker);
}

void print_html_report(FILE *stream, const json_t *report)
{
    const char *rest = print_until(stream, embedded_file("page.html"), "/* page.css */");
    fputs(embedded_file("page.css"), stream);
    rest = print_until(stream, rest, "/* data */");
    print_data(stream, report);
    rest = print_until(stream, rest, "/* page.js */");
    fputs(embedded_file("page.js"), stream);
    fputs(rest, stream);
}
