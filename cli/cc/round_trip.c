/* Asks the compiler what it makes of IR that another libLLVM wrote. */
#include "cc/round_trip.h"

#include "cc/files.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool convert(Job *job, const char *clang, const char *ir, const char *action,
                    const char *output)
{
    const char *triple = word_after(&job->words, "-triple"), *errors = job_file(job, "messages");
    Words words = {0};
    ADD_WORDS(&words, clang, "-cc1", "-triple", triple ? triple : "amdgcn-amd-amdhsa", action,
              "-disable-llvm-passes", "-o", output, "-x", "ir", "-");
    unlink(errors);
    if (!was_interrupted(job->status))
        job->status = run_process(clang, &words, (Streams){ir, errors, errors});
    free_words(&words);
    return job->status == 0;
}

/* A block's comment lists its predecessors in the order of their uses, which may change. */
static void remove_comments(char *text)
{
    char *end = text;
    for (bool is_quoted = false; *text; text++) {
        is_quoted ^= *text == '"';
        if (*text == ';' && !is_quoted)
            text += strcspn(text, "\n") - 1;
        else
            *end++ = *text;
    }
    *end = '\0';
}

char *read_as_compiler(Job *job, const char *clang, const char *ir)
{
    const char *printed = job_file(job, "printed.ll");
    char *text = convert(job, clang, ir, "-emit-llvm", printed) ? load_file(printed).data : NULL;
    if (text)
        remove_comments(text);
    return text;
}

/* A back end compiles an intrinsic that it does not know to a call. The declarations were written
 * without attributes, and a reader adds them to those that it knows. */
static bool knows_every_intrinsic(Job *job, char *text)
{
    char *rest;
    for (char *line = strtok_r(text, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        const char *name = has_prefix(line, "declare ") ? strstr(line, " @llvm.") : NULL;
        if (name && !strchr(name, '#'))
            return give_up(job, "'%s' does not know %.*s", job->program,
                           (int)strcspn(name + 2, "("), name + 2);
    }
    return true;
}

const char *translate_for_compiler(Job *job, const char *clang, const char *ir)
{
    const char *bitcode = job_file(job, "translated.bc");
    char *text = read_as_compiler(job, clang, ir);
    bool is_read = text && convert(job, clang, ir, "-emit-llvm-bc", bitcode);
    if (!is_read)
        give_up_quoting(job, "the compiler cannot read wavefold's output",
                        job_file(job, "messages"));
    bool is_known = is_read && knows_every_intrinsic(job, text);
    free(text);
    return is_known ? bitcode : NULL;
}
