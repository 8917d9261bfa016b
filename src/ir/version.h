/* Every difference between LLVM versions that the library depends on. */
#ifndef WAVEFOLD_IR_VERSION_H
#define WAVEFOLD_IR_VERSION_H

#include <llvm-c/Core.h>
#include <llvm/Config/llvm-config.h>

#if LLVM_VERSION_MAJOR < 19
#error "wavefold needs LLVM 19 or later"
#endif

/* Picks a column of the intrinsic table. From LLVM 20 on, the types of an image call's
 * resource and sampler are part of its name. */
#if LLVM_VERSION_MAJOR >= 20
#define IR_OVERLOADS(in_19, in_22) (in_22)
#else
#define IR_OVERLOADS(in_19, in_22) (in_19)
#endif

/* From LLVM 20 on, the back end compiles update.dpp on every register type. */
#define IR_DPP_TAKES_ANY_TYPE (LLVM_VERSION_MAJOR >= 20)

/* permlane16.swap and permlane32.swap. */
#define IR_HAS_LANE_SWAPS (LLVM_VERSION_MAJOR >= 20)

/* Whether the back end itself reads a lane when a calling convention wants a scalar register for
 * a value in a vector register. LLVM 19 fails, and 22 is the first that is known not to. */
#define IR_READS_LANE_FOR_CONVENTION (LLVM_VERSION_MAJOR >= 22)

/* The value for which a switch takes a successor other than its default, which is successor 0. */
static inline LLVMValueRef switch_case_value(LLVMValueRef instruction, unsigned successor)
{
#if LLVM_VERSION_MAJOR >= 22
    return LLVMGetSwitchCaseValue(instruction, successor);
#else
    return LLVMGetOperand(instruction, 2 * successor);
#endif
}

#endif
