/* Descriptors of the intrinsics that wavefold knows: where each operand is, and which
 * intrinsics are siblings. tools/generate_intrinsics.py writes the table. */
#ifndef WAVEFOLD_TARGET_INTRINSIC_H
#define WAVEFOLD_TARGET_INTRINSIC_H

#include "support/text.h"

#include <llvm-c/Types.h>

/* llvm.amdgcn.ds.bpermute is INTR_DS_BPERMUTE, and llvm.fabs is INTR_LLVM_FABS. */
typedef enum IntrinsicId {
    INTR_NONE,
#define INTRINSIC(id, ...) INTR_##id,
#include "target/intrinsics.def"
#undef INTRINSIC
    /* LLVM has no table for these. */
    INTR_INTEL_LDMCS,
    INTR_INTEL_LDMS,
    INTR_INTEL_LDMS_16BIT,
    INTR_VOLATILE_SAMPLE,
    INTR_COUNT
} IntrinsicId;

/* What rules are dispatched on. */
typedef enum Family {
    FAMILY_OTHER, /* only analyses look at these */
    FAMILY_IMAGE_LOAD,
    FAMILY_IMAGE_SAMPLE,
    FAMILY_IMAGE_GATHER,
    FAMILY_IMAGE_PREFETCH, /* the .nortn samples */
    FAMILY_IMAGE_QUERY,
    FAMILY_IMAGE_MSAA,
    FAMILY_IMAGE_STORE,
    FAMILY_IMAGE_ATOMIC,
    FAMILY_BUFFER_LOAD,
    FAMILY_SCALAR_LOAD,
    FAMILY_FORMAT_LOAD, /* format and typed buffers */
    FAMILY_FORMAT_STORE,
    FAMILY_READLANE,
    FAMILY_READFIRSTLANE,
    FAMILY_WRITELANE,
    FAMILY_PERMLANE64,
    FAMILY_PERMLANE16,
    FAMILY_PERMLANE_GROUP, /* gfx1250's permlane.bcast, .up, .down and .xor */
    FAMILY_SWAP,
    FAMILY_BPERMUTE,
    FAMILY_WAVE_SHUFFLE,
    FAMILY_SWIZZLE,
    FAMILY_DPP,
    FAMILY_DPP8,
    FAMILY_WAVE_SIZE,
    FAMILY_MBCNT,
    FAMILY_BALLOT,
    FAMILY_WAVE_COMPARE,
    FAMILY_WQM_VOTE,
    FAMILY_WAVE_REDUCE,
    FAMILY_QUAD_MASK, /* s.wqm, s.quadmask and s.bitreplicate */
    FAMILY_RCP,
    FAMILY_SQRT, /* sqrt, rsq and tanh */
    FAMILY_LOG_EXP,
    FAMILY_FREXP,
    FAMILY_CLASS,
    FAMILY_PKRTZ,
    FAMILY_PACK,
    FAMILY_CVT_OFF,
    FAMILY_BFE,
    FAMILY_FMED3,
    FAMILY_LEGACY_MUL,
    FAMILY_TRIG_PREOP,
    FAMILY_FRACT,
    FAMILY_CUBE,
    FAMILY_PERM,
    FAMILY_DOT, /* of integers */
    FAMILY_VECTOR_SUM,
    FAMILY_EXPORT,
    FAMILY_KILL,
    FAMILY_SENDMSG,
    FAMILY_IMPLICIT_ARGS,
    FAMILY_SEGMENT,
    FAMILY_MATRIX,
    FAMILY_INTEL_MCS,
    FAMILY_INTEL_SAMPLE,
    FAMILY_VOLATILE_SAMPLE, /* stands in for a volatile multisample access, with no roles */
    FAMILY_COUNT
} Family;

typedef uint64_t Families;
#define FAMILY(name) ((Families)1 << FAMILY_##name)
#define IMAGE_FAMILIES ((FAMILY(IMAGE_ATOMIC) << 1) - FAMILY(IMAGE_LOAD))
#define BUFFER_FAMILIES ((FAMILY(FORMAT_STORE) << 1) - FAMILY(BUFFER_LOAD))

/* What an operand is for. GRADIENTS, COORDINATES and an export's DATA name the first of a run. */
typedef enum Role {
    ROLE_DATA,
    ROLE_DMASK,
    ROLE_OFFSET,
    ROLE_BIAS,
    ROLE_COMPARE,
    ROLE_GRADIENTS,
    ROLE_COORDINATES,
    ROLE_SAMPLE,
    ROLE_LOD,
    ROLE_CLAMP,
    ROLE_MIP,
    ROLE_RESOURCE,
    ROLE_SAMPLER,
    ROLE_UNORM,
    ROLE_TEXFAIL,
    ROLE_CACHE,
    ROLE_INDEX,
    ROLE_SCALAR_OFFSET,
    ROLE_FORMAT,
    ROLE_SOURCE,
    ROLE_LANE, /* a lane index, or ds.bpermute's address */
    ROLE_OLD,
    ROLE_SELECT, /* a DPP control, swizzle pattern, selector or message */
    ROLE_SELECT_HIGH,
    ROLE_ROW_MASK,
    ROLE_BANK_MASK,
    ROLE_FETCH_INACTIVE,
    ROLE_BOUND_CONTROL,
    ROLE_MASK,
    ROLE_ADDEND,
    ROLE_LEFT,
    ROLE_RIGHT,
    ROLE_LEFT_FORMAT,
    ROLE_RIGHT_FORMAT,
    ROLE_PREDICATE,
    ROLE_WIDTH,
    ROLE_COUNT
} Role;

typedef enum Sibling {
    SIBLING_NO_LOD,
    SIBLING_NO_MIP,
    SIBLING_NO_BIAS,
    SIBLING_NO_OFFSET,
    SIBLING_NO_GRADIENTS,
    SIBLING_FOUR_SAMPLES, /* the msaa.load for a multisample load */
    SIBLING_FOUR_SAMPLES_GFX10,
    SIBLING_COUNT
} Sibling;

typedef enum Trait {
    TRAIT_PURE = 1,  /* touches no memory, has no side effect, and returns */
    TRAIT_READS = 2, /* the same, but reads memory */
    TRAIT_CONVERGENT = 4,
    TRAIT_ELEMENTWISE = 8
} Trait;

typedef struct Intrinsic {
    const char *name; /* without "llvm." */
    uint16_t id;      /* an IntrinsicId */
    uint8_t family;
    uint8_t traits;
    uint8_t name_length;
    uint8_t layout;
    uint16_t siblings[SIBLING_COUNT];
    uint32_t overloads_in_19, overloads; /* see overloads_of */
} Intrinsic;

extern const Intrinsic intrinsic_table[INTR_COUNT];
extern const uint8_t role_layouts[][ROLE_COUNT]; /* positions plus one; 0 if absent */

static inline const Intrinsic *intrinsic_by_id(IntrinsicId id)
{
    return &intrinsic_table[id];
}

static inline bool has_role(const Intrinsic *intrinsic, Role role)
{
    return role_layouts[intrinsic->layout][role] != 0;
}

/* The intrinsic must have the role. */
static inline unsigned role_position(const Intrinsic *intrinsic, Role role)
{
    return role_layouts[intrinsic->layout][role] - 1u;
}

static inline bool in_families(const Intrinsic *intrinsic, Families families)
{
    return (families >> intrinsic->family & 1) != 0;
}

/* NULL if there is none. */
static inline const Intrinsic *sibling_of(const Intrinsic *intrinsic, Sibling sibling)
{
    return intrinsic->siblings[sibling] ? &intrinsic_table[intrinsic->siblings[sibling]] : NULL;
}

/* The descriptor for a function's full name, type suffixes included, or NULL. */
const Intrinsic *find_intrinsic(Text name);

/* The descriptor for a callee, or NULL. LLVM must know the intrinsic too, Intel's aside, so
 * that the verifier has checked its operands. Intel's are not checked by anyone. */
const Intrinsic *describe_callee(LLVMValueRef callee);

/* Bit 0: the result's type is in the name. Bit i + 1: operand i's is. */
uint32_t overloads_of(const Intrinsic *intrinsic);

/* The number that this build's LLVM gives the intrinsic, or 0 if it has none such. Slow. */
unsigned llvm_intrinsic_id(const Intrinsic *intrinsic);

#endif
