/* The command table. Help, the manual page and shell completion all derive from it. */
#include "command.h"

static const Command *const commands[] = {
    &optimize_command, &cc_command,     &check_command,
    &simulate_command, &report_command, &rules_command,
};

const Command *command_at(size_t index)
{
    return index < sizeof commands / sizeof commands[0] ? commands[index] : NULL;
}
