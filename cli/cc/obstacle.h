/* Telling the user that code was compiled without wavefold. */
#ifndef WAVEFOLD_CLI_CC_OBSTACLE_H
#define WAVEFOLD_CLI_CC_OBSTACLE_H

#include "arguments.h"

bool is_required(const Arguments *options);

/* A warning, or with --require an error. Unless `workspace` is NULL, only the first of a command's
 * jobs that meets an obstacle names it. */
void report_obstacle(const Arguments *options, const char *workspace, const char *obstacle);

/* Code at -O0 is left alone, and that is no obstacle. But with some options, silence would pass for
 * success, and then this warns once. */
void report_level_0(const Arguments *options, const char *workspace);

#endif
