/* The floating-point modes of the function being optimized. */
#ifndef WAVEFOLD_ANALYSIS_FLOAT_MODE_H
#define WAVEFOLD_ANALYSIS_FLOAT_MODE_H

#include "ir/types.h"
#include "support/soft_float.h"

typedef struct Facts Facts;

typedef enum Denormals {
    DENORMALS_KEPT,
    DENORMALS_FLUSHED, /* to the zero of their sign */
    DENORMALS_UNKNOWN  /* kept, or flushed to either zero */
} Denormals;

typedef struct DenormalMode {
    Denormals inputs;
    Denormals results;
} DenormalMode;

/* Those of float, of bfloat, and of the other types, as far as they have been read. */
typedef struct DenormalModes {
    unsigned known;
    DenormalMode of_type[3];
} DenormalModes;

/* How the hardware's min, max and med3 treat a signalling NaN. */
typedef enum IeeeMode {
    IEEE_OFF,    /* as a quiet one, which gfx1170 and later always do */
    IEEE_ON,     /* min and max return it, quieted */
    IEEE_UNKNOWN /* it depends on the caller, or on a processor that is not known */
} IeeeMode;

/* For the elements of a type that is_float_type accepts. */
FloatFormat float_format(LLVMTypeRef type);
DenormalMode denormal_mode(Facts *facts, LLVMTypeRef type);

static inline bool keeps_denormals(Facts *facts, LLVMTypeRef type)
{
    DenormalMode mode = denormal_mode(facts, type);
    return mode.inputs == DENORMALS_KEPT && mode.results == DENORMALS_KEPT;
}

IeeeMode ieee_mode(Facts *facts);

#endif
