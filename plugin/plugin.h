/* The plugin's logic. shim.cpp does the rest: what LLVM offers only in C++. */
#ifndef WAVEFOLD_PLUGIN_PLUGIN_H
#define WAVEFOLD_PLUGIN_PLUGIN_H

#include "wavefold.h"

#ifdef __cplusplus
extern "C" {
#endif

#define PLUGIN_PASS "wavefold"

/* Whether an element of a pipeline is "wavefold", or such as "wavefold<strict;assume=reassoc>". */
bool plugin_names_pass(const char *text);

/* True if the module changed. `text` is such an element. This and plugin_set_option end the host
 * with a message if they fail, as its own bad flags do. */
bool plugin_run(LLVMModuleRef module, const char *text, bool wants_remarks);

/* For a -wavefold-NAME=VALUE flag. */
void plugin_set_option(const char *name, const char *value);

/* The shim provides these. It keeps a flag's name for ever. A remark's location may be NULL. */
bool shim_fits_host(void);
void shim_add_flag(char *flag, const wavefold_option_info *option);
void shim_emit_remark(const wavefold_remark *remark, LLVMMetadataRef location, const char *text);
void shim_remove_partial_output(void);

#ifdef __cplusplus
}
#endif

#endif
