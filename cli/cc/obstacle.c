/* Telling the user that code was compiled without wavefold. */
#include "cc/obstacle.h"

#include "cc/word_list.h"
#include "cc/workspace.h"
#include "messages.h"

#include <inttypes.h>
#include <stdlib.h>

bool is_required(const Arguments *options)
{
    return flag_value(options, "require") != NULL;
}

void report_obstacle(const Arguments *options, const char *workspace, const char *obstacle)
{
    char *mark = format_text("said-%" PRIx64, hash_of_word(obstacle));
    bool is_new = !workspace || set_mark(workspace, mark);
    free(mark);
    if (is_new && is_required(options))
        print_error("%s", obstacle);
    else if (is_new)
        print_warning("compiled without wavefold: %s", obstacle);
}

void report_level_0(const Arguments *options, const char *workspace)
{
    static const char *const expectant[] = {
        "assert-assumptions", "check", "require", "remarks", "stats", "save-ir"};
    for (size_t i = 0; i < sizeof expectant / sizeof expectant[0]; i++)
        if (flag_value(options, expectant[i]) && set_mark(workspace, "said-level-0"))
            print_warning("--%s has no effect: device code at -O0 is compiled without wavefold",
                          expectant[i]);
}
