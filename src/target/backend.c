#include "target/backend.h"

#include "ir/version.h"
#include "support/bits.h"
#include "support/memory.h"

#include <limits.h>

enum {
    LATEST = UCHAR_MAX,
    UNMENDED = UCHAR_MAX,
    NEVER_SEEN = 0, /* only an unknown version is feared to have it */
    ALL_OPERANDS = UINT8_MAX
};

#define WRONG_WORDS "move the first two words of a wider value in place of its source"
#define STRAYS "move it to where other lanes are active"

static const struct {
    unsigned first_generation;
    unsigned last_generation;
    Features avoided_by;
    unsigned mended_in;
    const char *report;
    const char *effect;
} table[] = {
#define FAULT(name, ...) {__VA_ARGS__},
#include "target/backend.def"
#undef FAULT
    [FAULT_UNKNOWN_LLVM] = {.report = "wavefold has not been tested with this version",
                            .effect = "miscompile it"},
};

static const ListedUser users[] = {
#define USER(opcode, id, positions, kind, faults)                                                  \
    {LLVM##opcode, INTR_##id, positions, USER_##kind, faults},
#include "target/backend.def"
#undef USER
};

LlvmVersion running_llvm(void)
{
    unsigned major;
    unsigned minor;
    LLVMGetVersion(&major, &minor, NULL);
    /* Releases are numbered N.1, and the commits that lead up to them N.0. */
    return (LlvmVersion){major, minor == 0};
}

unsigned oldest_llvm(LlvmVersion backend)
{
    unsigned running = running_llvm().major;
    unsigned release = backend.major - backend.is_snapshot;
    return backend.major && release < running ? release : running;
}

Faults backend_faults(const Target *target, LlvmVersion llvm)
{
    if (llvm.major < OLDEST_LLVM || llvm.major > NEWEST_LLVM)
        return ~(Faults)0;
    unsigned last_release = llvm.major - llvm.is_snapshot;
    Faults present = 0;
#pragma GCC unroll 32 /* the table then folds into a few comparisons */
    for (unsigned i = 0; i < FAULT_UNKNOWN_LLVM; i++) {
        bool is_affected = target->generation >= table[i].first_generation &&
                           target->generation <= table[i].last_generation &&
                           !(target->features & table[i].avoided_by);
        if ((is_affected || target->generation == 0) && last_release < table[i].mended_in)
            present |= (Faults)1 << i;
    }
    return present;
}

static unsigned first_fault(Faults faults)
{
    return faults & FAULT_BIT(UNKNOWN_LLVM) ? FAULT_UNKNOWN_LLVM
                                            : trailing_zeros(faults) % FAULT_UNKNOWN_LLVM;
}

const char *fault_effect(Faults faults)
{
    return table[first_fault(faults)].effect;
}

const char *fault_report(Faults faults)
{
    return table[first_fault(faults)].report;
}

Faults straying_fault(const Intrinsic *intrinsic)
{
    switch (intrinsic->family) {
    case FAMILY_DPP:
        return FAULT_BIT(DPP_STRAYS);
    case FAMILY_DPP8:
        return FAULT_BIT(DPP8_STRAYS);
    case FAMILY_PERMLANE16:
        return has_role(intrinsic, ROLE_SELECT_HIGH) ? FAULT_BIT(PERMLANE16_STRAYS)
                                                     : FAULT_BIT(PERMLANE_STRAYS);
    case FAMILY_SWAP:
        return FAULT_BIT(SWAP_STRAYS);
    case FAMILY_PERMLANE64:
    case FAMILY_PERMLANE_GROUP:
        return FAULT_BIT(PERMLANE_STRAYS);
    default:
        return 0;
    }
}

const ListedUser *find_listed_user(LLVMOpcode opcode, IntrinsicId id, unsigned position)
{
    for (const ListedUser *user = users; user < users + COUNT_OF(users); user++)
        if (user->opcode == opcode && user->id == id &&
            (user->positions == ALL_OPERANDS ||
             (position < 8 && has_bit(user->positions, position))))
            return user;
    return NULL;
}
