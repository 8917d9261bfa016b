/* --help and --version. */
#include "help.h"

#include "arguments.h"

#include <stdio.h>

enum {
    SUMMARY_COLUMN = 26
};

static void finish_row(int written, const char *summary)
{
    int padding = written + 2 > SUMMARY_COLUMN ? 2 : SUMMARY_COLUMN - written;
    printf("%*s%s\n", padding, "", summary);
}

static void print_flag(const Flag *flag)
{
    bool is_short = flag->name[1] == '\0';
    int written = printf("  %s%s", is_short ? "-" : "--", flag->name);
    if (flag->value_is_optional)
        written += printf("[=%s]", flag->value_name);
    else if (flag->value_name)
        written += printf("%c%s", is_short ? ' ' : '=', flag->value_name);
    finish_row(written, flag->summary);
}

void print_help(const Command *command)
{
    printf("Usage: wavefold %s%s[options] %s\n\n%s\n\nOptions:\n", command->name,
           command->name[0] ? " " : "", command->operands, command->summary);
    Flag flag;
    for (size_t i = 0; command_flag_at(command, i, &flag); i++)
        print_flag(&flag);
    if (command != command_at(0))
        return;

    puts("\nCommands (each has its own --help):");
    for (size_t i = 1; (command = command_at(i)); i++)
        finish_row(printf("  %s %s", command->name, command->operands), command->summary);
}

void print_version(void)
{
    printf("wavefold %s (LLVM %u)\n", wavefold_version(), wavefold_llvm_major());
}
