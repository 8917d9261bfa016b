/* Has llvm-mc assemble llc's text and disassemble llc's encodings. It knows one subtarget at a
 * time, so it runs on each group of functions that share a processor and features. */
#include "report/faults/assembler.h"

#include "output.h"
#include "report/tools.h"
#include "retarget.h"
#include "support/text.h"

#include <llvm-c/Core.h>
#include <stdlib.h>

typedef struct Group {
    const BackEnd *back_end;
    MachineCode *code;
    const char *triple;
    char *processor;
    char *features;
    bool *includes; /* by the index of the function in the assembly */
} Group;

typedef struct Direction {
    bool disassembles;
    const char *complaint; /* what follows the line and column of a message that counts */
    FaultKind kind;
    const char *verb;
} Direction;

static const Direction assembling = {false, ": error: ", FAULT_REJECTED, "rejects"};
static const Direction disassembling = {true, ": warning: ", FAULT_ENCODING, "cannot disassemble"};

static const char *lines_of(const Group *group, size_t index, const Direction *direction)
{
    const MachineFunction *function = &group->code->assembly.functions[index];
    if (!group->includes[index])
        return "";
    return direction->disassembles ? function->encodings : function->listing;
}

/* Blames the function that holds line `number` of llvm-mc's input. */
static void blame_line(const Group *group, const Direction *direction, uint64_t number,
                       const char *message)
{
    for (size_t i = 0; i < group->code->assembly.count; i++) {
        for (const char *line = lines_of(group, i, direction); *line;
             line += strcspn(line, "\n") + 1) {
            if (--number > 0)
                continue;
            line += strspn(line, " ");
            add_fault(group->code->faults, group->code->assembly.functions[i].name, direction->kind,
                      "llvm-mc %s '%.*s': %.*s", direction->verb, (int)strcspn(line, "\n"), line,
                      (int)strcspn(message, "\n"), message);
            return;
        }
    }
}

/* Reads messages such as "<stdin>:12:2: error: invalid instruction". False if there is none. */
static bool blame_lines(const Group *group, const Direction *direction, const char *messages)
{
    bool blamed = false;
    for (const char *at = messages; (at = strstr(at, "<stdin>:")); at++) {
        Text rest = {at, strcspn(at, "\n")};
        uint64_t line, column;
        if (text_skip(&rest, "<stdin>:") && text_take_number(&rest, &line) &&
            text_skip(&rest, ":") && text_take_number(&rest, &column) &&
            text_skip(&rest, direction->complaint)) {
            blame_line(group, direction, line, rest.start);
            blamed = true;
        }
    }
    return blamed;
}

static char *run_on_group(const Group *group, const Direction *direction)
{
    Draft draft;
    open_draft(&draft);
    for (size_t i = 0; i < group->code->assembly.count; i++)
        fputs(lines_of(group, i, direction), draft.stream);
    char *input = close_draft(&draft);
    const char *mode = direction->disassembles ? "--disassemble" : "--assemble";
    const char *words[] = {
        group->back_end->llvm_mc, mode,     "-triple",       group->triple, "-mcpu",
        group->processor,         "-mattr", group->features, NULL};
    ToolRun run = run_tool(words, input, group->back_end->timeout);
    /* LLVM has no disassembler for gfx6 and gfx7. */
    bool can_judge = !strstr(run.messages.data, "not a recognized processor") &&
                     !strstr(run.messages.data, "not yet supported for subtarget");
    bool blamed = can_judge && blame_lines(group, direction, run.messages.data);
    char *failure = run.failure && can_judge && !blamed ? must_have(strdup(run.failure)) : NULL;
    free_tool_run(&run);
    free(input);
    return failure;
}

static char *attribute_of(LLVMModuleRef module, const MachineFunction *function, const char *key)
{
    LLVMValueRef source = LLVMGetNamedFunction(module, function->name);
    return source ? function_attribute(source, key) : must_have(strdup(""));
}

static bool belongs_to(const Group *group, LLVMModuleRef module, const MachineFunction *function)
{
    char *processor = attribute_of(module, function, "target-cpu");
    char *features = attribute_of(module, function, "target-features");
    bool belongs =
        strcmp(processor, group->processor) == 0 && strcmp(features, group->features) == 0;
    free(processor);
    free(features);
    return belongs;
}

char *find_faults_with_assembler(const BackEnd *back_end, LLVMModuleRef module, MachineCode *code)
{
    const MachineFunction *functions = code->assembly.functions;
    size_t count = code->assembly.count;
    bool *done = must_have(calloc(count + 1, sizeof *done));
    char *failure = NULL;
    for (size_t first = 0; first < count && !failure; first++) {
        if (done[first])
            continue;
        Group group = {back_end,
                       code,
                       LLVMGetTarget(module),
                       attribute_of(module, &functions[first], "target-cpu"),
                       attribute_of(module, &functions[first], "target-features"),
                       must_have(calloc(count, sizeof(bool)))};
        for (size_t i = first; i < count; i++)
            if (!done[i] && belongs_to(&group, module, &functions[i]))
                done[i] = group.includes[i] = true;
        /* Without a processor, llc and llvm-mc assume different ones. */
        if (group.processor[0])
            failure = run_on_group(&group, &assembling);
        if (group.processor[0] && !failure)
            failure = run_on_group(&group, &disassembling);
        free(group.processor);
        free(group.features);
        free(group.includes);
    }
    free(done);
    return failure;
}
