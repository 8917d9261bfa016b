/* The report's job: compiles one input with and without wavefold. */
#include "report/measure.h"

#include "documents.h"
#include "messages.h"
#include "module.h"
#include "remarks.h"
#include "report/assembly.h"
#include "report/tools.h"
#include "retarget.h"

#include <llvm-c/Core.h>
#include <stdlib.h>
#include <string.h>

typedef struct Subject {
    const Measurement *measurement;
    const char *name;
    LLVMModuleRef module;
} Subject;

/* Names are how the two compilations and the remarks are matched up. */
static void name_every_function(LLVMModuleRef module)
{
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
         function = LLVMGetNextFunction(function)) {
        size_t length;
        LLVMGetValueName2(function, &length);
        if (length == 0)
            LLVMSetValueName2(function, "unnamed", strlen("unnamed"));
    }
}

/* The back end takes some settings from its own -mcpu rather than from each function. */
static char *processor_of(LLVMModuleRef module)
{
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
         function = LLVMGetNextFunction(function)) {
        char *processor = function_attribute(function, "target-cpu");
        if (processor[0] && !LLVMIsDeclaration(function))
            return processor;
        free(processor);
    }
    return must_have(strdup(""));
}

static bool run_on_module(const Subject *subject, const char *tool, const char *form,
                          const char *stage, Bytes *output)
{
    char *processor = processor_of(subject->module);
    char *flag = format_text("-mcpu=%s", processor);
    char *text = LLVMPrintModuleToString(subject->module);
    const char *words[] = {tool, "-O3", form, "-o", "-", processor[0] ? flag : NULL, NULL};
    char *failure = run_tool(words, text, subject->measurement->timeout, output);
    bool succeeded = !failure;
    if (failure)
        print_error("%s: %s, %s%s", subject->name, stage, failure,
                    processor[0] ? "" : " (the module names no processor; pass -mcpu)");
    free(failure);
    LLVMDisposeMessage(text);
    free(flag);
    free(processor);
    return succeeded;
}

static bool replace_by_optimized(Subject *subject, LLVMContextRef context)
{
    Bytes text;
    if (!run_on_module(subject, subject->measurement->opt, "-S", "without wavefold", &text))
        return false;
    char *name = format_text("%s after opt", subject->name);
    subject->module = parse_module(context, text, name, subject->measurement->arguments);
    free(name);
    free(text.data);
    return subject->module != NULL;
}

static bool compile(const Subject *subject, const char *stage, Assembly *assembly)
{
    Bytes text;
    if (!run_on_module(subject, subject->measurement->llc, "-filetype=asm", stage, &text))
        return false;
    *assembly = parse_assembly(text.data);
    bool is_assembly = strstr(text.data, "\t.") != NULL;
    free(text.data);
    return is_assembly || print_error("%s: %s, llc printed no assembly", subject->name, stage);
}

static json_t *describe_counts(const Counts *counts)
{
    json_t *object = json_object();
    for (Metric metric = 0; metric < METRIC_COUNT; metric++)
        json_object_set_new(object, metric_info[metric].name,
                            counts->of[metric] == UNKNOWN_COUNT ? json_null()
                                                                : json_integer(counts->of[metric]));
    return object;
}

static json_t *describe_function(const Subject *subject, const MachineFunction *before,
                                 const MachineFunction *after)
{
    LLVMValueRef function = LLVMGetNamedFunction(subject->module, before->name);
    char *processor = function ? function_attribute(function, "target-cpu") : NULL;
    json_t *entry = json_pack(
        "{s:o, s:o, s:o, s:s, s:o, s:o, s:[]}", "input", json_from_text(subject->name), "name",
        json_from_text(before->name), "processor", json_from_text(processor ? processor : ""),
        "verdict", verdict_names[judge_function(&before->counts, &after->counts)], "before",
        describe_counts(&before->counts), "after", describe_counts(&after->counts), "remarks");
    free(processor);
    if (subject->measurement->keeps_assembly) {
        bool differs = strcmp(before->listing, after->listing) != 0;
        json_object_set_new(entry, "assembly",
                            json_pack("{s:o, s:o}", "before", json_from_text(before->listing),
                                      "after",
                                      differs ? json_from_text(after->listing) : json_null()));
    }
    return entry;
}

/* wavefold adds, removes and reorders no function, so the two lists are parallel. */
static bool have_same_functions(const Assembly *before, const Assembly *after)
{
    for (size_t i = 0; i < before->count && i < after->count; i++)
        if (strcmp(before->functions[i].name, after->functions[i].name) != 0)
            return false;
    return before->count == after->count;
}

/* Moves remarks from the log to their functions, and leaves the notes. */
static void distribute_remarks(json_t *log, const json_t *functions)
{
    json_t *lists = json_object(), *notes = json_array(), *entry;
    size_t i;
    json_array_foreach(functions, i, entry)
        json_object_set(lists, text_member(entry, "name"), json_object_get(entry, "remarks"));
    json_array_foreach(json_object_get(log, "remarks"), i, entry)
        json_array_append(strcmp(text_member(entry, "kind"), "note") == 0
                              ? notes
                              : json_object_get(lists, text_member(entry, "function")),
                          entry);
    json_object_set_new(log, "remarks", notes);
    json_decref(lists);
}

static json_t *compare(const Subject *subject, const Assembly *before, const Assembly *after,
                       json_t *log)
{
    if (!have_same_functions(before, after)) {
        print_error("%s: llc emitted different functions with and without wavefold", subject->name);
        return NULL;
    }
    json_t *functions = json_array();
    for (size_t i = 0; i < before->count; i++)
        json_array_append_new(
            functions, describe_function(subject, &before->functions[i], &after->functions[i]));
    distribute_remarks(log, functions);
    return json_pack("{s:o, s:O}", "functions", functions, "log", log);
}

static json_t *measure_module(const Subject *subject)
{
    const Measurement *measurement = subject->measurement;
    Assembly before = {0}, after = {0};
    json_t *log = NULL, *result = NULL;
    if (compile(subject, "without wavefold", &before))
        log = optimize_with_log(subject->module, subject->name, measurement->arguments->options,
                                measurement->keeps_remarks ? REMARKS_ALL : REMARKS_COUNTED);
    if (log && json_object_size(json_object_get(log, "stats")) == 0)
        result = compare(subject, &before, &before, log);
    else if (log && compile(subject, "with wavefold", &after))
        result = compare(subject, &before, &after, log);
    json_decref(log);
    free_assembly(&before);
    free_assembly(&after);
    return result;
}

json_t *measure_input(const InputFile *file, const void *context)
{
    const Measurement *measurement = context;
    LLVMContextRef llvm = LLVMContextCreate();
    Subject subject = {measurement, input_name(file->path),
                       load_module(llvm, file->path, measurement->arguments)};
    json_t *result = NULL;
    if (subject.module && !targets_amdgpu(subject.module)) {
        result =
            json_pack("{s:s}", "skipped",
                      LLVMGetTarget(subject.module)[0] ? "its target is not AMDGPU"
                                                       : "it has no target triple; pass -mtriple");
    } else if (subject.module) {
        name_every_function(subject.module);
        if (!measurement->opt || replace_by_optimized(&subject, llvm))
            result = measure_module(&subject);
    }
    LLVMContextDispose(llvm);
    return result;
}
