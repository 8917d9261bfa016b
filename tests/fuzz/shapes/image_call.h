/* Calls of image intrinsics, with operands laid out by the intrinsic table. */
#ifndef WAVEFOLD_FUZZ_IMAGE_CALL_H
#define WAVEFOLD_FUZZ_IMAGE_CALL_H

#include "shapes/shapes.h"

/* A call that is not written yet, so that a shape can adjust it or write it many times. */
typedef struct ImageCall {
    const Intrinsic *intrinsic;
    Value operands[24];
    Type result;     /* without the status word; OTHER_TYPE if there is none */
    bool has_status; /* TFE or LWE */
    unsigned image;  /* 0 or 1 */
} ImageCall;

/* Any intrinsic of the families that the target and this LLVM have. */
const Intrinsic *any_image_intrinsic(Generator *g, Families families);

/* Makes every operand. */
ImageCall plan_image_call(Generator *g, const Intrinsic *intrinsic);

static inline Value *operand_of(ImageCall *call, Role role)
{
    return &call->operands[role_position(call->intrinsic, role)];
}

/* Returns the texels. A status word is published, or now and then left unused. */
Value write_image_call(Generator *g, const ImageCall *call);

/* Turns an image load into a store to the same place. */
void overwrite_texel(Generator *g, const ImageCall *load);

/* A cache policy, now and then a volatile or swizzled one. */
Value cache_policy(Generator *g, bool may_swizzle);

#endif
