/* What the user's command asks for. */
#include "cc/user_command.h"

#include "cc/files.h"
#include "paths.h"

#include <stdlib.h>
#include <string.h>

static bool has_any_word(const Words *command, const char *const *list)
{
    for (size_t i = 1; i < command->count; i++)
        if (is_listed(command->at[i], list))
            return true;
    return false;
}

static bool hints_at_device(const char *word)
{
    static const char *const hints[] = {"hip", "offload", "amdgcn", "amdgpu", "gfx", "gpu-"};
    for (size_t i = 0; i < sizeof hints / sizeof hints[0]; i++)
        if (strstr(word, hints[i]))
            return true;
    /* A configuration file, or a response file that only the compiler can read, may say anything.
     */
    return has_prefix(word, "--config") || word[0] == '@';
}

bool may_involve_device(const Words *command)
{
    if (has_word(command, "-###"))
        return false;
    for (size_t i = 0; i < command->count; i++) {
        const char *word = command->at[i];
        bool is_search_path = has_prefix(word, "-I") || has_prefix(word, "-L");
        if (!is_search_path && hints_at_device(word[0] == '/' ? last_component(word) : word))
            return true;
    }
    /* So may a script. */
    char *program = resolve_program(command->at[0]);
    bool is_script = program && file_starts_with(program, "#!");
    free(program);
    return is_script;
}

static bool compiles_only(const Words *command)
{
    return has_any_word(command, (const char *[]){"-c", "-S", "--compile", "--assemble", NULL});
}

static bool starts_no_job(const Words *command)
{
    static const char *const queries[] = {
        "--version",     "--help", "-dumpversion", "-dumpmachine", "--help-hidden",
        "-fdriver-only", NULL};
    return has_any_word(command, queries) || text_after(command, "-print-") ||
           text_after(command, "--print-") || text_after(command, "-ccc-print-");
}

bool surely_compiles_for_device(const Words *command)
{
    const char *language = word_after(command, "-x"), *target = word_after(command, "-target");
    bool names_device =
        text_after(command, "--offload-arch=gfx") || text_after(command, "--target=amdg") ||
        (target && has_prefix(target, "amdg")) || (language && strcmp(language, "hip") == 0);
    return names_device && compiles_only(command) && !starts_no_job(command);
}

bool asks_for_ir(const Words *command)
{
    return has_word(command, "-emit-llvm");
}

bool links(const Words *command)
{
    static const char *const device_only[] = {"--cuda-device-only", "--offload-device-only", NULL};
    return !compiles_only(command) && !asks_for_ir(command) && !has_any_word(command, device_only);
}

/* As in "-mllvm -opt-bisect-limit=1". */
static bool is_value_for_a_tool(const Words *command, size_t i)
{
    return has_prefix(command->at[i - 1], "-X") || strcmp(command->at[i - 1], "-mllvm") == 0;
}

const char *named_output(const Words *command)
{
    for (size_t i = command->count; i-- > 1;) {
        const char *word = command->at[i];
        if (strcmp(word, "-o") == 0 || strcmp(word, "--output") == 0)
            return command->at[i + 1];
        if (has_prefix(word, "--output="))
            return word + strlen("--output=");
        /* Clang's few other flags that start so are named -obj... */
        if (has_prefix(word, "-o") && !has_prefix(word, "-obj") && !is_value_for_a_tool(command, i))
            return word + strlen("-o");
    }
    return NULL;
}
