/* Branches and loops. Values made inside a branch are out of scope after it. */
#ifndef WAVEFOLD_FUZZ_CONTROL_H
#define WAVEFOLD_FUZZ_CONTROL_H

#include "generator/generator.h"

typedef struct Scope {
    unsigned shared;
    unsigned unobserved;
} Scope;

typedef struct Branch {
    Scope scope;
    unsigned other; /* where the condition's false edge goes */
    unsigned merge;
    unsigned ends[2]; /* the blocks from which the two sides reach the merge */
} Branch;

typedef struct Loop {
    Scope scope;
    unsigned before;
    unsigned header;
    unsigned latch;
    unsigned exit;
    const char *outer_token;
    unsigned first_phi; /* a line of the body */
    unsigned phi_count;
    Value counter; /* 0, 1, ... */
    Value last;    /* of the counter */
} Loop;

unsigned new_block(Generator *g);
void start_block(Generator *g, unsigned block);

Scope enter_scope(Generator *g);
void leave_scope(Generator *g, Scope scope);

/* begin_if, statements, perhaps begin_else and more statements, end_if, any joins. */
Branch begin_if(Generator *g, Value condition);
void begin_else(Generator *g, Branch *branch);
void end_if(Generator *g, Branch *branch);
Value join(Generator *g, const Branch *branch, Value if_true, Value if_false);

/* A loop of one to four turns, which may differ between lanes. */
Loop begin_loop(Generator *g);

/* Closes the cycle of `phi`, a fresh_name that the loop's body has used. */
void carry(Generator *g, Loop *loop, Value phi, Value first, Value next);
void end_loop(Generator *g, Loop *loop);

/* Writes one block's statements, and returns what the block passes on in place of `carried`. */
typedef Value (*KnotWriter)(Generator *g, Value carried, void *context);

/* A few blocks with random edges, through which one value is carried by phis. In tangle.c. */
Value write_tangle(Generator *g, Value carried, KnotWriter write, void *context);

typedef Value (*Maker)(Generator *g, Type type);

/* One of two made values, chosen by a select or a phi. */
Value either(Generator *g, Type type, Maker make);

/* `value` in some lanes or turns and a made one in others, by a select, a phi or a loop's phi. */
Value mix_with(Generator *g, Value value, Maker make);

#endif
