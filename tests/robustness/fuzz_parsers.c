/* libFuzzer's entry point for every parser that the project wrote. The first byte picks one. */
#include "arguments.h"
#include "identify.h"
#include "messages.h"
#include "report/code_statistics.h"
#include "retarget.h"

#include <llvm-c/Core.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_WORDS = 32
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool condition)
{
    if (!condition)
        abort();
}

/* A refused value leaves the option as it was, and is explained. */
static void fuzz_options(unsigned selector, const char *text)
{
    size_t count = 1;
    while (wavefold_option_at(count))
        count++;
    const char *name = wavefold_option_at(selector % count)->name;
    wavefold_options *options = must_have(wavefold_options_create());
    bool accepted = wavefold_options_set(options, name, text) == WAVEFOLD_OK;
    require(accepted == (wavefold_options_get(options, name) != NULL));
    require(accepted == (wavefold_options_error(options)[0] == '\0'));
    wavefold_options_set(options, text, text);
    wavefold_options_destroy(options);
}

static LLVMModuleRef create_module(LLVMContextRef context, const char *features)
{
    LLVMModuleRef module = LLVMModuleCreateWithNameInContext("", context);
    LLVMSetTarget(module, "amdgcn--");
    LLVMTypeRef type = LLVMFunctionType(LLVMVoidTypeInContext(context), NULL, 0, false);
    LLVMValueRef function = LLVMAddFunction(module, "f", type);
    LLVMAddTargetDependentFunctionAttr(function, "target-features", features);
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(context);
    LLVMPositionBuilderAtEnd(builder, LLVMAppendBasicBlockInContext(context, function, ""));
    LLVMBuildRetVoid(builder);
    LLVMDisposeBuilder(builder);
    return module;
}

/* Merging -mattr into a function's own features a second time changes nothing. */
static void fuzz_retargeting(const Arguments *arguments)
{
    LLVMContextRef context = LLVMContextCreate();
    LLVMModuleRef module =
        create_module(context, arguments->input_count ? arguments->inputs[0] : "");
    char *features[2];
    for (int round = 0; round < 2; round++) {
        retarget_module(module, arguments);
        features[round] = function_attribute(LLVMGetFirstFunction(module), "target-features");
    }
    require(strcmp(features[0], features[1]) == 0);
    free(features[0]);
    free(features[1]);
    LLVMContextDispose(context);
}

static void fuzz_flags(unsigned selector, char *text)
{
    char *words[MAX_WORDS], *rest;
    size_t count = 0;
    for (char *word = strtok_r(text, " ", &rest); word && count < MAX_WORDS;
         word = strtok_r(NULL, " ", &rest))
        words[count++] = word;
    const Command *command = command_at(selector % 8) ? command_at(selector % 8) : command_at(0);
    Arguments arguments;
    if (parse_arguments(&arguments, command, words, count)) {
        uint64_t number = 1;
        flag_number(&arguments, "j", 1, 9, &number);
        require(number >= 1 && number <= 9);
        if (flag_value(&arguments, "mattr"))
            fuzz_retargeting(&arguments);
    }
    free_arguments(&arguments);
}

static void fuzz_assembly(const char *text)
{
    Assembly assembly = parse_assembly(text);
    for (size_t i = 0; i < assembly.count; i++) {
        require(assembly.functions[i].name && assembly.functions[i].listing);
        for (Metric metric = 0; metric < METRIC_COUNT; metric++)
            require(assembly.functions[i].counts.of[metric] >= UNKNOWN_COUNT);
    }
    free_assembly(&assembly);
}

static void fuzz_identification(Bytes bytes)
{
    require(!(foreign_format(bytes) && is_bitcode(bytes)));
    bitcode_producer(bytes);
    text_producer(bytes);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0)
        return 0;
    Bytes bytes = {must_have(calloc(size, 1)), size - 1};
    memcpy(bytes.data, data + 1, bytes.size);
    unsigned selector = data[0] / 4;
    switch (data[0] % 4) {
    case 0:
        fuzz_options(selector, bytes.data);
        break;
    case 1:
        fuzz_flags(selector, bytes.data);
        break;
    case 2:
        fuzz_assembly(bytes.data);
        break;
    default:
        fuzz_identification(bytes);
    }
    free(bytes.data);
    return 0;
}
