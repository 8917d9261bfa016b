/* The wavefold program: picks a command, parses its flags and runs it. */
#include "wavefold_main.h"

#include "arguments.h"
#include "help.h"
#include "messages.h"
#include "output.h"
#include "triple_slips.h"

#include <jansson.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

static void *allocate_for_json(size_t size)
{
    return must_have(malloc(size));
}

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
    else if (flag_value(arguments, "man"))
        print_manual();
    else if (flag_value(arguments, "version"))
        print_version();
    else if (flag_value(arguments, "list"))
        return print_list(arguments) ? STATUS_SUCCESS : STATUS_ERROR;
    else if (!is_sound_triple(flag_value(arguments, "mtriple")))
        return STATUS_ERROR;
    else
        return arguments->command->run(arguments);
    return STATUS_SUCCESS;
}

/* --llvm=PATH may also come before the command, so that a script can add it to any. */
static void move_command_first(int argc, char **argv)
{
    if (argc > 2 && strncmp(argv[1], "--llvm=", strlen("--llvm=")) == 0 &&
        choose_command(argv[2]) != command_at(0)) {
        char *flag = argv[1];
        argv[1] = argv[2];
        argv[2] = flag;
    }
}

int wavefold_main(int argc, char **argv, Restart restart)
{
    /* A closed pipe and a file size limit become write errors, with a message. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    json_set_alloc_funcs(allocate_for_json, free);

    move_command_first(argc, argv);
    const Command *command = choose_command(argc > 1 ? argv[1] : "");
    int skipped = command->name[0] ? 2 : 1;
    size_t word_count = argc > skipped ? (size_t)(argc - skipped) : 0;

    Arguments arguments;
    int status = STATUS_ERROR;
    if (parse_arguments(&arguments, command, argv + skipped, word_count)) {
        const char *library = flag_value(&arguments, "llvm");
        status = restart && library && library[0] ? restart(library, argc, argv)
                                                  : (int)run_command(&arguments);
    }
    free_arguments(&arguments);
    if (status != STATUS_ERROR && !flush_stdout())
        status = STATUS_ERROR;
    return status;
}
