/* Tells what kind of file some bytes are, so that a message can name it. */
#ifndef WAVEFOLD_CLI_IDENTIFY_H
#define WAVEFOLD_CLI_IDENTIFY_H

#include "input.h"

bool is_bitcode(Bytes bytes);
bool is_utf16(Bytes bytes);

typedef struct ForeignFormat {
    const char *sign;   /* the bytes by which it is known */
    const char *name;   /* such as "a SPIR-V module" */
    const char *advice; /* may be NULL */
} ForeignFormat;

/* NULL if the bytes may be LLVM IR. */
const ForeignFormat *foreign_format(Bytes bytes);

/* The LLVM major version that wrote the bitcode, or 0 if it does not say. */
unsigned bitcode_producer(Bytes bytes);

/* The oldest LLVM major version that can have written the text, or 0 if nothing shows. */
unsigned text_producer(Bytes bytes);

#endif
