/* What a command of the program is: its flags, its help and its entry point. */
#ifndef WAVEFOLD_CLI_COMMAND_H
#define WAVEFOLD_CLI_COMMAND_H

#include <stdbool.h>
#include <stddef.h>

typedef enum ExitStatus {
    STATUS_SUCCESS = 0,
    STATUS_DIFFERS = 1,
    STATUS_ERROR = 2, /* bad usage or bad input */
    STATUS_UNDECIDED = 3
} ExitStatus;

typedef struct Flag {
    const char *name;       /* without dashes */
    const char *value_name; /* NULL if the flag takes no value */
    const char *summary;
    bool value_is_optional; /* then only --name=VALUE gives one */
} Flag;

/* For the flag table of every command that calls load_module. */
#define TRIPLE_FLAG {"mtriple", "TRIPLE", "Replace the module's target triple", false}

typedef struct Arguments Arguments;

typedef struct Command {
    const char *name;     /* "" for the default command */
    const char *operands; /* as shown in the usage line */
    const char *summary;
    const Flag *flags; /* ends with a NULL name */
    /* The library options that it accepts as flags, ending with NULL. NULL means all. */
    const char *const *library_flags;
    bool ends_flags_at_operand; /* the words from there on are another program's */
    ExitStatus (*run)(const Arguments *arguments);
} Command;

extern const Command optimize_command;
extern const Command cc_command;
extern const Command check_command;
extern const Command simulate_command;
extern const Command report_command;
extern const Command rules_command;

/* The command table, default command first. NULL past the end. */
const Command *command_at(size_t index);

#endif
