/* Walking and reading LLVM values. */
#ifndef WAVEFOLD_IR_VALUES_H
#define WAVEFOLD_IR_VALUES_H

#include "ir/types.h"
#include "support/memory.h"

#include <stdint.h>

typedef VEC(LLVMValueRef) ValueList;

/* The order of uses differs between text and bitcode, so no result may depend on it. Constants
 * have no uses to walk. */
#define FOR_EACH_USE(use, value)                                                                   \
    for (LLVMUseRef use = LLVMGetFirstUse(value); (use); (use) = LLVMGetNextUse(use))

#define FOR_EACH_FUNCTION(function, module)                                                        \
    for (LLVMValueRef function = LLVMGetFirstFunction(module); (function);                         \
         (function) = LLVMGetNextFunction(function))

#define FOR_EACH_BLOCK(block, function)                                                            \
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); (block);                      \
         (block) = LLVMGetNextBasicBlock(block))

#define FOR_EACH_INSTRUCTION(instruction, block)                                                   \
    for (LLVMValueRef instruction = LLVMGetFirstInstruction(block); (instruction);                 \
         (instruction) = LLVMGetNextInstruction(instruction))

enum {
    OPCODE_LIMIT = 128 /* above any LLVMOpcode */
};

/* 0 for a value that is not an instruction. */
static inline LLVMOpcode opcode_of(LLVMValueRef value)
{
    return LLVMGetInstructionOpcode(value);
}

static inline bool is_unused(LLVMValueRef value)
{
    return LLVMGetFirstUse(value) == NULL;
}

static inline bool has_one_use(LLVMValueRef instruction)
{
    LLVMUseRef use = LLVMGetFirstUse(instruction);
    return use && !LLVMGetNextUse(use);
}

/* True for undef and for poison. */
static inline bool is_undefined(LLVMValueRef value)
{
    return LLVMIsUndef(value);
}

/* A scalar integer constant of at most 64 bits, zero-extended. */
bool constant_integer(LLVMValueRef value, uint64_t *number);

/* The same, quicker, for a value that is a scalar integer, such as the index of an element. */
static inline bool constant_index(LLVMValueRef value, uint64_t *number)
{
    if (!LLVMIsAConstantInt(value) || LLVMGetIntTypeWidth(LLVMTypeOf(value)) > 64)
        return false;
    *number = LLVMConstIntGetZExtValue(value);
    return true;
}

/* The exact bits of a scalar integer or float constant of at most 64 bits. */
bool constant_bits(LLVMValueRef value, uint64_t *bits);

/* The scalar integer or float constant with exactly these bits. */
LLVMValueRef constant_from_bits(LLVMTypeRef type, uint64_t bits);

/* The element that an extractelement or insertelement names, if it is constant and in range. */
bool constant_element_index(LLVMValueRef instruction, unsigned *index);

/* Then each of its convergent calls must have one. */
bool has_convergence_tokens(LLVMValueRef function);

#endif
