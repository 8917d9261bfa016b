#include "rules/shuffle/argmax/fork.h"

#include "ir/version.h"

static bool add_block(Fork *fork, LLVMBasicBlockRef block)
{
    for (unsigned i = 0; i < fork->count; i++)
        if (fork->blocks[i] == block)
            return true;
    if (fork->count == MAX_FORK_BLOCKS)
        return false;
    fork->blocks[fork->count++] = block;
    return true;
}

bool read_fork(Facts *facts, LLVMValueRef phi, Fork *fork)
{
    const Cfg *cfg = cfg_of(facts);
    *fork = (Fork){.join = LLVMGetInstructionParent(phi), .count = 1};
    uint32_t join = block_number(cfg, fork->join);
    fork->blocks[0] = join == NO_NODE ? NULL : immediate_dominator(facts, fork->join);
    if (!fork->blocks[0])
        return false;
    unsigned edges_in = degree(&cfg->predecessors, join);
    unsigned edges_out = 0;
    for (unsigned i = 0; i < fork->count; i++) {
        uint32_t block = block_number(cfg, fork->blocks[i]);
        if (!is_branch(LLVMGetBasicBlockTerminator(fork->blocks[i])))
            return false;
        edges_in += i > 0 ? degree(&cfg->predecessors, block) : 0;
        edges_out += degree(&cfg->successors, block);
        FOR_EACH_TARGET(next, &cfg->successors, block)
            if (*next <= block || (*next != join && !add_block(fork, cfg->blocks[*next])))
                return false;
    }
    return edges_in == edges_out;
}

LLVMValueRef condition_of_block(LLVMBasicBlockRef block)
{
    LLVMValueRef branch = LLVMGetBasicBlockTerminator(block);
    return is_conditional_branch(branch) ? LLVMGetCondition(branch) : NULL;
}

bool holds_only(const Fork *fork, const Map *parts)
{
    for (LLVMValueRef at = LLVMGetFirstInstruction(fork->join); LLVMIsAPHINode(at);
         at = LLVMGetNextInstruction(at))
        if (!map_find(parts, at))
            return false;
    for (unsigned i = 1; i < fork->count; i++)
        for (LLVMValueRef at = LLVMGetFirstInstruction(fork->blocks[i]); !is_branch(at);
             at = LLVMGetNextInstruction(at))
            if (opcode_of(at) != LLVMBitCast && !map_find(parts, at))
                return false;
    return true;
}

void disarm_fork(Edit *edit, const Fork *fork)
{
    for (unsigned i = 0; i < fork->count; i++) {
        LLVMValueRef branch = LLVMGetBasicBlockTerminator(fork->blocks[i]);
        LLVMValueRef condition = condition_of_block(fork->blocks[i]);
        for (unsigned at = 0; condition && at < (unsigned)LLVMGetNumOperands(branch); at++)
            if (LLVMGetOperand(branch, at) == condition)
                set_operand(edit, branch, at, LLVMConstAllOnes(LLVMTypeOf(condition)));
    }
}
