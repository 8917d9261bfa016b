/* Every difference between the C APIs and the IR of LLVM's versions. Each is decided at run time,
 * so that code compiled with one version's headers works on the library of another. The checker
 * uses this file too. What differs between back ends is in target/backend.def. */
#ifndef WAVEFOLD_IR_VERSION_H
#define WAVEFOLD_IR_VERSION_H

#include <llvm-c/Core.h>
#include <stdbool.h>
#include <string.h>

enum {
    OLDEST_LLVM = 19,
    NEWEST_LLVM = 23
};

/* Functions that LLVM 19 lacks, in its headers and in its library. */
/* NOLINTBEGIN(readability-redundant-declaration,readability-identifier-naming) */
#define NEWER_FUNCTION __attribute__((weak, visibility("default")))
NEWER_FUNCTION unsigned LLVMGetAtomicSyncScopeID(LLVMValueRef);
NEWER_FUNCTION LLVMBool LLVMGetICmpSameSign(LLVMValueRef);
NEWER_FUNCTION LLVMValueRef LLVMGetSwitchCaseValue(LLVMValueRef, unsigned);
/* NOLINTEND(readability-redundant-declaration,readability-identifier-naming) */

static inline unsigned llvm_major(void)
{
    unsigned major;
    LLVMGetVersion(&major, NULL, NULL);
    return major;
}

/* Another may spell something that matters in a way that is not looked for. */
static inline bool llvm_is_known(void)
{
    return llvm_major() >= OLDEST_LLVM && llvm_major() <= NEWEST_LLVM;
}

/* The types of an image call's resource and sampler are part of its name. */
static inline bool llvm_overloads_descriptors(void)
{
    return llvm_major() >= 20;
}

/* permlane.bcast, up, down and xor move any type, which is then part of their names. */
static inline bool llvm_overloads_permlane_groups(void)
{
    return llvm_major() >= 23;
}

/* The next four are asked of the oldest LLVM that will see the output. */

/* The back end compiles update.dpp on every register type. */
static inline bool llvm_dpp_takes_any_type(unsigned major)
{
    return major >= 20;
}

static inline bool llvm_has_minimumnum(unsigned major)
{
    return major >= 20;
}

/* permlane16.swap and permlane32.swap. */
static inline bool llvm_has_lane_swaps(unsigned major)
{
    return major >= 20;
}

/* Whether the back end itself reads a lane when a calling convention wants a scalar register for
 * a value in a vector register. LLVM 19 fails, and 22 is the first that is known not to. */
static inline bool llvm_reads_lane_for_convention(unsigned major)
{
    return major >= 22;
}

/* The back end uses the halves of registers on gfx12 unasked, which an older disassembler must be
 * told. */
static inline bool llvm_names_halves_on_gfx12(void)
{
    return llvm_major() >= 23;
}

/* Where the two bits for "other" memory are in the value of the `memory` attribute. LLVM 21 put
 * errno before them. */
static inline unsigned other_memory_shift(void)
{
    return llvm_major() >= 21 ? 6 : 4;
}

/* The value for which a switch takes a successor other than its default, which is successor 0.
 * It is an operand in every LLVM that lacks the accessor. */
static inline LLVMValueRef switch_case_value(LLVMValueRef instruction, unsigned successor)
{
    return LLVMGetSwitchCaseValue ? LLVMGetSwitchCaseValue(instruction, successor)
                                  : LLVMGetOperand(instruction, 2 * successor);
}

/* LLVM 23 has one opcode for each kind of branch, 70 and 71, in place of 2. Its headers name only
 * the new ones. It also orders a branch's operands differently, so use the accessors. */
enum {
    OPCODE_BRANCH = 2,
    OPCODE_UNCONDITIONAL_BRANCH = 70,
    OPCODE_CONDITIONAL_BRANCH = 71
};

static inline bool is_branch(LLVMValueRef instruction)
{
    unsigned opcode = LLVMGetInstructionOpcode(instruction);
    return opcode == OPCODE_BRANCH || opcode == OPCODE_UNCONDITIONAL_BRANCH ||
           opcode == OPCODE_CONDITIONAL_BRANCH;
}

static inline bool is_conditional_branch(LLVMValueRef instruction)
{
    return is_branch(instruction) && LLVMGetNumSuccessors(instruction) == 2;
}

/* LLVM 23 renumbers LLVMValueKind, so its constants must not be used. */
static inline bool is_metadata(LLVMValueRef value)
{
    return LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMMetadataTypeKind;
}

/* LLVM 23's b8, b32 and so on, which hold what memory does. */
static inline bool is_byte_type(LLVMTypeRef type)
{
    enum {
        BYTE_TYPE_KIND = 21
    };
    return (unsigned)LLVMGetTypeKind(type) == BYTE_TYPE_KIND;
}

/* LLVM 23 keeps a function's denormal modes in one number, `denormal_fpenv`, in place of two string
 * attributes. This is that attribute's kind, or 0. Early snapshots of 23 lack it. */
static inline unsigned denormal_environment_kind(void)
{
    static const char name[] = "denormal_fpenv";
    return llvm_major() >= 23 ? LLVMGetEnumAttributeKindForName(name, sizeof name - 1) : 0;
}

static inline LLVMAttributeRef denormal_string(LLVMValueRef function, bool of_f32)
{
    const char *key = of_f32 ? "denormal-fp-math-f32" : "denormal-fp-math";
    return LLVMGetStringAttributeAtIndex(function, (LLVMAttributeIndex)LLVMAttributeFunctionIndex,
                                         key, (unsigned)strlen(key));
}

/* LLVM 23 ignores the strings in text and in memory, but obeys them once it reads them from
 * bitcode. */
static inline bool has_outdated_denormal_mode(LLVMValueRef function)
{
    return denormal_environment_kind() &&
           (denormal_string(function, false) || denormal_string(function, true));
}

/* A denormal mode as the strings spell it: "results,inputs", one word for both, or "" for the
 * default. It ends with a NUL. */
static inline const char *denormal_mode_text(LLVMValueRef function, bool of_f32)
{
#define WITH_INPUTS(inputs)                                                                        \
    "ieee," inputs, "preserve-sign," inputs, "positive-zero," inputs, "dynamic," inputs
    static const char modes[16][sizeof "preserve-sign,preserve-sign"] = {
        WITH_INPUTS("ieee"), WITH_INPUTS("preserve-sign"), WITH_INPUTS("positive-zero"),
        WITH_INPUTS("dynamic")};
#undef WITH_INPUTS
    if (has_outdated_denormal_mode(function))
        return "dynamic";
    unsigned kind = denormal_environment_kind();
    if (kind) {
        LLVMAttributeRef both = LLVMGetEnumAttributeAtIndex(
            function, (LLVMAttributeIndex)LLVMAttributeFunctionIndex, kind);
        return both ? modes[LLVMGetEnumAttributeValue(both) >> (of_f32 ? 4 : 0) & 15] : "";
    }
    LLVMAttributeRef stated = denormal_string(function, of_f32);
    unsigned length = 0;
    const char *text = stated ? LLVMGetStringAttributeValue(stated, &length) : "";
    return length ? text : "";
}

static inline bool icmp_has_same_sign(LLVMValueRef icmp)
{
    return LLVMGetICmpSameSign && LLVMGetICmpSameSign(icmp);
}

/* LLVM 19 tells only one thread (0) from every wider scope (1). */
static inline unsigned sync_scope_of(LLVMValueRef atomic)
{
    return LLVMGetAtomicSyncScopeID ? LLVMGetAtomicSyncScopeID(atomic)
                                    : !LLVMIsAtomicSingleThread(atomic);
}

#endif
