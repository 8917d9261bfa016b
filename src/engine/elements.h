/* Replacing a vector by elements that come from elsewhere. */
#ifndef WAVEFOLD_ENGINE_ELEMENTS_H
#define WAVEFOLD_ENGINE_ELEMENTS_H

#include "engine/edit.h"

enum {
    MAX_ELEMENTS = 64
};

/* An element of a vector, or a scalar with index 0. With no value it is poison. */
typedef struct Element {
    LLVMValueRef value;
    unsigned index;
} Element;

/* Where an element comes from, looking through insertelement and shufflevector. */
Element element_of(LLVMValueRef vector, unsigned index);

/* Builds a value of `type`, a scalar or a vector of at most MAX_ELEMENTS, with an entry of
 * `elements` for each of its own. Elements of another type of the same width are cast. */
LLVMValueRef build_from_elements(Edit *edit, LLVMTypeRef type, const Element *elements);

/* Replaces `old` by those elements and erases it. Its extractelement users read their element
 * directly, and the whole is rebuilt, at `old`, only for other users. */
Outcome replace_with_elements(Edit *edit, LLVMValueRef old, const Element *elements);

#endif
