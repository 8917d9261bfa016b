/* The wavefold program: picks a command, parses its flags and runs it. */
#include "arguments.h"
#include "help.h"
#include "output.h"

#include <string.h>

static const Command *choose_command(const char *first_word)
{
    const Command *command;
    for (size_t i = 1; (command = command_at(i)); i++)
        if (strcmp(command->name, first_word) == 0)
            return command;
    return command_at(0);
}

static ExitStatus run_command(const Arguments *arguments)
{
    if (flag_value(arguments, "help"))
        print_help(arguments->command);
    else if (flag_value(arguments, "version"))
        print_version();
    else
        return arguments->command->run(arguments);
    return STATUS_SUCCESS;
}

int main(int argc, char **argv)
{
    const Command *command = choose_command(argc > 1 ? argv[1] : "");
    int skipped = command->name[0] ? 2 : 1;
    size_t word_count = argc > skipped ? (size_t)(argc - skipped) : 0;

    Arguments arguments;
    ExitStatus status = STATUS_ERROR;
    if (parse_arguments(&arguments, command, argv + skipped, word_count))
        status = run_command(&arguments);
    free_arguments(&arguments);
    if (status != STATUS_ERROR && !flush_stdout())
        status = STATUS_ERROR;
    return (int)status;
}
