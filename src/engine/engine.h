/* Runs the rules on a module until none applies. */
#ifndef WAVEFOLD_ENGINE_ENGINE_H
#define WAVEFOLD_ENGINE_ENGINE_H

#include "engine/settings.h"

wavefold_status run_engine(LLVMModuleRef module, const Settings *settings, size_t *rewrites);

#endif
