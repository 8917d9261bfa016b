/* The default command: optimizes one module, or many into a folder. */
#include "bundle.h"
#include "check/verdicts/bisect.h"
#include "check_command.h"
#include "documents.h"
#include "jobs.h"
#include "messages.h"
#include "module.h"
#include "output.h"
#include "paths.h"
#include "remark_log.h"
#include "support/suggest.h"

#include <llvm-c/Core.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef enum Emit {
    EMIT_TEXT,
    EMIT_BITCODE,
    EMIT_BY_EXTENSION
} Emit;

typedef struct Request {
    const Arguments *arguments;
    const char *output;
    Emit emit;
    const char *remarks_path; /* "" for stderr, NULL for no remarks */
    bool remarks_as_json;
    bool wants_stats;
    bool checks;
    CheckSettings check_settings;
    CheckVerdict verdict; /* the most severe so far */
    unsigned parallelism;
} Request;

static const char *command_name_at(size_t index)
{
    return command_at(index + 1) ? command_at(index + 1)->name : NULL;
}

static bool has_plausible_inputs(const Arguments *arguments)
{
    if (arguments->input_count == 0)
        return print_error("no input: name a file or a folder, or - for stdin; "
                           "see 'wavefold --help'");
    const char *first = arguments->inputs[0];
    if (strcmp(first, "help") == 0 && access(first, F_OK) != 0)
        return print_error("'help' is no file and no command; did you mean '--help'?");
    if (strpbrk(first, "./-") || access(first, F_OK) == 0)
        return true;
    const char *meant = closest_name(first, strlen(first), command_name_at);
    if (meant && strcmp(meant, first) == 0)
        return print_error("the command '%s' must come before any flag", first);
    return !meant ||
           print_error("'%s' is no file and no command; did you mean '%s'?", first, meant);
}

/* In "--remarks FILE", FILE is an input, because the flag's value is optional. */
static bool remarks_file_is_attached(const Arguments *arguments)
{
    const char *path = flag_value(arguments, "remarks");
    for (size_t i = 0; path && !path[0] && i < arguments->input_count; i++) {
        const char *input = arguments->inputs[i];
        if (has_suffix(input, ".json") || (has_suffix(input, ".txt") && access(input, F_OK) != 0))
            return print_error("'%s' is given as an input; did you mean '--remarks=%s'?", input,
                               input);
    }
    return true;
}

static bool read_request(const Arguments *arguments, Request *request)
{
    const char *output = flag_value(arguments, "o");
    const char *remarks_path = flag_value(arguments, "remarks");
    if (!remarks_path && flag_value(arguments, "remarks-format"))
        remarks_path = "";
    unsigned emit = flag_value(arguments, "S") ? EMIT_TEXT : EMIT_BY_EXTENSION;
    unsigned as_json = remarks_path && has_suffix(remarks_path, ".json");
    unsigned parallelism = 1;
    bool valid = flag_choice(arguments, "emit", (const char *[]){"ll", "bc", NULL}, &emit) &&
                 flag_choice(arguments, "remarks-format", (const char *[]){"text", "json", NULL},
                             &as_json) &&
                 parallelism_from(arguments, &parallelism) && has_plausible_inputs(arguments) &&
                 remarks_file_is_attached(arguments);
    *request = (Request){
        .arguments = arguments,
        .output = output ? output : "-",
        .emit = (Emit)emit,
        .remarks_path = remarks_path,
        .remarks_as_json = as_json,
        .wants_stats = flag_value(arguments, "stats") != NULL,
        .checks = flag_value(arguments, "check") != NULL,
        .parallelism = parallelism,
    };
    static const char *const check_flags[] = {"machine", "block", "trials", "seed"};
    for (size_t i = 0; i < sizeof check_flags / sizeof *check_flags; i++)
        if (valid && !request->checks && flag_value(arguments, check_flags[i]))
            return print_error("--%s needs --check", check_flags[i]);
    return valid && (request->output[0] || print_error("-o needs a name")) &&
           read_check_settings(arguments, &request->check_settings);
}

static bool remarks_spare(const Request *request, const char *path)
{
    if (!request->remarks_path || !request->remarks_path[0] ||
        !is_same_file(request->remarks_path, path))
        return true;
    return print_error("the remarks would overwrite '%s'", path);
}

static bool publish_log(const Request *request, const json_t *log)
{
    const char *path = request->remarks_path;
    Draft for_stderr, for_file;
    open_draft(&for_stderr);
    /* JSON holds the notes and the counts, and must be alone on its stream. */
    bool has_prose = !(request->remarks_as_json && !path[0]);
    if (has_prose)
        print_notes(for_stderr.stream, log);
    bool saved = true;
    void (*print)(FILE *, const json_t *) = request->remarks_as_json ? print_json : print_remarks;
    if (path && path[0]) {
        open_draft(&for_file);
        print(for_file.stream, log);
        saved = save_draft(&for_file, path);
    } else if (path) {
        print(for_stderr.stream, log);
    }
    if (has_prose && request->wants_stats)
        print_stats(for_stderr.stream, log);
    char *text = close_draft(&for_stderr);
    fputs(text, stderr);
    free(text);
    return saved;
}

/* One input on its way to its output. */
typedef struct Task {
    const Request *request;
    const char *input;
    const char *output;
    bool as_bitcode;
    /* The log goes out before the module, so that no failure comes after the output has been
     * replaced. */
    bool publishes;
    json_t *log;
    CheckVerdict verdict; /* the most severe of its modules' */
} Task;

/* Remarks and verdicts call the module `label`. NULL on failure. */
static LLVMModuleRef parse_and_optimize(Task *task, LLVMContextRef context, Bytes bytes,
                                        const char *label)
{
    const Request *request = task->request;
    RemarkDetail detail = request->remarks_path  ? REMARKS_ALL
                          : request->wants_stats ? REMARKS_COUNTED
                                                 : REMARKS_NOTES_ONLY;
    LLVMModuleRef module =
        parse_module(context, bytes, input_name(task->input), request->arguments);
    LLVMModuleRef original = module && request->checks ? check_copy_module(module) : NULL;
    json_t *log =
        module ? optimize_with_log(module, label, request->arguments->options, detail) : NULL;
    if (!log)
        return NULL;
    append_remark_log(task->log, log);
    json_decref(log);
    CheckVerdict verdict =
        original ? check_rewrites(label, original, module, &request->check_settings) : CHECK_SAME;
    task->verdict = verdict > task->verdict ? verdict : task->verdict;
    return module;
}

static bool publish_if_asked(const Task *task)
{
    return !task->publishes || publish_log(task->request, task->log);
}

static bool optimize_single_module(Task *task, Bytes bytes)
{
    LLVMContextRef context = LLVMContextCreate();
    LLVMModuleRef module = parse_and_optimize(task, context, bytes, task->input);
    bool succeeded =
        module && publish_if_asked(task) &&
        (task->verdict == CHECK_DIFFERS || write_module(module, task->output, task->as_bitcode));
    LLVMContextDispose(context);
    return succeeded;
}

/* In a context of its own, where its types keep their names. */
static bool optimize_device_module(Task *task, DeviceModule *device)
{
    LLVMContextRef context = LLVMContextCreate();
    char *label = format_text("%s(%s)", input_name(task->input), device->target);
    LLVMModuleRef module = parse_and_optimize(task, context, device->text, label);
    if (module) {
        char *text = must_have(LLVMPrintModuleToString(module));
        device->replacement = must_have(strdup(text));
        LLVMDisposeMessage(text);
    }
    free(label);
    LLVMContextDispose(context);
    return module != NULL;
}

static bool optimize_bundle(Task *task, Bundle *bundle)
{
    if (task->as_bitcode && bundle->device_count == 1 && !bundle->has_host_code)
        return optimize_single_module(task, bundle->devices[0].text);
    if (task->as_bitcode)
        return print_error("%s: an offload bundle of several modules can only be written as text",
                           input_name(task->input));
    for (size_t i = 0; i < bundle->device_count; i++)
        if (!optimize_device_module(task, &bundle->devices[i]))
            return false;
    return publish_if_asked(task) &&
           (task->verdict == CHECK_DIFFERS || write_bundle(bundle, task->output));
}

/* Returns the log, or NULL on failure. */
static json_t *optimize_file(const Request *request, const char *input, const char *output,
                             bool publishes)
{
    Bytes bytes;
    if (!read_ir(input, &bytes))
        return NULL;
    bool as_bitcode = request->emit == EMIT_BITCODE ||
                      (request->emit == EMIT_BY_EXTENSION && has_suffix(output, ".bc"));
    Task task = {request, input, output, as_bitcode, publishes, create_remark_log(), CHECK_SAME};
    Bundle bundle = {0};
    bool succeeded = is_text_bundle(bytes) ? read_bundle(bytes, input_name(input), &bundle) &&
                                                 optimize_bundle(&task, &bundle)
                                           : optimize_single_module(&task, bytes);
    free_bundle(&bundle);
    free(bytes.data);
    if (succeeded && json_object_set_new(task.log, "verdict", json_integer(task.verdict)) == 0)
        return task.log;
    json_decref(task.log);
    return NULL;
}

static void note_verdict(Request *request, const json_t *log)
{
    CheckVerdict verdict = (CheckVerdict)json_integer_value(json_object_get(log, "verdict"));
    request->verdict = verdict > request->verdict ? verdict : request->verdict;
}

static bool optimize_one(Request *request)
{
    const char *input = request->arguments->inputs[0];
    if (request->remarks_path && is_standard_stream(request->remarks_path) &&
        is_standard_stream(request->output))
        return print_error("the remarks and the module cannot both go to stdout; use -o");
    if (!remarks_spare(request, input) || !remarks_spare(request, request->output))
        return false;
    json_t *log = optimize_file(request, input, request->output, true);
    bool succeeded = log != NULL;
    note_verdict(request, log);
    json_decref(log);
    return succeeded;
}

static char *output_path_for(const Request *request, const InputFile *file)
{
    char *path = join_path(request->output, file->relative_path);
    if (request->emit != EMIT_BY_EXTENSION && has_module_extension(path))
        memcpy(strrchr(path, '.'), request->emit == EMIT_BITCODE ? ".bc" : ".ll", sizeof ".bc");
    return path;
}

static json_t *optimize_job(const InputFile *file, const void *context)
{
    char *output = output_path_for(context, file);
    json_t *log = optimize_file(context, file->path, output, false);
    free(output);
    return log;
}

/* Checks that every input gets an output of its own, then creates the folders. */
static bool prepare_outputs(const Request *request, const InputList *inputs)
{
    json_t *owners = json_object();
    bool ready = true;
    for (size_t i = 0; ready && i < inputs->count; i++) {
        const InputFile *file = &inputs->files[i];
        char *output = output_path_for(request, file);
        if (is_standard_stream(file->path))
            ready = print_error("stdin has no name to give its output in a folder");
        else if (json_object_get(owners, output))
            ready = print_error("'%s' and '%s' would both be written to '%s'",
                                text_member(owners, output), file->path, output);
        else
            ready = remarks_spare(request, file->path) && remarks_spare(request, output);
        json_object_set_new_nocheck(owners, output, json_from_text(file->path));
        free(output);
    }
    const char *output;
    json_t *owner;
    json_object_foreach(owners, output, owner)
        ready = ready && create_folders_for(output);
    json_decref(owners);
    return ready;
}

static bool optimize_list(Request *request, const InputList *inputs)
{
    json_t *outcomes = run_jobs(inputs, request->parallelism, optimize_job, request);
    json_t *log = create_remark_log(), *outcome;
    size_t i, failures = 0;
    json_array_foreach(outcomes, i, outcome) {
        append_remark_log(log, json_object_get(outcome, "result"));
        note_verdict(request, json_object_get(outcome, "result"));
        failures += json_object_get(outcome, "error") != NULL;
    }
    bool published = publish_log(request, log);
    json_decref(log);
    json_decref(outcomes);
    return failures ? print_error("%zu of %zu inputs failed", failures, inputs->count) : published;
}

static bool optimize_into_folder(Request *request)
{
    const char *folder = request->output;
    if (is_standard_stream(folder) ||
        (!is_folder(folder) && (has_module_extension(folder) || access(folder, F_OK) == 0)))
        return print_error("several inputs, or a folder of them, need -o FOLDER");
    InputList inputs;
    bool succeeded =
        list_inputs(request->arguments->inputs, request->arguments->input_count, folder, &inputs) &&
        prepare_outputs(request, &inputs) && optimize_list(request, &inputs);
    free_input_list(&inputs);
    return succeeded;
}

static ExitStatus run_optimize(const Arguments *arguments)
{
    Request request;
    if (!read_request(arguments, &request))
        return STATUS_ERROR;
    bool uses_folder = arguments->input_count > 1 || is_folder(arguments->inputs[0]) ||
                       is_folder(request.output) || has_suffix(request.output, "/");
    bool succeeded = uses_folder ? optimize_into_folder(&request) : optimize_one(&request);
    free_toolchain(request.check_settings.toolchain);
    return succeeded ? status_of_verdict(request.verdict) : STATUS_ERROR;
}

static const Flag flags[] = {
    {"o", "OUTPUT", "Write to OUTPUT instead of stdout; a folder for several inputs", false},
    {"emit", "ll|bc", "Write text or bitcode (default: bitcode if OUTPUT ends in .bc)", false},
    {"S", NULL, "The same as --emit=ll", false},
    {"remarks", "FILE", "Say what was rewritten or declined, on stderr or in FILE", true},
    {"remarks-format", "text|json", "The form of the remarks (default: json for FILE.json)", false},
    {"stats", NULL, "Count the rewrites by rule, on stderr", false},
    {"check", NULL, "Check the output on simulated waves, and find the rewrite that differs",
     false},
    {"machine", NULL, "With --check, also test the machine code that the back end makes", false},
    {"block", "X,Y,Z", "With --check, launch only workgroups of this shape", false},
    {"trials", "N", "With --check, aim for N trials of each function", false},
    {"seed", "N", "With --check, invent other inputs", false},
    TOOLCHAIN_FLAGS,
    JOBS_FLAG,
    {"list", "WHAT", "List the rules, the assumptions or the processors", false},
    {"man", NULL, "Print the manual page in roff", false},
    {"version", NULL, "Show the version", false},
    TRIPLE_FLAG,
    {0},
};

const Command optimize_command = {
    .name = "",
    .operands = "INPUT... [-o OUTPUT]",
    .summary = "Rewrite the GPU intrinsic calls in LLVM IR into cheaper ones",
    .flags = flags,
    .run = run_optimize,
};
