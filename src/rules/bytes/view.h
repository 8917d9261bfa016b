/* One byte of a result, as some bits of a value. A view absorbs whatever only moves, clears or
 * inverts bits, so it reads the same however instcombine has arranged the shifts and masks:
 *
 *     byte 1 of  or (and (shl %x, 5), 0x0f00), 0x8000   =>   (%x >> 3 & 0x0f) ^ 0x80
 *
 * If the viewed value is poison, so is the byte. */
#ifndef WAVEFOLD_RULES_BYTES_VIEW_H
#define WAVEFOLD_RULES_BYTES_VIEW_H

#include "analysis/facts.h"
#include "support/bits.h"

enum {
    BYTES_IN_WORD = 4,
    SIGN_BIT = 0x80
};

/* (value >> offset & mask) ^ flip */
typedef struct ByteView {
    LLVMValueRef value; /* NULL for a constant, whose mask is 0 */
    int offset;         /* in the whole vector; negative for a shift to the left */
    uint8_t mask;
    uint8_t flip;
    bool is_spread; /* every bit under the mask is the one at `offset`; always so for an i1 */
} ByteView;

/* One element of a value. A scalar has element 0. */
typedef struct Element {
    LLVMValueRef value;
    unsigned index;
    unsigned width;
} Element;

static inline ByteView constant_view(uint8_t byte)
{
    return (ByteView){.flip = byte};
}

static inline bool same_view(ByteView a, ByteView b)
{
    return a.value == b.value && a.offset == b.offset && a.mask == b.mask && a.flip == b.flip &&
           a.is_spread == b.is_spread;
}

/* The lowest and the highest bit of the value that a view shows. */
static inline unsigned first_bit_of(ByteView view)
{
    return (unsigned)(view.offset + (view.is_spread ? 0 : (int)trailing_zeros(view.mask)));
}

static inline unsigned last_bit_of(ByteView view)
{
    return (unsigned)(view.offset + (view.is_spread ? 0 : (int)bit_length(view.mask) - 1));
}

/* False unless one element of at most 64 bits holds all that the view shows. */
bool viewed_element(ByteView view, Element *element);

/* The view's offset within that element. */
static inline int start_in(ByteView view, Element element)
{
    return view.offset - (int)(element.index * element.width);
}

/* The same element of an operand. A scalar operand serves every element. */
Element operand_element(Element element, unsigned position);

bool constant_element(Element element, uint64_t *number);

/* The byte from bit `start` of the element on, traced as far as it goes. It is zero outside the
 * element and the mask. An i1 fills the byte. */
ByteView view_of(Facts *facts, Element element, int start, uint8_t mask);

/* Whether the value is a word that bit operations make of a vector's bytes and other words. A trace
 * goes on through such a word, and stops at any other that was cast to a vector. */
bool is_logic_on_bytes(LLVMValueRef word);

static inline bool is_bitwise(LLVMOpcode opcode)
{
    return opcode == LLVMAnd || opcode == LLVMOr || opcode == LLVMXor;
}

#endif
