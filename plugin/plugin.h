/* The plugin's logic. shim.cpp does the rest: what LLVM offers only in C++. */
#ifndef WAVEFOLD_PLUGIN_PLUGIN_H
#define WAVEFOLD_PLUGIN_PLUGIN_H

#include "wavefold.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Checks that the host's LLVM is the one we were built for, and reads WAVEFOLD_OPTIONS. This and
 * plugin_set_option end the host with a message if they fail, as its own bad flags do. */
void plugin_load(void);

/* For a -wavefold-NAME=VALUE flag. */
void plugin_set_option(const char *name, const char *value);

/* `parameters` is such as "strict;assume=reassoc". True if the module changed. */
bool plugin_run(LLVMModuleRef module, const char *parameters, unsigned remark_kinds);

/* The shim provides these. A remark's location may be NULL. */
void shim_emit_remark(const wavefold_remark *remark, LLVMMetadataRef location);
void shim_emit_error(LLVMModuleRef module, const char *message);
void shim_remove_partial_output(void);

#ifdef __cplusplus
}
#endif

#endif
