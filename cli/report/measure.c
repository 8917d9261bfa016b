/* The report's job: compiles one input with and without wavefold. */
#include "report/measure.h"

#include "documents.h"
#include "messages.h"
#include "module.h"
#include "remark_log.h"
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

static bool replace_by_optimized(Subject *subject, LLVMContextRef context)
{
    const Measurement *measurement = subject->measurement;
    const char *words[] = {measurement->opt, "-O3", "-S", NULL};
    ToolRun run = run_tool_on_module(words, subject->module, measurement->back_end.timeout);
    char *name = format_text("%s after opt", subject->name);
    if (run.failure)
        print_error("%s: without wavefold, %s", subject->name, run.failure);
    subject->module =
        run.failure ? NULL : parse_module(context, run.output, name, measurement->arguments);
    free(name);
    free_tool_run(&run);
    return subject->module != NULL;
}

static bool compile(const Subject *subject, bool is_optimized, MachineCode *code)
{
    *code = compile_and_inspect(&subject->measurement->back_end, subject->module,
                                is_optimized ? UNSELECTABLE_IS_A_FAULT : UNSELECTABLE_IS_BAD_INPUT);
    return !code->failure || print_error("%s: %s wavefold, %s", subject->name,
                                         is_optimized ? "with" : "without", code->failure);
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

/* The function `name`, which has neither counts nor instructions if llc aborted on it. */
static MachineFunction function_in(const MachineCode *code, const char *name)
{
    for (size_t i = 0; i < code->assembly.count; i++)
        if (strcmp(code->assembly.functions[i].name, name) == 0)
            return code->assembly.functions[i];
    MachineFunction missing = {0};
    for (Metric metric = 0; metric < METRIC_COUNT; metric++)
        missing.counts.of[metric] = UNKNOWN_COUNT;
    return missing;
}

static json_t *faults_in(const MachineCode *code, const char *name)
{
    json_t *list = json_object_get(code->faults, name);
    return list ? json_deep_copy(list) : json_array();
}

static json_t *describe_assembly(const MachineFunction *before, const MachineFunction *after)
{
    const char *old = before->listing ? before->listing : "";
    const char *new = after->listing ? after->listing : "";
    return json_pack("{s:o, s:o}", "before", json_from_text(old), "after",
                     strcmp(old, new) != 0 ? json_from_text(new) : json_null());
}

static json_t *describe_function(const Subject *subject, const char *name,
                                 const MachineCode *old_code, const MachineCode *new_code)
{
    MachineFunction before = function_in(old_code, name), after = function_in(new_code, name);
    json_t *old_faults = faults_in(old_code, name), *new_faults = faults_in(new_code, name);
    Verdict verdict = is_broken_by(new_faults)   ? VERDICT_BROKEN
                      : is_broken_by(old_faults) ? VERDICT_REPAIRED
                                                 : judge_function(&before.counts, &after.counts);
    LLVMValueRef function = LLVMGetNamedFunction(subject->module, name);
    char *processor = function ? function_attribute(function, "target-cpu") : NULL;
    json_t *entry = json_pack("{s:o, s:o, s:o, s:s, s:o, s:o, s:{s:o, s:o}, s:[]}", "input",
                              json_from_text(subject->name), "name", json_from_text(name),
                              "processor", json_from_text(processor ? processor : ""), "verdict",
                              verdict_names[verdict], "before", describe_counts(&before.counts),
                              "after", describe_counts(&after.counts), "faults", "before",
                              old_faults, "after", new_faults, "remarks");
    free(processor);
    if (subject->measurement->keeps_assembly)
        json_object_set_new(entry, "assembly", describe_assembly(&before, &after));
    return entry;
}

/* The names of the functions that llc emitted or aborted on, as the keys of an object. */
static json_t *names_in(const MachineCode *code)
{
    json_t *names = json_object(), *faults;
    for (size_t i = 0; i < code->assembly.count; i++)
        json_object_set_new_nocheck(names, code->assembly.functions[i].name, json_null());
    const char *name;
    json_object_foreach(code->faults, name, faults)
        json_object_set_new_nocheck(names, name, json_null());
    return names;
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

static json_t *compare(const Subject *subject, const MachineCode *before, const MachineCode *after,
                       json_t *log)
{
    json_t *names = names_in(before), *new_names = names_in(after), *result = NULL, *unused;
    if (json_equal(names, new_names)) {
        mark_inherited(after->faults, before->faults);
        json_t *functions = json_array();
        const char *name;
        json_object_foreach(names, name, unused)
            json_array_append_new(functions, describe_function(subject, name, before, after));
        distribute_remarks(log, functions);
        result = json_pack("{s:o, s:O}", "functions", functions, "log", log);
    } else {
        print_error("%s: llc emitted different functions with and without wavefold", subject->name);
    }
    json_decref(names);
    json_decref(new_names);
    return result;
}

static json_t *measure_module(const Subject *subject)
{
    const Measurement *measurement = subject->measurement;
    MachineCode before = {0}, after = {0};
    json_t *log = NULL, *result = NULL;
    if (compile(subject, false, &before))
        log = optimize_with_log(subject->module, subject->name, measurement->arguments->options,
                                measurement->keeps_remarks ? REMARKS_ALL : REMARKS_COUNTED);
    if (log && json_object_size(json_object_get(log, "stats")) == 0) {
        after.faults = json_deep_copy(before.faults);
        result =
            compare(subject, &before, &(MachineCode){before.assembly, after.faults, NULL}, log);
    } else if (log && compile(subject, true, &after)) {
        result = compare(subject, &before, &after, log);
    }
    json_decref(log);
    free_machine_code(&before);
    free_machine_code(&after);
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
