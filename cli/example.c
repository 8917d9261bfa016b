/* Runs a rule on its example. */
#include "example.h"

#include "embedded.h"
#include "messages.h"
#include "module.h"
#include "output.h"

#include <llvm-c/Core.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_FLAGS = 16
};

/* The rest of the line after `key`, or "". */
static char *header_value(const char *text, const char *key)
{
    const char *found = strstr(text, key);
    const char *value = found ? found + strlen(key) : "";
    return must_have(strndup(value, strcspn(value, "\n")));
}

static char *print_definitions(LLVMModuleRef module)
{
    Draft draft;
    open_draft(&draft);
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
         function = LLVMGetNextFunction(function)) {
        if (LLVMIsDeclaration(function))
            continue;
        char *text = LLVMPrintValueToString(function);
        fputs(strstr(text, "define "), draft.stream);
        LLVMDisposeMessage(text);
    }
    return close_draft(&draft);
}

static bool rewrite(const char *file, const Arguments *arguments, Example *example)
{
    LLVMContextRef context = LLVMContextCreate();
    Bytes bytes = {must_have(strdup(embedded_file(file))), strlen(embedded_file(file))};
    LLVMModuleRef module = parse_module(context, bytes, file, arguments);
    size_t rewrites = 0;
    if (module) {
        example->before = print_definitions(module);
        optimize_module(module, arguments->options, &rewrites);
        example->after = print_definitions(module);
    }
    LLVMContextDispose(context);
    free(bytes.data);
    return rewrites > 0 || print_error("the rule does not fire on its example, %s", file);
}

static bool rewrite_with_flags(const char *file, Example *example)
{
    char *line = must_have(strdup(example->flags)), *rest;
    char *words[MAX_FLAGS];
    size_t count = 0;
    for (char *word = strtok_r(line, " ", &rest); word && count < MAX_FLAGS;
         word = strtok_r(NULL, " ", &rest))
        words[count++] = word;
    Arguments arguments;
    bool succeeded = parse_arguments(&arguments, &optimize_command, words, count) &&
                     rewrite(file, &arguments, example);
    free_arguments(&arguments);
    free(line);
    return succeeded;
}

static bool run_embedded(const char *rule, const char *file, Example *example)
{
    char *version = header_value(embedded_file(file), "; llvm: ");
    unsigned needed_llvm = (unsigned)strtoul(version, NULL, 10);
    free(version);
    if (needed_llvm > wavefold_llvm_major()) {
        example->needed_llvm = needed_llvm;
        return true;
    }
    char *flags = header_value(embedded_file(file), "; flags: ");
    example->flags = format_text("--only=%s%s%s", rule, flags[0] ? " " : "", flags);
    free(flags);
    return rewrite_with_flags(file, example);
}

bool run_example(const char *rule, Example *example)
{
    *example = (Example){0};
    char *file = format_text("%s.ll", rule);
    bool succeeded = embedded_file(file) ? run_embedded(rule, file, example)
                                         : print_error("examples/rules/%s is missing", file);
    free(file);
    return succeeded;
}

void free_example(Example *example)
{
    free(example->flags);
    free(example->before);
    free(example->after);
}
