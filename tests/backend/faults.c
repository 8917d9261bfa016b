/* wavefold-faults: the detector of `wavefold report` on a module as it is, for %fold and the
 * kernel generator. It prints a line for each fault, and then exits 1. */
#include "documents.h"
#include "module.h"
#include "report/faults/detector.h"
#include "retarget.h"
#include "wavefold_main.h"

#include <llvm-c/Core.h>

static const Flag flags[] = {
    {"json", NULL, "Print a JSON object that maps functions to their faults", false},
    {"input", "FILE", "What MODULE was made of; the faults that it has too are excused", false},
    {"llc-flag", "FLAG", "One more flag for llc", false},
    BACK_END_FLAGS,
    TRIPLE_FLAG,
    {0},
};

static const Command command = {.name = "", .operands = "MODULE", .flags = flags};

/* Prints the cause and returns NULL on failure. */
static json_t *faults_of(const char *path, const Arguments *arguments, const BackEnd *back_end)
{
    LLVMContextRef context = LLVMContextCreate();
    LLVMModuleRef module = load_module(context, path, arguments);
    json_t *faults = NULL;
    if (module) {
        MachineCode code = compile_and_inspect(back_end, module, UNSELECTABLE_IS_A_FAULT);
        if (code.failure)
            print_error("%s: %s", input_name(path), code.failure);
        else
            faults = json_incref(code.faults);
        free_machine_code(&code);
    }
    LLVMContextDispose(context);
    return faults;
}

/* Returns whether any is not excused. */
static bool print_faults(json_t *faults, bool as_json)
{
    bool any = false;
    const char *function;
    json_t *list, *fault;
    size_t i;
    json_object_foreach(faults, function, list) {
        json_array_foreach(list, i, fault) {
            bool inherited = json_is_true(json_object_get(fault, "inherited"));
            any |= !inherited;
            if (!as_json)
                printf("@%s: %s: %s%s\n", function, text_member(fault, "kind"),
                       text_member(fault, "reason"), inherited ? " (also in the input)" : "");
        }
    }
    if (as_json)
        print_json(stdout, faults);
    return any;
}

static ExitStatus run(const Arguments *arguments, const BackEnd *back_end)
{
    json_t *faults = faults_of(arguments->inputs[0], arguments, back_end);
    if (!faults)
        return STATUS_ERROR;
    const char *input = flag_value(arguments, "input");
    if (input && json_object_size(faults) > 0) {
        json_t *input_faults = faults_of(input, arguments, back_end);
        mark_inherited(faults, input_faults);
        json_decref(input_faults);
    }
    bool any = print_faults(faults, flag_value(arguments, "json") != NULL);
    json_decref(faults);
    return any ? STATUS_DIFFERS : STATUS_SUCCESS;
}

static bool print_usage(void)
{
    fputs("Usage: wavefold-faults [-mcpu=NAME] [-mattr=LIST] [options] MODULE\n", stderr);
    for (const Flag *flag = flags; flag->name; flag++)
        fprintf(stderr, "  --%-12s %s\n", flag->name, flag->summary);
    return false;
}

int wavefold_main(int argc, char **argv, Restart restart)
{
    Arguments arguments;
    BackEnd back_end = {0};
    bool is_ready = parse_arguments(&arguments, &command, argv + 1, (size_t)argc - 1) &&
                    (arguments.input_count == 1 || print_usage());
    if (is_ready && restart && flag_value(&arguments, "llvm")) {
        int status = restart(flag_value(&arguments, "llvm"), argc, argv);
        free_arguments(&arguments);
        return status;
    }
    is_ready = is_ready && back_end_from(&arguments, &back_end);
    back_end.llc_flag = flag_value(&arguments, "llc-flag");
    ExitStatus status = is_ready ? run(&arguments, &back_end) : STATUS_ERROR;
    free_back_end(&back_end);
    free_arguments(&arguments);
    return (int)status;
}
