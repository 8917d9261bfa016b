/* What a run has shown about the memory behind its pointers and descriptors.
 *
 * Invented memory has no end and is generously aligned, so no value shows that AFTER reads past a
 * bounds check or overstates an alignment. But BEFORE is taken to be right, so all that it touches
 * or claims must exist. AFTER may rely on that much, and anything more is noted as unproven. */
#ifndef WAVEFOLD_CHECK_VERDICTS_FOOTPRINT_H
#define WAVEFOLD_CHECK_VERDICTS_FOOTPRINT_H

#include "check/running/program.h"

/* Half-open. Empty if `end` is 0. */
typedef struct Span {
    uint64_t start;
    uint64_t end;
} Span;

/* What is known of one object. */
typedef struct Extent {
    uint64_t object;
    Span bytes;         /* from the first to the last that are known to exist */
    Span bases;         /* of `inbounds` address computations */
    uint64_t alignment; /* the largest that was claimed */
} Extent;

typedef struct Footprint {
    Extent *extents;
    size_t count;
    size_t capacity;
    Table positions; /* by object, plus one */
    Table descriptors;
    /* Where BEFORE breaks a claim itself, or leaves a descriptor open, AFTER is not held to it. */
    bool is_misaligned;
    bool has_wrapped_address;
    bool has_open_descriptor;
} Footprint;

/* A claim that `size` bytes exist at a flat address, which is a multiple of `alignment`. */
typedef struct Reach {
    uint64_t address;
    uint64_t size;
    uint64_t alignment;
} Reach;

void sim_footprint_clear(Footprint *footprint);
void sim_footprint_free(Footprint *footprint);

/* Each adds to BEFORE's footprint, or holds AFTER to it. */
void sim_note_reach(Wave *wave, const Op *op, Reach reach);
void sim_note_inbounds(Wave *wave, const Op *op, uint64_t flat_base);
void sim_note_wrapped_address(Wave *wave, const Op *op);
void sim_note_descriptor(Wave *wave, const Op *op, uint64_t hash, bool is_open);

/* Notes that AFTER relies on something that no trial can confirm. */
void sim_note_unproven(Wave *wave, const Op *op, const char *what);

#endif
