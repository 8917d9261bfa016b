/* Tries one small edit after another, and keeps each that leaves a valid program that still
 * fails. llvm-reduce does the same in minutes where this takes seconds, because it starts a
 * process for each try, and it knows nothing of the flags. */
#include "shrink.h"

#include "examine.h"
#include "ir/values.h"
#include "process.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/Core.h>
#include <llvm-c/DebugInfo.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    EDIT_VARIANTS = 3,
    MOST_CASTS = 6
};

typedef struct Shrinker {
    char *program;
    FailureTest fails;
    void *context;
} Shrinker;

/* An edit says whether it changed anything. It may leave the module invalid. */
typedef bool (*Edit)(LLVMValueRef instruction, unsigned variant);

static LLVMValueRef function_of(LLVMValueRef instruction)
{
    return LLVMGetBasicBlockParent(LLVMGetInstructionParent(instruction));
}

static bool replace_with(LLVMValueRef instruction, LLVMValueRef value)
{
    if (value == instruction || LLVMTypeOf(value) != LLVMTypeOf(instruction))
        return false;
    LLVMReplaceAllUsesWith(instruction, value);
    LLVMInstructionEraseFromParent(instruction);
    return true;
}

static bool erase_unused(LLVMValueRef instruction, unsigned variant)
{
    if (variant > 0 || !is_unused(instruction) || LLVMIsATerminatorInst(instruction))
        return false;
    LLVMInstructionEraseFromParent(instruction);
    return true;
}

static bool use_operand(LLVMValueRef instruction, unsigned variant)
{
    return !is_unused(instruction) && (int)variant < LLVMGetNumOperands(instruction) &&
           replace_with(instruction, LLVMGetOperand(instruction, variant));
}

/* Skips a chain of casts that ends where it began. */
static bool use_ancestor(LLVMValueRef instruction, unsigned variant)
{
    LLVMValueRef ancestor = instruction;
    for (unsigned steps = 0; variant == 0 && steps < MOST_CASTS && LLVMIsACastInst(ancestor);
         steps++) {
        ancestor = LLVMGetOperand(ancestor, 0);
        if (steps > 0 && replace_with(instruction, ancestor))
            return true;
    }
    return false;
}

/* The variant counts parameters of the right type. */
static bool use_parameter(LLVMValueRef instruction, unsigned variant)
{
    for (LLVMValueRef parameter = LLVMGetFirstParam(function_of(instruction)); parameter;
         parameter = LLVMGetNextParam(parameter))
        if (LLVMTypeOf(parameter) == LLVMTypeOf(instruction) && variant-- == 0)
            return replace_with(instruction, parameter);
    return false;
}

static bool use_zero(LLVMValueRef instruction, unsigned variant)
{
    LLVMTypeRef type = LLVMTypeOf(instruction);
    return variant == 0 && !is_unused(instruction) &&
           LLVMGetTypeKind(type) != LLVMPointerTypeKind &&
           replace_with(instruction, LLVMConstNull(type));
}

static bool take_one_way(LLVMValueRef branch, unsigned variant)
{
    if (!LLVMIsATerminatorInst(branch) || LLVMGetNumSuccessors(branch) < 2 ||
        variant >= LLVMGetNumSuccessors(branch))
        return false;
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(LLVMGetTypeContext(LLVMTypeOf(branch)));
    LLVMPositionBuilderBefore(builder, branch);
    LLVMBuildBr(builder, LLVMGetSuccessor(branch, variant));
    LLVMDisposeBuilder(builder);
    LLVMInstructionEraseFromParent(branch);
    return true;
}

/* A block that holds only a jump goes, and its predecessors jump on. */
static bool skip_block(LLVMValueRef jump, unsigned variant)
{
    LLVMBasicBlockRef block = LLVMGetInstructionParent(jump);
    if (variant > 0 || jump != LLVMGetFirstInstruction(block) || !LLVMIsATerminatorInst(jump) ||
        LLVMGetNumSuccessors(jump) != 1 || LLVMGetSuccessor(jump, 0) == block)
        return false;
    LLVMBasicBlockRef next = LLVMGetSuccessor(jump, 0);
    if (LLVMIsAPHINode(LLVMGetFirstInstruction(next)))
        return false;
    LLVMReplaceAllUsesWith(LLVMBasicBlockAsValue(block), LLVMBasicBlockAsValue(next));
    LLVMDeleteBasicBlock(block);
    return true;
}

static void drop_unused_declarations(LLVMModuleRef module)
{
    for (LLVMValueRef function = LLVMGetFirstFunction(module), next; function; function = next) {
        next = LLVMGetNextFunction(function);
        if (LLVMIsDeclaration(function) && is_unused(function))
            LLVMDeleteFunction(function);
    }
}

/* Counts from the end, since an edit there leaves earlier instructions unused. */
static LLVMValueRef instruction_from_end(LLVMModuleRef module, unsigned index)
{
    FOR_EACH_FUNCTION(function, module)
        for (LLVMBasicBlockRef block = LLVMGetLastBasicBlock(function); block;
             block = LLVMGetPreviousBasicBlock(block))
            for (LLVMValueRef instruction = LLVMGetLastInstruction(block); instruction;
                 instruction = LLVMGetPreviousInstruction(instruction))
                if (index-- == 0)
                    return instruction;
    return NULL;
}

/* The start of the current program followed by `rest`, if that still fails. */
static bool try_text(Shrinker *shrinker, size_t kept, const char *rest)
{
    size_t size = kept + strlen(rest) + 1;
    char *candidate = must_have(malloc(size));
    (void)snprintf(candidate, size, "%.*s%s", (int)kept, shrinker->program, rest);
    bool fails = shrinker->fails(candidate, shrinker->context);
    free(fails ? shrinker->program : candidate);
    if (fails)
        shrinker->program = candidate;
    return fails;
}

static bool try_module(Shrinker *shrinker, LLVMModuleRef module)
{
    if (LLVMVerifyModule(module, LLVMReturnStatusAction, NULL))
        return false;
    drop_unused_declarations(module);
    char *text = LLVMPrintModuleToString(module);
    /* The flags take the place of the first line, which names the module. */
    bool fails = try_text(shrinker, strcspn(shrinker->program, "\n"), text + strcspn(text, "\n"));
    LLVMDisposeMessage(text);
    return fails;
}

static LLVMModuleRef read_current(const Shrinker *shrinker, LLVMContextRef context)
{
    return must_have(read_program(context, shrinker->program, NULL));
}

static bool shrink_instructions(Shrinker *shrinker)
{
    static const Edit edits[] = {erase_unused, take_one_way,  skip_block, use_operand,
                                 use_ancestor, use_parameter, use_zero};
    LLVMContextRef context = LLVMContextCreate();
    LLVMModuleRef module = read_current(shrinker, context);
    bool shrunk = false;
    for (unsigned index = 0; instruction_from_end(module, index);) {
        bool kept = false;
        for (unsigned i = 0; !kept && i < COUNT_OF(edits) * EDIT_VARIANTS; i++) {
            if (!edits[i / EDIT_VARIANTS](instruction_from_end(module, index), i % EDIT_VARIANTS))
                continue;
            kept = try_module(shrinker, module);
            LLVMDisposeModule(module);
            module = read_current(shrinker, context);
        }
        shrunk |= kept;
        index += !kept;
    }
    LLVMContextDispose(context);
    return shrunk;
}

static void drop_debug_info(Shrinker *shrinker)
{
    LLVMContextRef context = LLVMContextCreate();
    LLVMModuleRef module = read_current(shrinker, context);
    if (LLVMStripModuleDebugInfo(module))
        try_module(shrinker, module);
    LLVMContextDispose(context);
}

static void shrink_flags(Shrinker *shrinker)
{
    for (size_t at = 0; shrinker->program[at] != '\n';) {
        const char *flag = shrinker->program + at;
        if (strncmp(flag, " -", 2) != 0 ||
            !try_text(shrinker, at, flag + 1 + strcspn(flag + 1, " \n")))
            at++;
    }
}

char *shrink(const char *program, FailureTest fails, void *context)
{
    Shrinker shrinker = {must_have(strdup(program)), fails, context};
    drop_debug_info(&shrinker);
    while (shrink_instructions(&shrinker))
        continue;
    shrink_flags(&shrinker);
    return shrinker.program;
}
