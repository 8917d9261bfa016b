/* Has the back end compile a module, and finds a kernel's code in the result. */
#include "check/machine/machine.h"
#include "check/machine/state.h"
#include "check/verdicts/bisect.h"

#include <llvm-c/Comdat.h>
#include <stdlib.h>
#include <string.h>

void machine_compiler_init(Compiler *compiler, const Toolchain *toolchain, Program *program)
{
    *compiler = (Compiler){.toolchain = toolchain, .program = program};
    program->matches_machine = true;
    /* Nothing is in LDS when a kernel starts, even if the module only declares the variable. */
    for (Variable *variable = program->variables;
         variable < program->variables + program->variable_count; variable++)
        variable->is_undefined |=
            variable->source &&
            LLVMGetPointerAddressSpace(LLVMTypeOf(variable->source)) == ADDRESS_LDS;
}

void machine_compiler_free(Compiler *compiler)
{
    while (compiler->objects) {
        Object *object = compiler->objects;
        compiler->objects = object->next;
        machine_free_object(object);
    }
    free(compiler->waves);
}

static const char *processor_name(Program *program, LLVMValueRef function)
{
    const char *name = sim_string_attribute(function, "target-cpu");
    name = name && *name ? name : sim_option(program->options, "mcpu");
    unsigned of_triple = name ? 0 : sim_processor_of(function, program->options).version;
    return of_triple ? sim_pool_format(&program->pool, "gfx%x", of_triple) : name ? name : "";
}

static bool is_modelled(Processor processor)
{
    unsigned version = processor.version;
    return version == 0x90a || version == 0x942 || version == 0x950 || version >> 4 == 0x103 ||
           version >> 8 == 0x11 || version >> 4 == 0x120;
}

/* The number of kernels that the module defines before `end`, or in all if that is NULL. */
static unsigned kernels_before(LLVMModuleRef module, LLVMValueRef end)
{
    unsigned count = 0;
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function != end;
         function = LLVMGetNextFunction(function))
        count += sim_is_kernel(function) && !LLVMIsDeclaration(function);
    return count;
}

static void leave_out(LLVMValueRef function)
{
    if (!LLVMGetFirstUse(function)) {
        LLVMDeleteFunction(function);
        return;
    }
    LLVMSetLinkage(function, LLVMAvailableExternallyLinkage); /* for which no code is emitted */
    LLVMSetComdat(function, NULL);
}

/* An object file is for one processor. */
static Compilation compile_wanted(const Compiler *compiler, const Object *object)
{
    LLVMModuleRef copy = check_copy_module(compiler->program->module);
    unsigned kernel = 0;
    for (LLVMValueRef function = LLVMGetFirstFunction(copy), next; function; function = next) {
        next = LLVMGetNextFunction(function);
        if (LLVMIsDeclaration(function))
            continue;
        const char *processor = processor_name(compiler->program, function);
        bool is_wanted = !*processor || strcmp(processor, object->processor) == 0;
        if (sim_is_kernel(function)) {
            is_wanted &= kernel >= object->kernels.first && kernel < object->kernels.end;
            kernel++;
        }
        if (!is_wanted)
            leave_out(function);
    }
    Compilation compilation =
        compiler->toolchain->compile(compiler->toolchain, copy, object->processor);
    LLVMDisposeModule(copy);
    return compilation;
}

static Object *object_for(Compiler *compiler, const char *processor, KernelRange kernels)
{
    for (Object *object = compiler->objects; object; object = object->next)
        if (object->kernels.first == kernels.first && object->kernels.end == kernels.end &&
            strcmp(object->processor, processor) == 0)
            return object;
    Object *object = sim_allocate(1, sizeof *object);
    *object = (Object){.processor = processor, .kernels = kernels, .next = compiler->objects};
    compiler->objects = object;
    object->compilation = compile_wanted(compiler, object);
    object->failure = object->compilation.failure;
    if (!object->failure)
        object->failure = machine_load_object(object, compiler->program);
    if (!object->failure)
        object->failure = machine_read_listing(object);
    return object;
}

/* Where the back end refuses a module, another kernel may be to blame. So it gets ever smaller
 * parts, until it accepts one or refuses this kernel alone. */
static Object *object_with(Compiler *compiler, const char *processor, LLVMValueRef function)
{
    LLVMModuleRef module = compiler->program->module;
    unsigned number = kernels_before(module, function);
    KernelRange range = {0, kernels_before(module, NULL)};
    for (;;) {
        Object *object = object_for(compiler, processor, range);
        unsigned middle = (range.first + range.end) / 2;
        if (!object->compilation.is_refusal || middle == range.first)
            return object;
        *(number < middle ? &range.end : &range.first) = middle;
    }
}

/* Whether or not a trial would reach it. */
static const Instruction *find_invalid(const MachineKernel *kernel, const Closure *closure)
{
    for (size_t i = 0; i < closure->count; i++) {
        const Symbol *symbol =
            machine_find_symbol(kernel->object, sim_name(closure->at[i]->source));
        for (Instruction *instruction = symbol ? instruction_at(kernel->object, symbol->address)
                                               : NULL;
             instruction && instruction->address < symbol->address + symbol->size;
             instruction = instruction->next) {
            machine_decode(kernel->object, kernel->processor, instruction);
            if (instruction->is_invalid)
                return instruction;
        }
    }
    return NULL;
}

static Obstacle load_kernel(Compiler *compiler, Object *object, const Closure *closure,
                            Executor *executor)
{
    LLVMValueRef function = closure->at[0]->source;
    if (!compiler->waves)
        compiler->waves = sim_allocate(MAX_WAVES, sizeof(MachineWave));
    MachineKernel *kernel = sim_pool_allocate(&object->pool, 1, sizeof *kernel);
    *kernel = (MachineKernel){.object = object,
                              .program = compiler->program,
                              .processor = sim_processor_of(function, compiler->program->options),
                              .waves = compiler->waves};
    *executor = machine_executor(kernel, closure);
    const char *failure = machine_prepare_kernel(kernel, function);
    const Instruction *invalid = failure ? NULL : find_invalid(kernel, closure);
    if (!invalid)
        return (Obstacle){failure, false};
    return (Obstacle){sim_pool_format(&object->pool, "%s has no such instruction: %s",
                                      object->processor, invalid->op.listing),
                      true};
}

Obstacle machine_compile(Compiler *compiler, const Closure *closure, Executor *executor)
{
    Program *program = compiler->program;
    LLVMValueRef function = closure->at[0]->source;
    const char *processor = processor_name(program, function);
    if (!sim_is_kernel(function))
        return (Obstacle){"only kernels, with what they call, run as machine code", false};
    if (!*processor)
        return (Obstacle){"it names no processor; pass -mcpu", false};
    if (!is_modelled(sim_processor_of(function, program->options)))
        return (Obstacle){
            sim_pool_format(&program->pool, "the machine code of %s is not modelled", processor),
            false};
    if (!strstr(LLVMGetTarget(program->module), "amdhsa"))
        return (Obstacle){"only the triple amdgcn-amd-amdhsa is modelled; see -mtriple", false};
    Object *object = object_with(compiler, processor, function);
    if (object->failure)
        return (Obstacle){object->failure, object->compilation.is_refusal};
    return load_kernel(compiler, object, closure, executor);
}
