/* A wave that executes machine code, and what instructions may ask of it. */
#ifndef WAVEFOLD_CHECK_MACHINE_STATE_H
#define WAVEFOLD_CHECK_MACHINE_STATE_H

#include "check/machine/instruction.h"
#include "check/running/executor.h"

/* What the descriptor of the private segment points to. */
#define SCRATCH_BASE UINT64_C(0x610000000000)

/* Fields of the MODE register. */
enum {
    MODE_ROUNDING = 0xf,
    MODE_DENORMAL_SHIFT = 4, /* bits that keep inputs and results: for f32, then for the others */
    MODE_CLAMPS_NAN = 1 << 8,
    MODE_IEEE = 1 << 9
};

typedef struct MachineKernel {
    Object *object;
    Program *program;
    Processor processor;
    uint64_t descriptor; /* its address */
    MachineWave *waves;
    uint64_t counts[INSTRUCTION_KINDS];
    uint64_t lane_counts[INSTRUCTION_KINDS];
} MachineKernel;

/* The cross-lane instruction that a value has most reason to be blamed on. */
typedef struct Trail {
    const Instruction *shuffle;
    uint64_t weight;
} Trail;

/* Why a cross-lane instruction is suspect, in rising order. */
typedef enum Suspicion {
    SUSPICION_MOVES,
    SUSPICION_FUSED,
    SUSPICION_READ_INACTIVE
} Suspicion;

struct MachineWave {
    Run *run;
    MachineKernel *kernel;
    unsigned size;
    unsigned first_thread;
    WaveState state;
    Instruction *next;
    uint32_t mode;
    bool scc;
    unsigned indexed_operands; /* by s_set_gpr_idx_on: a bit for each source, then the result */
    uint32_t scalars[SCALAR_REGISTERS];
    uint32_t vectors[VECTOR_REGISTERS][MAX_LANES];
    bool is_touched[VECTOR_REGISTERS]; /* the others have not been given their garbage yet */
    Trail trail;                       /* of what this instruction has read so far */
    Trail trails[SCALAR_REGISTERS + VECTOR_REGISTERS];
};

/* A value for each lane. */
typedef uint64_t Lanes[MAX_LANES];

static inline LaneMask mask_in(const MachineWave *wave, unsigned number)
{
    return (wave->scalars[number] | (uint64_t)wave->scalars[number + 1] << 32) & ones(wave->size);
}

static inline LaneMask active_lanes(const MachineWave *wave)
{
    return mask_in(wave, EXEC);
}

static inline unsigned machine_generation(const MachineWave *wave)
{
    return generation_of(wave->kernel->processor);
}

static inline Operand scalar_registers(unsigned number, unsigned count)
{
    return (Operand){.kind = OPERAND_SCALAR, .number = number, .count = count};
}

/* One register of a range. */
static inline Operand register_of(Operand range, unsigned index)
{
    range.number += index;
    range.count = 1;
    return range;
}

/* register_file.c. An operand gives or takes its first two registers at most. */
void machine_read(MachineWave *wave, const Operand *operand, Lanes values);
uint64_t machine_read_scalar(MachineWave *wave, const Operand *operand);
/* Changes only `bits`. A scalar register takes the value of lane 0. */
void machine_write(MachineWave *wave, const Operand *operand, LaneMask lanes, const Lanes values,
                   uint64_t bits);
void machine_write_scalar(MachineWave *wave, const Operand *operand, uint64_t value);
/* To one register in wave32, and two in wave64. */
void machine_write_mask(MachineWave *wave, const Operand *operand, LaneMask mask);
/* What registers and memory hold before they are written. It differs between the two modules. */
uint64_t machine_garbage(const MachineWave *wave, uint64_t key);
void machine_note_shuffle(MachineWave *wave, const Instruction *shuffle, Suspicion suspicion);

/* kernel.c */
void machine_stop(MachineWave *wave, const Instruction *instruction, const char *why);
/* From here on, the results may depend on what the IR does not fix. */
void machine_excuse(MachineWave *wave, const Instruction *instruction, const char *why);
Executor machine_executor(MachineKernel *kernel, const Closure *closure);

/* launch.c */
/* Returns NULL, or why the kernel cannot be launched. */
const char *machine_prepare_kernel(MachineKernel *kernel, LLVMValueRef function);
void machine_start_wave(MachineWave *wave, unsigned number);

/* machine_memory.c. Sizes are at most 8 bytes. */
typedef enum Segment {
    SEGMENT_GLOBAL,
    SEGMENT_FLAT,
    SEGMENT_LDS,
    SEGMENT_PRIVATE,
    SEGMENT_NONE /* out of a buffer's range: reads give zero, and writes are dropped */
} Segment;

typedef struct Location {
    Segment segment;
    uint64_t address;
} Location;

uint64_t machine_load(MachineWave *wave, unsigned lane, Location location, unsigned size);
void machine_store(MachineWave *wave, const Instruction *store, unsigned lane, Location location,
                   unsigned size, uint64_t bits);

/* trace.c: prints an instruction that `lanes` have just executed, and its result. */
void machine_trace(MachineWave *wave, const Instruction *instruction, LaneMask lanes);

#endif
