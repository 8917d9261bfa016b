/* A load of one sample, with a constant index, from a multisample image. */
#ifndef WAVEFOLD_RULES_MSAA_SAMPLE_LOAD_H
#define WAVEFOLD_RULES_MSAA_SAMPLE_LOAD_H

#include "analysis/origin.h"
#include "rules/image/image.h"
#include "rules/operand_match.h"
#include "support/bits.h"

enum {
    SAMPLES_PER_FETCH = 4
};

static inline bool constant_sample(const Call *call, uint64_t *sample)
{
    return call->intrinsic->family == FAMILY_IMAGE_LOAD && has_operand(call, ROLE_SAMPLE) &&
           traced_constant(operand(call, ROLE_SAMPLE), sample);
}

static inline uint64_t sample_and_dmask(const Call *call)
{
    return bit(position_of(call, ROLE_SAMPLE)) | bit(position_of(call, ROLE_DMASK));
}

/* A hash of the pixel and of the four samples that the load's own is among. */
static inline uint64_t hash_quartet(const Call *call, uint64_t sample)
{
    return hash_step(hash_call(call, sample_and_dmask(call)), sample / SAMPLES_PER_FETCH);
}

#endif
