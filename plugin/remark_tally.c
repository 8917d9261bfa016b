#include "remark_tally.h"

#include "ir/location.h"
#include "plugin.h"
#include "support/bits.h"

#include <stdio.h>
#include <string.h>

enum {
    TEXT_SIZE = 512
};

struct TalliedRemark {
    /* The key. Strings of a module's debug information, and the names of rules, are unique. */
    const char *file;
    const char *rule;
    uint64_t line;
    uint64_t reason; /* a hash; 0 for a rewrite */

    wavefold_remark first; /* its call may be gone by now */
    LLVMMetadataRef location;
    unsigned count;
    char text[TEXT_SIZE];
};

static uint64_t hash_of_reason(const wavefold_remark *remark)
{
    uint64_t hash = remark->kind == WAVEFOLD_REMARK_DECLINED;
    for (const char *letter = remark->message; hash && *letter; letter++)
        hash = hash_step(hash, (unsigned char)*letter) | 1;
    return hash;
}

void tally_remark(const wavefold_remark *remark, void *context)
{
    RemarkTally *tally = context;
    bool is_note = remark->kind == WAVEFOLD_REMARK_NOTE;
    TalliedRemark fresh = {remark->file,
                           remark->rule,
                           remark->line,
                           hash_of_reason(remark),
                           *remark,
                           remark->call ? users_location(remark->call) : NULL,
                           0,
                           ""};
    (void)snprintf(fresh.text, TEXT_SIZE, "%s: %s", is_note ? PLUGIN_PASS : remark->rule,
                   remark->message);
    if (is_note || !remark->line) {
        shim_emit_remark(remark, fresh.location, fresh.text);
        return;
    }
    bool is_new;
    TalliedRemark *entry = memo_find(&tally->memory, &tally->by_line, &fresh,
                                     offsetof(TalliedRemark, first), sizeof fresh, &is_new);
    if (!entry)
        return;
    if (is_new) {
        *entry = fresh;
        VEC_PUSH(&tally->memory, &tally->in_order, entry);
    }
    entry->count++;
}

void emit_tally(RemarkTally *tally)
{
    for (size_t i = 0; i < tally->in_order.count; i++) {
        TalliedRemark *entry = tally->in_order.items[i];
        size_t length = strlen(entry->text);
        if (entry->count > 1 && entry->first.kind == WAVEFOLD_REMARK_APPLIED)
            (void)snprintf(entry->text + length, TEXT_SIZE - length, " [and %u more on this line]",
                           entry->count - 1);
        else if (entry->count > 1)
            (void)snprintf(entry->text + length, TEXT_SIZE - length, " [%u times]", entry->count);
        shim_emit_remark(&entry->first, entry->location, entry->text);
    }
    VEC_FREE(&tally->in_order);
    memo_clear(&tally->by_line);
}
