/* The steps that run on the compiler's libLLVM, or on a substitute. */
#include "cc/rewrite.h"

#include "cc/word_list.h"
#include "check/verdicts/bisect.h"
#include "check_command.h"
#include "documents.h"
#include "messages.h"
#include "module.h"
#include "output.h"
#include "paths.h"
#include "remark_log.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/Core.h>
#include <llvm-c/Support.h>
#include <stdlib.h>
#include <string.h>

/* A reader gives intrinsics their attributes itself, and an older one refuses those it does not
 * know. */
static void strip_intrinsic_attributes(LLVMModuleRef module)
{
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
         function = LLVMGetNextFunction(function)) {
        LLVMAttributeIndex whole = LLVMAttributeFunctionIndex;
        unsigned count =
            LLVMGetIntrinsicID(function) ? LLVMGetAttributeCountAtIndex(function, whole) : 0;
        if (count == 0)
            continue;
        LLVMAttributeRef *attributes = must_have(calloc(count, sizeof(LLVMAttributeRef)));
        LLVMGetAttributesAtIndex(function, whole, attributes);
        for (unsigned i = 0; i < count; i++)
            if (!LLVMIsStringAttribute(attributes[i]))
                LLVMRemoveEnumAttributeAtIndex(function, whole,
                                               LLVMGetEnumAttributeKind(attributes[i]));
        free(attributes);
    }
}

/* The order can sway the back end, also in functions where no rule fired. An LLVM before 22 has no
 * such option, and ignores it. */
static void keep_order_of_uses(void)
{
    const char *const words[] = {"wavefold", "-preserve-bc-uselistorder"};
    LLVMParseCommandLineOptions(sizeof words / sizeof words[0], words, "");
}

static bool write_for_compiler(LLVMModuleRef module, const char *path)
{
    char *complaint = NULL;
    bool is_valid = !LLVMVerifyModule(module, LLVMReturnStatusAction, &complaint) ||
                    print_error("they made invalid IR: %s", complaint);
    LLVMDisposeMessage(complaint);
    strip_intrinsic_attributes(module);
    keep_order_of_uses();
    return is_valid && write_module(module, path, has_suffix(path, ".bc"));
}

/* For a function without the attribute, the back end takes the job's value. */
static void supply_attribute(LLVMModuleRef module, const char *key, const char *value)
{
    LLVMAttributeIndex whole = LLVMAttributeFunctionIndex;
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function && value[0];
         function = LLVMGetNextFunction(function))
        if (!LLVMIsDeclaration(function) &&
            !LLVMGetStringAttributeAtIndex(function, whole, key, (unsigned)strlen(key)))
            LLVMAddTargetDependentFunctionAttr(function, key, value);
}

static bool defines_a_function(LLVMModuleRef module)
{
    LLVMValueRef function = LLVMGetFirstFunction(module);
    while (function && LLVMIsDeclaration(function))
        function = LLVMGetNextFunction(function);
    return function != NULL;
}

static bool save(LLVMModuleRef module, const char *path)
{
    return !path[0] || !defines_a_function(module) ||
           (create_folders_for(path) && write_module(module, path, true));
}

/* Runs the rules and prints what was asked for. Returns whether they ran. */
static bool optimize(const Arguments *arguments, LLVMModuleRef module, const char *name,
                     bool *is_changed)
{
    RemarkDetail detail = flag_value(arguments, "remarks") ? REMARKS_ALL : REMARKS_COUNTED;
    json_t *log = optimize_with_log(module, name, arguments->options, detail);
    if (!log)
        return false;
    print_notes(stderr, log);
    print_remarks(stderr, log);
    if (flag_value(arguments, "stats")) {
        print_escaped(stderr, name);
        fputs(":\n", stderr);
        print_stats(stderr, log);
    }
    *is_changed = json_object_size(json_object_get(log, "stats")) > 0;
    json_decref(log);
    return true;
}

/* The flags with which `wavefold check` would test the code that the job's back end makes. */
static Words checker_flags(const Arguments *arguments)
{
    static const char *const passed_on[] = {"block", "llvm-objdump", "timeout"};
    Words flags = {0};
    ADD_WORDS(&flags, "--machine", "--clang", arguments->inputs[REWRITE_CLANG],
              "--back-end-arg=-Xclang", "--back-end-arg=-disable-llvm-passes");
    for (size_t i = REWRITE_BACK_END_FLAGS; i < arguments->input_count; i++)
        ADD_WORDS(&flags, "--back-end-arg", arguments->inputs[i]);
    for (size_t i = 0; i < sizeof passed_on / sizeof passed_on[0]; i++)
        if (flag_value(arguments, passed_on[i]))
            give_word(&flags,
                      format_text("--%s=%s", passed_on[i], flag_value(arguments, passed_on[i])));
    return flags;
}

/* An undecided check is printed, and the rewrites stand. */
static ExitStatus check(const Arguments *arguments, const char *name, LLVMModuleRef original,
                        LLVMModuleRef optimized)
{
    Words flags = checker_flags(arguments);
    Arguments checker;
    CheckSettings settings;
    ExitStatus status = STATUS_ERROR;
    if (parse_arguments(&checker, &check_command, flags.at, flags.count) &&
        read_check_settings(&checker, &settings)) {
        settings.options = arguments->options;
        bool differs = check_rewrites(name, original, optimized, &settings) == CHECK_DIFFERS;
        status = differs ? STATUS_DIFFERS : STATUS_SUCCESS;
        free_toolchain(settings.toolchain);
    }
    free_arguments(&checker);
    free_words(&flags);
    return status;
}

static ExitStatus rewrite_loaded(const Arguments *arguments, LLVMModuleRef module, const char *name)
{
    const char *const *operands = arguments->inputs;
    supply_attribute(module, "target-cpu", operands[REWRITE_PROCESSOR]);
    supply_attribute(module, "target-features", operands[REWRITE_FEATURES]);
    if (!defines_a_function(module) && !write_file(operands[REWRITE_NO_CODE], "", 0))
        return STATUS_ERROR;
    LLVMModuleRef original = flag_value(arguments, "check") ? check_copy_module(module) : NULL;
    bool is_changed = false;
    if (!save(module, operands[REWRITE_SAVED]) || !optimize(arguments, module, name, &is_changed))
        return STATUS_ERROR;
    ExitStatus status = original ? check(arguments, name, original, module) : STATUS_SUCCESS;
    if (status == STATUS_SUCCESS && is_changed &&
        !write_for_compiler(module, operands[REWRITE_OUTPUT]))
        return STATUS_ERROR;
    return status;
}

static bool has_operands(const Arguments *arguments, size_t count)
{
    return arguments->input_count >= count ||
           print_error("--step is for the processes that 'wavefold cc' starts");
}

ExitStatus rewrite_module(const Arguments *arguments)
{
    if (!has_operands(arguments, REWRITE_BACK_END_FLAGS))
        return STATUS_ERROR;
    const char *const *operands = arguments->inputs;
    char *name = format_text("%s (%s)", operands[REWRITE_SOURCE], operands[REWRITE_PROCESSOR]);
    LLVMContextRef context = LLVMContextCreate();
    LLVMModuleRef module = load_module(context, operands[REWRITE_INPUT], arguments);
    ExitStatus status = module ? rewrite_loaded(arguments, module, name) : STATUS_ERROR;
    LLVMContextDispose(context);
    free(name);
    return status;
}

ExitStatus copy_module(const Arguments *arguments)
{
    if (!has_operands(arguments, REWRITE_OUTPUT + 1))
        return STATUS_ERROR;
    LLVMContextRef context = LLVMContextCreate();
    LLVMModuleRef module = load_module(context, arguments->inputs[REWRITE_INPUT], arguments);
    bool is_copied = module && write_for_compiler(module, arguments->inputs[REWRITE_OUTPUT]);
    LLVMContextDispose(context);
    return is_copied ? STATUS_SUCCESS : STATUS_ERROR;
}
