#include "rules/bytes/present.h"

#include "analysis/effects.h"
#include "analysis/origin.h"

enum {
    MAX_REPLACED = 320,
    SIZE_OF_FOUR = BYTES_IN_WORD * INSTRUCTION
};

typedef enum Fate {
    GOES = 1,
    STAYS
} Fate;

static bool may_go(Facts *facts, LLVMValueRef value)
{
    LLVMOpcode opcode = opcode_of(value);
    return opcode && opcode != LLVMLoad && element_kind(LLVMTypeOf(value)) == LLVMIntegerTypeKind &&
           is_removable(facts, value);
}

static bool set_fate(Memory *memory, Map *fates, LLVMValueRef value, Fate fate)
{
    MapValue *slot = map_insert(memory, fates, value);
    if (slot)
        slot->number = fate;
    return slot != NULL;
}

static bool goes(const Map *fates, LLVMValueRef value)
{
    const MapValue *fate = map_find(fates, value);
    return fate && fate->number == GOES;
}

static bool has_staying_user(const Map *fates, LLVMValueRef value)
{
    FOR_EACH_USE(use, value)
        if (!goes(fates, LLVMGetUser(use)))
            return true;
    return false;
}

static void list_behind_root(const Lifted *lifted, Map *fates, ValueList *list)
{
    const WordProgram *program = &lifted->program;
    Memory *memory = program->facts->memory;
    bool is_used[MAX_WORDS];
    mark_used(program, lifted->results, lifted->count, is_used);
    for (size_t i = 0; i < program->nodes.count; i++) {
        const WordNode *node = &program->nodes.items[i];
        if (is_used[i] && (node->kind == WORD_SOURCE || node->kind == WORD_CONDITION))
            set_fate(memory, fates, node->value, STAYS);
    }
    if (map_find(fates, program->root) || !set_fate(memory, fates, program->root, GOES) ||
        !VEC_PUSH(memory, list, program->root))
        return;
    for (size_t next = 0; next < list->count; next++) {
        LLVMValueRef user = list->items[next];
        for (int i = LLVMGetNumOperands(user); i-- > 0 && list->count < MAX_REPLACED;) {
            LLVMValueRef operand = LLVMGetOperand(user, (unsigned)i);
            if (!map_find(fates, operand) && may_go(program->facts, operand) &&
                set_fate(memory, fates, operand, GOES))
                VEC_PUSH(memory, list, operand);
        }
    }
}

bool find_replaced(const Lifted *lifted, ValueList *replaced)
{
    Map fates = {0};
    list_behind_root(lifted, &fates, replaced);
    for (size_t before = 0; before != replaced->count;) {
        before = replaced->count;
        replaced->count = 1;
        for (size_t i = 1; i < before; i++) {
            LLVMValueRef value = replaced->items[i];
            if (has_staying_user(&fates, value))
                map_find(&fates, value)->number = STAYS;
            else
                replaced->items[replaced->count++] = value;
        }
        replaced->count = before ? replaced->count : 0;
    }
    bool is_complete = replaced->count > 0;
    for (size_t i = 0; i < lifted->phis.count; i++)
        is_complete &= goes(&fates, lifted->phis.items[i]);
    map_clear(&fates);
    return is_complete;
}

/* What the back end spends on a word of bytes, for the unit that the program runs on. */
typedef struct ByteCosts {
    const CostTable *table;
    unsigned packing;
    unsigned least_packing;
    unsigned unpacking;
} ByteCosts;

static ByteCosts byte_costs(const WordProgram *program)
{
    const CostTable *table = program->costs;
    unsigned sum = program->is_scalar ? table->scalar_byte_sum : table->byte_sum;
    unsigned packing = program->is_scalar ? table->scalar_byte_packing : table->byte_packing;
    /* With SDWA an operation also places its byte, so that less is left to pack. */
    unsigned around = sum - SIZE_OF_FOUR;
    unsigned saved = packing < around ? packing : around;
    return (ByteCosts){table, packing, saved, (around - saved) / 2};
}

static unsigned size_of_call(const CostTable *table, IntrinsicId id)
{
    unsigned around = table->byte_sum - SIZE_OF_FOUR;
    switch (id) {
    case INTR_LLVM_SADD_SAT:
    case INTR_LLVM_SSUB_SAT:
        return table->byte_saturation - around;
    case INTR_LLVM_ABS:
        return 2 * SIZE_OF_FOUR;
    default:
        return table->byte_minimum - around;
    }
}

/* Of an operation on four bytes that are already apart. */
static unsigned size_on_vector(const ByteCosts *costs, Facts *facts, LLVMValueRef instruction)
{
    LLVMOpcode opcode = opcode_of(instruction);
    switch (opcode) {
    case LLVMCall:
        return size_of_call(costs->table, intrinsic_id_of(facts, instruction));
    case LLVMSExt:
    case LLVMZExt:
        return element_bits(LLVMTypeOf(LLVMGetOperand(instruction, 0))) == 1 ? SIZE_OF_FOUR : 0;
    case LLVMICmp:
        return costs->table->byte_comparison - costs->table->byte_sum;
    case LLVMTrunc:
    case LLVMPHI:
        return 0;
    default:
        /* Bit operations next to a word are done on the word. */
        if (is_bitwise(opcode))
            return INSTRUCTION;
        return only_moves_bits(opcode) ? 0 : SIZE_OF_FOUR;
    }
}

static bool computes(LLVMOpcode opcode)
{
    return opcode == LLVMAdd || opcode == LLVMSub || opcode == LLVMICmp || opcode == LLVMSelect ||
           opcode == LLVMCall;
}

/* Whether the back end holds a vector's bytes in registers of their own. */
static bool is_held_apart(LLVMValueRef value)
{
    LLVMOpcode opcode = opcode_of(value);
    LLVMTypeRef type = LLVMTypeOf(value);
    return is_vector_type(type) && element_bits(type) == 8 && opcode != LLVMLoad &&
           opcode != LLVMBitCast && opcode != LLVMPHI;
}

static bool takes_words(LLVMValueRef user)
{
    LLVMOpcode opcode = opcode_of(user);
    if (opcode == LLVMFreeze && has_one_use(user)) {
        user = LLVMGetUser(LLVMGetFirstUse(user));
        opcode = opcode_of(user);
    }
    return opcode == LLVMStore || opcode == LLVMPHI ||
           (opcode == LLVMBitCast && element_bits(LLVMTypeOf(user)) >= 32);
}

/* Bytes that go round a loop in phis of their own are joined only once, after it. */
static bool is_packed_after_loop(const Lifted *lifted)
{
    const WordProgram *program = &lifted->program;
    for (size_t i = 0; i < lifted->phis.count; i++) {
        LLVMValueRef phi = lifted->phis.items[i];
        if (!is_vector_type(LLVMTypeOf(phi)) &&
            !in_same_loop(program->facts, LLVMGetInstructionParent(phi),
                          LLVMGetInstructionParent(program->root)))
            return true;
    }
    return false;
}

static void count_ends(const Lifted *lifted, const ByteCosts *costs, Sizes *sizes)
{
    const WordProgram *program = &lifted->program;
    bool is_packed = !is_vector_type(LLVMTypeOf(program->root));
    bool is_unpacked = false;
    if (!is_packed) {
        FOR_EACH_USE(use, program->root)
            *(takes_words(LLVMGetUser(use)) ? &is_packed : &is_unpacked) = true;
    }
    bool is_used[MAX_WORDS];
    mark_used(program, lifted->results, lifted->count, is_used);
    for (size_t i = 0; i < program->nodes.count; i++) {
        const WordNode *node = &program->nodes.items[i];
        if (!is_used[i] || node->kind != WORD_SOURCE)
            continue;
        if (is_held_apart(node->value))
            sizes->in_words += costs->packing;
        else if (is_packed && total_bits(LLVMTypeOf(node->value)) >= 32)
            sizes->present += costs->unpacking;
    }
    if (is_packed && !is_packed_after_loop(lifted))
        sizes->present += lifted->count * costs->least_packing;
    if (is_unpacked)
        sizes->in_words += lifted->count * (BYTES_IN_WORD - 1) * INSTRUCTION;
}

static uint64_t elements_read_by(LLVMValueRef user, LLVMValueRef vector)
{
    unsigned count = element_count(LLVMTypeOf(vector));
    unsigned index;
    if (opcode_of(user) == LLVMExtractElement && constant_element_index(user, &index))
        return bit(index);
    if (opcode_of(user) != LLVMShuffleVector)
        return low_bits(count);
    uint64_t read = 0;
    for (unsigned i = 0; i < LLVMGetNumMaskElements(user); i++) {
        int picked = LLVMGetMaskValue(user, i);
        if (picked >= 0 && LLVMGetOperand(user, (unsigned)picked / count) == vector)
            read |= bit((unsigned)picked % count);
    }
    return read;
}

/* The back end computes only the bytes that are read. */
static unsigned share_that_is_read(LLVMValueRef root, unsigned size)
{
    uint64_t read = 0;
    FOR_EACH_USE(use, root)
        read |= elements_read_by(LLVMGetUser(use), root);
    return size * count_bits(read) / element_count(LLVMTypeOf(root));
}

Sizes compare_sizes(const Lifted *lifted, const ValueList *replaced)
{
    const WordProgram *program = &lifted->program;
    const ByteCosts costs = byte_costs(program);
    unsigned on_vectors = 0;
    unsigned on_scalars = 0;
    unsigned scalars = 0;
    bool has_vector_arithmetic = false;
    for (size_t i = 0; i < replaced->count; i++) {
        LLVMValueRef instruction = replaced->items[i];
        LLVMOpcode opcode = opcode_of(instruction);
        unsigned elements = element_count(LLVMTypeOf(instruction));
        if (elements >= BYTES_IN_WORD) {
            unsigned size = size_on_vector(&costs, program->facts, instruction);
            on_vectors += size * elements / BYTES_IN_WORD;
            has_vector_arithmetic |= size >= SIZE_OF_FOUR;
        }
        if (elements < BYTES_IN_WORD || opcode == LLVMInsertElement) {
            on_scalars += computes(opcode) ? INSTRUCTION : 0;
            scalars += opcode != LLVMBitCast && opcode != LLVMPHI;
        }
    }
    Sizes sizes = {on_vectors + on_scalars, size_of_words(program, lifted->results, lifted->count)};
    if (!has_vector_arithmetic && !(scalars > 0 && lifted->steps > 0))
        return (Sizes){0, sizes.in_words};
    count_ends(lifted, &costs, &sizes);
    /* Where the IR spells out how bytes are moved, up to a third of it fuses. */
    unsigned spelled_out = on_vectors + 2 * scalars * INSTRUCTION / 3;
    if (!has_vector_arithmetic && spelled_out < sizes.present)
        sizes.present = spelled_out;
    sizes.present = share_that_is_read(program->root, sizes.present);
    /* An idle byte is neither computed nor moved. */
    if (lifted->idle_steps > 0 && sizes.present > 0)
        sizes.present -= (sizes.present - 1) * lifted->idle_steps / lifted->steps;
    /* The back end finds some things that we do not count, most of all on the scalar unit. */
    sizes.present -= sizes.present / (program->is_scalar ? 4 : 8);
    return sizes;
}
