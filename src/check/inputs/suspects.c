/* Lists the constants that changed blocks compare with or clamp to, each traced back through simple
 * arithmetic to the input that would meet it. */
#include "check/inputs/suspects.h"

#include "check/decode/decoder.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_STEPS_BACK = 8,
    COMMON_INTEGERS = 64 /* a smaller one is singled out only if one version lacks it */
};

typedef struct Search {
    Program *program;
    unsigned side; /* a bit for the version being searched */
    Table sides;   /* by value */
    uint64_t *values;
    size_t count;
    size_t capacity;
} Search;

/* Reads a scalar constant, or one element of a constant vector. */
static bool read_constant(LLVMValueRef value, unsigned element, Usage usage, uint64_t *bits)
{
    if (LLVMIsAConstant(value) && LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMVectorTypeKind)
        value = LLVMGetAggregateElement(value, element);
    LLVMBool loses_bits;
    if (LLVMIsAConstantFP(value) && usage.format)
        *bits = rounded_to(usage.format, LLVMConstRealGetDouble(value, &loses_bits));
    else if (LLVMIsAConstantInt(value) && LLVMGetIntTypeWidth(LLVMTypeOf(value)) <= 64)
        *bits = (uint64_t)LLVMConstIntGetSExtValue(value);
    else
        return false;
    return true;
}

/* Newton's iteration doubles the number of correct low bits. */
static uint64_t inverse_of_odd(uint64_t odd)
{
    uint64_t inverse = odd;
    while (inverse * odd != 1)
        inverse *= 2 - (inverse * odd);
    return inverse;
}

/* Turns the result wanted of a binary operation with a constant into the operand that gives it. */
static bool undo(LLVMOpcode opcode, uint64_t constant, bool constant_is_first, uint64_t *wanted)
{
    if (opcode == LLVMAdd)
        *wanted -= constant;
    else if (opcode == LLVMSub)
        *wanted = constant_is_first ? constant - *wanted : *wanted + constant;
    else if (opcode == LLVMXor)
        *wanted ^= constant;
    else if (opcode == LLVMMul && constant)
        *wanted =
            (*wanted >> lowest_bit(constant)) * inverse_of_odd(constant >> lowest_bit(constant));
    else if (opcode == LLVMShl && !constant_is_first)
        *wanted >>= constant & 63;
    else if ((opcode == LLVMLShr || opcode == LLVMAShr) && !constant_is_first)
        *wanted <<= constant & 63;
    else
        return opcode == LLVMAnd || opcode == LLVMOr;
    return true;
}

static bool undo_float(LLVMOpcode opcode, double constant, bool constant_is_first, double *wanted)
{
    if (opcode == LLVMFAdd)
        *wanted -= constant;
    else if (opcode == LLVMFSub)
        *wanted = constant_is_first ? constant - *wanted : *wanted + constant;
    else if (opcode == LLVMFMul)
        *wanted /= constant;
    else if (opcode == LLVMFDiv)
        *wanted = constant_is_first ? constant / *wanted : *wanted * constant;
    else
        return false;
    return true;
}

/* Returns the other operand, or NULL if there is no way back. */
static LLVMValueRef undo_operator(LLVMValueRef value, unsigned element, Format format,
                                  uint64_t *wanted)
{
    LLVMOpcode opcode = LLVMGetInstructionOpcode(value);
    bool is_first = LLVMIsAConstant(LLVMGetOperand(value, 0));
    uint64_t constant;
    if (!read_constant(LLVMGetOperand(value, !is_first), element, (Usage){.format = format},
                       &constant))
        return NULL;
    double real = format ? sim_to_double(format, *wanted) : 0;
    if (format && undo_float(opcode, sim_to_double(format, constant), is_first, &real))
        *wanted = rounded_to(format, real);
    else if (!undo(opcode, constant, is_first, wanted))
        return NULL;
    return LLVMGetOperand(value, is_first);
}

/* A shuffle, a minimum or a select hands on an operand, most often its last of that type. */
static LLVMValueRef operand_handed_on(LLVMValueRef value)
{
    for (unsigned i = (unsigned)LLVMGetNumOperands(value); i-- > 0;) {
        LLVMValueRef operand = LLVMGetOperand(value, i);
        if (LLVMTypeOf(operand) == LLVMTypeOf(value) && !LLVMIsAConstant(operand))
            return operand;
    }
    return NULL;
}

static bool calls_any(LLVMValueRef value, const char *const *names)
{
    for (; LLVMIsACallInst(value) && *names; names++)
        if (strstr(sim_name(LLVMGetCalledValue(value)), *names))
            return true;
    return false;
}

/* 0 if the value comes from the thread's id, which no input changes. */
static uint64_t input_that_gives(LLVMValueRef value, unsigned element, Format format,
                                 uint64_t wanted)
{
    static const char *const ids[] = {".mbcnt.", ".workitem.id.", NULL};
    for (unsigned step = 0; step < MAX_STEPS_BACK && value; step++) {
        if (calls_any(value, ids))
            return 0;
        if (LLVMIsAZExtInst(value) || LLVMIsASExtInst(value) || LLVMIsATruncInst(value))
            value = LLVMGetOperand(value, 0);
        else if (LLVMIsABinaryOperator(value))
            value = undo_operator(value, element, format, &wanted);
        else if (LLVMIsACallInst(value) || LLVMIsASelectInst(value) || LLVMIsAFreezeInst(value))
            value = operand_handed_on(value);
        else
            break;
    }
    return wanted;
}

static void add_comparison(Search *search, LLVMValueRef variable, LLVMValueRef constant)
{
    const Layout *layout = sim_layout(search->program, LLVMTypeOf(constant));
    for (unsigned i = 0; layout && i < layout->count; i++) {
        uint64_t bits;
        if (!read_constant(constant, i, layout->fields[i].usage, &bits))
            continue;
        bits = input_that_gives(variable, i, layout->fields[i].usage.format, bits);
        if (!bits)
            continue;
        uint64_t *sides = &sim_table_at(&search->sides, bits)->number;
        if (!*sides) {
            search->values =
                sim_reserve(search->values, &search->capacity, search->count, sizeof(uint64_t));
            search->values[search->count++] = bits;
        }
        *sides |= search->side;
    }
}

static void search_block(Search *search, LLVMBasicBlockRef block)
{
    static const char *const clamps[] = {"min.", "max.", "minnum.", "maxnum.", "imum.", NULL};
    for (LLVMValueRef at = LLVMGetFirstInstruction(block); at; at = LLVMGetNextInstruction(at)) {
        if (LLVMIsACmpInst(at) || (calls_any(at, clamps) && LLVMGetNumArgOperands(at) == 2)) {
            bool is_first = LLVMIsAConstant(LLVMGetOperand(at, 0));
            add_comparison(search, LLVMGetOperand(at, is_first), LLVMGetOperand(at, !is_first));
        }
        for (unsigned i = 1; LLVMIsASwitchInst(at) && i < LLVMGetNumSuccessors(at); i++)
            add_comparison(search, LLVMGetOperand(at, 0), sim_case_value(at, i));
    }
}

static void search_closure(Search *search, const Closure *closure, unsigned side)
{
    search->program = closure->at[0]->program;
    search->side = side;
    for (size_t i = 0; i < closure->count; i++)
        for (unsigned k = 0; k < closure->at[i]->block_count; k++)
            if (closure->at[i]->blocks[k].source && closure->at[i]->blocks[k].way.is_changed)
                search_block(search, closure->at[i]->blocks[k].source);
}

Suspects sim_find_suspects(const Closure *before, const Closure *after)
{
    Search search = {0};
    search_closure(&search, after, 1);
    search_closure(&search, before, 2);
    Suspects suspects = {0};
    for (int in_both = 0; in_both < 2; in_both++)
        for (size_t i = 0; i < search.count && suspects.count < MAX_SUSPECTS; i++)
            if ((sim_table_get(&search.sides, search.values[i]).number == 3) == in_both &&
                (!in_both || search.values[i] >= COMMON_INTEGERS))
                suspects.at[suspects.count++] = search.values[i];
    sim_table_free(&search.sides);
    free(search.values);
    return suspects;
}
