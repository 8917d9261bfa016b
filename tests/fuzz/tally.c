/* Counts findings and prints the summary. */
#include "tally.h"

#include "support/memory.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
    MOST_UNDECIDED_PERCENT = 10
};

static void count_reason(Tally *tally, const char *detail, uint64_t seed)
{
    Reason reason = {.first_seed = seed};
    size_t length = 0;
    for (const char *c = detail; *c && !strchr("\n%", *c) && length + 1 < sizeof reason.text; c++)
        if (!isdigit((unsigned char)*c))
            reason.text[length++] = *c;
        else if (!isdigit((unsigned char)c[1]))
            reason.text[length++] = '#';
    for (size_t i = 0; i < COUNT_OF(tally->reasons); i++) {
        Reason *known = &tally->reasons[i];
        if (known->count == 0)
            *known = reason;
        if (strcmp(known->text, reason.text) == 0) {
            known->count++;
            return;
        }
    }
}

void count_finding(Tally *tally, const Finding *finding, uint64_t seed)
{
    tally->programs++;
    tally->checked += finding->checked;
    tally->undecided += finding->undecided;
    tally->compiled += finding->compiled;
    for (size_t i = 0; i < MOST_RULES; i++)
        tally->fired[i] += finding->fired[i] > 0;
    if (finding->undecided)
        count_reason(tally, finding->detail, seed);
}

static double undecided_percent(const Tally *tally)
{
    return tally->checked ? 100.0 * (double)tally->undecided / (double)tally->checked : 0;
}

void print_tally(const Tally *tally)
{
    printf("Programs in which each rule fired:\n");
    for (size_t i = 0; i < MOST_RULES && wavefold_rule_at(i); i++)
        printf("%8" PRIu64 "  %s\n", tally->fired[i], wavefold_rule_at(i)->name);
    if (tally->undecided)
        printf("Undecided:\n");
    for (size_t i = 0; i < COUNT_OF(tally->reasons) && tally->reasons[i].count; i++)
        printf("%8" PRIu64 "  %s (first at seed %" PRIu64 ")\n", tally->reasons[i].count,
               tally->reasons[i].text, tally->reasons[i].first_seed);
    printf("%" PRIu64 " programs, %" PRIu64 " changed and checked, %" PRIu64
           " of those undecided (%.1f%%), %" PRIu64 " compiled, %" PRIu64 " faults\n",
           tally->programs, tally->checked, tally->undecided, undecided_percent(tally),
           tally->compiled, tally->faults);
}

bool covers_enough(const Tally *tally, bool compiles)
{
    bool enough = true;
    for (size_t i = 0; wavefold_rule_at(i); i++) {
        if (i < MOST_RULES && tally->fired[i] > 0)
            continue;
        printf("%s never fired: give it a shape in tests/fuzz/shapes\n", wavefold_rule_at(i)->name);
        enough = false;
    }
    if (tally->checked == 0 || undecided_percent(tally) > MOST_UNDECIDED_PERCENT) {
        printf("the checker decided fewer than %d%% of the programs\n",
               100 - MOST_UNDECIDED_PERCENT);
        enough = false;
    }
    if (compiles && tally->compiled == 0) {
        printf("%s/llc compiled no program\n", WAVEFOLD_LLVM_TOOLS_DIR);
        enough = false;
    }
    return enough;
}
