/* Bytes that are loaded from a small table, as perm on the table's words. One perm picks four
 * bytes, so loads go together where they fill a word or take their indices from one. */
#include "rules/packed/byte_table.h"

enum {
    MAX_ASSEMBLY_STEPS = 8, /* from a load to the word that it is part of */
    MAX_DISTANCE = 128,     /* between loads that go together */
    MAX_FIELD_STEPS = 4,
    PERM_INDEX_BITS = 3
};

#define EACH_BYTE 0x01010101u

/* Pick i gives byte i of the result. */
typedef struct Group {
    Pick picks[4];
    Origin indices[4];
    unsigned count;
    bool stays_near;   /* the indices are traced to their nearest source */
    LLVMValueRef word; /* that the four bytes make, or NULL */
} Group;

/* The word that the index is cut from. Further back, fields of one word may have different sources,
 * as when the last reaches into a sign extension. */
static Origin nearest_source(const Pick *pick)
{
    Origin field = {pick->index, 0, pick->index_bits};
    for (unsigned steps = 0; steps < MAX_FIELD_STEPS; steps++) {
        LLVMOpcode opcode = opcode_of(field.value);
        uint64_t number = 0;
        if (opcode != LLVMZExt && !((opcode == LLVMAnd || opcode == LLVMLShr) &&
                                    constant_integer(LLVMGetOperand(field.value, 1), &number)))
            break;
        LLVMValueRef operand = LLVMGetOperand(field.value, 0);
        uint64_t offset = field.offset + (opcode == LLVMLShr ? number % 64 : 0);
        if (offset + field.width > element_bits(LLVMTypeOf(operand)) ||
            (opcode == LLVMAnd && (~number >> offset & low_bits(field.width))))
            break;
        field = (Origin){operand, (unsigned)offset, field.width};
    }
    return field;
}

static void add_pick(Facts *facts, Group *group, const Pick *pick)
{
    group->indices[group->count] = group->stays_near
                                       ? nearest_source(pick)
                                       : source_of_bits(facts, pick->index, 0, pick->index_bits);
    group->picks[group->count++] = *pick;
}

/* Selectors */

/* Whether at most two shifts of one word bring every index to the start of a byte. */
static bool indices_share_word(const Group *group)
{
    Word first, word;
    uint64_t shifts = 0;
    for (unsigned i = 0; i < group->count; i++) {
        if (!word_holding(group->indices[0], &first) || !word_holding(group->indices[i], &word) ||
            !same_word(first, word))
            return false;
        shifts |= bit(group->indices[i].offset % 8);
    }
    /* Another element in the word may be poison. */
    LLVMTypeRef type = LLVMTypeOf(group->indices[0].value);
    uint64_t elements = 0;
    for (unsigned i = 0; i < group->count; i++)
        elements |= bit(group->indices[i].offset % 32 / element_bits(type));
    bool takes_all = !is_vector_type(type) || count_bits(elements) * element_bits(type) >= 32;
    return count_bits(shifts) <= 2 && takes_all;
}

static LLVMValueRef build_shared_indices(Edit *edit, const Group *group)
{
    Word source;
    word_holding(group->indices[0], &source);
    LLVMValueRef word = build_word(edit, source);
    unsigned first = group->indices[0].offset % 32;
    unsigned other = first;
    uint32_t selectors = 0;
    bool is_in_order = true;
    for (unsigned i = 0; i < group->count; i++) {
        unsigned offset = group->indices[i].offset % 32;
        bool is_other = offset % 8 != first % 8;
        other = is_other ? offset : other;
        selectors |= (offset / 8 + (is_other ? 4 : 0)) << 8 * i;
        is_in_order &= offset == first + 8 * i;
    }
    if (is_in_order)
        return build_shifted(edit, word, -(int)first);
    LLVMValueRef low = build_shifted(edit, word, -(int)(first % 8));
    LLVMValueRef high = other == first ? low : build_shifted(edit, word, -(int)(other % 8));
    return build_perm(edit, high, low, splat_integer(LLVMTypeOf(word), selectors));
}

/* Whether each index is the same field of a byte. Those may be loaded as one word. */
static bool indices_fill_bytes(const Group *group)
{
    for (unsigned i = 0; i < group->count; i++)
        if (!is_integer_of(group->indices[i].value, 8) ||
            group->indices[i].offset != group->indices[0].offset)
            return false;
    return group->count > 1;
}

static LLVMValueRef build_packed(Edit *edit, const Group *group, bool whole_bytes)
{
    LLVMValueRef word = NULL;
    for (unsigned i = 0; i < group->count; i++) {
        LLVMValueRef byte = whole_bytes ? group->indices[i].value : group->picks[i].index;
        LLVMTypeRef i32 = LLVMInt32TypeInContext(LLVMGetTypeContext(LLVMTypeOf(byte)));
        byte = LLVMBuildIntCast2(builder_of(edit), byte, i32, false, "");
        word = build_joined(edit, LLVMOr, word, build_shifted(edit, byte, 8 * (int)i));
    }
    return whole_bytes ? build_shifted(edit, word, -(int)group->indices[0].offset) : word;
}

static LLVMValueRef build_lookup(Edit *edit, const Group *group, const ByteTable *table)
{
    LLVMValueRef words[MAX_TABLE_WORDS];
    build_table(edit, table, words);
    bool shares_word = group->count > 1 && indices_share_word(group);
    bool fills_bytes = !shares_word && indices_fill_bytes(group);
    LLVMValueRef indices =
        shares_word ? build_shared_indices(edit, group) : build_packed(edit, group, fills_bytes);
    unsigned bits = group->picks[0].index_bits;
    bool has_halves = bits > PERM_INDEX_BITS;
    LLVMValueRef selectors = indices;
    if (shares_word || fills_bytes || has_halves)
        selectors = build_with_constant(edit, LLVMAnd, indices,
                                        low_bits(has_halves ? PERM_INDEX_BITS : bits) * EACH_BYTE);
    LLVMValueRef low = build_perm(edit, words[1], words[0], selectors);
    if (!has_halves)
        return low;
    LLVMValueRef high = build_perm(edit, words[3], words[2], selectors);
    LLVMValueRef halves =
        build_with_constant(edit, LLVMAnd, build_shifted(edit, indices, -1), 0x04040404);
    return build_perm(edit, high, low, build_with_constant(edit, LLVMOr, halves, 0x03020100));
}

/* Groups */

static bool holds_table(Facts *facts, const Pick *pick, const ByteTable *table)
{
    ByteTable own;
    bool is_same = read_table(facts, pick, &own);
    for (unsigned i = 0; i < MAX_TABLE_WORDS; i++)
        is_same &= same_word(own.words[i], table->words[i]);
    return is_same;
}

/* The next step on the way of a byte into a word, or NULL. */
static LLVMValueRef next_in_assembly(LLVMValueRef value)
{
    const Opcodes steps =
        OPCODE(ZExt) | OPCODE(Shl) | OPCODE(Or) | OPCODE(Add) | OPCODE(InsertElement);
    LLVMValueRef user = only_user_nearby(value);
    return user && opcode_bit(opcode_of(user)) & steps ? user : NULL;
}

static bool only_goes_into(LLVMValueRef load, LLVMValueRef word)
{
    LLVMValueRef at = load;
    for (unsigned steps = 0; at && at != word && steps < MAX_ASSEMBLY_STEPS; steps++)
        at = next_in_assembly(at);
    return at == word;
}

static bool is_made_of_picks(Facts *facts, LLVMValueRef word, const Pick *first,
                             const ByteTable *table, Group *group)
{
    *group = (Group){.word = word};
    bool has_first = false;
    for (unsigned i = 0; i < 4; i++) {
        Pick pick;
        if (!read_pick(facts, source_of_byte(facts, word, i).value, &pick) ||
            !read_same_bytes(&pick, first) || !only_goes_into(pick.load, word) ||
            !holds_table(facts, &pick, table))
            return false;
        has_first |= pick.load == first->load;
        add_pick(facts, group, &pick);
    }
    return has_first;
}

/* Four loads whose only use is to fill a word. */
static bool find_word_of_picks(Facts *facts, const Pick *first, const ByteTable *table,
                               Group *group)
{
    LLVMValueRef at = next_in_assembly(first->load);
    for (unsigned steps = 0; at && steps < MAX_ASSEMBLY_STEPS; steps++, at = next_in_assembly(at))
        if (total_bits(LLVMTypeOf(at)) == 32 && is_made_of_picks(facts, at, first, table, group))
            return true;
    return false;
}

/* The later loads in the block whose indices lie in the same word as the first one's. That word is
 * there at the first load, and perm is safe on any index, so they can all be done there. */
static void find_neighbours(Facts *facts, const Pick *first, bool stays_near, Group *group)
{
    *group = (Group){.stays_near = stays_near};
    add_pick(facts, group, first);
    if (is_vector_type(LLVMTypeOf(group->indices[0].value)) &&
        element_bits(LLVMTypeOf(group->indices[0].value)) < 32)
        return;
    LLVMValueRef at = LLVMGetNextInstruction(first->load);
    for (unsigned steps = 0;
         at && group->count < 4 && steps < MAX_DISTANCE && !is_store_to(facts, at, first->object);
         steps++, at = LLVMGetNextInstruction(at)) {
        Pick pick;
        if (!read_pick(facts, at, &pick) || !read_same_bytes(&pick, first) || is_unused(at))
            continue;
        add_pick(facts, group, &pick);
        group->count -= !indices_share_word(group);
    }
}

/* Of taking the load's byte from a word again. In a vector, the back end also extends it. */
static unsigned size_of_extraction(const CostTable *costs, LLVMValueRef load)
{
    FOR_EACH_USE(use, load) {
        if (opcode_of(LLVMGetUser(use)) == LLVMInsertElement)
            return 2u * costs->operation;
    }
    return costs->byte_operand;
}

/* For loads that are used apart. A lookup in more than eight bytes takes three perms. */
static bool pays(const CostTable *costs, const Group *group)
{
    bool has_halves = group->picks[0].index_bits > PERM_INDEX_BITS;
    /* A stack slot also takes stores, and scratch memory or LDS. */
    if (!has_halves && LLVMIsAAllocaInst(group->picks[0].object))
        return true;
    unsigned size = (group->count > 1 ? 3u : 1u) * costs->operation + costs->byte_permute;
    if (has_halves)
        size += 2u * costs->byte_permute + costs->operation + costs->masked_join;
    for (unsigned i = 0; i < group->count; i++)
        size += size_of_extraction(costs, group->picks[i].load);
    return size < group->count * (costs->operation + costs->byte_load);
}

static bool find_group(Rewriter *rw, const Pick *pick, const ByteTable *table, Group *group)
{
    Facts *facts = facts_of(rw);
    const CostTable *costs = costs_of(target_of(rw));
    if (find_word_of_picks(facts, pick, table, group))
        return true;
    find_neighbours(facts, pick, false, group);
    if (group->count < 4) {
        Group near;
        find_neighbours(facts, pick, true, &near);
        *group = near.count > group->count ? near : *group;
    }
    if (!pays(costs, group))
        group->count = 1;
    return pays(costs, group);
}

static void replace_picks(Edit *edit, const Group *group, LLVMValueRef bytes)
{
    if (group->word) {
        replace(edit, group->word,
                LLVMBuildBitCast(builder_of(edit), bytes, LLVMTypeOf(group->word), ""));
        /* Now, so that the slot can go in the same edit. */
        for (unsigned i = 0; i < group->count; i++)
            erase(edit, group->picks[i].load);
        return;
    }
    LLVMValueRef parts[4];
    for (unsigned i = 0; i < group->count; i++)
        parts[i] = LLVMBuildTrunc(builder_of(edit), build_shifted(edit, bytes, -8 * (int)i),
                                  LLVMTypeOf(group->picks[i].load), "");
    for (unsigned i = 0; i < group->count; i++)
        replace(edit, group->picks[i].load, parts[i]);
}

static bool is_candidate(Facts *facts, LLVMValueRef load)
{
    (void)facts;
    return may_be_pick(load);
}

/* t[0] = x; t[1] = y; ((char *)t)[i]  =>  perm(y, x, i) */
static Outcome pick_from_words(Rewriter *rw, LLVMValueRef load)
{
    Facts *facts = facts_of(rw);
    Pick pick;
    ByteTable table;
    Group group;
    if (!has_sub_word_instructions(rw) || is_unused(load) || !read_pick(facts, load, &pick) ||
        !is_reachable(facts, LLVMGetInstructionParent(load)))
        return UNCHANGED;
    if (!read_table(facts, &pick, &table))
        return decline(rw, "the content of the table is not known");
    if (!LLVMIsAAllocaInst(pick.object) && is_uniform_at(facts, pick.index, load))
        return decline(rw, "the index is uniform, and the scalar unit has no perm");
    if (!find_group(rw, &pick, &table, &group))
        return decline(rw, "too few loads go together to save an instruction");
    describe(rw, "%u of the loads from a table of %u bytes become perm", group.count, pick.size);
    Edit *edit = begin_edit(rw);
    if (!edit)
        return UNCHANGED;
    build_before(edit, group.word ? group.word : load);
    replace_picks(edit, &group, build_lookup(edit, &group, &table));
    erase_if_unread(edit, facts, pick.object);
    return CHANGED;
}

const Rule rule_word_pick = {
    .info = {"word.pick", "pick bytes from a small table with perm",
             "A byte that is loaded at a run-time index becomes perm, if the table is at most 16 "
             "bytes of a constant global, or of a stack slot that was filled with whole words, as "
             "in HIP's __byte_perm. Four loads share a perm if they fill a word or take their "
             "indices from one. A slot that is no longer read goes."},
    .phase = PHASE_FORM,
    .opcodes = OPCODE(Load),
    .is_candidate = is_candidate,
    .apply_to_instruction = pick_from_words,
};
