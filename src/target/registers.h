/* How values fit the registers. */
#ifndef WAVEFOLD_TARGET_REGISTERS_H
#define WAVEFOLD_TARGET_REGISTERS_H

#include "ir/types.h"

enum {
    REGISTER_BITS = 32
};

/* As element_bits, but it knows the width of pointers. */
unsigned bits_in_element(LLVMTypeRef type);

/* How many registers a number, a pointer or a vector of them fills; 0 for any other type. */
unsigned registers_for(LLVMTypeRef type);

/* Whether lane operations can carry the type: i1, a scalar of 16, 32 or 64 bits, or a vector of
 * those that the back end has registers for. On others, such as <6 x i16> and <1 x i32>, it aborts.
 * Before gfx8 it also aborts on all 16-bit types, which callers must rule out. */
bool is_register_type(LLVMTypeRef type);

#endif
