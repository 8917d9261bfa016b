/* What a rule says about its attempt, and how that reaches the remark handler. */
#include "engine/state.h"
#include "ir/location.h"
#include "support/bits.h"

#include <llvm-c/DebugInfo.h>
#include <stdarg.h>
#include <stdio.h>

void focus_on(Rewriter *rw, LLVMValueRef instruction)
{
    finish_edit(rw);
    start_attempt(rw, rw->attempt.rule, instruction);
}

bool is_erased(const Rewriter *rw, size_t index)
{
    return rw->memory.failed || !rw->sites.calls.items[rw->sites.batch.items[index]].value;
}

bool focus_on_entry(Rewriter *rw, size_t index)
{
    finish_edit(rw);
    if (is_erased(rw, index))
        return false;
    focus_on(rw, rw->sites.calls.items[rw->sites.batch.items[index]].value);
    return true;
}

void suppose(Rewriter *rw, Assumptions further)
{
    Facts *facts = facts_of(rw);
    Assumptions given = facts->assumptions & ~rw->supposed;
    further &= is_explaining(rw) ? ~given : 0;
    if (further == rw->supposed)
        return;
    rw->supposed = further;
    facts_assume(facts, given | further);
}

void rely_on(Rewriter *rw, Assumptions assumptions)
{
    rw->attempt.assumes |= assumptions;
}

void require(Rewriter *rw, Features features)
{
    rw->attempt.needs |= features;
}

void repeat_phase(Rewriter *rw)
{
    rw->repeats_phase = true;
}

void show_lanes(Rewriter *rw, const signed char *sources, unsigned count)
{
    rw->attempt.lane_sources = sources;
    rw->attempt.lane_count = count;
}

static void locate(wavefold_remark *remark)
{
    LLVMMetadataRef location = users_location(remark->call);
    if (!location)
        return;
    Text file = location_file(location);
    remark->file = file.start;
    remark->file_length = file.length;
    remark->line = LLVMDILocationGetLine(location);
    remark->column = LLVMDILocationGetColumn(location);
}

void send_remark(Rewriter *rw, wavefold_remark_kind kind, const char *message)
{
    wavefold_remark remark = {.kind = kind,
                              .rule = "",
                              .message = message,
                              .function = rw->view.facts.function,
                              .file = ""};
    if (kind != WAVEFOLD_REMARK_NOTE) {
        remark.rule = rw->attempt.rule->info.name;
        remark.call = rw->attempt.focus;
        remark.lane_sources = rw->attempt.lane_sources;
        remark.lane_count = rw->attempt.lane_count;
        locate(&remark);
    }
    rw->view.settings->remark_handler(&remark, rw->view.settings->remark_context);
}

void describe(Rewriter *rw, const char *format, ...)
{
    if (!is_listening(rw, WAVEFOLD_REMARK_APPLIED))
        return;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(rw->message, sizeof rw->message, format, arguments);
    va_end(arguments);
}

Outcome decline(Rewriter *rw, const char *format, ...)
{
    if (!is_explaining(rw) || rw->memory.failed)
        return UNCHANGED;
    char message[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    send_remark(rw, WAVEFOLD_REMARK_DECLINED, message);
    return UNCHANGED;
}

void send_note(Rewriter *rw, const char *format, ...)
{
    if (!is_listening(rw, WAVEFOLD_REMARK_NOTE))
        return;
    char message[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    send_remark(rw, WAVEFOLD_REMARK_NOTE, message);
}

static void explain_missing_assumptions(Rewriter *rw, Assumptions missing)
{
    char names[MESSAGE_SIZE / 2] = "";
    for (size_t length = 0; missing && length < sizeof names; missing &= missing - 1)
        length += (size_t)snprintf(names + length, sizeof names - length, "%s%s", length ? "," : "",
                                   assumption_at(trailing_zeros(missing))->name);
    decline(rw, "needs --assume=%s", names);
}

void explain_missing_need(Rewriter *rw)
{
    const Target *target = target_of(rw);
    Features lacking = rw->attempt.needs & ~target->features;
    Assumptions missing = (rw->attempt.assumes & ~facts_of(rw)->assumptions) | rw->supposed;
    if (lacking && target->generation == 0)
        decline(rw, "needs a processor with %s, and none is named", feature_name(lacking));
    else if (lacking)
        decline(rw, "needs %s, which %s lacks", feature_name(lacking), target->processor->name);
    else if (missing)
        explain_missing_assumptions(rw, missing);
}
