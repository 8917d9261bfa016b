/* One execution of a function on the waves of a workgroup, and what ops may ask of it. */
#ifndef WAVEFOLD_CHECK_RUNNING_WAVE_H
#define WAVEFOLD_CHECK_RUNNING_WAVE_H

#include "check/inputs/trial.h"
#include "check/verdicts/footprint.h"

#include <stdio.h>

enum {
    MAX_CALL_DEPTH = 64,
    MAX_WAVES = MAX_THREADS / 32
};

typedef enum Counter {
    COUNT_IMAGE_READS,
    COUNT_IMAGE_WRITES,
    COUNT_BUFFER_READS,
    COUNT_BUFFER_WRITES,
    COUNT_MCS_LOADS,
    COUNT_SAMPLE_LOADS,
    COUNT_LDS_SHUFFLES,
    COUNT_REGISTER_SHUFFLES,
    COUNTER_KINDS
} Counter;

typedef struct Incident {
    const char *what; /* NULL if there was none */
    const Op *op;
    unsigned thread;
} Incident;

/* A thread's latest atomic or volatile reads. */
typedef struct Poll {
    uint64_t sight;     /* a hash of the address and the value */
    uint32_t repeats;   /* of that sight */
    uint32_t answers;   /* that it has been given so far */
    uint32_t exchanges; /* its compare-and-swaps so far */
} Poll;

/* What a thread has done that later reads may depend on. */
typedef struct Thread {
    uint32_t events;
    uint32_t calls;  /* of functions that the module only declares */
    uint32_t fences; /* and barriers */
    uint32_t acquires;
    uint32_t words_written[SPACE_TEXEL + 1];
    Poll poll;
} Thread;

typedef struct Frame {
    Function *function;
    Register *registers;
    size_t register_capacity;
    LaneMask *waiting; /* by block */
    size_t waiting_capacity;
    unsigned first_waiting; /* no earlier block has lanes waiting */
    const Op *call;         /* in the caller */
    LaneMask entered;
    size_t allocation_mark;
} Frame;

typedef struct Allocation {
    uint64_t identity;
    uint64_t size;
    uint8_t lives[MAX_LANES]; /* each lifetime marker starts another, with undefined contents */
} Allocation;

typedef enum WaveState {
    WAVE_RUNNING,
    WAVE_AT_BARRIER,
    WAVE_DONE
} WaveState;

struct Wave {
    struct Run *run;
    const Trial *trial;
    const Function *function;
    Register *registers;
    const Op *next;
    LaneMask exec;
    LaneMask alive;   /* not killed */
    LaneMask helpers; /* demoted: they run, but have no effects */
    unsigned size;
    unsigned first_thread;
    WaveState state;
    Frame frames[MAX_CALL_DEPTH];
    unsigned depth;
    Allocation *allocations; /* by private slot */
    size_t allocation_count;
    size_t allocation_capacity;
};

/* What the order in which threads do their atomics can change. */
typedef struct Contention {
    const Op *op;        /* an atomic whose order matters, if a run that finds races met one */
    bool decides_memory; /* and not only results */
    uint64_t steps;      /* how many atomics ran */
    unsigned lanes;      /* of the last one */
} Contention;

#define LANES_DESCENDING UINT64_MAX

typedef struct Run {
    /* Set by the caller. */
    uint64_t step_limit;
    uint64_t perturbation; /* if not 0, seeds other roundings of inexact operations */
    bool waives_noundef;
    bool finds_races;
    bool blurs_atomic_results; /* they are wholly unknown */
    uint64_t lane_order;       /* of atomics: a permutation's number, or LANES_DESCENDING */
    const Footprint *known;    /* BEFORE's, to which a run of AFTER is held */
    Table *coordinates;        /* if set, AFTER lists where it samples, and BEFORE is drawn there */
    struct Sums *sums;         /* if set, atomic sums of floats err as another order might */
    FILE *trace;

    Trial *trial;
    Program *program;
    bool is_loose;
    Words memory;
    Words outcome; /* by thread: its results, its events and its last write to each place */
    Words totals;  /* where atomics that commute have gone, with what they first found there */
    Footprint footprint;
    Contention contention;
    uint32_t barriers;
    Thread threads[MAX_THREADS];
    Wave *waves[MAX_WAVES];
    size_t register_count;
    uint64_t allocations_made;
    uint64_t groups_run;
    uint64_t clock_readings;
    uint64_t intrusions; /* a sum of hashes of the writes that came before a compare-and-swap */
    uint64_t steps;
    Incident stop;              /* why the run did not finish */
    bool hit_limit;             /* the stop is a limit, not a gap in the model */
    Incident fault;             /* the first undefined behaviour */
    Incident excuse;            /* the first broken assumption, or decision on unknown bits */
    Incident unproven;          /* the first claim that BEFORE does not back */
    bool is_inexact;            /* it ran an operation that may round otherwise */
    bool read_inactive_lane;    /* and took poison for it */
    bool waived_noundef;        /* on such poison */
    bool read_acquired;         /* memory that another workgroup had changed */
    bool read_truncating_image; /* whose D16 reads are known to truncate */
    bool read_rounding_image;
    uint64_t access_order;    /* a hash of the accesses to memory that threads share */
    Words accesses;           /* who has read and written each word, to find races */
    uint64_t opaque_calls;    /* a sum of hashes of the uninterpreted intrinsics that ran */
    uint64_t opaque_operands; /* and of their operands, in any order */
    uint64_t opaque_order;    /* and in the order given */
    const Op *opaque_call;
    uint64_t orderings;      /* a sum of hashes of the fences and ordered atomics that ran */
    uint64_t relaxed_scopes; /* a bit for each scope of the monotonic ones */
    const Op *ordering_op;
    uint64_t wave_counts[COUNTER_KINDS];
    uint64_t lane_counts[COUNTER_KINDS];
} Run;

Run *sim_run_create(void);
void sim_run_destroy(Run *run);

/* Forgets the last run and starts another on the trial's memory. */
void sim_run_reset(Run *run, Trial *trial, const Closure *closure);

/* Runs the trial's workgroup. Global memory carries over from the last call. */
void sim_run_group(Run *run, Function *function);

bool sim_memory_is_full(const Run *run);

static inline const Register *cell_register(const Wave *wave, Cell cell)
{
    return cell & CELL_CONSTANT ? &wave->function->constants[cell & ~CELL_CONSTANT]
                                : &wave->registers[cell];
}

static inline const Register *input(const Wave *wave, const Op *op, unsigned index)
{
    return cell_register(wave, op->in[index]);
}

static inline Register *output(const Wave *wave, const Op *op, unsigned index)
{
    return &wave->registers[op->out + index];
}

static inline Usage output_usage(const Wave *wave, const Op *op, unsigned index)
{
    return wave->function->cells[op->out + index];
}

static inline Scalar lane_value(const Register *from, uint64_t lane)
{
    return (Scalar){from->bits[lane], from->hazy >> lane & 1 ? from->unknown[lane] : 0,
                    from->poison >> lane & 1};
}

static inline void set_lane(Register *to, uint64_t lane, Scalar value)
{
    LaneMask others = ~(UINT64_C(1) << lane);
    to->bits[lane] = value.bits;
    to->poison = (to->poison & others) | (uint64_t)value.poison << lane;
    to->hazy &= others;
    if (value.unknown) {
        to->hazy |= ~others;
        to->unknown[lane] = value.unknown;
    }
}

static inline unsigned thread_of(const Wave *wave, uint64_t lane)
{
    return wave->first_thread + (unsigned)lane;
}

static inline bool is_assumed(const Wave *wave, unsigned assumption)
{
    return (wave->function->assumptions & assumption) != 0;
}

static inline unsigned wave_generation(const Wave *wave)
{
    return generation_of(wave->trial->processor);
}

void sim_copy_lanes(Register *to, const Register *from, LaneMask lanes);
void sim_broadcast(Register *to, LaneMask lanes, Scalar value);

/* Arbitrary bits, often all zeros or all ones. */
Scalar sim_garbage(const Wave *wave, uint64_t key, unsigned width);

/* Each notes the first of `lanes`, if there is one, and lets the run go on. */
void sim_fault(Wave *wave, const Op *op, LaneMask lanes, const char *what);
void sim_excuse(Wave *wave, const Op *op, LaneMask lanes, const char *what);

/* For an operand that steers the run: poison is a fault, and unknown bits an excuse. */
void sim_require_defined(Wave *wave, const Op *op, const Register *value, const char *if_poison);

/* A fault unless the processor has the instruction. */
void sim_require_instruction(Wave *wave, const Op *op, bool exists);

void sim_stop(Wave *wave, const Op *op, const char *why);
void sim_stop_at_limit(Wave *wave, const Op *op, const char *why);
void sim_count(Wave *wave, Counter counter);

/* Notes a step that orders threads but changes no value here. Both modules must make as many. */
void sim_note_ordered(Wave *wave, const Op *op, uint64_t kind);

/* Ends these lanes for good. */
void sim_retire_lanes(Wave *wave, LaneMask lanes);

/* Records something that the outside world sees, in order. Values are added one by one. */
Place sim_begin_event(Wave *wave, const Op *op, uint64_t lane, uint64_t kind);
void sim_add_to_event(Wave *wave, const Op *op, uint64_t lane, Place *event, Scalar value);

/* The ops of control flow. */
void sim_run_copy(Wave *wave, const Op *op);
void sim_run_branch(Wave *wave, const Op *op); /* `data` is `detail` edges */
void sim_run_call(Wave *wave, const Op *op);   /* `data` is the Function */
void sim_run_return(Wave *wave, const Op *op);
void sim_run_unreachable(Wave *wave, const Op *op);
void sim_run_unmodelled(Wave *wave, const Op *op); /* `data` is the reason */

void sim_run_fence(Wave *wave, const Op *op);
void sim_run_ordering(Wave *wave, const Op *op); /* `detail` is its kind */
void sim_run_in_whole_wave(Wave *wave, const Op *op);

/* Applies `op->lane` to each active lane, with poison and unknown bits carried through. */
void sim_run_lanes(Wave *wave, const Op *op);

#endif
