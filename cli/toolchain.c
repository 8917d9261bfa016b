/* Compiles a module to an object file and disassembles that, with the tools that the flags name. */
#include "toolchain.h"

#include "ir/version.h"
#include "jobs.h"
#include "messages.h"
#include "report/tools.h"

#include <errno.h>
#include <llvm-c/Core.h>
#include <stdlib.h>
#include <string.h>

enum {
    DEFAULT_SECONDS = 60,
    MAX_SECONDS = 86400,
    MAX_OWN_WORDS = 16
};

typedef struct Tools {
    Toolchain toolchain; /* first, so that its address is that of the whole */
    const Arguments *arguments;
    char *compiler;
    char *disassembler;
    bool is_clang;
    unsigned seconds;
} Tools;

static const Flag tool_flags[] = {TOOLCHAIN_FLAGS};

bool is_toolchain_flag(const char *name)
{
    for (size_t i = 0; i < sizeof tool_flags / sizeof tool_flags[0]; i++)
        if (strcmp(name, tool_flags[i].name) == 0)
            return true;
    return strcmp(name, "machine") == 0;
}

static ToolRun run_compiler(const Tools *tools, LLVMModuleRef module, const char *processor)
{
    char *cpu = format_text("-mcpu=%s", processor);
    char *triple = format_text("--target=%s", LLVMGetTarget(module));
    const char *for_llc[] = {"-O3", cpu, "-filetype=obj", "-o", "-", NULL};
    const char *for_clang[] = {"-O3", cpu,  triple, "-nogpulib", "-c", "-o",
                               "-",   "-x", "ir",   "-",         NULL};
    const char **words =
        must_have(calloc(MAX_OWN_WORDS + tools->arguments->setting_count, sizeof *words));
    size_t count = 0;
    words[count++] = tools->compiler;
    for (const char **word = tools->is_clang ? for_clang : for_llc; *word; word++)
        words[count++] = *word;
    for (size_t i = 0; flag_value_at(tools->arguments, "back-end-arg", i); i++)
        words[count++] = flag_value_at(tools->arguments, "back-end-arg", i);
    char *text = LLVMPrintModuleToString(module);
    ToolRun run = run_tool(words, text, tools->seconds);
    LLVMDisposeMessage(text);
    free(words);
    free(triple);
    free(cpu);
    return run;
}

/* An object does not record that its code names the halves of registers, which gfx12's disassembler
 * then takes for registers that do not exist. */
static bool asks_for_halves(const Tools *tools, LLVMModuleRef module, const char *processor)
{
    static const char feature[] = "+real-true16";
    static const char key[] = "target-features";
    bool asks = llvm_names_halves_on_gfx12() && strncmp(processor, "gfx12", strlen("gfx12")) == 0;
    for (size_t i = 0; flag_value_at(tools->arguments, "back-end-arg", i); i++)
        asks |= strstr(flag_value_at(tools->arguments, "back-end-arg", i), feature) != NULL;
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function && !asks;
         function = LLVMGetNextFunction(function)) {
        LLVMAttributeRef features = LLVMGetStringAttributeAtIndex(
            function, LLVMAttributeFunctionIndex, key, sizeof key - 1);
        unsigned length = 0;
        const char *list = features ? LLVMGetStringAttributeValue(features, &length) : NULL;
        asks = length > 0 && strstr(list, feature);
    }
    return asks;
}

/* A tool's stdin takes only text, so the object goes through a file that the child inherits. */
static ToolRun run_disassembler(const Tools *tools, Bytes object, bool names_halves)
{
    const char *features = names_halves ? "--mattr=+real-true16" : NULL;
    FILE *file = open_scratch_file();
    char *path = format_text("/dev/fd/%d", fileno(file));
    bool is_written = fwrite(object.data, 1, object.size, file) == object.size && fflush(file) == 0;
    ToolRun run =
        is_written
            ? run_tool((const char *[]){tools->disassembler, "-d", "-z", path, features, NULL}, "",
                       tools->seconds)
            : (ToolRun){.failure =
                            format_text("cannot write a temporary file: %s", strerror(errno))};
    free(path);
    fclose(file);
    return run;
}

static Compilation compile(const Toolchain *toolchain, LLVMModuleRef module, const char *processor)
{
    const Tools *tools = (const Tools *)toolchain;
    ToolRun compiled = run_compiler(tools, module, processor);
    ToolRun listed =
        compiled.failure || !compiled.output.size
            ? (ToolRun){0}
            : run_disassembler(tools, compiled.output, asks_for_halves(tools, module, processor));
    free(compiled.messages.data);
    free(listed.messages.data);
    return (Compilation){
        .object = compiled.output.data,
        .object_size = compiled.output.size,
        .listing = listed.output.data,
        .failure = compiled.failure ? compiled.failure : listed.failure,
        /* Running out of time may only mean that the machine is busy. */
        .is_refusal = compiled.failure && !strstr(compiled.failure, "see --timeout"),
    };
}

static bool find_tools(const Arguments *arguments, Tools *tools)
{
    tools->is_clang = flag_value(arguments, "clang") != NULL;
    if (tools->is_clang && flag_value(arguments, "llc"))
        return print_error("--llc and --clang exclude each other");
    const char *compiler = tools->is_clang ? "clang" : "llc";
    const char *disassembler = flag_value(arguments, "llvm-objdump");
    tools->compiler = find_tool(compiler, flag_value(arguments, compiler));
    /* A clang on the PATH is often a link into the folder that has the rest of its tools. */
    char *target = tools->compiler && tools->is_clang ? realpath(tools->compiler, NULL) : NULL;
    if (tools->compiler && !disassembler)
        tools->disassembler = find_tool_beside(target ? target : tools->compiler, "llvm-objdump");
    free(target);
    if (tools->compiler && !tools->disassembler)
        tools->disassembler = find_tool("llvm-objdump", disassembler);
    return tools->disassembler != NULL;
}

bool read_toolchain(const Arguments *arguments, const Toolchain **toolchain)
{
    *toolchain = NULL;
    if (!flag_value(arguments, "machine")) {
        for (size_t i = 0; i < arguments->setting_count; i++)
            if (is_toolchain_flag(arguments->settings[i].name))
                return print_error("--%s needs --machine", arguments->settings[i].name);
        return true;
    }
    uint64_t seconds = DEFAULT_SECONDS;
    if (!flag_number(arguments, "timeout", 1, MAX_SECONDS, &seconds))
        return false;
    Tools *tools = must_have(malloc(sizeof *tools));
    *tools = (Tools){.toolchain = {compile}, .arguments = arguments, .seconds = (unsigned)seconds};
    if (find_tools(arguments, tools))
        *toolchain = &tools->toolchain;
    else
        free_toolchain(&tools->toolchain);
    return *toolchain != NULL;
}

void free_toolchain(const Toolchain *toolchain)
{
    Tools *tools = (Tools *)toolchain;
    if (!tools)
        return;
    free(tools->compiler);
    free(tools->disassembler);
    free(tools);
}
