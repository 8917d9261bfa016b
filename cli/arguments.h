/* Command-line parsing. A flag takes one dash or two, and its value after "=" or as the
 * next word. "--" ends the flags. */
#ifndef WAVEFOLD_CLI_ARGUMENTS_H
#define WAVEFOLD_CLI_ARGUMENTS_H

#include "command.h"

#include <stdint.h>
#include <wavefold.h>

typedef struct Setting {
    const char *name;
    const char *value;
} Setting;

struct Arguments {
    const Command *command;
    wavefold_options *options; /* with the library flags applied */
    const char **inputs;       /* the words that are not flags */
    size_t input_count;
    Setting *settings;
    size_t setting_count;
};

/* `words` follow the command's name. Prints the cause of a failure. Call free_arguments
 * in either case. */
bool parse_arguments(Arguments *arguments, const Command *command, char *const *words,
                     size_t word_count);
void free_arguments(Arguments *arguments);

/* Every flag that `command` accepts: its own, the library's, then --llvm and --help. */
bool command_flag_at(const Command *command, size_t index, Flag *flag);

/* How messages and help spell a flag: "-" for one letter, else "--". */
const char *dashes_for(const char *name);

/* The flag's last value: "" if it came without one, NULL if it was not given. */
const char *flag_value(const Arguments *arguments, const char *name);

/* The values of a repeated flag in order, then NULL. */
const char *flag_value_at(const Arguments *arguments, const char *name, size_t index);

/* These two leave the result alone if the flag was not given, and print the cause of a
 * failure. `choices` ends with NULL. */
bool flag_number(const Arguments *arguments, const char *name, uint64_t min, uint64_t max,
                 uint64_t *number);
bool flag_choice(const Arguments *arguments, const char *name, const char *const *choices,
                 unsigned *choice);

#endif
