/* The report's document as text and as a page. */
#ifndef WAVEFOLD_CLI_REPORT_FORMATS_H
#define WAVEFOLD_CLI_REPORT_FORMATS_H

#include <jansson.h>
#include <stdio.h>

void print_text_report(FILE *stream, const json_t *report);
void print_html_report(FILE *stream, const json_t *report);

#endif
