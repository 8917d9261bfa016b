/* --help and --version. */
#ifndef WAVEFOLD_CLI_HELP_H
#define WAVEFOLD_CLI_HELP_H

#include "command.h"

void print_help(const Command *command);
void print_version(void);

#endif
