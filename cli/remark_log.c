/* Collects the library's remarks, and prints them and their counts. */
#include "remark_log.h"

#include "documents.h"
#include "messages.h"
#include "module.h"

#include <llvm-c/Core.h>
#include <stdlib.h>
#include <string.h>

typedef struct Collector {
    json_t *log;
    json_t *input;
    RemarkDetail detail;
} Collector;

json_t *create_remark_log(void)
{
    return json_pack("{s:i, s:[], s:{}}", "version", 1, "remarks", "stats");
}

/* Null if there is no value, or it has no name. */
static json_t *name_of(LLVMValueRef value)
{
    size_t length = 0;
    const char *name = value ? LLVMGetValueName2(value, &length) : NULL;
    return length ? json_from_bytes(name, length) : json_null();
}

static json_t *location_of(const wavefold_remark *remark)
{
    if (!remark->file_length)
        return json_null();
    return json_pack("{s:o, s:I, s:I}", "file", json_from_bytes(remark->file, remark->file_length),
                     "line", (json_int_t)remark->line, "column", (json_int_t)remark->column);
}

static json_t *describe(const wavefold_remark *remark, json_t *input)
{
    const char *kind = remark->kind == WAVEFOLD_REMARK_APPLIED    ? "applied"
                       : remark->kind == WAVEFOLD_REMARK_DECLINED ? "declined"
                                                                  : "note";
    bool is_call = remark->call && LLVMIsACallInst(remark->call);
    json_t *entry =
        json_pack("{s:s, s:s, s:o, s:O, s:o, s:o, s:o, s:o}", "kind", kind, "rule", remark->rule,
                  "message", json_from_text(remark->message), "input", input, "function",
                  name_of(remark->function), "value", name_of(remark->call), "callee",
                  name_of(is_call ? LLVMGetCalledValue(remark->call) : NULL), "location",
                  location_of(remark));
    if (remark->lane_count) {
        json_t *sources = json_array();
        for (unsigned lane = 0; lane < remark->lane_count; lane++)
            json_array_append_new(sources, json_integer(remark->lane_sources[lane]));
        json_object_set_new(entry, "lane_sources", sources);
    }
    return entry;
}

static void collect(const wavefold_remark *remark, void *context)
{
    const Collector *collector = context;
    if (remark->kind == WAVEFOLD_REMARK_APPLIED)
        add_to_member(json_object_get(collector->log, "stats"), remark->rule, 1);
    if (remark->kind == WAVEFOLD_REMARK_NOTE || collector->detail == REMARKS_ALL)
        json_array_append_new(json_object_get(collector->log, "remarks"),
                              describe(remark, collector->input));
}

json_t *optimize_with_log(LLVMModuleRef module, const char *path, const wavefold_options *options,
                          RemarkDetail detail)
{
    unsigned kinds = WAVEFOLD_REMARK_NOTE;
    if (detail != REMARKS_NOTES_ONLY)
        kinds |= WAVEFOLD_REMARK_APPLIED;
    if (detail == REMARKS_ALL)
        kinds |= WAVEFOLD_REMARK_DECLINED;

    Collector collector = {create_remark_log(), json_from_text(input_name(path)), detail};
    wavefold_options *listening = must_have(wavefold_options_copy(options));
    wavefold_options_set_remark_handler(listening, kinds, collect, &collector);
    bool succeeded = optimize_module(module, listening, NULL);
    wavefold_options_destroy(listening);
    json_decref(collector.input);
    if (succeeded)
        return collector.log;
    json_decref(collector.log);
    return NULL;
}

void append_remark_log(json_t *log, const json_t *more)
{
    json_array_extend(json_object_get(log, "remarks"), json_object_get(more, "remarks"));
    json_t *stats = json_object_get(more, "stats"), *count;
    const char *rule;
    json_object_foreach(stats, rule, count)
        add_to_member(json_object_get(log, "stats"), rule, json_integer_value(count));
}

static bool is_note(const json_t *remark)
{
    return strcmp(text_member(remark, "kind"), "note") == 0;
}

static void print_place(FILE *stream, const json_t *remark)
{
    const json_t *location = json_object_get(remark, "location");
    if (!json_is_object(location)) {
        print_escaped(stream, text_member(remark, "input"));
        return;
    }
    print_escaped(stream, text_member(location, "file"));
    fprintf(stream, ":%lld:%lld", number_member(location, "line"),
            number_member(location, "column"));
}

/* Whether those that it is merged with may read differently. */
static bool stands_for_others(const json_t *remark)
{
    return json_is_object(json_object_get(remark, "location")) &&
           strcmp(text_member(remark, "kind"), "applied") == 0;
}

/* PLACE: KIND: RULE: MESSAGE (%VALUE in @FUNCTION) [COUNT times] */
static void print_remark(FILE *stream, const json_t *remark, json_int_t count)
{
    print_place(stream, remark);
    fprintf(stream, ": %s: %s: ", text_member(remark, "kind"), text_member(remark, "rule"));
    print_escaped(stream, text_member(remark, "message"));
    const char *value = text_member(remark, "value");
    fputs(value[0] ? " (%" : " (", stream);
    print_escaped(stream, value);
    fputs(value[0] ? " in @" : "in @", stream);
    print_escaped(stream, text_member(remark, "function"));
    fputc(')', stream);
    if (count > 1 && stands_for_others(remark))
        fprintf(stream, " [and %lld more on this line]", count - 1);
    else if (count > 1)
        fprintf(stream, " [%lld times]", count);
    fputc('\n', stream);
}

/* Unrolled loops and templates repeat a source line. It gets one remark for each rule that applied,
 * and one for each reason to decline. Without a line, only remarks that read alike are one. */
static char *key_of(const json_t *remark)
{
    const json_t *location = json_object_get(remark, "location");
    const char *kind = text_member(remark, "kind");
    const char *rule = text_member(remark, "rule");
    const char *message = text_member(remark, "message");
    json_t *key =
        json_is_object(location)
            ? json_pack("[sssIs]", kind, rule, text_member(location, "file"),
                        number_member(location, "line"), stands_for_others(remark) ? "" : message)
            : json_pack("[ssssss]", kind, rule, text_member(remark, "input"),
                        text_member(remark, "function"), text_member(remark, "value"), message);
    char *text = must_have(json_dumps(key, JSON_COMPACT));
    json_decref(key);
    return text;
}

void print_remarks(FILE *stream, const json_t *log)
{
    json_t *remarks = json_object_get(log, "remarks"), *remark;
    json_t *firsts = json_object(), *counts = json_object();
    size_t i;
    json_array_foreach(remarks, i, remark) {
        char *key = key_of(remark);
        if (!is_note(remark) && !json_object_get(firsts, key))
            json_object_set(firsts, key, remark);
        add_to_member(counts, key, 1);
        free(key);
    }
    const char *key;
    json_object_foreach(firsts, key, remark)
        print_remark(stream, remark, number_member(counts, key));
    json_decref(firsts);
    json_decref(counts);
}

void print_notes(FILE *stream, const json_t *log)
{
    const json_t *remarks = json_object_get(log, "remarks"), *remark;
    json_t *seen = json_object();
    size_t i;
    json_array_foreach(remarks, i, remark) {
        const char *message = text_member(remark, "message");
        if (!is_note(remark) || json_object_get(seen, message))
            continue;
        json_object_set_new(seen, message, json_true());
        fputs("wavefold: note: ", stream);
        print_escaped(stream, message);
        fputc('\n', stream);
    }
    json_decref(seen);
}

void print_stats(FILE *stream, const json_t *log)
{
    json_int_t total = 0;
    const wavefold_rule_info *rule;
    for (size_t i = 0; (rule = wavefold_rule_at(i)); i++) {
        json_int_t count = number_member(json_object_get(log, "stats"), rule->name);
        if (count)
            fprintf(stream, "%7lld %s\n", count, rule->name);
        total += count;
    }
    json_int_t asserted = number_member(json_object_get(log, "stats"), "assert-assumptions");
    if (asserted)
        fprintf(stream, "%7lld assert-assumptions\n", asserted);
    total += asserted;
    fprintf(stream, "%7lld %s in total\n", total, total == 1 ? "rewrite" : "rewrites");
}
