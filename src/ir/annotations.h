/* The texts that __attribute__((annotate)) puts on functions, in llvm.global.annotations. */
#ifndef WAVEFOLD_IR_ANNOTATIONS_H
#define WAVEFOLD_IR_ANNOTATIONS_H

#include "support/map.h"
#include "support/text.h"

#include <llvm-c/Types.h>

typedef struct Annotation {
    Text text;
    const struct Annotation *next; /* of the same function */
} Annotation;

/* A module's annotations, read on first use. Zero-initialize it. */
typedef struct Annotations {
    bool read;
    Map first; /* function -> const Annotation * */
    Annotation *entries;
} Annotations;

/* NULL if the function has none. */
const Annotation *first_annotation(Memory *memory, Annotations *annotations, LLVMValueRef function);

void annotations_free(Annotations *annotations);

#endif
