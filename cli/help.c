/* What the program says about itself: --help, --man, --list and --version. */
#include "help.h"

#include "arguments.h"
#include "messages.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    TERM_WIDTH = 26
};

static const char exit_statuses[] = "0 success or \"same\", 1 \"differs\" or \"broken\", 2 bad "
                                    "usage or bad input, 3 \"undecided\".";

static char *spell_flag(const Flag *flag)
{
    const char *dashes = dashes_for(flag->name);
    if (!flag->value_name)
        return format_text("%s%s", dashes, flag->name);
    if (flag->value_is_optional)
        return format_text("%s%s[=%s]", dashes, flag->name, flag->value_name);
    return format_text("%s%s%c%s", dashes, flag->name, dashes[1] ? '=' : ' ', flag->value_name);
}

static char *spell_usage(const Command *command)
{
    return format_text("wavefold %s%s[options] %s", command->name, command->name[0] ? " " : "",
                       command->operands);
}

typedef void (*EntryPrinter)(const char *term, const char *explanation);

static void print_flags(const Command *command, EntryPrinter print_entry)
{
    Flag flag;
    for (size_t i = 0; command_flag_at(command, i, &flag); i++) {
        char *term = spell_flag(&flag);
        char *summary = format_text("%c%s", toupper(flag.summary[0]), flag.summary + 1);
        print_entry(term, summary);
        free(summary);
        free(term);
    }
}

static void print_row(const char *term, const char *explanation)
{
    printf("  %-*s  %s\n", TERM_WIDTH, term, explanation);
}

void print_help(const Command *command)
{
    char *usage = spell_usage(command);
    printf("Usage: %s\n\n%s.\n\nOptions:\n", usage, command->summary);
    free(usage);
    print_flags(command, print_row);
    if (command != command_at(0))
        return;
    puts("\nCommands (each has its own --help):");
    for (size_t i = 1; (command = command_at(i)); i++)
        print_row(command->name, command->summary);
    printf("\nExit status: %s\n", exit_statuses);
}

static void print_roff_line(const char *text)
{
    fputs("\\&", stdout);
    for (; *text; text++) {
        if (*text == '\\')
            fputs("\\e", stdout);
        else if (*text == '-')
            fputs("\\-", stdout);
        else
            putchar(*text);
    }
    putchar('\n');
}

static void print_roff_entry(const char *term, const char *explanation)
{
    puts(".TP\n.B");
    print_roff_line(term);
    print_roff_line(explanation);
}

static void print_manual_commands(void)
{
    const Command *command;
    for (size_t i = 0; (command = command_at(i)); i++) {
        char *usage = spell_usage(command);
        print_roff_entry(usage, command->summary);
        free(usage);
    }
    puts(".SH DESCRIPTION\n"
         "An INPUT is LLVM IR as text or bitcode, a folder of such files, or \\- for stdin.\n"
         "A flag takes one dash or two.\n"
         "Output files are replaced atomically.\n"
         ".SH OPTIONS");
    for (size_t i = 0; (command = command_at(i)); i++) {
        printf(".SS wavefold %s\n", command->name);
        print_flags(command, print_roff_entry);
    }
}

void print_manual(void)
{
    printf(".TH WAVEFOLD 1 \"\" \"wavefold %s\"\n"
           ".SH NAME\nwavefold \\- optimize GPU intrinsics in LLVM IR\n.SH SYNOPSIS\n",
           wavefold_version());
    print_manual_commands();
    puts(".SH RULES");
    const wavefold_rule_info *rule;
    for (size_t i = 0; (rule = wavefold_rule_at(i)); i++)
        print_roff_entry(rule->name, rule->summary);
    puts(".SH ASSUMPTIONS");
    const wavefold_assumption_info *assumption;
    for (size_t i = 0; (assumption = wavefold_assumption_at(i)); i++) {
        print_roff_entry(assumption->name, assumption->promise);
        puts(assumption->on_by_default ? "(On by default.)" : "(Off by default.)");
    }
    printf(".SH EXIT STATUS\n%s\n.SH SEE ALSO\n.BR opt (1),\n.BR llc (1)\n", exit_statuses);
}

const char *rule_name_at(size_t index)
{
    return wavefold_rule_at(index) ? wavefold_rule_at(index)->name : NULL;
}

static const char *assumption_name_at(size_t index)
{
    return wavefold_assumption_at(index) ? wavefold_assumption_at(index)->name : NULL;
}

bool print_list(const Arguments *arguments)
{
    static const char *const topics[] = {"rules", "assumptions", "processors", NULL};
    const char *(*const name_at[])(size_t) = {rule_name_at, assumption_name_at,
                                              wavefold_processor_at};
    unsigned topic = 0;
    if (!flag_choice(arguments, "list", topics, &topic))
        return false;
    for (size_t i = 0; name_at[topic](i); i++)
        puts(name_at[topic](i));
    return true;
}

void print_version(void)
{
    printf("wavefold %s (LLVM %u)\n", wavefold_version(), wavefold_llvm_major());
}
