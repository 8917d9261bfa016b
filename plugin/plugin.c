#include "plugin.h"

#include "ir/location.h"

#include <llvm-c/Core.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A compiler that links LLVM statically may have left the C API out. */
#pragma weak LLVMGetVersion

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
    if (LLVMGetVersion)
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

/* NULL, or what went wrong. */
static const char *set_options(wavefold_options *options, const char *list, const char *separators)
{
    char *copy = options ? strdup(list) : NULL;
    if (!copy)
        return wavefold_status_text(WAVEFOLD_OUT_OF_MEMORY);
    char *rest;
    char *setting = strtok_r(copy, separators, &rest);
    while (setting && set_option(options, setting))
        setting = strtok_r(NULL, separators, &rest);
    const char *error = setting ? wavefold_options_error(options) : NULL;
    free(copy);
    return error;
}

void plugin_load(void)
{
    if (!LLVMGetVersion)
        refuse("this program does not export LLVM's C API, which the plugin needs; "
               "run the wavefold program on its IR instead");
    unsigned major;
    LLVMGetVersion(&major, NULL, NULL);
    if (major != wavefold_llvm_major())
        refuse("the plugin was built for LLVM %u, but this program uses LLVM %u; "
               "build it with -DWAVEFOLD_LLVM_VERSION=%u",
               wavefold_llvm_major(), major, major);

    shared_options = wavefold_options_create();
    const char *list = getenv("WAVEFOLD_OPTIONS");
    const char *error = set_options(shared_options, list ? list : "", " \t\n");
    if (error)
        refuse("WAVEFOLD_OPTIONS: %s", error);
}

void plugin_set_option(const char *name, const char *value)
{
    if (wavefold_options_set(shared_options, name, value[0] ? value : NULL) != WAVEFOLD_OK)
        refuse("-wavefold-%s: %s", name, wavefold_options_error(shared_options));
}

static void forward_remark(const wavefold_remark *remark, void *context)
{
    (void)context;
    shim_emit_remark(remark, remark->call ? users_location(remark->call) : NULL);
}

bool plugin_run(LLVMModuleRef module, const char *parameters, unsigned remark_kinds)
{
    wavefold_options *options = wavefold_options_copy(shared_options);
    const char *error = set_options(options, parameters, ";");
    size_t rewrites = 0;
    if (!error) {
        wavefold_options_set_remark_handler(options, remark_kinds | WAVEFOLD_REMARK_NOTE,
                                            forward_remark, NULL);
        wavefold_status status = wavefold_optimize(module, options, &rewrites);
        error = status == WAVEFOLD_OK ? NULL : wavefold_status_text(status);
    }
    if (error)
        shim_emit_error(module, error);
    wavefold_options_destroy(options);
    return rewrites > 0;
}
