/* Writes -mtriple, -mcpu and -mattr into a module. */
#include "retarget.h"

#include "messages.h"
#include "output.h"

#include <llvm-c/Core.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const LLVMAttributeIndex on_function = (LLVMAttributeIndex)LLVMAttributeFunctionIndex;

bool targets_amdgpu(LLVMModuleRef module)
{
    const char *triple = LLVMGetTarget(module);
    return strncmp(triple, "amdgcn", strlen("amdgcn")) == 0 ||
           strncmp(triple, "amdgpu", strlen("amdgpu")) == 0;
}

char *function_attribute(LLVMValueRef function, const char *key)
{
    LLVMAttributeRef attribute =
        LLVMGetStringAttributeAtIndex(function, on_function, key, (unsigned)strlen(key));
    unsigned length = 0;
    const char *value = attribute ? LLVMGetStringAttributeValue(attribute, &length) : NULL;
    return must_have(strndup(length ? value : "", length));
}

static void set_attribute(LLVMValueRef function, const char *key, const char *value)
{
    LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(function));
    LLVMAddAttributeAtIndex(function, on_function,
                            LLVMCreateStringAttribute(context, key, (unsigned)strlen(key), value,
                                                      (unsigned)strlen(value)));
}

static const char *next_feature(const char *list)
{
    list += strcspn(list, ",");
    return list + strspn(list, ",");
}

/* Whether the first features of two lists decide the same thing. All wave sizes do. */
static bool decide_the_same(const char *a, const char *b)
{
    static const char wave_size[] = "wavefrontsize";
    a += strspn(a, "+-");
    b += strspn(b, "+-");
    if (strncmp(a, wave_size, strlen(wave_size)) == 0)
        return strncmp(b, wave_size, strlen(wave_size)) == 0;
    size_t length = strcspn(a, ",");
    return length == strcspn(b, ",") && memcmp(a, b, length) == 0;
}

static bool is_decided_by(const char *feature, const char *list)
{
    for (; *list; list = next_feature(list))
        if (decide_the_same(feature, list))
            return true;
    return false;
}

static void add_features(LLVMValueRef function, const char *features)
{
    char *own = function_attribute(function, "target-features");
    Draft draft;
    open_draft(&draft);
    const char *separator = "";
    for (features += strspn(features, ","); *features; features = next_feature(features)) {
        if (is_decided_by(features, own))
            continue;
        const char *sign = strchr("+-", features[0]) ? "" : "+";
        fprintf(draft.stream, "%s%s%.*s", separator, sign, (int)strcspn(features, ","), features);
        separator = ",";
    }
    fprintf(draft.stream, "%s%s", own[0] ? separator : "", own);
    char *merged = close_draft(&draft);
    if (separator[0])
        set_attribute(function, "target-features", merged);
    free(merged);
    free(own);
}

static void add_processor(LLVMValueRef function, const char *processor)
{
    char *own = function_attribute(function, "target-cpu");
    if (!own[0])
        set_attribute(function, "target-cpu", processor);
    free(own);
}

void replace_triple(LLVMModuleRef module, const Arguments *arguments)
{
    const char *triple = flag_value(arguments, "mtriple");
    if (triple && triple[0])
        LLVMSetTarget(module, triple);
}

void retarget_module(LLVMModuleRef module, const Arguments *arguments)
{
    replace_triple(module, arguments);
    if (!targets_amdgpu(module))
        return;

    const char *processor = wavefold_options_get(arguments->options, "mcpu");
    const char *features = wavefold_options_get(arguments->options, "mattr");
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
         function = LLVMGetNextFunction(function)) {
        if (LLVMIsDeclaration(function))
            continue;
        if (processor && processor[0])
            add_processor(function, processor);
        if (features)
            add_features(function, features);
    }
}
