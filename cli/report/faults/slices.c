/* Copies of a module with fewer functions. */
#include "report/faults/slices.h"

#include "ir/values.h"
#include "messages.h"

#include <llvm-c/BitReader.h>
#include <llvm-c/BitWriter.h>
#include <llvm-c/Core.h>
#include <stdlib.h>
#include <string.h>

size_t count_definitions(LLVMModuleRef module)
{
    size_t count = 0;
    FOR_EACH_FUNCTION(function, module)
        count += !LLVMIsDeclaration(function);
    return count;
}

/* LLVM's C API cannot delete a body, so a declaration takes the function's place. */
void remove_body(LLVMValueRef function)
{
    if (LLVMGetFirstUse(function)) {
        size_t length;
        const char *own_name = LLVMGetValueName2(function, &length);
        char *name = must_have(strndup(own_name, length));
        LLVMSetValueName2(function, "", 0);
        LLVMValueRef declaration =
            LLVMAddFunction(LLVMGetGlobalParent(function), name, LLVMGlobalGetValueType(function));
        LLVMSetFunctionCallConv(declaration, LLVMGetFunctionCallConv(function));
        LLVMReplaceAllUsesWith(function, declaration);
        free(name);
    }
    LLVMDeleteFunction(function);
}

/* LLVMCloneModule would link all of LLVM's transforms into the program. */
static LLVMModuleRef copy_of(LLVMModuleRef module)
{
    LLVMMemoryBufferRef bitcode = LLVMWriteBitcodeToMemoryBuffer(module);
    LLVMModuleRef copy = NULL;
    LLVMParseBitcodeInContext2(LLVMGetModuleContext(module), bitcode, &copy);
    LLVMDisposeMemoryBuffer(bitcode);
    return must_have(copy);
}

static bool has_alias(LLVMValueRef function)
{
    for (LLVMUseRef use = LLVMGetFirstUse(function); use; use = LLVMGetNextUse(use))
        if (LLVMIsAGlobalAlias(LLVMGetUser(use)))
            return true;
    return false;
}

LLVMModuleRef slice_module(LLVMModuleRef module, size_t first, size_t end)
{
    LLVMModuleRef slice = copy_of(module);
    size_t number = 0;
    for (LLVMValueRef function = LLVMGetFirstFunction(slice), next; function; function = next) {
        next = LLVMGetNextFunction(function);
        if (LLVMIsDeclaration(function))
            continue;
        if ((number < first || number >= end) && !has_alias(function))
            remove_body(function);
        number++;
    }
    return slice;
}
