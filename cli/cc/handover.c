/* Takes the IR from the first half of a job through wavefold, for the second. The rules run in a
 * process of their own: it has another LLVM than this one, and its crash must not end the build. */
#include "cc/handover.h"

#include "cc/files.h"
#include "cc/hook/hook.h"
#include "cc/rewrite.h"
#include "cc/round_trip.h"
#include "cc/user_command.h"
#include "output.h"
#include "paths.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define NO_CODE_FILE "no-code"

/* Runs the words after "wavefold cc", with their messages in the file "messages". */
static bool run_step(Job *job, const Words *step)
{
    Words words = {0};
    give_word(&words, join_path(job->workspace, WORKSPACE_PROGRAM));
    add_word(&words, "cc");
    add_all_words(&words, step);
    const char *messages = job_file(job, "messages");
    unlink(messages);
    if (!was_interrupted(job->status))
        job->status = run_process(words.at[0], &words, (Streams){"/dev/null", messages, messages});
    free_words(&words);
    return job->status == 0;
}

static bool copy_through(Job *job, const char *library, const char *bitcode, const char *copy)
{
    Words step = {0};
    give_word(&step, format_text("--llvm=%s", library));
    ADD_WORDS(&step, "--step=copy", "--", bitcode, copy);
    bool is_copied = run_step(job, &step);
    free_words(&step);
    return is_copied;
}

/* The first library, and the first file format, in which the compiler gets its own IR back. */
static const char *choose_substitute(Job *job, const Handover *handover, const char **output)
{
    const char *formats[] = {job_file(job, "rewritten.bc"), job_file(job, "rewritten.ll")};
    const Libraries *libraries = &handover->libraries;
    char *original = read_as_compiler(job, handover->clang, handover->bitcode);
    const char *found = NULL;
    for (size_t i = 0; original && !found && i < libraries->paths.count; i++) {
        for (size_t format = 0; !found && format < 2; format++) {
            *output = formats[format];
            if (!copy_through(job, libraries->paths.at[i], handover->bitcode, *output))
                break;
            char *returned = read_as_compiler(job, handover->clang, *output);
            if (returned && strcmp(returned, original) == 0)
                found = libraries->paths.at[i];
            free(returned);
            unlink(*output);
        }
    }
    free(original);
    if (!found)
        give_up(
            job,
            "no libLLVM here gives '%s' its IR back unchanged; install that of LLVM %u, or name "
            "one with --llvm",
            job->program, libraries->major);
    return found;
}

static char *join_with_commas(const Words *words)
{
    Draft draft;
    open_draft(&draft);
    for (size_t i = 0; i < words->count; i++)
        fprintf(draft.stream, "%s%s", i ? "," : "", words->at[i]);
    return close_draft(&draft);
}

/* The same in each build, so that a file is replaced, and different for all else that a project
 * compiles under that name. */
static char *path_to_save(const Job *job, const Handover *handover, const char *processor,
                          const char *features)
{
    const char *folder = flag_value(&job->options, "save-ir"),
               *output = named_output(&job->command);
    if (!folder || !handover->may_be_saved)
        return must_have(strdup(""));
    char *here = realpath(".", NULL);
    char *origin = format_text("%s\n%s\n%s\n%s", here ? here : "", handover->source,
                               output ? output : "", features);
    uint64_t hash = hash_of_word(origin);
    char *path = format_text("%s/%s.%s.%08" PRIx32 ".bc", folder, last_component(handover->source),
                             processor, (uint32_t)(hash ^ hash >> 32));
    free(origin);
    free(here);
    return path;
}

static void add_operands(Job *job, const Handover *handover, const char *output, Words *step)
{
    const char *processor = handover->processor ? handover->processor : "";
    char *features = join_with_commas(&handover->features);
    char *saved = path_to_save(job, handover, processor, features);
    const char *operands[REWRITE_BACK_END_FLAGS] = {
        [REWRITE_INPUT] = handover->bitcode, [REWRITE_OUTPUT] = output,
        [REWRITE_SOURCE] = handover->source, [REWRITE_PROCESSOR] = processor,
        [REWRITE_FEATURES] = features,       [REWRITE_SAVED] = saved,
        [REWRITE_CLANG] = handover->clang,   [REWRITE_NO_CODE] = job_file(job, NO_CODE_FILE),
    };
    add_words(step, operands, REWRITE_BACK_END_FLAGS);
    add_all_words(step, &handover->back_end_flags);
    free(saved);
    free(features);
}

static bool rewrite(Job *job, const Handover *handover, const char *library, const char *output)
{
    const Libraries *libraries = &handover->libraries;
    Words step = {0};
    /* The rules take the back end to be the LLVM that they run on. */
    if (!libraries->is_compilers)
        give_word(&step, format_text("--backend-llvm=%u%s", libraries->major,
                                     libraries->is_snapshot ? "git" : ""));
    add_all_words(&step, &job->flags);
    give_word(&step, format_text("--llvm=%s", library));
    ADD_WORDS(&step, "--step=rewrite", "--");
    add_operands(job, handover, output, &step);
    bool succeeded = run_step(job, &step);
    free_words(&step);

    const char *messages = job_file(job, "messages");
    if (exited_with(job->status, STATUS_ERROR))
        return give_up_quoting(job, "", messages);
    if (!succeeded && !exited_with(job->status, STATUS_DIFFERS))
        return give_up_quoting(job, "the rules crashed", messages);
    print_file(messages, stderr);
    return succeeded || give_up(job, "--check found a difference in '%s'", handover->source);
}

const char *hand_over(Job *job, const Handover *handover)
{
    bool is_own = handover->libraries.is_compilers;
    const char *output = job_file(job, "rewritten.bc");
    const char *library =
        is_own ? handover->libraries.paths.at[0] : choose_substitute(job, handover, &output);
    if (!library || !rewrite(job, handover, library, output) || !is_ordinary_file(output))
        return NULL;
    return is_own ? output : translate_for_compiler(job, handover->clang, output);
}

bool found_no_code(Job *job)
{
    return is_ordinary_file(job_file(job, NO_CODE_FILE));
}

void free_handover(Handover *handover)
{
    free_words(&handover->features);
    free_words(&handover->back_end_flags);
    free_words(&handover->libraries.paths);
}
