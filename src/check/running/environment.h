/* What a function runs under: its processor, its float modes and the user's assumptions. */
#ifndef WAVEFOLD_CHECK_RUNNING_ENVIRONMENT_H
#define WAVEFOLD_CHECK_RUNNING_ENVIRONMENT_H

#include "check/support/base.h"
#include "wavefold.h"

#include <llvm-c/Core.h>

typedef struct Processor {
    unsigned version;   /* the name read as hexadecimal, as 0x90a or 0x1100; 0 if unknown */
    unsigned wave_size; /* 0 if unknown */
} Processor;

static inline unsigned generation_of(Processor processor)
{
    return ((processor.version >> 12) * 10) + ((processor.version >> 8) & 15);
}

/* Without it, min and max ignore a signalling NaN as they do a quiet one. */
static inline bool has_ieee_mode(Processor processor)
{
    return processor.version < 0x1170;
}

enum {
    ASSUMED_LOD_CLAMP = 1 << 0,
    ASSUMED_D16_ROUNDING = 1 << 1,
    ASSUMED_ACTIVE_SOURCES = 1 << 2,
    ASSUMED_SAMPLES_IN_RANGE = 1 << 3,
    ASSUMED_D16_PACK = 1 << 4,
    ASSUMED_FULL_WAVES = 1 << 5,
    ASSUMED_REASSOC = 1 << 6,
    ASSUMED_LINEAR_IDS = 1 << 7,
    ASSUMED_IMAGE_FORMATS = 1 << 8,
    ASSUMED_NO_OFFSET_WRAP = 1 << 9,
    ASSUMED_BUFFER_RANGE = 1 << 10,
    ASSUMED_WAVE_ALIGNED = 1 << 11,
    ASSUMED_GFX10_MSAA_LOAD = 1 << 12,
    ASSUMED_OFFSET32 = 1 << 13
};

typedef enum Flush {
    FLUSH_NEVER,
    FLUSH_KEEPING_SIGN,
    FLUSH_TO_POSITIVE,
    FLUSH_DYNAMIC
} Flush;

typedef struct DenormalMode {
    Flush output;
    Flush input;
} DenormalMode;

typedef struct FloatMode {
    DenormalMode single;
    DenormalMode other;
    bool ieee;
} FloatMode;

bool sim_targets_amdgpu(LLVMModuleRef module);
/* Times 100. */
uint64_t sim_code_object_version(LLVMModuleRef module);
Processor sim_processor_of(LLVMValueRef function, const wavefold_options *options);
FloatMode sim_float_mode_of(LLVMValueRef function);

/* A sum of ASSUMED_* values. */
unsigned sim_assumptions_of(LLVMValueRef function, const wavefold_options *options);

bool sim_is_kernel(LLVMValueRef function);
/* A kernel or a shader, which no function calls. */
bool sim_is_entry_point(LLVMValueRef function);

/* The value of a function's string attribute, or NULL. */
const char *sim_string_attribute(LLVMValueRef function, const char *name);

/* An option's text, or NULL. `options` may be NULL. */
const char *sim_option(const wavefold_options *options, const char *name);

/* Operand `index` of a metadata node, or NULL if `node` is no node or has no such operand. */
LLVMValueRef sim_node_operand(LLVMValueRef node, unsigned index);

/* Whether `node` is a metadata node that starts with this string. */
bool sim_node_is(LLVMValueRef node, const char *name);

/* Operand `index` of a metadata node as an integer, or `otherwise`. */
uint64_t sim_node_number(LLVMValueRef node, unsigned index, uint64_t otherwise);

/* The first node of this named metadata that starts with the string `key` at operand
 * `position`, or NULL. */
LLVMValueRef sim_named_node(LLVMModuleRef module, const char *name, unsigned position,
                            const char *key);

#endif
