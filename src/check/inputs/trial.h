/* A trial: one invented world that both modules run in. It is a function of the seed, the
 * trial's number, its favourites and the first module alone, so that naming those replays it. */
#ifndef WAVEFOLD_CHECK_INPUTS_TRIAL_H
#define WAVEFOLD_CHECK_INPUTS_TRIAL_H

#include "check/check.h"
#include "check/running/program.h"

enum {
    MAX_THREADS = 1024,
    USUAL_GROUP_SIZE = 256
};

typedef enum IntegerStyle {
    INTEGERS_TINY,    /* so that indices collide */
    INTEGERS_SMALL,   /* about the size of a wave */
    INTEGERS_ALIGNED, /* multiples of 16, as offsets and sizes are */
    INTEGERS_LARGE,   /* more than a workgroup, so that bounds tests pass */
    INTEGERS_MIXED,   /* any of those, or a constant of the code */
    INTEGERS_FEW,     /* a handful of those for the whole trial, so that values are often equal */
    INTEGERS_WILD     /* edge values and random bits too */
} IntegerStyle;

typedef enum FloatStyle {
    FLOATS_EXACT,     /* small integers, whose sums are exact in any order */
    FLOATS_UNIT,      /* between 0 and 1 */
    FLOATS_ORDINARY,  /* of both signs and moderate size */
    FLOATS_SPRINKLED, /* small integers and a few zeros, infinities and NaNs */
    FLOATS_WILD       /* edge values and random bits */
} FloatStyle;

/* A value that the user gave for one cell of a parameter: lane i takes values[i % count]. */
typedef struct GivenCell {
    const uint64_t *values;
    size_t count;
} GivenCell;

/* A value that is to be invented. */
typedef struct Input {
    uint64_t key; /* tells it from all others */
    Usage usage;
    unsigned lane;   /* that reads it first */
    bool is_setting; /* the same in all lanes, as sizes and flags are; otherwise it is data */
} Input;

typedef struct Trial {
    uint64_t seed;
    const Closure *reference;
    Processor processor;
    IntegerStyle integers;
    FloatStyle floats;
    Favourites favourites;
    bool is_aliased;      /* descriptors and pointers that may name the same memory do */
    bool shares_pointers; /* at least the pointer arguments do */
    int pointer_distance; /* then each lies so many bytes after the one before */
    bool is_adversarial;  /* NaN payloads and insignificant signs are scrambled */
    bool flushes_dynamic_denormals;
    bool has_null_pointers;
    bool nulls_untested_pointers; /* then not only those that the code compares with null */
    bool is_contended;            /* other workgroups get in before some compare-and-swaps */
    bool has_outliers; /* nearly all values are equal, so that each other one shows in a maximum */
    bool separates_policies; /* each cache policy sees other memory, and wqm changes its value */
    unsigned block[3];
    unsigned grid[3];
    unsigned group[3];
    bool is_launched;         /* as a kernel is: all waves of the group run, else only one */
    bool allows_any_lanes;    /* neither a launch nor an assumption fixes them */
    bool has_caller;          /* which shares LDS with it */
    bool reverses_waves;      /* the last wave runs first */
    bool is_at_edge;          /* of the grid, so that `block` is smaller than the kernel requires */
    bool has_kernarg_segment; /* in `memory` */
    unsigned first_wave;
    unsigned wave_count;
    LaneMask lanes;               /* active at the start, where the group has the thread */
    Words memory;                 /* invented as it is first read */
    const GivenCell *given;       /* by parameter cell, or NULL */
    const uint64_t *buffer_sizes; /* by parameter; 0 where unbounded; or NULL */
} Trial;

/* `trial` is zero or an earlier trial, whose storage is reused. */
void sim_trial_init(Trial *trial, const Closure *reference, uint64_t seed, unsigned number);
void sim_trial_free(Trial *trial);

/* Reads reqd_work_group_size. False if the function has none. */
bool sim_required_block(LLVMValueRef function, unsigned block[3]);

/* The next of a stream of choices, from 0 to `count - 1`. */
static inline uint64_t draw(uint64_t *state, uint64_t count)
{
    *state = mix(*state, count);
    return count ? (*state >> 8) % count : 0;
}

static inline unsigned threads_of(const Trial *trial)
{
    return trial->block[0] * trial->block[1] * trial->block[2];
}

/* The lanes of a wave that start active. */
LaneMask sim_trial_lanes(const Trial *trial, unsigned wave);

/* A value that suits the input's usage and depends on nothing but it and the trial. */
uint64_t sim_invent_input(const Trial *trial, const Input *input);

/* For data that belongs to no lane. */
static inline uint64_t sim_invent(const Trial *trial, uint64_t key, Usage usage)
{
    return sim_invent_input(trial, &(Input){key, usage, (unsigned)(key % MAX_LANES), false});
}

uint64_t sim_invent_float(FloatStyle style, Format format, uint64_t state);

/* An integer that the code compares with, or a neighbour. */
uint64_t sim_near_landmark(const Trial *trial, uint64_t *state);

/* Whether this pointer is null, unless an attribute forbids it. */
bool sim_invents_null(const Trial *trial, uint64_t key, Usage usage);

/* Fills in the `missing` bytes of `value` from the trial's memory, inventing them if need be. */
void sim_trial_read(Trial *trial, unsigned lane, Place place, uint64_t missing, Usage usage,
                    Scalar *value);

/* The address of the object that a pointer parameter names. */
uint64_t sim_parameter_address(unsigned parameter, Usage usage);

/* Whether two of its pointer parameters may name the same memory. */
bool sim_may_share_pointers(const Function *function);

/* Fills the parameter cells of a wave. */
void sim_invent_arguments(const Trial *trial, unsigned wave, Register *cells);

/* Puts a kernel's arguments, the implicit ones too, into the trial's memory at KERNARG_BASE. */
void sim_fill_kernarg_segment(Trial *trial);

#endif
