/* Finds slips in `!wavefold.format`, for which the rules would silently know no format. */
#include "support/suggest.h"
#include "target/format.h"
#include "wavefold.h"

#include <llvm-c/Core.h>
#include <stdio.h>

#define KIND "wavefold.format"

enum {
    LONGEST_QUOTE = 40
};

static bool is_misstated(LLVMValueRef call, char *complaint, size_t size)
{
    if (!LLVMIsACallInst(call) || !LLVMHasMetadata(call))
        return false;
    LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(call));
    LLVMValueRef node =
        LLVMGetMetadata(call, LLVMGetMDKindIDInContext(context, KIND, strlen(KIND)));
    if (!node)
        return false;
    LLVMValueRef only = NULL;
    if (LLVMGetMDNodeNumOperands(node) == 1)
        LLVMGetMDNodeOperands(node, &only);
    unsigned length = 0;
    const char *name = only ? LLVMGetMDString(only, &length) : NULL;
    if (!name) {
        (void)snprintf(complaint, size, "!" KIND " takes one string, as in !{!\"r32float\"}");
        return true;
    }
    if (parse_image_format((Text){name, length}).channels)
        return false;
    const char *near = closest_name(name, length, image_format_at);
    (void)snprintf(complaint, size, "unknown !" KIND " '%.*s'; %s%s%s",
                   (int)(length < LONGEST_QUOTE ? length : LONGEST_QUOTE), name,
                   near ? "did you mean '" : IMAGE_FORMAT_GRAMMAR, near ? near : "",
                   near ? "'?" : "");
    return true;
}

LLVMValueRef wavefold_find_bad_format(LLVMModuleRef module, char *complaint, size_t size)
{
    for (LLVMValueRef callee = LLVMGetFirstFunction(module); callee;
         callee = LLVMGetNextFunction(callee)) {
        Text name;
        name.start = LLVMGetValueName2(callee, &name.length);
        if (!text_starts_with(name, "llvm.amdgcn.image."))
            continue;
        for (LLVMUseRef use = LLVMGetFirstUse(callee); use; use = LLVMGetNextUse(use))
            if (is_misstated(LLVMGetUser(use), complaint, size))
                return LLVMGetBasicBlockParent(LLVMGetInstructionParent(LLVMGetUser(use)));
    }
    return NULL;
}
