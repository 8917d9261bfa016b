/* Running code that computes with constants alone, so that all lanes take one path through it.
 * Unlike LLVM, it sees through empty inline assembly, and knows that a vote on true is not 0. */
#ifndef WAVEFOLD_ANALYSIS_CONSTANT_PATH_H
#define WAVEFOLD_ANALYSIS_CONSTANT_PATH_H

#include "analysis/facts.h"

enum {
    MAX_PATH_VALUES = 48
};

typedef enum PathValueKind {
    PATH_UNKNOWN,
    PATH_NUMBER,
    PATH_ACTIVE_MASK /* of which it is known only that it is not 0 */
} PathValueKind;

typedef struct PathValue {
    PathValueKind kind;
    uint64_t number;
} PathValue;

/* Zero-initialize it. It holds the latest value of each instruction that was run. */
typedef struct ConstantPath {
    unsigned count;
    LLVMValueRef instructions[MAX_PATH_VALUES];
    PathValue values[MAX_PATH_VALUES];
} ConstantPath;

/* A value that was not run is computed from its operands, within a fixed budget. */
PathValue value_on_path(Facts *facts, const ConstantPath *path, LLVMValueRef value);

/* Runs a block that is entered from `from`. False, and the path stays as it was, unless all its
 * values are known. They then have no side effect. */
bool run_block(Facts *facts, ConstantPath *path, LLVMBasicBlockRef from, LLVMBasicBlockRef block);

/* Where the block's branch leads, or NULL if that is not known. */
LLVMBasicBlockRef next_on_path(Facts *facts, const ConstantPath *path, LLVMBasicBlockRef block);

#endif
