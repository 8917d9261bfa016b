/* Votes on a constant that empty inline assembly hides from LLVM, as ROCm's __any and __all do.
 * Each of HIP's __shfl_*_sync leaves a loop around one, even under NDEBUG. */
#include "analysis/constant_path.h"
#include "engine/shortcut.h"
#include "ir/assembly.h"
#include "ir/version.h"
#include "rules/catalogue.h"

enum {
    MAX_STEPS = 12,  /* blocks that are run */
    MAX_ENTRIES = 4, /* of a loop's header */
    MAX_EDGES = 32,  /* into a block */
    MAX_DEPTH = 4    /* from a vote down to the assembly */
};

/* The shortcut, and the values that its blocks would have left. */
typedef struct Bypass {
    Shortcut shortcut;
    LLVMBasicBlockRef entry; /* if not NULL, `start` heads a loop that is entered from here */
    ConstantPath path;
} Bypass;

/* Follows at most `limit` branches, and returns how many. */
static unsigned follow(Facts *facts, Bypass *bypass, unsigned limit)
{
    Shortcut *shortcut = &bypass->shortcut;
    ConstantPath *path = &bypass->path;
    path->count = 0;
    if (bypass->entry && !run_block(facts, path, bypass->entry, shortcut->start))
        return 0;
    shortcut->end = shortcut->start;
    unsigned steps = 0;
    for (LLVMBasicBlockRef next; (next = next_on_path(facts, path, shortcut->end));) {
        shortcut->last = shortcut->end;
        shortcut->end = next;
        if (++steps == limit || (next == shortcut->start && !bypass->entry) ||
            !run_block(facts, path, shortcut->last, next))
            break;
    }
    return steps;
}

static bool skip_successors(Shortcut *shortcut, LLVMBasicBlockRef block)
{
    LLVMValueRef terminator = LLVMGetBasicBlockTerminator(block);
    for (unsigned i = 0, count = LLVMGetNumSuccessors(terminator); i < count; i++) {
        LLVMBasicBlockRef next = LLVMGetSuccessor(terminator, i);
        if (next == shortcut->end || is_start_or_skipped(shortcut, next))
            continue;
        if (shortcut->count == MAX_SKIPPED_BLOCKS)
            return false;
        shortcut->skipped[shortcut->count++] = next;
    }
    return true;
}

/* `entry` may be NULL. A block whose address is taken has a user that is no instruction. */
static bool is_entered_only_from(const Shortcut *shortcut, LLVMBasicBlockRef block,
                                 LLVMBasicBlockRef entry)
{
    unsigned edges = 0;
    FOR_EACH_USE(use, LLVMBasicBlockAsValue(block)) {
        LLVMValueRef user = LLVMGetUser(use);
        if (++edges > MAX_EDGES || !LLVMIsAInstruction(user) ||
            (LLVMGetInstructionParent(user) != entry &&
             !is_start_or_skipped(shortcut, LLVMGetInstructionParent(user))))
            return false;
    }
    return true;
}

static bool find_skipped_blocks(Bypass *bypass)
{
    Shortcut *shortcut = &bypass->shortcut;
    shortcut->count = 0;
    if (shortcut->end == shortcut->start || !skip_successors(shortcut, shortcut->start))
        return false;
    for (unsigned i = 0; i < shortcut->count; i++)
        if (!skip_successors(shortcut, shortcut->skipped[i]))
            return false;
    for (unsigned i = 0; i < shortcut->count; i++)
        if (!is_entered_only_from(shortcut, shortcut->skipped[i], NULL))
            return false;
    return is_start_or_skipped(shortcut, shortcut->last) &&
           (!bypass->entry || (!is_start_or_skipped(shortcut, bypass->entry) &&
                               is_entered_only_from(shortcut, shortcut->start, bypass->entry)));
}

static bool is_on_path(const ConstantPath *path, LLVMValueRef value)
{
    for (unsigned i = 0; i < path->count; i++)
        if (path->instructions[i] == value)
            return true;
    return false;
}

/* All that was run must be skipped, and what is used later must have a constant to stand for it. */
static bool can_replace_values(const Bypass *bypass)
{
    const ConstantPath *path = &bypass->path;
    for (unsigned i = 0; i < path->count; i++) {
        if (!is_start_or_skipped(&bypass->shortcut,
                                 LLVMGetInstructionParent(path->instructions[i])))
            return false;
        if (path->values[i].kind == PATH_NUMBER)
            continue;
        FOR_EACH_USE(use, path->instructions[i])
            if (!is_on_path(path, LLVMGetUser(use)))
                return false;
    }
    return true;
}

/* Takes the longest stretch of the known path that can be cut out. */
static bool plan_from(Facts *facts, Bypass *bypass, LLVMBasicBlockRef start,
                      LLVMBasicBlockRef entry)
{
    bypass->shortcut.start = start;
    bypass->entry = entry;
    for (unsigned limit = follow(facts, bypass, MAX_STEPS); limit > 0; limit--) {
        follow(facts, bypass, limit);
        if (find_skipped_blocks(bypass) && can_replace_values(bypass))
            return true;
    }
    return false;
}

static bool plan_from_header(Facts *facts, Bypass *bypass, LLVMBasicBlockRef header,
                             LLVMBasicBlockRef voter)
{
    LLVMValueRef phi = LLVMGetFirstInstruction(header);
    unsigned count = LLVMIsAPHINode(phi) ? LLVMCountIncoming(phi) : 0;
    for (unsigned i = 0; i < count && count <= MAX_ENTRIES; i++)
        if (plan_from(facts, bypass, header, LLVMGetIncomingBlock(phi, i)) &&
            is_start_or_skipped(&bypass->shortcut, voter))
            return true;
    return false;
}

/* The vote may decide its block's branch outright, or stand in a loop's header or latch. */
static bool plan_bypass(Facts *facts, Bypass *bypass, LLVMBasicBlockRef voter)
{
    LLVMValueRef branch = LLVMGetBasicBlockTerminator(voter);
    return is_conditional_branch(branch) &&
           (plan_from(facts, bypass, voter, NULL) ||
            plan_from_header(facts, bypass, voter, voter) ||
            plan_from_header(facts, bypass, LLVMGetSuccessor(branch, 0), voter) ||
            plan_from_header(facts, bypass, LLVMGetSuccessor(branch, 1), voter));
}

static void take_bypass(Edit *edit, const Bypass *bypass)
{
    const ConstantPath *path = &bypass->path;
    for (unsigned i = path->count; i-- > 0;) {
        LLVMValueRef instruction = path->instructions[i];
        if (path->values[i].kind == PATH_NUMBER)
            replace(edit, instruction,
                    constant_from_bits(LLVMTypeOf(instruction), path->values[i].number));
        else
            erase(edit, instruction);
    }
    take_shortcut(edit, &bypass->shortcut);
}

/* The assembly that a vote is on, or NULL. Recurs at most MAX_DEPTH deep. */
static LLVMValueRef find_assembly(LLVMValueRef value, unsigned depth)
{
    if (gives_back_operand(value))
        return value;
    bool is_on_the_way = depth == 0 || LLVMIsAICmpInst(value) || LLVMIsACastInst(value) ||
                         LLVMIsABinaryOperator(value);
    for (int i = is_on_the_way && depth < MAX_DEPTH ? LLVMGetNumOperands(value) : 0; i-- > 0;) {
        LLVMValueRef assembly = find_assembly(LLVMGetOperand(value, (unsigned)i), depth + 1);
        if (assembly)
            return assembly;
    }
    return NULL;
}

/* Assembly that serves something else too stays, for that. */
static bool serves_only(LLVMValueRef assembly, LLVMValueRef vote)
{
    LLVMValueRef value = assembly;
    for (unsigned depth = 0; value != vote && depth < MAX_DEPTH && has_one_use(value); depth++)
        value = LLVMGetUser(LLVMGetFirstUse(value));
    return value == vote;
}

/* while (ballot(asm(!done)) != 0) done = true  =>  nothing
 * ballot(asm(1) != 0)  =>  ballot(true) */
static Outcome reveal_constant(Rewriter *rw, const Call *call)
{
    Facts *facts = facts_of(rw);
    LLVMValueRef assembly = find_assembly(call->value, 0);
    if (!assembly || !serves_only(assembly, call->value))
        return UNCHANGED;
    Bypass bypass = {0};
    PathValue hidden = value_on_path(facts, &bypass.path, assembly);
    bool is_known = hidden.kind == PATH_NUMBER &&
                    value_on_path(facts, &bypass.path, call->value).kind != PATH_UNKNOWN;
    /* Tokens that a skipped block defines could not be replaced. */
    bool bypasses = LLVMGetNumOperandBundles(call->value) == 0 &&
                    plan_bypass(facts, &bypass, LLVMGetInstructionParent(call->value));
    if (bypasses)
        describe(rw, "a vote on a hidden constant is known, and so is the path that it chooses");
    Edit *edit = bypasses || is_known ? begin_edit(rw) : NULL;
    if (!edit)
        return UNCHANGED;
    if (is_known && !(bypasses && is_on_path(&bypass.path, assembly)))
        replace(edit, assembly, constant_from_bits(LLVMTypeOf(assembly), hidden.number));
    if (bypasses)
        take_bypass(edit, &bypass);
    return CHANGED;
}

/* All in a row, since no other rule may ask about the control flow in between: each shortcut would
 * have it analysed anew. */
static void reveal_constants(Rewriter *rw, const Call *votes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (focus_on_entry(rw, i))
            reveal_constant(rw, &votes[i]);
}

const Rule rule_wave_hidden_constant = {
    .info = {"wave.hidden-constant", "answer a vote on a constant that empty assembly hides",
             "Empty inline assembly that gives a constant to a ballot or amdgcn.icmp, and to "
             "nothing else, goes even if it is volatile. If the vote decides a branch or a short "
             "loop that computes only with constants, these go too."},
    .families = FAMILY(BALLOT) | FAMILY(WAVE_COMPARE),
    .apply_to_function = reveal_constants,
};
