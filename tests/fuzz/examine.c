/* Optimizes a program and puts the output through each step of examine.h. */
#include "examine.h"

#include "documents.h"
#include "generator/program.h"
#include "ir/values.h"
#include "process.h"
#include "report/faults/detector.h"
#include "report/tools.h"
#include "retarget.h"
#include "support/text.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/BitReader.h>
#include <llvm-c/BitWriter.h>
#include <llvm-c/Core.h>
#include <llvm-c/IRReader.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    TOOL_SECONDS = 60 /* llc never finishes on a few inputs, with or without wavefold */
};

typedef struct Examination {
    Rigour rigour;
    Finding *finding;
    const char *program;
    LLVMContextRef context;
    wavefold_options *options;
    LLVMMemoryBufferRef bitcode; /* of the input */
    LLVMModuleRef before;
    LLVMModuleRef after;
    char *output; /* the text of `after` */
} Examination;

static bool fail(Examination *exam, const char *detail)
{
    (void)snprintf(exam->finding->detail, sizeof exam->finding->detail, "%s", detail);
    return false;
}

/* Takes over a message of LLVM's. */
static bool pass_unless(Examination *exam, bool failed, char *message)
{
    if (failed)
        fail(exam, message ? message : "");
    LLVMDisposeMessage(message);
    return !failed;
}

LLVMModuleRef read_program(LLVMContextRef context, const char *program, char **complaint)
{
    LLVMMemoryBufferRef buffer =
        LLVMCreateMemoryBufferWithMemoryRange(program, strlen(program), "program", true);
    LLVMModuleRef module = NULL;
    if (LLVMParseIRInContext(context, buffer, &module, complaint))
        return NULL;
    if (!LLVMVerifyModule(module, LLVMReturnStatusAction, complaint))
        return module;
    LLVMDisposeModule(module);
    return NULL;
}

static bool read_flags(Examination *exam)
{
    Text line = {exam->program, strcspn(exam->program, "\n")};
    if (!text_skip(&line, FLAGS_PREFIX))
        return true;
    char *flags = must_have(strndup(line.start, line.length));
    char *rest = NULL;
    bool valid = true;
    for (char *flag = strtok_r(flags, " ", &rest); flag && valid;
         flag = strtok_r(NULL, " ", &rest)) {
        char *value = strchr(flag, '=');
        if (value)
            *value++ = '\0';
        valid = wavefold_options_set(exam->options, flag + strspn(flag, "-"), value) == WAVEFOLD_OK;
    }
    free(flags);
    return valid || fail(exam, wavefold_options_error(exam->options));
}

static LLVMModuleRef read_bitcode(const Examination *exam)
{
    LLVMModuleRef module = NULL;
    LLVMParseBitcodeInContext2(exam->context, exam->bitcode, &module);
    /* The reader forgets the one and upgrades the other. */
    LLVMSetModuleIdentifier(must_have(module), "program", strlen("program"));
    LLVMSetDataLayout(module, LLVMGetDataLayoutStr(exam->after));
    return module;
}

static bool parse_program(Examination *exam)
{
    char *message = NULL;
    exam->after = read_program(exam->context, exam->program, &message);
    if (!pass_unless(exam, !exam->after, message) || !read_flags(exam))
        return false;
    exam->bitcode = LLVMWriteBitcodeToMemoryBuffer(exam->after);
    exam->before = read_bitcode(exam);
    return true;
}

static void count_rewrite(const wavefold_remark *remark, void *context)
{
    Finding *finding = context;
    for (size_t i = 0; i < MOST_RULES && wavefold_rule_at(i); i++)
        finding->fired[i] += strcmp(wavefold_rule_at(i)->name, remark->rule) == 0;
}

static bool run_optimizer(Examination *exam, LLVMModuleRef module, size_t *rewrites)
{
    wavefold_status status = wavefold_optimize(module, exam->options, rewrites);
    wavefold_options_set_remark_handler(exam->options, 0, NULL, NULL);
    return status == WAVEFOLD_OK || fail(exam, wavefold_status_text(status));
}

static bool optimize(Examination *exam)
{
    wavefold_options_set_remark_handler(exam->options, WAVEFOLD_REMARK_APPLIED, count_rewrite,
                                        exam->finding);
    return run_optimizer(exam, exam->after, &exam->finding->rewrites);
}

/* Without comments, which list predecessors in the order of their uses. */
static char *print_module(LLVMModuleRef module)
{
    char *text = LLVMPrintModuleToString(module);
    char *end = text;
    for (const char *at = text; *at;) {
        size_t kept = strcspn(at, ";");
        memmove(end, at, kept);
        end += kept;
        at += kept + strcspn(at + kept, "\n");
    }
    *end = '\0';
    return text;
}

static bool prints_as_output(Examination *exam, LLVMModuleRef module)
{
    char *text = print_module(module);
    size_t line = 0;
    size_t at = 0;
    for (; text[at] && text[at] == exam->output[at]; at++)
        line = text[at] == '\n' ? at + 1 : line;
    bool same = text[at] == exam->output[at];
    if (!same)
        (void)snprintf(exam->finding->detail, sizeof exam->finding->detail, "- %.*s\n+ %.*s",
                       (int)strcspn(exam->output + line, "\n"), exam->output + line,
                       (int)strcspn(text + line, "\n"), text + line);
    LLVMDisposeMessage(text);
    return same;
}

static bool verify(Examination *exam)
{
    char *message = NULL;
    bool invalid = LLVMVerifyModule(exam->after, LLVMReturnStatusAction, &message);
    if (!pass_unless(exam, invalid, message))
        return false;
    exam->output = print_module(exam->after);
    return true;
}

static bool has_unused_value(LLVMModuleRef module, bool (*counts)(LLVMValueRef instruction))
{
    FOR_EACH_FUNCTION(function, module)
        FOR_EACH_BLOCK(block, function)
            FOR_EACH_INSTRUCTION(instruction, block)
                if (is_unused(instruction) && counts(instruction))
                    return true;
    return false;
}

static bool has_result(LLVMValueRef instruction)
{
    return LLVMGetTypeKind(LLVMTypeOf(instruction)) != LLVMVoidTypeKind;
}

/* Calls and memory accesses may have a reason to stay. */
static bool is_plainly_removable(LLVMValueRef instruction)
{
    return has_result(instruction) && !LLVMIsACallInst(instruction) &&
           !LLVMIsALoadInst(instruction) && !LLVMIsAAtomicRMWInst(instruction);
}

static bool leaves_nothing_behind(Examination *exam)
{
    if (exam->finding->rewrites == 0)
        return prints_as_output(exam, exam->before);
    return !has_unused_value(exam->after, is_plainly_removable) ||
           has_unused_value(exam->before, has_result) ||
           fail(exam, "the output has an unused instruction, and the input has none");
}

static void note_unsettled(const wavefold_remark *remark, void *context)
{
    if (strstr(remark->message, "did not settle"))
        fail(context, remark->message);
}

/* Bitcode gives another order of uses. Asking for all remarks must not matter either. */
static bool bitcode_agrees(Examination *exam)
{
    LLVMModuleRef module = read_bitcode(exam);
    wavefold_options_set_remark_handler(
        exam->options, WAVEFOLD_REMARK_APPLIED | WAVEFOLD_REMARK_DECLINED | WAVEFOLD_REMARK_NOTE,
        note_unsettled, exam);
    bool agrees = run_optimizer(exam, module, NULL) && prints_as_output(exam, module);
    LLVMDisposeModule(module);
    return agrees && !exam->finding->detail[0];
}

static void name_rewrite(const wavefold_remark *remark, void *context)
{
    Examination *exam = context;
    if (!exam->finding->detail[0])
        fail(exam, remark->rule);
}

static bool is_final(Examination *exam)
{
    if (wavefold_options_get(exam->options, "limit"))
        return true;
    size_t rewrites = 0;
    wavefold_options_set_remark_handler(exam->options, WAVEFOLD_REMARK_APPLIED, name_rewrite, exam);
    return run_optimizer(exam, exam->after, &rewrites) && rewrites == 0;
}

static void keep_verdict(const CheckResult *result, void *context)
{
    if (result->verdict != CHECK_SAME)
        fail(context, result->detail);
}

static bool checker_agrees(Examination *exam)
{
    if (exam->finding->rewrites == 0 || exam->rigour.trials == 0)
        return true;
    CheckSettings settings = {
        .options = exam->options, .seed = exam->rigour.seed, .trials = exam->rigour.trials};
    CheckVerdict verdict = check_modules(exam->before, exam->after, &settings, keep_verdict, exam);
    exam->finding->checked = true;
    exam->finding->undecided = verdict == CHECK_UNDECIDED;
    return verdict != CHECK_DIFFERS;
}

static MachineCode compile(const Examination *exam, LLVMModuleRef module)
{
    BackEnd back_end = {.llc = (char[]){WAVEFOLD_LLVM_TOOLS_DIR "/llc"},
                        .llvm_mc = (char[]){WAVEFOLD_LLVM_TOOLS_DIR "/llvm-mc"},
                        .timeout = TOOL_SECONDS};
    retarget_module(module, &(Arguments){.options = exam->options});
    return compile_and_inspect(&back_end, module, UNSELECTABLE_IS_A_FAULT);
}

static bool has_only_inherited_faults(Examination *exam, json_t *faults)
{
    const char *function;
    json_t *list, *fault;
    size_t i;
    json_object_foreach(faults, function, list)
        json_array_foreach(list, i, fault)
            if (!json_is_true(json_object_get(fault, "inherited")))
                return fail(exam, text_member(fault, "reason"));
    return true;
}

/* llc takes a processor of a later LLVM for the oldest of all, which lacks what the rules build,
 * and may never finish. */
static bool llc_knows_processors(LLVMModuleRef module)
{
    bool knows = true;
    FOR_EACH_FUNCTION(function, module) {
        if (LLVMIsDeclaration(function))
            continue;
        char *processor = function_attribute(function, "target-cpu");
        const char *llc = WAVEFOLD_LLVM_TOOLS_DIR "/llc";
        const char *words[] = {llc, "-mtriple=amdgcn", "-mcpu", processor, NULL};
        ToolRun run = run_tool(words, "", TOOL_SECONDS);
        knows = knows && !strstr(run.messages.data, "not a recognized processor");
        free_tool_run(&run);
        free(processor);
    }
    return knows;
}

static bool adds_no_machine_fault(Examination *exam)
{
    if (!exam->rigour.compile || !targets_amdgpu(exam->after) || !llc_knows_processors(exam->after))
        return true;
    MachineCode output = compile(exam, exam->after);
    bool passes = exam->finding->compiled = !output.failure && json_object_size(output.faults) == 0;
    if (!passes) {
        MachineCode input = compile(exam, exam->before);
        mark_inherited(output.faults, input.faults);
        passes = input.failure || (output.failure ? fail(exam, output.failure)
                                                  : has_only_inherited_faults(exam, output.faults));
        free_machine_code(&input);
    }
    free_machine_code(&output);
    return passes;
}

static const struct {
    bool (*run)(Examination *exam);
    const char *fault;
} steps[STEP_DONE] = {
    [STEP_READ] = {parse_program, "the input is not valid"},
    [STEP_OPTIMIZE] = {optimize, "the optimizer failed"},
    [STEP_VERIFY] = {verify, "the output is not valid"},
    [STEP_LEFTOVERS] = {leaves_nothing_behind, "the optimizer left something behind"},
    [STEP_BITCODE] = {bitcode_agrees, "bitcode gives another output than text"},
    [STEP_SECOND_RUN] = {is_final, "a second run changes the output"},
    [STEP_CHECK] = {checker_agrees, "the checker does not confirm the output"},
    [STEP_COMPILE] = {adds_no_machine_fault, "only the output's machine code has a fault"},
};

const char *fault_name(Step step)
{
    return steps[step].fault;
}

void examine(const char *program, Rigour rigour, Finding *finding)
{
    *finding = (Finding){.step = STEP_READ};
    Examination exam = {.rigour = rigour,
                        .finding = finding,
                        .program = program,
                        .context = LLVMContextCreate(),
                        .options = must_have(wavefold_options_create())};
    while (finding->step < STEP_DONE && steps[finding->step].run(&exam))
        finding->step++;
    LLVMDisposeMessage(exam.output);
    if (exam.bitcode)
        LLVMDisposeMemoryBuffer(exam.bitcode);
    LLVMContextDispose(exam.context);
    wavefold_options_destroy(exam.options);
}
