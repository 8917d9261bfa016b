/* AMDGPU's target triples. Up to LLVM 22 the architecture is "amdgcn". LLVM 23 also spells it
 * "amdgpu", with the processor as an optional suffix: "amdgpu11.00" is gfx1100. */
#ifndef WAVEFOLD_TARGET_TRIPLE_H
#define WAVEFOLD_TARGET_TRIPLE_H

#include "target/processor.h"

bool is_amdgpu_triple(Text triple);

/* NULL if the triple names no processor, or an unknown one. */
const Processor *processor_of_triple(Text triple);

#endif
