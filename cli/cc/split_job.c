/* Splits a `clang -cc1` job between its optimizer and its back end. The first half is the job with
 * bitcode for its output, and the second is the job with that for its input and no passes. */
#include "cc/split_job.h"

#include "cc/files.h"
#include "cc/handover.h"
#include "cc/user_command.h"
#include "cc/workspace.h"
#include "paths.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static const char *const actions[] = {"-S", "-emit-obj", "-emit-llvm", "-emit-llvm-bc", NULL};

/* Where "-x LANGUAGE INPUT" starts, or 0. */
static size_t input_position(const Words *words)
{
    for (size_t i = words->count; i-- > 2;)
        if (strcmp(words->at[i - 2], "-x") == 0)
            return i - 2;
    return 0;
}

static const char *source_of(const Job *job)
{
    return job->words.at[input_position(&job->words) + 2];
}

static const char *action_of(const Words *words)
{
    static const char *const without_code[] = {"-E", "-Eonly", "-fsyntax-only", "-emit-pch", NULL};
    for (size_t i = words->count; i-- > 0 && !is_listed(words->at[i], without_code);)
        if (is_listed(words->at[i], actions))
            return words->at[i];
    return NULL;
}

static bool writes_bitcode(const Job *job)
{
    return strcmp(action_of(&job->words), "-emit-llvm-bc") == 0;
}

/* What follows -O. Only OpenCL is optimized without that flag. */
static const char *level_of(const Words *words)
{
    const char *level = text_after(words, "-O"), *language = word_after(words, "-x");
    if (level)
        return level;
    return language && has_prefix(language, "cl") && !has_word(words, "-cl-opt-disable") ? "2"
                                                                                         : "0";
}

bool is_device_compile(const Job *job)
{
    const Words *words = &job->words;
    const char *triple = word_after(words, "-triple");
    if (words->count < 2 || strcmp(words->at[1], "-cc1") != 0 || !triple || !action_of(words))
        return false;
    return (has_prefix(triple, "amdg") || strstr(triple, "-amd-amdhsa")) && input_position(words) &&
           word_after(words, "-o");
}

bool is_at_level_0(const Job *job)
{
    return strcmp(level_of(&job->words), "0") == 0;
}

bool writes_unoptimized_ir(const Job *job)
{
    return has_prefix(action_of(&job->words), "-emit-llvm") &&
           has_word(&job->words, "-disable-llvm-passes");
}

bool is_left_to_link(const Job *job)
{
    const Words *words = &job->words;
    if (!writes_bitcode(job) || has_prefix(word_after(words, "-triple"), "spirv") ||
        has_word(words, "-flto=thin"))
        return false;
    /* Without -fgpu-rdc, HIP links each file's device code at once. */
    bool is_linked_alone = has_word(words, "-fcuda-is-device") && !has_word(words, "-fgpu-rdc") &&
                           !asks_for_ir(&job->command);
    return is_linked_alone || links(&job->command);
}

/* Any -Rpass makes clang keep source positions, without debug information in the output. */
static Words start_with_positions(const Job *job)
{
    Words words = {0};
    ADD_WORDS(&words, job->words.at[0], "-cc1");
    if (flag_value(&job->options, "remarks"))
        add_word(&words, "-Rpass=wavefold");
    return words;
}

_Noreturn void defer_to_link(const Job *job)
{
    Words source = {0};
    add_word(&source, source_of(job));
    save_words(job->workspace, WORKSPACE_DEFERRED, &source);
    if (!flag_value(&job->options, "remarks"))
        become(job->program, &job->given);
    Words words = start_with_positions(job);
    add_words(&words, (const char *const *)job->words.at + 2, job->words.count - 2);
    become(job->program, &words);
}

static bool can_be_split(Job *job)
{
    static const char *const unsplittable[] = {
        "-fembed-bitcode=", "-fthinlto-index=", "-fthin-link-bitcode="};
    for (size_t i = 0; i < sizeof unsplittable / sizeof unsplittable[0]; i++) {
        const char *value = text_after(&job->words, unsplittable[i]);
        if (value && strcmp(value, "off") != 0)
            return give_up(job, "a job with %s%s cannot be split", unsplittable[i], value);
    }
    const char *format = word_after(&job->words, "-opt-record-format");
    if (format && strcmp(format, "yaml") != 0)
        return give_up(job, "optimization records can be joined only as YAML, not as %s", format);
    if (has_prefix(word_after(&job->words, "-triple"), "spirv"))
        return give_up(job, "SPIR-V is compiled for a processor only when the program runs");
    return true;
}

/* The job may have to run again. */
static bool keep_input(Job *job)
{
    const char *source = source_of(job);
    if (!is_standard_stream(source) && strcmp(source, "/dev/stdin") != 0)
        return is_ordinary_file(source) ||
               give_up(job, "'%s' is no file that can be read twice", source);
    const char *path = job_file(job, "stdin");
    FILE *copy = fopen(path, "wb");
    if (!copy)
        return give_up(job, "cannot write a temporary file: %s", strerror(errno));
    bool is_copied = copy_stream(stdin, copy);
    if (fclose(copy) != 0 || !is_copied) {
        print_error("cannot keep the source from stdin: %s", strerror(errno));
        exit(EXIT_FAILURE);
    }
    job->input = path;
    return true;
}

static bool run_first_half(Job *job, const char *bitcode)
{
    Words words = start_with_positions(job);
    for (size_t i = 2; i < job->words.count; i++) {
        const char *word = job->words.at[i];
        if (is_listed(word, actions) && !writes_bitcode(job))
            /* The order of a value's uses can sway the back end. */
            ADD_WORDS(&words, "-emit-llvm-bc", "-emit-llvm-uselists");
        else
            add_word(&words, strcmp(job->words.at[i - 1], "-o") == 0 ? bitcode : word);
    }
    bool succeeded =
        run_held_back(job, job->program, &words, job->input) && is_ordinary_file(bitcode);
    free_words(&words);
    return succeeded || give_up_after_step(job, "the compiler did not write its IR");
}

/* How many words at `word` ask for something that the first half has done. */
static size_t done_already(const char *word)
{
    static const char *const with_value[] = {"-mlink-builtin-bitcode", "-mlink-bitcode-file",
                                             "-dependency-file",       "-dependency-dot",
                                             "-header-include-file",   "-serialize-diagnostic-file",
                                             "-diagnostic-log-file",   NULL};
    if (is_listed(word, with_value))
        return 2;
    return strcmp(word, "-v") == 0 || has_prefix(word, "-ftime-trace") ||
           has_prefix(word, "-fembed-offload-object=") || has_prefix(word, "-stats-file=");
}

static bool append_records(Job *job, const char *more)
{
    const char *path = word_after(&job->words, "-opt-record-file");
    return !path || copy_file(more, path, "ab");
}

/* With -disable-llvm-passes clang writes no summary, and the linker would not take the file for
 * ThinLTO. At -O0 it does, and would add instrumentation again if it had the job's other flags. */
static Words summarizing_job(const Job *job)
{
    static const char *const kept[] = {"-flto=thin", "-flto-unit", "-fsplit-lto-unit",
                                       "-funified-lto", NULL};
    const Words *own = &job->words;
    Words words = {0};
    ADD_WORDS(&words, own->at[0], "-cc1", "-triple", word_after(own, "-triple"), "-emit-llvm-bc",
              "-O0", "-o", word_after(own, "-o"), "-x", "ir", "-");
    for (size_t i = 0; i < own->count; i++)
        if (is_listed(own->at[i], kept))
            add_word(&words, own->at[i]);
    return words;
}

static Words back_end_job(const Job *job, const char *records)
{
    Words words = {0};
    for (size_t i = 0, skipped; i < job->words.count; i += skipped ? skipped : 1) {
        const char *word = job->words.at[i];
        skipped = done_already(word);
        if (i == input_position(&job->words)) {
            /* The level that a language has by default is not that of IR. */
            give_word(&words, format_text("-O%s", level_of(&job->words)));
            ADD_WORDS(&words, "-disable-llvm-passes", "-x", "ir", "-");
            skipped = 3;
        } else if (strcmp(word, "-opt-record-file") == 0) {
            ADD_WORDS(&words, word, records);
            skipped = 2;
        } else if (!skipped) {
            add_word(&words, word);
        }
    }
    return words;
}

/* The IR comes on stdin, so that no temporary name gets into the output. */
static bool run_second_half(Job *job, const char *ir)
{
    const char *records = job_file(job, "records.yaml");
    bool is_thin = writes_bitcode(job) && has_word(&job->words, "-flto=thin");
    Words words = is_thin ? summarizing_job(job) : back_end_job(job, records);
    bool succeeded = run_held_back(job, job->program, &words, ir) && append_records(job, records);
    free_words(&words);
    return succeeded || give_up_after_step(job, "the back end failed on wavefold's output");
}

static Handover describe(const Job *job, const char *bitcode)
{
    Handover handover = {
        .bitcode = bitcode,
        .source = is_standard_stream(source_of(job)) ? "stdin" : source_of(job),
        .processor = word_after(&job->words, "-target-cpu"),
        .clang = job->program,
        .may_be_saved = true,
    };
    give_word(&handover.back_end_flags, format_text("-O%s", level_of(&job->words)));
    for (size_t i = 1; i < job->words.count; i++) {
        const char *flag = job->words.at[i - 1];
        if (strcmp(flag, "-target-feature") == 0)
            add_word(&handover.features, job->words.at[i]);
        else if (strcmp(flag, "-mllvm") == 0)
            ADD_WORDS(&handover.back_end_flags, flag, job->words.at[i]);
    }
    return handover;
}

/* Returns false where only the whole job gives the compiler's own result. */
static bool finish_unchanged(Job *job, const char *bitcode)
{
    if (writes_bitcode(job)) {
        const char *output = word_after(&job->words, "-o");
        return copy_file(bitcode, is_standard_stream(output) ? job_file(job, "stdout") : output,
                         "wb");
    }
    /* Clang reads -ffp-contract only with a source file, and "fast" lets its back end fuse more
     * than the IR's flags say. */
    const char *contraction = text_after(&job->words, "-ffp-contract=");
    if (contraction && strcmp(contraction, "fast") == 0 && !found_no_code(job))
        return false;
    /* Without the source, it also words the back end's warnings differently. */
    size_t said = held_back_size(job);
    return run_second_half(job, bitcode) && held_back_size(job) == said;
}

bool compile_in_halves(Job *job)
{
    const char *bitcode = job_file(job, "optimized.bc");
    Handover handover = describe(job, bitcode);
    bool is_done = false;
    if (can_be_split(job) && find_libraries(job, &handover.libraries) && keep_input(job) &&
        run_first_half(job, bitcode)) {
        const char *rewritten = hand_over(job, &handover);
        is_done = rewritten ? run_second_half(job, rewritten) : finish_unchanged(job, bitcode);
    }
    free_handover(&handover);
    return is_done;
}
