/* Embeds wavefold as a driver would. Usage: driver PROCESSOR < shader.ll */
#include <llvm-c/Core.h>
#include <llvm-c/IRReader.h>
#include <stdio.h>
#include <wavefold.h>

static int fail(const char *message)
{
    fprintf(stderr, "driver: %s\n", message);
    return 1;
}

int main(int argc, char **argv)
{
    /* Once for each device. Threads may share the options. */
    wavefold_options *options = wavefold_options_create();
    if (argc != 2 || !options)
        return fail("usage: driver PROCESSOR < shader.ll");
    if (wavefold_options_set(options, "mcpu", argv[1]) != WAVEFOLD_OK)
        return fail(wavefold_options_error(options));

    /* Stands in for the driver's own translation of a shader to LLVM IR. */
    LLVMContextRef context = LLVMContextCreate();
    LLVMMemoryBufferRef text;
    LLVMModuleRef module;
    char *error;
    if (LLVMCreateMemoryBufferWithSTDIN(&text, &error) ||
        LLVMParseIRInContext(context, text, &module, &error))
        return fail(error);

    /* Once for each shader, before code generation. The module stays valid on failure. */
    size_t rewrites;
    wavefold_status status = wavefold_optimize(module, options, &rewrites);
    if (status != WAVEFOLD_OK)
        return fail(wavefold_status_text(status));
    printf("%zu rewrites\n", rewrites);

    LLVMContextDispose(context);
    wavefold_options_destroy(options);
    return 0;
}
