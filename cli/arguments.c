/* Command-line parsing. */
#include "arguments.h"

#include "messages.h"
#include "support/suggest.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const Flag common_flags[] = {
    {"llvm", "PATH", "Work on this libLLVM, to read and write the IR of its version", false},
    {"help", NULL, "Show this help", false},
};

enum {
    COMMON_FLAG_COUNT = sizeof common_flags / sizeof common_flags[0]
};

static bool accepts_library_flag(const Command *command, const char *name)
{
    if (!command->library_flags)
        return true;
    for (const char *const *accepted = command->library_flags; *accepted; accepted++)
        if (strcmp(*accepted, name) == 0)
            return true;
    return false;
}

static size_t own_flag_count(const Command *command)
{
    size_t count = 0;
    while (command->flags[count].name)
        count++;
    return count;
}

bool command_flag_at(const Command *command, size_t index, Flag *flag)
{
    size_t position = own_flag_count(command);
    if (index < position) {
        *flag = command->flags[index];
        return true;
    }
    const wavefold_option_info *option;
    for (size_t i = 0; (option = wavefold_option_at(i)); i++) {
        if (accepts_library_flag(command, option->name) && position++ == index) {
            *flag = (Flag){option->name, option->value_name, option->summary, false};
            return true;
        }
    }
    if (index - position >= COMMON_FLAG_COUNT)
        return false;
    *flag = common_flags[index - position];
    return true;
}

static bool find_flag(const Command *command, const char *name, size_t length, Flag *flag,
                      bool *is_library_flag)
{
    for (size_t i = 0; command_flag_at(command, i, flag); i++) {
        if (strlen(flag->name) == length && memcmp(flag->name, name, length) == 0) {
            Flag later;
            bool is_common = !command_flag_at(command, i + COMMON_FLAG_COUNT, &later);
            *is_library_flag = i >= own_flag_count(command) && !is_common;
            return true;
        }
    }
    return false;
}

const char *dashes_for(const char *name)
{
    return name[1] ? "--" : "-";
}

static const Command *command_in_doubt;

static const char *flag_name_at(size_t index)
{
    Flag flag;
    return command_flag_at(command_in_doubt, index, &flag) ? flag.name : NULL;
}

static bool reject_flag(const Command *command, const char *word, const char *name, size_t length)
{
    command_in_doubt = command;
    const char *meant = closest_name(name, length, flag_name_at);
    int shown = (int)(name + length - word);
    if (meant)
        return print_error("unknown flag '%.*s'; did you mean '%s%s'?", shown, word,
                           dashes_for(meant), meant);
    return print_error("unknown flag '%.*s'; see 'wavefold %s%s--help'", shown, word, command->name,
                       command->name[0] ? " " : "");
}

/* Takes the flag at words[*at], and its value. */
static bool parse_flag(Arguments *arguments, char *const *words, size_t word_count, size_t *at)
{
    const char *word = strcmp(words[*at], "-h") == 0 ? "--help" : words[*at];
    const char *name = word + (word[1] == '-' ? 2 : 1);
    size_t length = strcspn(name, "=");
    const char *value = name[length] == '=' ? name + length + 1 : NULL;
    if (word[1] == 'j' && isdigit((unsigned char)word[2])) {
        length = 1;
        value = word + 2;
    }

    Flag flag;
    bool is_library_flag;
    if (!find_flag(arguments->command, name, length, &flag, &is_library_flag))
        return reject_flag(arguments->command, word, name, length);
    if (value && !flag.value_name)
        return print_error("'%.*s' takes no value", (int)(name + length - word), word);
    if (!value && flag.value_name && !flag.value_is_optional) {
        if (*at + 1 == word_count)
            return print_error("'%s' needs a value: %s", word, flag.value_name);
        value = words[++*at];
    }

    if (is_library_flag && wavefold_options_set(arguments->options, flag.name, value))
        return print_error("%s", wavefold_options_error(arguments->options));
    arguments->settings[arguments->setting_count++] = (Setting){flag.name, value ? value : ""};
    return true;
}

bool parse_arguments(Arguments *arguments, const Command *command, char *const *words,
                     size_t word_count)
{
    *arguments = (Arguments){
        .command = command,
        .options = must_have(wavefold_options_create()),
        .inputs = must_have(calloc(word_count + 1, sizeof(const char *))),
        .settings = must_have(calloc(word_count + 1, sizeof(Setting))),
    };
    bool flags_ended = false;
    for (size_t at = 0; at < word_count; at++) {
        const char *word = words[at];
        if (flags_ended || word[0] != '-' || word[1] == '\0')
            arguments->inputs[arguments->input_count++] = word;
        else if (strcmp(word, "--") == 0)
            flags_ended = true;
        else if (!parse_flag(arguments, words, word_count, &at))
            return false;
        flags_ended |= command->ends_flags_at_operand && arguments->input_count > 0;
    }
    return true;
}

void free_arguments(Arguments *arguments)
{
    wavefold_options_destroy(arguments->options);
    free(arguments->inputs);
    free(arguments->settings);
}

const char *flag_value(const Arguments *arguments, const char *name)
{
    for (size_t i = arguments->setting_count; i-- > 0;)
        if (strcmp(arguments->settings[i].name, name) == 0)
            return arguments->settings[i].value;
    return NULL;
}

const char *flag_value_at(const Arguments *arguments, const char *name, size_t index)
{
    for (size_t i = 0; i < arguments->setting_count; i++)
        if (strcmp(arguments->settings[i].name, name) == 0 && index-- == 0)
            return arguments->settings[i].value;
    return NULL;
}

bool flag_number(const Arguments *arguments, const char *name, uint64_t min, uint64_t max,
                 uint64_t *number)
{
    const char *text = flag_value(arguments, name);
    if (!text)
        return true;
    char *end;
    errno = 0;
    uint64_t value = strtoull(text, &end, 10);
    if (!isdigit((unsigned char)text[0]) || *end || errno || value < min || value > max)
        return print_error("%s%s takes a number from %" PRIu64 " to %" PRIu64 ", not '%s'",
                           dashes_for(name), name, min, max, text);
    *number = value;
    return true;
}

bool flag_choice(const Arguments *arguments, const char *name, const char *const *choices,
                 unsigned *choice)
{
    const char *text = flag_value(arguments, name);
    if (!text)
        return true;
    for (unsigned i = 0; choices[i]; i++) {
        if (strcmp(choices[i], text) == 0) {
            *choice = i;
            return true;
        }
    }
    char *listed = format_text("'%s'", choices[0]);
    for (unsigned i = 1; choices[i]; i++) {
        char *longer = format_text("%s%s'%s'", listed, choices[i + 1] ? ", " : " or ", choices[i]);
        free(listed);
        listed = longer;
    }
    print_error("%s%s takes %s, not '%s'", dashes_for(name), name, listed, text);
    free(listed);
    return false;
}
