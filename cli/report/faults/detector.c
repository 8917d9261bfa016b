/* One run of llc gives the assembly, the encoding of each instruction, the verifier's verdict
 * and the machine IR around the passes that move instructions. */
#include "report/faults/detector.h"

#include "report/faults/assembler.h"
#include "report/faults/instructions.h"
#include "report/faults/passes.h"
#include "report/faults/slices.h"
#include "report/tools.h"
#include "retarget.h"
#include "support/memory.h"

#include <llvm-c/Core.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum {
    DEFAULT_TIMEOUT = 600,
    MAX_TIMEOUT = 86400,
    /* Each time that llc prints a function's machine IR, it numbers the whole module's metadata.
     * With more functions than this, that takes longer than compiling them. */
    MOST_FUNCTIONS_TO_PRINT = 48
};

typedef enum Wanted {
    WANTS_ASSEMBLY = 1,
    WANTS_MACHINE_IR = 2
} Wanted;

bool back_end_from(const Arguments *arguments, BackEnd *back_end)
{
    *back_end = (BackEnd){.global_isel = flag_value(arguments, "global-isel") != NULL};
    uint64_t timeout = DEFAULT_TIMEOUT;
    if (!flag_number(arguments, "timeout", 1, MAX_TIMEOUT, &timeout))
        return false;
    back_end->timeout = (unsigned)timeout;
    back_end->llc = find_tool("llc", flag_value(arguments, "llc"));
    if (!back_end->llc)
        return false;
    const char *chosen = flag_value(arguments, "assembler");
    if (chosen && chosen[0])
        return (back_end->llvm_mc = find_tool("assembler", chosen)) != NULL;
    /* The assembler of another version would reject sound code. */
    back_end->llvm_mc = find_tool_beside(back_end->llc, "llvm-mc");
    if (!back_end->llvm_mc)
        print_warning("there is no llvm-mc beside %s, so invalid instructions may go unnoticed; "
                      "pass --assembler=PROGRAM",
                      back_end->llc);
    return true;
}

void free_back_end(BackEnd *back_end)
{
    free(back_end->llc);
    free(back_end->llvm_mc);
}

static ToolRun run_llc(const BackEnd *back_end, LLVMModuleRef module, unsigned wanted)
{
    const char *words[10] = {back_end->llc, "-O3"};
    size_t count = 2;
    if (wanted & WANTS_ASSEMBLY) {
        words[count++] = "-verify-machineinstrs";
        words[count++] = "-show-mc-encoding";
    } else {
        words[count++] = "-stop-after=si-shrink-instructions";
    }
    if (wanted & WANTS_MACHINE_IR) {
        words[count++] = "-print-changed=quiet";
        words[count++] = watched_passes_flag;
    }
    if (back_end->global_isel) {
        words[count++] = "-global-isel";
        /* As in clang, a function that GlobalISel cannot handle falls back to SelectionDAG. */
        words[count++] = "-global-isel-abort=2";
    }
    words[count] = back_end->llc_flag;
    return run_tool_on_module(words, module, back_end->timeout);
}

/* The rest of the line after the first `marker`, or "". The caller frees it. */
static char *rest_of_line(const char *text, const char *marker)
{
    const char *found = strstr(text, marker);
    found = found ? found + strlen(marker) : "";
    return must_have(strndup(found, strcspn(found, "\n")));
}

/* From the stack dump's "Running pass '...' on function '@f'". The caller frees the name. */
static char *function_at_abort(const char *log)
{
    char *name = rest_of_line(log, "' on function '@");
    if (name[0])
        name[strlen(name) - 1] = '\0';
    char *unquoted = unquote_name(name);
    free(name);
    return unquoted;
}

/* From the same line. The caller frees the name. */
static char *pass_at_abort(const char *log)
{
    const char *end = strstr(log, "' on function '@"), *start = end;
    while (start && start > log && start[-1] != '\'')
        start--;
    return must_have(end ? strndup(start, (size_t)(end - start)) : strdup(""));
}

static bool selects_instructions(const char *pass)
{
    static const char *const names[] = {"Instruction Selection", "IRTranslator", "Legalizer",
                                        "RegBankSelect", "InstructionSelect"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strstr(pass, names[i]))
            return true;
    return false;
}

static void describe_abort(const ToolRun *run, const char *pass, const char *function,
                           json_t *faults)
{
    const char *complaint = strstr(run->messages.data, "*** Bad machine code: ");
    if (!complaint) {
        add_fault(faults, function, FAULT_ABORT, "in '%s', %s", pass, run->failure);
        return;
    }
    char *problem = rest_of_line(complaint, ": ");
    char *instruction = rest_of_line(complaint, "- instruction: ");
    add_fault(faults, function, FAULT_INVALID, "llc's verifier says \"%.*s\"%s%s",
              (int)strcspn(problem, "*") - 1, problem, instruction[0] ? " of " : "", instruction);
    free(problem);
    free(instruction);
}

/* Records the fault of the function that llc aborted on and takes it out of `module`. False if
 * no function is to blame. */
static bool set_culprit_aside(const ToolRun *run, LLVMModuleRef module, Unselectable unselectable,
                              json_t *faults)
{
    char *name = function_at_abort(run->messages.data), *pass = pass_at_abort(run->messages.data);
    LLVMValueRef function = name[0] ? LLVMGetNamedFunction(module, name) : NULL;
    bool is_to_blame = function && !LLVMIsDeclaration(function) &&
                       (unselectable == UNSELECTABLE_IS_A_FAULT || !selects_instructions(pass));
    if (is_to_blame) {
        describe_abort(run, pass, name, faults);
        remove_body(function);
    }
    free(pass);
    free(name);
    return is_to_blame;
}

static void find_fallbacks(const char *log, json_t *faults)
{
    static const char warning[] = "Instruction selection used fallback path for ";
    for (const char *at = log; (at = strstr(at, warning)); at++) {
        char *name = rest_of_line(at, warning);
        add_fault(faults, name, FAULT_FALLBACK, "GlobalISel fell back to SelectionDAG");
        free(name);
    }
}

static void inspect(const BackEnd *back_end, LLVMModuleRef module, const ToolRun *run,
                    MachineCode *code)
{
    code->assembly = parse_assembly(run->output.data);
    find_fallbacks(run->messages.data, code->faults);
    find_faults_of_passes(run->messages.data, code->faults);
    for (size_t i = 0; i < code->assembly.count; i++) {
        const MachineFunction *function = &code->assembly.functions[i];
        LLVMValueRef source = LLVMGetNamedFunction(module, function->name);
        char *processor = source ? function_attribute(source, "target-cpu") : NULL;
        find_misread_instructions(function, processor ? processor : "", code->faults);
        free(processor);
    }
    if (back_end->llvm_mc)
        code->failure = find_faults_with_assembler(back_end, module, code);
}

/* Halves the module until its machine IR is cheap to print. Returns NULL or a failure, which the
 * caller frees. */
static char *inspect_passes_in_slices(const BackEnd *back_end, LLVMModuleRef module, json_t *faults)
{
    size_t count = count_definitions(module), bounds[] = {0, count / 2, count};
    char *failure = NULL;
    for (size_t half = 0; half < 2 && !failure; half++) {
        LLVMModuleRef slice = slice_module(module, bounds[half], bounds[half + 1]);
        size_t kept = count_definitions(slice);
        /* Aliases can keep a slice from being much smaller than its module. */
        if (kept > MOST_FUNCTIONS_TO_PRINT && kept < count - count / 4) {
            failure = inspect_passes_in_slices(back_end, slice, faults);
        } else {
            ToolRun run = run_llc(back_end, slice, WANTS_MACHINE_IR);
            find_faults_of_passes(run.messages.data, faults);
            failure = run.failure ? must_have(strdup(run.failure)) : NULL;
            free_tool_run(&run);
        }
        LLVMDisposeModule(slice);
    }
    return failure;
}

MachineCode compile_and_inspect(const BackEnd *back_end, LLVMModuleRef module,
                                Unselectable unselectable)
{
    MachineCode code = {.faults = json_object()};
    bool is_large = count_definitions(module) > MOST_FUNCTIONS_TO_PRINT;
    unsigned wanted = WANTS_ASSEMBLY | (is_large ? 0 : WANTS_MACHINE_IR);
    ToolRun run = run_llc(back_end, module, wanted);
    LLVMModuleRef rest = run.failure ? slice_module(module, 0, SIZE_MAX) : module;
    while (run.failure && set_culprit_aside(&run, rest, unselectable, code.faults)) {
        free_tool_run(&run);
        run = run_llc(back_end, rest, wanted);
    }
    if (run.failure)
        code.failure = must_have(strdup(run.failure));
    else if (!strstr(run.output.data, "\t."))
        code.failure = must_have(strdup("llc printed no assembly"));
    else
        inspect(back_end, rest, &run, &code);
    if (is_large && !code.failure)
        code.failure = inspect_passes_in_slices(back_end, rest, code.faults);
    free_tool_run(&run);
    if (rest != module)
        LLVMDisposeModule(rest);
    return code;
}

void free_machine_code(MachineCode *code)
{
    free_assembly(&code->assembly);
    json_decref(code->faults);
    free(code->failure);
}
