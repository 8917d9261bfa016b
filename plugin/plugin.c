#include "plugin.h"

#include "remark_tally.h"

#include <llvm-c/Core.h>
#include <llvm-c/DebugInfo.h>
#include <llvm/Config/llvm-config.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A compiler that links LLVM statically may have left the C API out, or some of its files. These
 * are one function from each that the library uses. */
#pragma weak LLVMGetVersion
#pragma weak LLVMDILocationGetLine

#define USE_CC "put 'wavefold cc' before the compiler instead"

/* From the environment and the flags. They change only before any pass runs. */
static wavefold_options *shared_options;

__attribute__((format(printf, 1, 2))) static _Noreturn void refuse(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)fputs("wavefold: error: ", stderr);
    (void)vfprintf(stderr, format, arguments);
    (void)fputc('\n', stderr);
    va_end(arguments);
    shim_remove_partial_output();
    _Exit(EXIT_FAILURE);
}

/* Applies "NAME" or "NAME=VALUE", after any dashes. */
static bool set_option(wavefold_options *options, char *setting)
{
    char *value = strchr(setting, '=');
    if (value)
        *value++ = '\0';
    return wavefold_options_set(options, setting + strspn(setting, "-"), value) == WAVEFOLD_OK;
}

static void *or_refuse(void *allocated)
{
    if (!allocated)
        refuse("%s", wavefold_status_text(WAVEFOLD_OUT_OF_MEMORY));
    return allocated;
}

/* The caller frees it. */
static char *join(const char *first, const char *separator, const char *second)
{
    size_t size = strlen(first) + strlen(separator) + strlen(second) + 1;
    char *text = or_refuse(malloc(size));
    (void)snprintf(text, size, "%s%s%s", first, separator, second);
    return text;
}

/* `source` names the list in a message. */
static void set_options(wavefold_options *options, const char *source, const char *list,
                        const char *separators)
{
    char *copy = or_refuse(strdup(list));
    char *rest;
    for (char *setting = strtok_r(copy, separators, &rest); setting;
         setting = strtok_r(NULL, separators, &rest))
        if (!set_option(options, setting))
            refuse("%s: %s", source, wavefold_options_error(options));
    free(copy);
}

/* Until this has passed, any symbol of LLVM's may be missing. */
static void check_host(void)
{
    if (!LLVMGetVersion || !LLVMDILocationGetLine)
        refuse("this program does not export LLVM's C API, which the plugin needs; " USE_CC
               ", or under hiprtc add its libLLVM to LD_PRELOAD");
    unsigned major;
    LLVMGetVersion(&major, NULL, NULL);
    if (major != LLVM_VERSION_MAJOR)
        refuse("the plugin was built for LLVM %d, but this program uses LLVM %u; " USE_CC
               ", or build the plugin with -DWAVEFOLD_LLVM_VERSION=%u",
               LLVM_VERSION_MAJOR, major, major);
    if (!shim_fits_host())
        refuse("this program's LLVM lacks the C++ API, or lays out its classes differently from "
               "the plugin's (LLVM_ABI_BREAKING_CHECKS); " USE_CC);
}

__attribute__((constructor)) static void load_plugin(void)
{
    check_host();
    shared_options = or_refuse(wavefold_options_create());
    const char *list = getenv("WAVEFOLD_OPTIONS");
    set_options(shared_options, "WAVEFOLD_OPTIONS", list ? list : "", " \t\n");
    for (size_t i = 0; wavefold_option_at(i); i++)
        shim_add_flag(join(PLUGIN_PASS, "-", wavefold_option_at(i)->name), wavefold_option_at(i));
}

void plugin_set_option(const char *name, const char *value)
{
    if (wavefold_options_set(shared_options, name, value[0] ? value : NULL) != WAVEFOLD_OK)
        refuse("-wavefold-%s: %s", name, wavefold_options_error(shared_options));
}

bool plugin_names_pass(const char *text)
{
    if (strncmp(text, PLUGIN_PASS, strlen(PLUGIN_PASS)) != 0)
        return false;
    const char *rest = text + strlen(PLUGIN_PASS);
    return rest[0] == '\0' || (rest[0] == '<' && rest[strlen(rest) - 1] == '>');
}

bool plugin_run(LLVMModuleRef module, const char *text, bool wants_remarks)
{
    wavefold_options *options = or_refuse(wavefold_options_copy(shared_options));
    set_options(options, text, text + strlen(PLUGIN_PASS), "<;>");
    unsigned kinds = wants_remarks ? WAVEFOLD_REMARK_APPLIED | WAVEFOLD_REMARK_DECLINED : 0;
    /* LLVM drops the kinds of remark that were not asked for. */
    RemarkTally tally = {0};
    wavefold_options_set_remark_handler(options, kinds | WAVEFOLD_REMARK_NOTE, tally_remark,
                                        &tally);
    size_t rewrites = 0;
    wavefold_status status = wavefold_optimize(module, options, &rewrites);
    emit_tally(&tally);
    if (status != WAVEFOLD_OK || tally.memory.failed)
        refuse("%s", wavefold_status_text(tally.memory.failed ? WAVEFOLD_OUT_OF_MEMORY : status));
    wavefold_options_destroy(options);
    return rewrites > 0;
}
