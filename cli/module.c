/* Reading and writing modules, for every command. */
#include "module.h"

#include "messages.h"
#include "output.h"
#include "retarget.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/BitWriter.h>
#include <llvm-c/Core.h>
#include <llvm-c/IRReader.h>
#include <string.h>

LLVMModuleRef load_module(LLVMContextRef context, const char *path, const Arguments *arguments)
{
    LLVMMemoryBufferRef buffer;
    LLVMModuleRef module = NULL;
    char *message = NULL;
    bool failed = strcmp(path, "-") == 0
                      ? LLVMCreateMemoryBufferWithSTDIN(&buffer, &message)
                      : LLVMCreateMemoryBufferWithContentsOfFile(path, &buffer, &message);
    failed = failed || LLVMParseIRInContext(context, buffer, &module, &message) ||
             LLVMVerifyModule(module, LLVMReturnStatusAction, &message);
    if (failed) {
        print_error("%s: %s", path, message);
        LLVMDisposeModule(module);
        module = NULL;
    } else {
        retarget_module(module, arguments);
    }
    LLVMDisposeMessage(message);
    return module;
}

bool write_module(LLVMModuleRef module, const char *path, bool as_bitcode)
{
    bool written;
    if (as_bitcode) {
        LLVMMemoryBufferRef bitcode = LLVMWriteBitcodeToMemoryBuffer(module);
        written = write_file(path, LLVMGetBufferStart(bitcode), LLVMGetBufferSize(bitcode));
        LLVMDisposeMemoryBuffer(bitcode);
    } else {
        char *text = must_have(LLVMPrintModuleToString(module));
        written = write_file(path, text, strlen(text));
        LLVMDisposeMessage(text);
    }
    return written;
}
