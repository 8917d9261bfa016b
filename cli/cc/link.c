/* Splits an lld job between its link-time optimizer and its back end. The first half is the job
 * with the merged module for its output. The second has that in place of all bitcode, and no
 * passes. */
#include "cc/link.h"

#include "cc/files.h"
#include "cc/handover.h"
#include "cc/link_inputs.h"
#include "cc/user_command.h"
#include "cc/workspace.h"
#include "paths.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static InputKind kind_at(const Words *words, size_t i)
{
    bool is_input = i > 0 && words->at[i][0] != '-' && strcmp(words->at[i - 1], "-o") != 0;
    return is_input ? kind_of_link_input(words->at[i]) : INPUT_WITHOUT_BITCODE;
}

/* lld takes "-plugin-opt=..." with one dash or two. */
static const char *plugin_option(const char *word, const char *name)
{
    const char *option = word + strspn(word, "-");
    if (!has_prefix(option, "plugin-opt="))
        return NULL;
    option += strlen("plugin-opt=");
    return has_prefix(option, name) ? option + strlen(name) : NULL;
}

static const char *last_plugin_option(const Words *words, const char *name)
{
    const char *value = NULL;
    for (size_t i = words->count; !value && i-- > 0;)
        value = plugin_option(words->at[i], name);
    return value;
}

/* It has no one module to rewrite. Each of its files was rewritten when it was compiled. */
static bool is_thin_lto(const Words *words)
{
    return last_plugin_option(words, "thinlto") || text_after(words, "--thinlto-");
}

bool is_device_link(const Job *job)
{
    const Words *words = &job->words;
    const char *processor = last_plugin_option(words, "mcpu=");
    const char *level = last_plugin_option(words, "O");
    bool is_for_device =
        has_word(words, "elf64_amdgpu") || (processor && has_prefix(processor, "gfx"));
    if (!strstr(last_component(job->program), "lld") || !is_for_device || is_thin_lto(words) ||
        (level && strcmp(level, "0") == 0))
        return false;
    for (size_t i = 0; i < words->count; i++)
        if (kind_at(words, i) != INPUT_WITHOUT_BITCODE)
            return true;
    return false;
}

static bool can_be_split(Job *job)
{
    for (size_t i = 0; i < job->words.count; i++)
        if (kind_at(&job->words, i) == INPUT_MIXED)
            return give_up(job, "the archive '%s' may hold both bitcode and machine code",
                           job->words.at[i]);
    return true;
}

/* Leaves the optimized module in the file `merged`. */
static bool run_first_half(Job *job, const char *merged)
{
    Words words = {0};
    add_all_words(&words, &job->words);
    ADD_WORDS(&words, "-o", merged, "--lto-emit-llvm", "--lto-partitions=1", "--save-temps=opt");
    bool succeeded = run_held_back(job, job->program, &words, NULL);
    free_words(&words);
    if (!succeeded)
        return give_up_after_step(job, "the linker did not write its IR");

    /* Older linkers write `merged` before they optimize, and ThinLTO writes each of its modules
     * over it. What is saved after the optimizer shows both. */
    char *saved = format_text("%s.0.4.opt.bc", merged);
    bool is_whole = have_same_contents(merged, saved);
    free(saved);
    return is_whole || give_up(job, "the linker did not write its optimized IR as one module");
}

static bool run_second_half(Job *job, const char *bitcode)
{
    Words words = {0};
    for (size_t i = 0; i < job->words.count; i++)
        if (kind_at(&job->words, i) == INPUT_WITHOUT_BITCODE)
            add_word(&words, job->words.at[i]);
    ADD_WORDS(&words, bitcode, "--lto-newpm-passes=no-op-module");
    bool succeeded = run_held_back(job, job->program, &words, NULL);
    free_words(&words);
    return succeeded || give_up_after_step(job, "the linker failed on wavefold's output");
}

static void describe_back_end(const Words *words, Handover *handover)
{
    const char *level = last_plugin_option(words, "O");
    give_word(&handover->back_end_flags, format_text("-O%s", level ? level : "2"));
    for (size_t i = 1; i < words->count; i++) {
        const char *option = plugin_option(words->at[i], "");
        if (strcmp(words->at[i - 1], "-mllvm") == 0)
            option = words->at[i];
        if (option && has_prefix(option, "-mattr="))
            add_word(&handover->features, option + strlen("-mattr="));
        else if (option && option[0] == '-')
            ADD_WORDS(&handover->back_end_flags, "-mllvm", option);
    }
}

bool link_in_halves(Job *job)
{
    const char *merged = job_file(job, "merged.bc"), *output = named_output(&job->command);
    Words deferred = load_words(job->workspace, WORKSPACE_DEFERRED);
    bool is_of_one_source = deferred.count && !has_word(&job->command, "-fgpu-rdc");
    char *driver = program_of(getppid());
    Handover handover = {
        .bitcode = merged,
        .source = is_of_one_source ? deferred.at[0]
                  : output         ? output
                                   : "a.out",
        .processor = last_plugin_option(&job->words, "mcpu="),
        .clang = driver ? driver : "clang",
        /* Otherwise each file's IR was saved when it was compiled, and this is already rewritten.
         */
        .may_be_saved = deferred.count > 0,
    };
    describe_back_end(&job->words, &handover);

    /* lld's bitcode loses the order of uses, so only the job itself gives its own code. */
    const char *rewritten = NULL;
    bool is_done = can_be_split(job) && find_libraries(job, &handover.libraries) &&
                   run_first_half(job, merged) && (rewritten = hand_over(job, &handover)) &&
                   run_second_half(job, rewritten);
    free_handover(&handover);
    free(driver);
    free_words(&deferred);
    return is_done;
}
