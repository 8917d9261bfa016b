/* The types of generated values, small enough to compare and switch on. */
#ifndef WAVEFOLD_FUZZ_TYPES_H
#define WAVEFOLD_FUZZ_TYPES_H

#include <stdbool.h>

/* A scalar below, or a vector_of one. */
typedef unsigned Type;

enum {
    I1,
    I8,
    I16,
    I32,
    I64,
    HALF,
    BFLOAT,
    FLOAT,
    DOUBLE,
    FLAT_POINTER,
    GLOBAL_POINTER,
    LDS_POINTER,
    CONSTANT_POINTER,
    PRIVATE_POINTER,
    BUFFER_POINTER,
    OTHER_TYPE, /* structures and tokens, which shapes spell out */
    SCALAR_COUNT
};

static inline Type vector_of(Type element, unsigned count)
{
    return element + count * SCALAR_COUNT;
}

static inline Type scalar_or_vector(Type element, unsigned count)
{
    return count == 1 ? element : vector_of(element, count);
}

static inline bool is_vector(Type type)
{
    return type >= SCALAR_COUNT;
}

static inline Type element_of(Type type)
{
    return type % SCALAR_COUNT;
}

static inline unsigned length_of(Type type)
{
    return is_vector(type) ? type / SCALAR_COUNT : 1;
}

/* The same shape with another element. */
static inline Type with_element(Type type, Type element)
{
    return type - element_of(type) + element;
}

static inline bool holds_integers(Type type)
{
    return element_of(type) <= I64;
}

static inline bool holds_floats(Type type)
{
    return element_of(type) >= HALF && element_of(type) <= DOUBLE;
}

static inline bool holds_pointers(Type type)
{
    return element_of(type) >= FLAT_POINTER && element_of(type) <= BUFFER_POINTER;
}

static inline unsigned bits_of(Type type)
{
    static const unsigned char sizes[SCALAR_COUNT] = {1,  8,  16, 32, 64, 16, 16, 32,
                                                      64, 64, 64, 32, 64, 32, 128};
    return sizes[element_of(type)] * length_of(type);
}

static inline Type integer_of_size(unsigned bits)
{
    return bits == 1 ? I1 : bits == 8 ? I8 : bits == 16 ? I16 : bits == 32 ? I32 : I64;
}

#endif
