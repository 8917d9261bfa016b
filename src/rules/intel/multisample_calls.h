/* Reading Intel's multisample calls. LLVM does not know them, so nothing has checked their types.
 *
 *   ldmcsptr(pixel)                      the pixel's multisample control value (MCS)
 *   ldmsptr(sample, 2 MCS words, pixel)  one sample; ldmsptr16bit takes 4 words
 *
 * A pixel is x, y, z, lod, texture and three offsets.
 */
#ifndef WAVEFOLD_RULES_INTEL_MULTISAMPLE_CALLS_H
#define WAVEFOLD_RULES_INTEL_MULTISAMPLE_CALLS_H

#include "engine/rewriter.h"

enum {
    SAMPLE_OPERAND = 0,
    FIRST_WORD_OPERAND = 1,
    PIXEL_OPERANDS = 8,
    LISTABLE_TEXTURES = 64 * MCS_TEXTURE_WORDS
};

/* The MCS words among a call's operands. */
unsigned word_count(const Intrinsic *intrinsic);

bool is_well_formed(const Call *call);

/* False for a texture that is chosen at run time, or that is not a shader resource view. */
bool texture_index(const Call *call, uint64_t *index);

/* The ldmcsptr call that a word is cut from, or NULL. */
LLVMValueRef control_of_word(Facts *facts, LLVMValueRef word);

/* The compressed textures, from the options, or else from the module. */
void find_compressed_textures(Rewriter *rw, uint64_t mask[MCS_TEXTURE_WORDS]);

#endif
