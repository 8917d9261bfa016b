#include "engine/shortcut.h"

#include "analysis/float_class.h"
#include "engine/state.h"

/* The C API cannot take an entry out of a phi, so another is built. `last` may be NULL. */
static void drop_entries(Edit *edit, const Shortcut *shortcut, LLVMValueRef phi,
                         LLVMBasicBlockRef last)
{
    build_before(edit, phi);
    LLVMValueRef rest = LLVMBuildPhi(builder_of(edit), LLVMTypeOf(phi), "");
    for (unsigned i = 0, count = LLVMCountIncoming(phi); i < count; i++) {
        LLVMBasicBlockRef from = LLVMGetIncomingBlock(phi, i);
        if (from == last) {
            add_incoming(rest, LLVMGetIncomingValue(phi, i), shortcut->start);
            last = NULL;
        } else if (!is_start_or_skipped(shortcut, from)) {
            add_incoming(rest, LLVMGetIncomingValue(phi, i), from);
        }
    }
    replace(edit, phi, with_flags(rest, fast_math_flags(phi)));
    if (LLVMCountIncoming(rest) == 0)
        erase(edit, rest);
    else if (LLVMCountIncoming(rest) == 1 && fast_math_flags(rest) == 0)
        replace(edit, rest, LLVMGetIncomingValue(rest, 0));
}

static void update_phis(Edit *edit, const Shortcut *shortcut, LLVMBasicBlockRef block,
                        LLVMBasicBlockRef last)
{
    for (LLVMValueRef next = LLVMGetFirstInstruction(block); LLVMIsAPHINode(next);) {
        LLVMValueRef phi = next;
        next = LLVMGetNextInstruction(phi);
        drop_entries(edit, shortcut, phi, last);
    }
}

/* It keeps a last instruction to hold its debug records. Without one, LLVM would file them under
 * the block's address, and give them to the next block that has it. */
static void empty_block(Edit *edit, LLVMBasicBlockRef block)
{
    LLVMValueRef terminator = LLVMGetBasicBlockTerminator(block);
    build_before(edit, terminator);
    LLVMValueRef holder = LLVMBuildUnreachable(builder_of(edit));
    erase(edit, terminator);
    for (LLVMValueRef last; (last = LLVMGetPreviousInstruction(holder));)
        erase(edit, last);
}

void take_shortcut(Edit *edit, const Shortcut *shortcut)
{
    update_phis(edit, shortcut, shortcut->end, shortcut->last);
    update_phis(edit, shortcut, shortcut->start, NULL);
    LLVMValueRef branch = LLVMGetBasicBlockTerminator(shortcut->start);
    build_before(edit, branch);
    LLVMValueRef jump = LLVMBuildBr(builder_of(edit), shortcut->end);
    erase(edit, branch);
    for (unsigned i = 0; i < shortcut->count; i++)
        empty_block(edit, shortcut->skipped[i]);
    build_before(edit, jump);
    for (unsigned i = 0; i < shortcut->count; i++) {
        forget_asserted_block(&edit->rw->assertions, shortcut->skipped[i]);
        LLVMDeleteBasicBlock(shortcut->skipped[i]);
    }
    facts_forget_blocks(facts_of(edit->rw));
}
