#include "target/cost.h"

#include "ir/types.h"

#include <string.h>

typedef enum Column {
    UP_TO_GFX8,
    GFX9,
    GFX940,
    GFX10,
    GFX11,
    FROM_GFX12
} Column;

#define NONE 0
#define SIZE(instructions) (uint8_t)((instructions) * INSTRUCTION)

/* Each inclusion takes one column. */
static const CostTable tables[] = {
    [UP_TO_GFX8] =
        {
#define COST(name, a, ...) SIZE(a),
#include "target/costs.def"
#undef COST
        },
    [GFX9] =
        {
#define COST(name, a, b, ...) SIZE(b),
#include "target/costs.def"
#undef COST
        },
    [GFX940] =
        {
#define COST(name, a, b, c, ...) SIZE(c),
#include "target/costs.def"
#undef COST
        },
    [GFX10] =
        {
#define COST(name, a, b, c, d, ...) SIZE(d),
#include "target/costs.def"
#undef COST
        },
    [GFX11] =
        {
#define COST(name, a, b, c, d, e, f) SIZE(e),
#include "target/costs.def"
#undef COST
        },
    [FROM_GFX12] =
        {
#define COST(name, a, b, c, d, e, f) SIZE(f),
#include "target/costs.def"
#undef COST
        },
};

static Column column_of(const Target *target)
{
    switch (target->generation) {
    case 9:
        return target_has(target, FEATURE_IMAGES) ? GFX9 : GFX940;
    case 10:
        return GFX10;
    case 11:
        return GFX11;
    default:
        return target->generation < 9 ? UP_TO_GFX8 : FROM_GFX12;
    }
}

const CostTable *costs_of(const Target *target)
{
    return &tables[column_of(target)];
}

static bool is_minimum_or_maximum(IntrinsicId id)
{
    return id == INTR_LLVM_UMIN || id == INTR_LLVM_UMAX || id == INTR_LLVM_SMIN ||
           id == INTR_LLVM_SMAX;
}

unsigned size_of_operation(const CostTable *costs, LLVMOpcode opcode, IntrinsicId id,
                           LLVMTypeRef type)
{
    bool is_wide = element_bits(type) > 32;
    if (opcode == LLVMSelect)
        return is_wide ? 2u * costs->select : costs->select;
    if (!is_wide)
        return costs->operation;
    switch (opcode) {
    case LLVMAdd:
        return costs->wide_sum;
    case LLVMAnd:
    case LLVMOr:
    case LLVMXor:
        return costs->wide_logic;
    case LLVMMul:
        return costs->wide_product;
    default:
        return is_minimum_or_maximum(id) ? costs->wide_minimum : costs->operation;
    }
}

/* The vector registers of a SIMD, as a wave of 64 counts them. One of 32 has twice as many. */
typedef struct RegisterFile {
    const char *prefix; /* of the processors' names; the first row that matches counts */
    unsigned registers;
    unsigned granule; /* a wave takes a multiple of this */
    unsigned max_waves;
} RegisterFile;

static const RegisterFile register_files[] = {
    {"gfx90a", 512, 8, 8},    {"gfx94", 512, 8, 8},     {"gfx95", 512, 8, 8},
    {"gfx9-4", 512, 8, 8},    {"gfx101", 512, 4, 20},   {"gfx10-1", 512, 4, 20},
    {"gfx1100", 768, 12, 16}, {"gfx1101", 768, 12, 16}, {"gfx1151", 768, 12, 16},
    {"gfx120", 768, 12, 16},  {"gfx12-g", 768, 12, 16}, {"gfx1", 512, 8, 16},
    {"", 256, 4, 10},
};

unsigned waves_for_registers(const Target *target, unsigned registers)
{
    const char *name = target->processor ? target->processor->name : "";
    const RegisterFile *file = register_files;
    while (strncmp(name, file->prefix, strlen(file->prefix)) != 0)
        file++;
    unsigned granule = target->wave_size == 32 ? 2 * file->granule : file->granule;
    unsigned granules = registers ? (registers - 1) / granule + 1 : 1;
    unsigned waves = file->registers / file->granule / granules;
    return waves < file->max_waves ? waves : file->max_waves;
}
