/* Finds the libLLVM that can read a job's IR. */
#include "cc/libraries.h"

#include "cc/files.h"
#include "paths.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    OLDEST_LLVM = 19
};

static char *ask_for_version(const Job *job, const char *variable)
{
    Words words = {0};
    add_word(&words, job->words.at[0]);
    if (word_after(&job->words, "-flavor"))
        ADD_WORDS(&words, "-flavor", "gnu");
    add_word(&words, "--version");
    char *answer = output_of(job->program, &words, variable);
    free_words(&words);
    return answer;
}

/* The loader lists a program's libraries as "NAME => PATH (ADDRESS)" and ends, as it does for ldd.
 */
static char *find_linked_library(const Job *job, unsigned *major)
{
    char *listing = ask_for_version(job, "LD_TRACE_LOADED_OBJECTS"), *path = NULL, *rest;
    for (char *line = listing ? strtok_r(listing, "\t\n", &rest) : NULL; line && !path;
         line = strtok_r(NULL, "\t\n", &rest)) {
        const char *arrow = strstr(line, " => "), *address = strrchr(line, '(');
        if (!(has_prefix(line, "libLLVM.so") || has_prefix(line, "libLLVM-")) || !arrow ||
            !address || address <= arrow + strlen(" => "))
            continue;
        const char *start = arrow + strlen(" => ");
        path = must_have(strndup(start, (size_t)(address - 1 - start)));
        *major = (unsigned)strtoul(line + strcspn(line, "0123456789="), NULL, 10);
    }
    free(listing);
    return path;
}

/* Such as "AMD clang version 19.0.0git (...)" or "Debian LLD 22.1.8 (...)". Releases are numbered
 * N.1, and the commits that lead up to them N.0. */
static bool read_version(const Job *job, Libraries *libraries)
{
    static const char *const labels[] = {"clang version ", "LLD "};
    char *answer = ask_for_version(job, NULL);
    bool is_known = false;
    for (size_t i = 0; answer && !is_known && i < sizeof labels / sizeof labels[0]; i++) {
        char *number = strstr(answer, labels[i]);
        if (!number || !isdigit((unsigned char)number[strlen(labels[i])]))
            continue;
        libraries->major = (unsigned)strtoul(number + strlen(labels[i]), &number, 10);
        libraries->is_snapshot = has_prefix(number, ".0");
        is_known = true;
    }
    free(answer);
    return is_known;
}

static void list_substitutes(const Job *job, Libraries *libraries)
{
    char *program = resolve_program(job->program);
    char *beside = sibling_path(program ? program : job->program, "../lib/libLLVM.so");
    if (is_ordinary_file(beside))
        add_word(&libraries->paths, beside);
    free(beside);
    free(program);
    give_word(&libraries->paths, format_text("libLLVM.so.%u.1", libraries->major));
    give_word(&libraries->paths, format_text("libLLVM-%u.so", libraries->major));
    add_word(&libraries->paths, "");
}

bool find_libraries(Job *job, Libraries *libraries)
{
    const char *chosen = flag_value(&job->options, "llvm");
    bool is_chosen = chosen && chosen[0];
    char *linked = find_linked_library(job, &libraries->major);
    libraries->is_compilers =
        linked && libraries->major && (!is_chosen || is_same_file(chosen, linked));
    if (libraries->is_compilers || is_chosen)
        add_word(&libraries->paths, libraries->is_compilers ? linked : chosen);
    free(linked);

    if (!libraries->is_compilers && !read_version(job, libraries))
        return give_up(job, "'%s' does not say which LLVM it is", job->program);
    if (libraries->major < OLDEST_LLVM)
        return give_up(job, "'%s' is of LLVM %u, and wavefold needs %d or later", job->program,
                       libraries->major, OLDEST_LLVM);
    if (libraries->paths.count == 0)
        list_substitutes(job, libraries);
    return true;
}
