/* What the program says about itself: --help, --man, --list and --version. */
#ifndef WAVEFOLD_CLI_HELP_H
#define WAVEFOLD_CLI_HELP_H

#include "command.h"

void print_help(const Command *command);
void print_manual(void);
bool print_list(const Arguments *arguments);
void print_version(void);

const char *rule_name_at(size_t index);

#endif
