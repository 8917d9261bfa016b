/* Faults of the back end, by function. */
#include "report/faults/fault.h"

#include "documents.h"

#include <stdarg.h>
#include <string.h>

enum {
    MAX_REASON_SIZE = 400
};

static const char *const kind_names[FAULT_KIND_COUNT] = {
    [FAULT_ABORT] = "abort",       [FAULT_FALLBACK] = "fallback", [FAULT_INVALID] = "invalid",
    [FAULT_REJECTED] = "rejected", [FAULT_ENCODING] = "encoding", [FAULT_REVERSED] = "reversed",
    [FAULT_COMMUTED] = "commuted", [FAULT_SUNK] = "sunk",         [FAULT_HOISTED] = "hoisted",
    [FAULT_MERGED] = "merged",     [FAULT_IDENTITY] = "identity", [FAULT_DROPPED] = "dropped",
};

static bool has_kind(const json_t *list, const char *kind)
{
    const json_t *fault;
    size_t i;
    json_array_foreach(list, i, fault)
        if (strcmp(text_member(fault, "kind"), kind) == 0)
            return true;
    return false;
}

void add_fault(json_t *faults, const char *function, FaultKind kind, const char *format, ...)
{
    /* A name need not be UTF-8. */
    if (!json_object_get(faults, function))
        json_object_set_new_nocheck(faults, function, json_array());
    json_t *list = json_object_get(faults, function);
    if (has_kind(list, kind_names[kind]))
        return;
    char reason[MAX_REASON_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    json_array_append_new(
        list, json_pack("{s:s, s:o}", "kind", kind_names[kind], "reason", json_from_text(reason)));
}

void mark_inherited(json_t *faults, const json_t *input_faults)
{
    const char *function;
    json_t *list, *fault;
    size_t i;
    json_object_foreach(faults, function, list) {
        const json_t *earlier = json_object_get(input_faults, function);
        json_array_foreach(list, i, fault)
            json_object_set_new(fault, "inherited",
                                json_boolean(has_kind(earlier, text_member(fault, "kind"))));
    }
}

bool is_broken_by(const json_t *list)
{
    return json_array_size(list) > (has_kind(list, kind_names[FAULT_FALLBACK]) ? 1 : 0);
}
