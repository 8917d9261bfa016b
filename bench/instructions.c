/* Runs one pass over modules, for `valgrind --tool=callgrind --instr-atstart=no`. Only the
 * pass is counted: no parsing, verifying or printing.
 *
 * Usage: bench_instructions wavefold|peer|walk PROCESSOR FILE [PROCESSOR FILE]...
 * Prints the number of rewrites (wavefold) or instructions (walk). */
#include "load.h"

#include <llvm-c/Core.h>
#include <llvm-c/Target.h>
#include <llvm-c/TargetMachine.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <valgrind/callgrind.h>
#include <wavefold.h>

typedef struct Input {
    const char *processor;
    LLVMModuleRef module;
    LLVMTargetMachineRef machine;
} Input;

/* The options are made anew for each module, although a driver would keep them. */
static size_t run_wavefold(const Input *input)
{
    size_t rewrites = 0;
    wavefold_options *options = wavefold_options_create();
    if (!options || wavefold_options_set(options, "mcpu", input->processor) ||
        wavefold_optimize(input->module, options, &rewrites))
        exit_with("wavefold failed");
    wavefold_options_destroy(options);
    return rewrites;
}

static size_t run_peer(const Input *input)
{
    static const char passes[] =
        "function(instcombine<no-verify-fixpoint>,amdgpu-image-intrinsic-opt)";
    LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
    LLVMErrorRef error = LLVMRunPasses(input->module, passes, input->machine, options);
    if (error)
        exit_with(LLVMGetErrorMessage(error));
    LLVMDisposePassBuilderOptions(options);
    return 0;
}

/* The floor for a pass that looks at every instruction through the C API. */
static size_t run_walk(const Input *input)
{
    size_t count = 0;
    for (LLVMValueRef function = LLVMGetFirstFunction(input->module); function;
         function = LLVMGetNextFunction(function))
        for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
             block = LLVMGetNextBasicBlock(block))
            for (LLVMValueRef instruction = LLVMGetFirstInstruction(block); instruction;
                 instruction = LLVMGetNextInstruction(instruction))
                count += LLVMGetInstructionOpcode(instruction) != 0;
    return count;
}

static LLVMTargetMachineRef create_machine(const Input *input)
{
    LLVMInitializeAMDGPUTargetInfo();
    LLVMInitializeAMDGPUTarget();
    LLVMInitializeAMDGPUTargetMC();
    LLVMTargetRef target;
    char *message;
    if (LLVMGetTargetFromTriple(LLVMGetTarget(input->module), &target, &message))
        exit_with(message);
    return LLVMCreateTargetMachine(target, LLVMGetTarget(input->module), input->processor, "",
                                   LLVMCodeGenLevelDefault, LLVMRelocDefault, LLVMCodeModelDefault);
}

/* A driver keeps its target machine, so the peer is charged neither for that nor for the
 * subtargets that a first run caches in it. */
static void prepare_peer(Input *input, const Input *previous, const char *path)
{
    bool same_target = previous && strcmp(previous->processor, input->processor) == 0 &&
                       strcmp(LLVMGetTarget(previous->module), LLVMGetTarget(input->module)) == 0;
    input->machine = same_target ? previous->machine : create_machine(input);
    Input rehearsal = {input->processor, load_or_exit(path), input->machine};
    run_peer(&rehearsal);
}

int main(int argc, char **argv)
{
    if (argc < 4 || argc % 2 != 0)
        exit_with("usage: bench_instructions wavefold|peer|walk PROCESSOR FILE...");
    size_t (*run)(const Input *) = strcmp(argv[1], "wavefold") == 0 ? run_wavefold
                                   : strcmp(argv[1], "peer") == 0   ? run_peer
                                                                    : run_walk;
    size_t count = (size_t)argc / 2 - 1, total = 0;
    Input *inputs = calloc(count, sizeof *inputs);
    if (!inputs)
        exit_with("out of memory");
    for (size_t i = 0; i < count; i++) {
        const char *path = argv[2 * i + 3];
        inputs[i] = (Input){argv[2 * i + 2], load_or_exit(path), NULL};
        if (run == run_peer)
            prepare_peer(&inputs[i], i ? &inputs[i - 1] : NULL, path);
    }

    CALLGRIND_START_INSTRUMENTATION;
    for (size_t i = 0; i < count; i++)
        total += run(&inputs[i]);
    CALLGRIND_STOP_INSTRUMENTATION;
    printf("%zu\n", total);
    free(inputs);
    return 0;
}
