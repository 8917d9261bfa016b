/* A word that is loaded in parts and shifted together. LLVM merges such loads, unless its
 * vectorizer has first made some of them a vector of bytes. The back end then loads the word, takes
 * it apart and joins it again. */
#include "analysis/base_offset.h"
#include "analysis/effects.h"
#include "rules/packed/pieces.h"
#include "target/address_space.h"

enum {
    MAX_DISTANCE = 32 /* from the first load to the word */
};

/* Whether byte `index` of the word comes from that byte of the memory at `start`. */
static bool is_next_byte(Facts *facts, Origin byte, BaseOffset start, unsigned index)
{
    BaseOffset own = split_address(facts, LLVMGetOperand(byte.value, 0));
    return own.base == start.base && own.index == start.index && own.scale == start.scale &&
           own.offset + byte.offset / 8 == start.offset + index;
}

/* The loads that the word is made of, in the order of their addresses, each of them whole. */
static unsigned find_loads(Facts *facts, LLVMValueRef word, LLVMValueRef loads[4])
{
    BaseOffset start = {0};
    unsigned count = 0;
    unsigned bits = 0;
    for (unsigned i = 0; i < 4; i++) {
        Origin byte = source_of_byte(facts, word, i);
        if (opcode_of(byte.value) != LLVMLoad || !is_plain_access(byte.value) ||
            byte.offset % 8 != 0)
            return 0;
        if (i == 0)
            start = split_address(facts, LLVMGetOperand(byte.value, 0));
        if (!is_next_byte(facts, byte, start, i))
            return 0;
        if (count > 0 && byte.value == loads[count - 1])
            continue;
        if (byte.offset != 0 || !has_one_use(byte.value))
            return 0;
        loads[count++] = byte.value;
        bits += total_bits(LLVMTypeOf(byte.value));
    }
    return bits == 32 ? count : 0;
}

static bool is_memory_unchanged(Facts *facts, LLVMValueRef word, const LLVMValueRef *loads,
                                unsigned count)
{
    unsigned passed = 0;
    LLVMValueRef at = LLVMGetPreviousInstruction(word);
    for (unsigned steps = 0;
         at && steps < MAX_DISTANCE && passed < count && !is_barrier_to_reads(facts, at);
         steps++, at = LLVMGetPreviousInstruction(at))
        for (unsigned i = 0; i < count; i++)
            passed += at == loads[i];
    return passed == count;
}

static bool joins_element(Facts *facts, LLVMValueRef join)
{
    (void)facts;
    return (opcode_of(LLVMGetOperand(join, 0)) == LLVMExtractElement ||
            opcode_of(LLVMGetOperand(join, 1)) == LLVMExtractElement) &&
           is_integer_of(join, 32);
}

/* load i16 p | load <2 x i8> (p + 2), extended and shifted  =>  load i32 p */
static Outcome load_whole_word(Rewriter *rw, LLVMValueRef word)
{
    Facts *facts = facts_of(rw);
    LLVMValueRef loads[4];
    for (unsigned steps = 0; steps < 2 && is_inner_join(word); steps++)
        word = only_user_nearby(word);
    unsigned count = target_of(rw)->generation >= 9 ? find_loads(facts, word, loads) : 0;
    if (count < 2 || !is_memory_unchanged(facts, word, loads, count))
        return UNCHANGED;
    LLVMValueRef pointer = LLVMGetOperand(loads[0], 0);
    unsigned space = address_space_of(pointer);
    /* Only under HSA is it certain that a word may lie at any address. */
    if ((space != GLOBAL_SPACE && space != CONSTANT_SPACE) ||
        !strstr(LLVMGetTarget(facts->module), "amdhsa") || is_uniform_at(facts, pointer, word))
        return UNCHANGED;
    Edit *edit = begin_edit(rw);
    if (!edit)
        return UNCHANGED;
    build_before(edit, word);
    return replace(edit, word,
                   build_load(edit, LLVMTypeOf(word), pointer, LLVMGetAlignment(loads[0])));
}

const Rule rule_word_load = {
    .info =
        {"word.load", "load a word that is put together from adjacent bytes",
         "Where LLVM's vectorizer has left a word as loads of its parts, some of them vectors of "
         "bytes, one unaligned load takes their place. This is for global and constant memory "
         "under HSA, from gfx9 on."},
    .phase = PHASE_FORM,
    .opcodes = OPCODE(Or),
    .is_candidate = joins_element,
    .apply_to_instruction = load_whole_word,
};
