/* embed [OPTION...] < IR: prints the notes, the status and the module as the library leaves it. */
#include <llvm-c/Core.h>
#include <llvm-c/IRReader.h>
#include <stdio.h>
#include <wavefold.h>

static void print_note(const wavefold_remark *remark, void *context)
{
    (void)context;
    printf("note: %s\n", remark->message);
}

int main(int argc, char **argv)
{
    wavefold_options *options = wavefold_options_create();
    wavefold_options_set_remark_handler(options, WAVEFOLD_REMARK_NOTE, print_note, NULL);
    for (int i = 1; i < argc; i++)
        if (wavefold_options_set(options, argv[i], NULL) != WAVEFOLD_OK)
            return 1;
    LLVMMemoryBufferRef text;
    LLVMModuleRef module;
    char *error;
    if (LLVMCreateMemoryBufferWithSTDIN(&text, &error) ||
        LLVMParseIRInContext(LLVMContextCreate(), text, &module, &error))
        return 1;
    size_t rewrites;
    wavefold_status status = wavefold_optimize(module, options, &rewrites);
    printf("status %d, %zu rewrites: %s\n%s", (int)status, rewrites, wavefold_status_text(status),
           LLVMPrintModuleToString(module));
    return 0;
}
