/* The instructions that can all change from float to half together, because every value in
 * them comes from a texel or a half and ends in a conversion to half. Rounding is monotonic and
 * symmetric, so it commutes with moves, selection, negation, minimum and maximum. */
#ifndef WAVEFOLD_RULES_IMAGE_D16_WEB_H
#define WAVEFOLD_RULES_IMAGE_D16_WEB_H

#include "engine/emit.h"

#define D16_READS                                                                                  \
    (FAMILY(IMAGE_LOAD) | FAMILY(IMAGE_SAMPLE) | FAMILY(IMAGE_GATHER) | FAMILY(IMAGE_MSAA) |       \
     FAMILY(FORMAT_LOAD))

enum {
    MAX_WEB = 128
};

typedef enum WebPart {
    WEB_OUTSIDER,
    WEB_READ,
    WEB_STEP,    /* becomes the same operation on half */
    WEB_ROUNDER, /* fptrunc to half */
    WEB_PACKER,  /* cvt.pkrtz */
    WEB_DEAD     /* another user, itself unused */
} WebPart;

typedef struct WebNode {
    LLVMValueRef value;
    LLVMValueRef narrow; /* once built */
    WebPart part;
} WebNode;

typedef struct Web {
    WebNode nodes[MAX_WEB];
    unsigned count;
    bool rounds;          /* it has an fptrunc */
    bool packs;           /* it has a cvt.pkrtz */
    bool inexact_inputs;  /* some constant does not fit a half */
    const char *obstacle; /* why there is no web; NULL for an ordinary float user */
} Web;

/* Grows the web around a read. False if something in it cannot become half. */
bool find_web(Rewriter *rw, LLVMValueRef read, Web *web);

WebNode *find_web_node(Web *web, LLVMValueRef value);

/* The operands of a step or a conversion that carry web values are `*first` up to the result. */
unsigned web_operands(const WebNode *node, unsigned *first);

/* Rebuilds the web on halves and erases it. */
void narrow_web(Rewriter *rw, Edit *edit, Web *web);

#endif
