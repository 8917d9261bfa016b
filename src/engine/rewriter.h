/* What a rule can ask of the engine before it edits: facts, settings, assumptions, remarks. */
#ifndef WAVEFOLD_ENGINE_REWRITER_H
#define WAVEFOLD_ENGINE_REWRITER_H

#include "engine/settings.h"

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

/* The part of a Rewriter that rules may read. */
typedef struct RewriterView {
    Facts facts;
    const Settings *settings;
    /* The function is finished, and rules run once more only to say why they leave a call. No
     * edit will begin. Work that only serves a remark can be skipped unless this is set. */
    bool explaining;
} RewriterView;

static inline Facts *facts_of(Rewriter *rw)
{
    return &((RewriterView *)rw)->facts;
}

static inline const Target *target_of(Rewriter *rw)
{
    return &facts_of(rw)->target;
}

static inline const Settings *settings_of(Rewriter *rw)
{
    return ((RewriterView *)rw)->settings;
}

static inline bool is_explaining(Rewriter *rw)
{
    return ((RewriterView *)rw)->explaining;
}

static inline bool assumes(Rewriter *rw, Assumptions assumptions)
{
    return (facts_of(rw)->assumptions & assumptions) == assumptions;
}

static inline bool is_strictfp(Rewriter *rw, const Call *call)
{
    return function_has(facts_of(rw), ATTRIBUTE_STRICTFP) ||
           call_has(facts_of(rw), call->value, ON_FUNCTION, ATTRIBUTE_STRICTFP);
}

/* These add to the needs of the next edit. If one is missing, begin_edit refuses and says which. */
void rely_on(Rewriter *rw, Assumptions assumptions);
void require(Rewriter *rw, Features features);

/* For PHASE_CHANNELS, which is otherwise not repeated for its own edits: the next edit may leave
 * elements unused that were demanded. */
void repeat_phase(Rewriter *rw);

/* Gives the next edit's remark a message other than the rule's summary. */
void describe(Rewriter *rw, const char *format, ...) PRINTF_LIKE(2);

/* Attaches a lane map to the next remark. The array must last until then. */
void show_lanes(Rewriter *rw, const signed char *sources, unsigned count);

/* Says why the rule leaves the call; returns UNCHANGED. For a call that a user might expect it
 * to change: where the rule plainly does not apply, just return UNCHANGED. */
Outcome decline(Rewriter *rw, const char *format, ...) PRINTF_LIKE(2);

/* Turns to another call, which remarks then point at, and forgets what rely_on, require,
 * describe and show_lanes said. Ends the open edit. */
void focus_on(Rewriter *rw, LLVMValueRef instruction);

/* For apply_to_function: whether entry `index` of its array is gone. What an open edit leaves dead
 * goes only at end_edit. After memory has run out, every entry counts as gone. */
bool is_erased(const Rewriter *rw, size_t index);

/* Ends the open edit, and turns to that entry as focus_on does. False if it is gone. */
bool focus_on_entry(Rewriter *rw, size_t index);

/* For apply_to_function, while explaining: lets the facts and `assumes` answer as if the user had
 * made these assumptions too, until the next call or the rule's return. begin_edit then says that
 * they are needed. */
void suppose(Rewriter *rw, Assumptions further);

#endif
