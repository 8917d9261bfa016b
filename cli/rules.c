/* `wavefold rules`: lists the rules, explains one, or prints the whole reference. */
#include "arguments.h"
#include "example.h"
#include "help.h"
#include "messages.h"
#include "support/suggest.h"

#include <stdio.h>
#include <string.h>

enum {
    LINE_WIDTH = 80
};

static void print_wrapped(const char *text, int indent)
{
    int column = 0;
    for (text += strspn(text, " \n"); *text; text += strspn(text, " \n")) {
        int length = (int)strcspn(text, " \n");
        if (column > 0 && column + 1 + length > LINE_WIDTH) {
            putchar('\n');
            column = 0;
        }
        column += printf("%*s%.*s", column ? 1 : indent, "", length, text);
        text += length;
    }
    putchar('\n');
}

static void print_indented(const char *text)
{
    while (*text) {
        int length = (int)strcspn(text, "\n");
        printf("%s%.*s\n", length ? "  " : "", length, text);
        text += length + (text[length] == '\n');
    }
}

/* Keeps `code spans`, and escapes what Markdown would take for markup outside them. */
static void print_as_markdown(const char *text)
{
    for (bool in_code = false; *text; text++) {
        in_code ^= *text == '`';
        if (!in_code && strchr("*<|", *text))
            putchar('\\');
        putchar(*text);
    }
}

static const char *default_of(const wavefold_assumption_info *assumption)
{
    return assumption->on_by_default ? "on" : "off";
}

static void list_rules(void)
{
    const wavefold_rule_info *rule;
    for (size_t i = 0; (rule = wavefold_rule_at(i)); i++)
        printf("%-24s %s\n", rule->name, rule->summary);
}

static const char *reliance_text(size_t rule, size_t assumption)
{
    wavefold_reliance reliance = wavefold_rule_reliance(rule, assumption);
    return reliance == WAVEFOLD_RELIES_ALWAYS      ? "always"
           : reliance == WAVEFOLD_RELIES_SOMETIMES ? "for some rewrites"
                                                   : NULL;
}

static void print_assumptions(size_t rule, bool as_markdown)
{
    fputs("\nAssumptions:", stdout);
    size_t count = 0;
    const wavefold_assumption_info *assumption;
    for (size_t i = 0; (assumption = wavefold_assumption_at(i)); i++) {
        const char *when = reliance_text(rule, i);
        if (!when)
            continue;
        if (as_markdown) {
            printf("%s `%s` %s", count ? "," : "", assumption->name, when);
        } else {
            printf("%s  %s, %s (%s by default)\n", count ? "" : "\n", assumption->name, when,
                   default_of(assumption));
            print_wrapped(assumption->promise, 4);
        }
        count++;
    }
    fputs(count == 0 ? " none.\n" : as_markdown ? ".\n" : "", stdout);
}

static bool print_example(const char *rule, bool as_markdown)
{
    Example example;
    bool succeeded = run_example(rule, &example);
    if (example.needed_llvm) {
        printf("\nThe example needs a build for LLVM %u or later.\n", example.needed_llvm);
    } else if (succeeded && as_markdown) {
        printf("\n```llvm\n%s; after wavefold %s\n%s```\n", example.before, example.flags,
               example.after);
    } else if (succeeded) {
        puts("\nBefore:");
        print_indented(example.before);
        printf("\nAfter wavefold %s:\n", example.flags);
        print_indented(example.after);
    }
    free_example(&example);
    return succeeded;
}

static bool explain_rule(const char *name)
{
    const wavefold_rule_info *rule;
    for (size_t i = 0; (rule = wavefold_rule_at(i)); i++) {
        if (strcmp(rule->name, name) != 0)
            continue;
        printf("%s: %s\n\n", rule->name, rule->summary);
        print_wrapped(rule->description, 0);
        print_assumptions(i, false);
        return print_example(name, false);
    }
    const char *meant = closest_name(name, strlen(name), rule_name_at);
    return meant ? print_error("unknown rule '%s'; did you mean '%s'?", name, meant)
                 : print_error("unknown rule '%s'; 'wavefold rules' lists them", name);
}

static void print_reference_tables(void)
{
    puts("# Rules\n\n"
         "<!-- Generated from the rule table and examples/rules by `make docs`. -->\n\n"
         "`wavefold rules NAME` prints the same for one rule. Each example is the rule's real "
         "output.\n\n"
         "## Assumptions\n\n"
         "A rule is exact unless it names an assumption. `--assume=LIST` and `--no-assume=LIST` "
         "change\nthem, and `--strict` drops them all.\n\n"
         "| Name | Default | What it says of your program |\n|---|---|---|");
    const wavefold_assumption_info *assumption;
    for (size_t i = 0; (assumption = wavefold_assumption_at(i)); i++) {
        printf("| `%s` | %s | ", assumption->name, default_of(assumption));
        print_as_markdown(assumption->promise);
        puts(" |");
    }
    puts("\n## Index\n\n| Rule | Summary |\n|---|---|");
    const wavefold_rule_info *rule;
    for (size_t i = 0; (rule = wavefold_rule_at(i)); i++) {
        printf("| [`%s`](#", rule->name);
        for (const char *c = rule->name; *c; c++)
            if (*c != '.') /* as in a heading's anchor */
                putchar(*c);
        fputs(") | ", stdout);
        print_as_markdown(rule->summary);
        puts(" |");
    }
}

static bool print_reference(void)
{
    print_reference_tables();
    bool complete = true;
    const wavefold_rule_info *rule;
    for (size_t i = 0; (rule = wavefold_rule_at(i)); i++) {
        printf("\n## %s\n\n", rule->name);
        print_as_markdown(rule->description);
        putchar('\n');
        print_assumptions(i, true);
        complete &= print_example(rule->name, true);
    }
    return complete;
}

static ExitStatus run_rules(const Arguments *arguments)
{
    bool as_markdown = flag_value(arguments, "markdown") != NULL;
    bool succeeded = true;
    if (arguments->input_count > (as_markdown ? 0 : 1))
        succeeded = print_error("'wavefold rules' takes one rule name, or --markdown");
    else if (as_markdown)
        succeeded = print_reference();
    else if (arguments->input_count == 1)
        succeeded = explain_rule(arguments->inputs[0]);
    else
        list_rules();
    return succeeded ? STATUS_SUCCESS : STATUS_ERROR;
}

static const Flag flags[] = {
    {"markdown", NULL, "Print every rule with its example, as Markdown", false},
    {0},
};

static const char *const no_library_flags[] = {NULL};

const Command rules_command = {
    .name = "rules",
    .operands = "[NAME]",
    .summary = "List the rules, or explain one with an example",
    .flags = flags,
    .library_flags = no_library_flags,
    .run = run_rules,
};
