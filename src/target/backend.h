/* The faults of the LLVM back end that will compile our output. backend.def is the table. */
#ifndef WAVEFOLD_TARGET_BACKEND_H
#define WAVEFOLD_TARGET_BACKEND_H

#include "target/intrinsic.h"
#include "target/processor.h"

#include <llvm-c/Core.h>

typedef enum Fault {
#define FAULT(name, ...) FAULT_##name,
#include "target/backend.def"
#undef FAULT
    FAULT_UNKNOWN_LLVM /* a back end that the table does not cover may do anything */
} Fault;

typedef uint32_t Faults;
#define FAULT_BIT(name) ((Faults)1 << FAULT_##name)

/* These take two moves with one control. */
#define FAULTS_OF_TWO_MOVES (FAULT_BIT(MIRRORED_TWIN) | FAULT_BIT(MIRRORED_COMPARISON))

/* A release, or with `is_snapshot` some commit between the release before and this one. */
typedef struct LlvmVersion {
    unsigned major;
    bool is_snapshot;
} LlvmVersion;

LlvmVersion running_llvm(void);

/* The oldest release whose features both the running LLVM and `backend` have. */
unsigned oldest_llvm(LlvmVersion backend);

/* With no processor known, those of every processor. */
Faults backend_faults(const Target *target, LlvmVersion llvm);

/* For remarks, of the first fault in a set that is not empty. */
const char *fault_effect(Faults faults);
const char *fault_report(Faults faults);

/* The fault by which a move may leave its block, or 0 if the call is no such move. */
Faults straying_fault(const Intrinsic *intrinsic);

/* What the back end makes of an instruction that uses a DPP move. */
typedef enum UserKind {
    USER_COPY,    /* perhaps nothing, so that its users get the move itself */
    USER_REPACK,  /* shifts and masks by constants, or nothing */
    USER_COMPARE, /* a comparison */
    USER_CONVERT, /* a conversion to float */
    /* A two-operand instruction, whose encoding takes only vector registers beside DPP, unless it
     * is joined with a neighbour. */
    USER_SHORT,
    USER_LONG /* an instruction that may have the three-operand encoding */
} UserKind;

typedef struct ListedUser {
    LLVMOpcode opcode;
    IntrinsicId id;
    uint8_t positions;
    UserKind kind;
    Faults faults;
} ListedUser;

/* NULL if the table does not list such an instruction with the move at this position. */
const ListedUser *find_listed_user(LLVMOpcode opcode, IntrinsicId id, unsigned position);

#endif
