/* The cost model: how much machine code the back end makes of something. A rule that pays only
 * sometimes adds up rows of costs.def for the code before and after. See docs/costs.md. */
#ifndef WAVEFOLD_TARGET_COST_H
#define WAVEFOLD_TARGET_COST_H

#include "target/intrinsic.h"
#include "target/processor.h"

#include <llvm-c/Core.h>

/* Sizes count quarters of an instruction, since up to four values share a mask or a wait. */
enum {
    INSTRUCTION = 4
};

/* The sizes of costs.def for one processor. */
typedef struct CostTable {
#define COST(name, ...) uint8_t name;
#include "target/costs.def"
#undef COST
} CostTable;

/* With no processor known, those of the oldest. */
const CostTable *costs_of(const Target *target);

/* Of an operation of the vector unit on scalars of this type. `id` is for calls. It knows sums,
 * products, bit operations, minima, maxima and selects, and takes others for one instruction. */
unsigned size_of_operation(const CostTable *costs, LLVMOpcode opcode, IntrinsicId id,
                           LLVMTypeRef type);

/* Whether an instruction holds this integer without a literal. */
static inline bool is_inline_constant(uint32_t word)
{
    return (int32_t)word >= -16 && (int32_t)word <= 64;
}

/* Of bringing a constant set of lanes into a scalar register. */
static inline unsigned size_of_lane_mask(const CostTable *costs, unsigned wave_size, uint64_t mask)
{
    return wave_size == 32 || mask <= INT32_MAX ? costs->mask_word : 2u * costs->mask_word;
}

/* The two weights that no count of instructions can give. */
enum {
    /* A round trip through LDS takes about 50 cycles, for ds_swizzle as for ds_bpermute, and a DPP
     * move 4 to 12. Other waves hide most of it. With a higher weight, reductions would grow
     * by more instructions than that to save one. */
    LDS_LATENCY = 3 * INSTRUCTION,
    /* A DPP move that fuses into its user costs nothing, but the back end may decide otherwise. So
     * the chance only settles a tie. */
    FUSION_BONUS = 1
};

/* A rewrite pays if it lowers `total` and does not raise `size`. */
typedef struct Cost {
    unsigned size;
    unsigned total; /* the size, plus latency */
} Cost;

static inline Cost cost_of_size(unsigned size)
{
    return (Cost){size, size};
}

/* For rules that move work to the scalar unit, which runs beside the vector unit and is seldom the
 * busier one. So this settles a tie. */
static inline Cost on_vector_unit(unsigned size)
{
    return (Cost){size, 2 * size};
}

static inline Cost add_costs(Cost a, Cost b)
{
    return (Cost){a.size + b.size, a.total + b.total};
}

static inline Cost repeat_cost(Cost cost, unsigned count)
{
    return (Cost){cost.size * count, cost.total * count};
}

static inline bool is_cheaper(Cost cost, Cost present)
{
    return cost.total < present.total && cost.size <= present.size;
}

/* Of ds_bpermute or ds_swizzle, where `sharers` of them in a row wait once. */
static inline Cost cost_through_lds(const CostTable *costs, unsigned sharers)
{
    unsigned size = costs->lds_shuffle + costs->lds_wait / sharers;
    return (Cost){size, size + LDS_LATENCY};
}

/* How many waves fit a SIMD if each takes this many vector registers. */
unsigned waves_for_registers(const Target *target, unsigned registers);

#endif
