#include "rules/bytes/lift.h"

#include "rules/bytes/align.h"
#include "rules/bytes/forms.h"
#include "rules/bytes/sources.h"

enum {
    MAX_OPERATIONS = 20, /* for each word of the root; what lies behind them is a source */
    MAX_GROUPS = 192
};

/* Four bytes without their masks' and flips' effect on the word. */
typedef struct Group {
    ByteView views[BYTES_IN_WORD];
    LLVMValueRef place;
    Word word;
    bool lacks_inputs; /* it is a phi, whose inputs are lifted once the root is */
} Group;

typedef struct Lifter {
    Lifted *lifted;
    WordProgram *program;
    Facts *facts;
    PoisonReach reach;
    bool follows_phis;
    bool has_met_select;
    unsigned operations_left;
    VEC(Group) groups;
} Lifter;

static Word lift(Lifter *lifter, const ByteView views[BYTES_IN_WORD]);

static Word fail(Lifter *lifter)
{
    lifter->program->has_failed = true;
    return 0;
}

/* Whether the program's place may take over an instruction's work: it runs no more often. */
static bool may_take_over(Lifter *lifter, LLVMValueRef instruction)
{
    LLVMBasicBlockRef from = LLVMGetInstructionParent(instruction);
    LLVMBasicBlockRef to = LLVMGetInstructionParent(lifter->program->place);
    if (from == to)
        return true;
    const Cfg *cfg = cfg_of(lifter->facts);
    uint32_t source = block_number(cfg, from);
    uint32_t target = block_number(cfg, to);
    return source != NO_NODE && target != NO_NODE && !cfg->irreducible &&
           loop_holds(cfg, loop_of(cfg, target), source);
}

static bool read_steps(Lifter *lifter, const ByteView views[BYTES_IN_WORD],
                       Step steps[BYTES_IN_WORD])
{
    bool is_read[BYTES_IN_WORD];
    for (unsigned i = 0; i < BYTES_IN_WORD; i++)
        is_read[i] =
            views[i].value &&
            (!LLVMIsAInstruction(views[i].value) || may_take_over(lifter, views[i].value)) &&
            read_step(lifter->facts, views[i], &steps[i]);
    return align_steps(views, is_read, steps);
}

static bool is_number(ByteFacts facts, uint8_t number)
{
    return is_known_constant(facts.bits) && facts.bits.min == number;
}

static unsigned count_idle_steps(const WordProgram *program, const Step steps[BYTES_IN_WORD],
                                 const Word operands[MAX_STEP_OPERANDS], Word result)
{
    uint8_t neutral;
    bool has_neutral = find_neutral(steps, &neutral);
    unsigned count = 0;
    for (unsigned i = 0; i < BYTES_IN_WORD; i++) {
        ByteFacts a = facts_of_byte(program, operands[0], i);
        ByteFacts b = facts_of_byte(program, operands[1], i);
        count += !steps[i].mask || is_known_constant(facts_of_byte(program, result, i).bits) ||
                 (is_known_constant(a.bits) && is_known_constant(b.bits)) ||
                 (has_neutral &&
                  (is_number(b, neutral) || (commutes(steps->operation) && is_number(a, neutral))));
    }
    return count;
}

static Word lift_steps(Lifter *lifter, const Step steps[BYTES_IN_WORD])
{
    ByteOperation operation = steps->operation;
    lifter->has_met_select |= operation == BYTE_SELECT;
    Word operands[MAX_STEP_OPERANDS];
    for (unsigned position = 0; position < MAX_STEP_OPERANDS; position++) {
        ByteView views[BYTES_IN_WORD];
        for (unsigned i = 0; i < BYTES_IN_WORD; i++)
            views[i] = steps[i].operands[position];
        /* The amount is the same for all. It is enough to have it once. */
        if (position == 1 && is_shift(operation))
            views[1] = views[2] = views[3] = constant_view(0);
        operands[position] = lift(lifter, views);
    }
    uint32_t mask = 0;
    uint32_t flip = 0;
    for (unsigned i = 0; i < BYTES_IN_WORD; i++) {
        mask |= (uint32_t)steps[i].mask << 8 * i;
        flip |= (uint32_t)steps[i].flip << 8 * i;
    }
    bool inverts = (flip & mask) == mask && (operation == BYTE_LESS || operation == BYTE_UNEQUAL);
    WordProgram *program = lifter->program;
    /* LLVM folds these better than any form would. */
    uint32_t number;
    if (operation != BYTE_SELECT && is_arithmetic(operation) &&
        (operands[0] == operands[1] || (is_constant_word(program, operands[0], &number) &&
                                        is_constant_word(program, operands[1], &number))))
        return fail(lifter);
    Word word = word_form(program, operation, steps->is_signed, inverts, operands);
    if (is_arithmetic(operation)) {
        lifter->lifted->steps += BYTES_IN_WORD;
        lifter->lifted->idle_steps += count_idle_steps(program, steps, operands, word);
    }
    return word_with(program, LLVMXor, word_field(program, word, steps->shift, mask),
                     inverts ? flip ^ mask : flip);
}

/* Whether the bytes lie in phis of one block, each as the lowest of its element. */
static bool are_phis(const ByteView views[BYTES_IN_WORD])
{
    for (unsigned i = 0; i < BYTES_IN_WORD; i++) {
        Element element;
        if (!viewed_element(views[i], &element) || opcode_of(element.value) != LLVMPHI ||
            views[i].is_spread || start_in(views[i], element) != 0 || element.width < 8 ||
            LLVMCountIncoming(element.value) > MAX_WORD_OPERANDS ||
            LLVMGetInstructionParent(element.value) != LLVMGetInstructionParent(views->value))
            return false;
    }
    return true;
}

static const Group *find_group(Lifter *lifter, const ByteView views[BYTES_IN_WORD])
{
    for (size_t at = 0; at < lifter->groups.count; at++) {
        const Group *group = &lifter->groups.items[at];
        unsigned same = 0;
        while (same < BYTES_IN_WORD && same_view(group->views[same], views[same]))
            same++;
        if (same == BYTES_IN_WORD && is_available(lifter->program, group->place))
            return group;
    }
    return NULL;
}

static Word add_group(Lifter *lifter, const ByteView views[BYTES_IN_WORD], Word word, bool is_phi)
{
    Group group = {{views[0], views[1], views[2], views[3]},
                   is_phi ? NULL : lifter->program->place,
                   word,
                   is_phi};
    bool is_added = lifter->groups.count < MAX_GROUPS &&
                    VEC_PUSH(lifter->facts->memory, &lifter->groups, group);
    return is_added ? word : fail(lifter);
}

static Word lift_phis(Lifter *lifter, const ByteView views[BYTES_IN_WORD])
{
    ByteView whole[BYTES_IN_WORD];
    for (unsigned i = 0; i < BYTES_IN_WORD; i++)
        whole[i] = (ByteView){views[i].value, views[i].offset, UINT8_MAX, 0, false};
    const Group *known = find_group(lifter, whole);
    WordNode node = {.kind = WORD_PHI, .value = views->value};
    Word phi =
        known ? known->word : add_group(lifter, whole, add_node(lifter->program, node), true);
    return with_masks_and_flips(lifter->program, phi, 0, views);
}

static Word lift_new(Lifter *lifter, const ByteView views[BYTES_IN_WORD])
{
    Step steps[BYTES_IN_WORD];
    if (!is_one_word(views) || is_logic_on_bytes(views->value)) {
        if (lifter->follows_phis && are_phis(views))
            return lift_phis(lifter, views);
        if (lifter->operations_left > 0 && read_steps(lifter, views, steps)) {
            lifter->operations_left--;
            return lift_steps(lifter, steps);
        }
    }
    return word_of_sources(lifter->program, views, lifter->reach);
}

static Word lift(Lifter *lifter, const ByteView views[BYTES_IN_WORD])
{
    if (lifter->program->has_failed)
        return 0;
    if (!views[0].value && !views[1].value && !views[2].value && !views[3].value)
        return with_masks_and_flips(lifter->program, 0, 0, views);
    const Group *known = find_group(lifter, views);
    if (known)
        return known->word;
    return add_group(lifter, views, lift_new(lifter, views), false);
}

static ByteView view_of_input(Facts *facts, ByteView view, LLVMBasicBlockRef from)
{
    unsigned position = 0;
    while (LLVMGetIncomingBlock(view.value, position) != from)
        position++;
    unsigned width = element_bits(LLVMTypeOf(view.value));
    Element input = {LLVMGetIncomingValue(view.value, position), (unsigned)view.offset / width,
                     width};
    return view_of(facts, input, 0, UINT8_MAX);
}

static void lift_inputs(Lifter *lifter, const Group group)
{
    WordProgram *program = lifter->program;
    LLVMValueRef phi = group.views->value;
    for (unsigned i = 0; i < BYTES_IN_WORD; i++)
        if (!VEC_PUSH(lifter->facts->memory, &lifter->lifted->phis, group.views[i].value))
            fail(lifter);
    for (unsigned position = 0; position < LLVMCountIncoming(phi); position++) {
        LLVMBasicBlockRef from = LLVMGetIncomingBlock(phi, position);
        program->place = LLVMGetBasicBlockTerminator(from);
        /* A terminator's own result does not exist before it. */
        if (LLVMGetTypeKind(LLVMTypeOf(program->place)) != LLVMVoidTypeKind)
            fail(lifter);
        ByteView views[BYTES_IN_WORD];
        for (unsigned i = 0; i < BYTES_IN_WORD; i++)
            views[i] = view_of_input(lifter->facts, group.views[i], from);
        lifter->operations_left = MAX_OPERATIONS;
        Word input = lift(lifter, views);
        if (program->has_failed)
            return;
        WordNode *node = &program->nodes.items[group.word];
        node->operands[node->operand_count++] = input;
    }
}

static void lift_root(Lifter *lifter, LLVMValueRef root)
{
    Lifted *lifted = lifter->lifted;
    unsigned width = element_bits(LLVMTypeOf(root));
    unsigned operations = lifted->count == MAX_ROOT_WORDS ? MAX_OPERATIONS / 2 : MAX_OPERATIONS;
    for (unsigned word = 0; word < lifted->count; word++) {
        ByteView views[BYTES_IN_WORD];
        for (unsigned i = 0; i < BYTES_IN_WORD; i++) {
            unsigned at = 32 * word + 8 * i;
            views[i] = view_of(lifter->facts, (Element){root, at / width, width}, (int)(at % width),
                               UINT8_MAX);
        }
        lifter->operations_left = operations;
        lifted->results[word] = lift(lifter, views);
    }
    for (size_t i = 0; i < lifter->groups.count && !lifted->program.has_failed; i++)
        if (lifter->groups.items[i].lacks_inputs)
            lift_inputs(lifter, lifter->groups.items[i]);
}

static bool is_only_used_as_words(LLVMValueRef root)
{
    if (!is_vector_type(LLVMTypeOf(root)))
        return true;
    FOR_EACH_USE(use, root) {
        LLVMValueRef user = LLVMGetUser(use);
        if (opcode_of(user) != LLVMBitCast || element_bits(LLVMTypeOf(user)) < 32)
            return false;
    }
    return true;
}

bool lift_to_words(Facts *facts, LLVMValueRef root, bool follows_phis, Lifted *lifted)
{
    PoisonReach reach = is_only_used_as_words(root) ? POISON_SPREADS : POISON_IN_BYTES;
    bool is_scalar = is_uniform_at(facts, root, root);
    for (;; reach = POISON_HIDDEN) {
        *lifted = (Lifted){.program = start_program(facts, root, is_scalar),
                           .count = total_bits(LLVMTypeOf(root)) / 32};
        Lifter lifter = {.lifted = lifted,
                         .program = &lifted->program,
                         .facts = facts,
                         .reach = reach,
                         .follows_phis = follows_phis};
        lift_root(&lifter, root);
        VEC_FREE(&lifter.groups);
        if (lifted->program.has_failed || !lifter.has_met_select || reach == POISON_HIDDEN)
            return !lifted->program.has_failed;
        free_lifted(lifted);
    }
}

void free_lifted(Lifted *lifted)
{
    free_program(&lifted->program);
    VEC_FREE(&lifted->phis);
}
