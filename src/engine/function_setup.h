/* A function's target and assumptions: its own attributes, over the options. */
#ifndef WAVEFOLD_ENGINE_FUNCTION_SETUP_H
#define WAVEFOLD_ENGINE_FUNCTION_SETUP_H

#include "engine/rewriter.h"

/* The last function's attributes, since a module's functions nearly always share them. */
typedef struct TargetCache {
    bool valid;
    const char *processor;
    const char *features;
    Target target;
} TargetCache;

void set_up_target(Rewriter *rw, TargetCache *cache);
void set_up_assumptions(Rewriter *rw);

/* Says so if the function's processor is unknown. */
void note_unknown_processor(Rewriter *rw);

#endif
