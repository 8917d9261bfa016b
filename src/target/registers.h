/* The types that lane operations can carry. */
#ifndef WAVEFOLD_TARGET_REGISTERS_H
#define WAVEFOLD_TARGET_REGISTERS_H

#include "ir/types.h"

/* i1, a scalar of 16, 32 or 64 bits, or a vector of those that the back end has registers for.
 * On others, such as <6 x i16> and <1 x i32>, it aborts. Before gfx8 it also aborts on all 16-bit
 * types, which callers must rule out. */
bool is_register_type(LLVMTypeRef type);

#endif
