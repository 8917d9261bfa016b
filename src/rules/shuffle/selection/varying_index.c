#include "rules/shuffle/selection/varying_index.h"

#include "rules/shuffle/selection/build.h"

enum {
    MAX_PEELED = 8,
    SELECTOR_BITS = 4
};

#define EVERY_SELECTOR 0x11111111u

/* Each used lane reads (`value` >> shift, in its low `bits`) ^ offset[lane]. */
typedef struct Index {
    LLVMValueRef value;
    unsigned shift;
    unsigned bits;
    Lanes used;
    uint8_t offset[MAX_LANES];
} Index;

static Index read_known_part(Rewriter *rw, const Call *call, Lanes used)
{
    IndexField field = index_field(target_of(rw), call->intrinsic);
    Index index = {.value = operand(call, ROLE_LANE), .shift = field.shift, .used = used};
    LaneOperand values = lane_values(facts_of(rw), index.value);
    uint64_t last = field.span - 1;
    uint64_t unknown = 0;
    FOR_EACH_LANE(lane, used)
        unknown |= ~number_in_lane(&values, lane).known >> field.shift & last;
    index.bits = bit_length(unknown);
    FOR_EACH_LANE(lane, used) {
        uint64_t known = number_in_lane(&values, lane).bits >> field.shift & last;
        index.offset[lane] = (uint8_t)((lane & ~last) | (known & ~low_bits(index.bits)));
    }
    return index;
}

/* Drops an operand of the index that is known in every lane and leaves the other's bits apart. */
static bool peel_operand(Facts *facts, Index *index, unsigned position)
{
    LLVMOpcode opcode = opcode_of(index->value);
    LaneOperand values = lane_values(facts, LLVMGetOperand(index->value, position));
    uint64_t field = low_bits(index->bits) << index->shift;
    uint64_t watched = opcode == LLVMAdd ? low_bits(index->shift + index->bits) : field;
    FOR_EACH_LANE(lane, index->used) {
        PartialNumber number = number_in_lane(&values, lane);
        uint64_t changed = opcode == LLVMAnd ? ~number.bits : number.bits;
        if ((watched & ~number.known) || (opcode != LLVMXor && (changed & watched)))
            return false;
    }
    FOR_EACH_LANE(lane, opcode == LLVMXor ? index->used : 0)
        index->offset[lane] ^=
            (uint8_t)((number_in_lane(&values, lane).bits & field) >> index->shift);
    index->value = LLVMGetOperand(index->value, 1 - position);
    return true;
}

static bool peel_shift(Index *index)
{
    uint64_t amount;
    if (opcode_of(index->value) != LLVMShl ||
        !constant_integer(LLVMGetOperand(index->value, 1), &amount) || amount > index->shift)
        return false;
    index->shift -= (unsigned)amount;
    index->value = LLVMGetOperand(index->value, 0);
    return true;
}

static bool peel_select(Facts *facts, Index *index)
{
    LLVMValueRef condition = LLVMGetOperand(index->value, 0);
    for (unsigned arm = 1; arm <= 2; arm++) {
        if (!(index->used & lanes_that_may_see(facts, condition, arm == 2))) {
            index->value = LLVMGetOperand(index->value, arm);
            return true;
        }
    }
    return false;
}

static bool peel(Facts *facts, Index *index)
{
    switch (opcode_of(index->value)) {
    case LLVMAdd:
    case LLVMAnd:
    case LLVMOr:
    case LLVMXor:
        return peel_operand(facts, index, 1) || peel_operand(facts, index, 0);
    case LLVMSelect:
        return peel_select(facts, index);
    default:
        return peel_shift(index);
    }
}

static bool peel_to_uniform(Facts *facts, Index *index, LLVMValueRef user)
{
    for (unsigned steps = 0; !is_uniform_at(facts, index->value, user); steps++)
        if (steps == MAX_PEELED || !peel(facts, index))
            return false;
    return true;
}

static unsigned first_used(const Index *index)
{
    return trailing_zeros(index->used) % MAX_LANES;
}

static bool has_one_offset(const Index *index, uint64_t *offset)
{
    *offset = index->offset[first_used(index)];
    FOR_EACH_LANE(lane, index->used)
        if (index->offset[lane] != *offset)
            return false;
    return true;
}

/* Whether all lanes read their own row, or all read the other row of their 32. */
static bool stays_in_rows(const Index *index, bool *crosses)
{
    unsigned first = first_used(index);
    unsigned rows = (index->offset[first] ^ first) / ROW_LANES;
    *crosses = rows == 1;
    FOR_EACH_LANE(lane, index->used)
        if ((index->offset[lane] ^ lane) / ROW_LANES != rows)
            return false;
    return index->bits <= SELECTOR_BITS && rows <= 1;
}

static bool has_same_offsets_in_rows(const Index *index, uint64_t *selectors)
{
    uint64_t fixed = 0;
    *selectors = 0;
    FOR_EACH_LANE(lane, index->used) {
        unsigned at = lane % ROW_LANES * SELECTOR_BITS;
        uint64_t selector = (uint64_t)(index->offset[lane] % ROW_LANES) << at;
        uint64_t place = low_bits(SELECTOR_BITS) << at;
        if ((*selectors ^ selector) & place & fixed)
            return false;
        *selectors |= selector;
        fixed |= place;
    }
    return true;
}

IndexPlan plan_varying_index(Rewriter *rw, const Call *call, Lanes used, const Request *request)
{
    bool may_read_inactive =
        request->if_inactive == GETS_ANYTHING || request->active == all_lanes(facts_of(rw));
    const Target *target = target_of(rw);
    Index whole = read_known_part(rw, call, used);
    Index peeled = whole;
    IndexPlan plan = {0};
    bool in_rows = stays_in_rows(&whole, &plan.crosses_rows);
    if (whole.bits > 0 && peel_to_uniform(facts_of(rw), &peeled, call->value)) {
        if (may_read_inactive && has_one_offset(&peeled, &plan.constant))
            plan.form = INDEX_ONE_LANE;
        else if (in_rows && target_has(target, FEATURE_PERMLANE16) &&
                 !target_has(target, FEATURE_PERMLANE16_VAR) &&
                 has_same_offsets_in_rows(&peeled, &plan.constant))
            plan.form = INDEX_UNIFORM_IN_ROW;
        /* This form takes a select for each word, so it is longer if several words share the
         * address. */
        else if (request->may_test_lanes && request->repeats == 1 &&
                 has_one_offset(&peeled, &plan.constant))
            plan.form = INDEX_ONE_LANE_OR_ZERO;
    }
    if (!plan.form && in_rows && target_has(target, FEATURE_PERMLANE16_VAR)) {
        plan.form = INDEX_ANY_IN_ROW;
        peeled = whole;
        peeled.bits = SELECTOR_BITS;
        for (unsigned steps = 0; steps < MAX_PEELED; steps++)
            if (opcode_of(peeled.value) == LLVMXor || !peel(facts_of(rw), &peeled))
                break;
    }
    plan.value = peeled.value;
    plan.shift = peeled.shift;
    plan.bits = peeled.bits;
    return plan;
}

typedef struct IndexedMove {
    Edit *edit;
    LLVMValueRef original;
    IntrinsicId id;
    unsigned selector_count;
    LLVMValueRef selectors[2];
    LLVMValueRef is_active; /* if not NULL, the result is 0 where this is false */
} IndexedMove;

static LLVMValueRef build_word(const void *context, LLVMValueRef word, LLVMValueRef fill)
{
    const IndexedMove *move = context;
    LLVMTypeRef type = LLVMTypeOf(word);
    LLVMTypeRef flag = LLVMInt1TypeInContext(LLVMGetTypeContext(type));
    LLVMValueRef arguments[6];
    unsigned count = 0;
    if (move->id != INTR_READLANE)
        arguments[count++] = fill ? fill : LLVMGetPoison(type);
    arguments[count++] = word;
    for (unsigned i = 0; i < move->selector_count; i++)
        arguments[count++] = move->selectors[i];
    if (move->id != INTR_READLANE) {
        arguments[count++] = LLVMConstNull(flag);    /* fetch no inactive lane */
        arguments[count++] = LLVMConstAllOnes(flag); /* but give 0 for it */
    }
    LLVMValueRef call = emit_intrinsic(move->edit, move->id, type, arguments, count);
    copy_call_metadata(move->original, call);
    return move->is_active ? LLVMBuildSelect(builder_of(move->edit), move->is_active, call,
                                             LLVMConstNull(type), "")
                           : call;
}

static LLVMValueRef xor_with(Rewriter *rw, Edit *edit, LLVMValueRef value, uint32_t constant)
{
    return constant ? LLVMBuildXor(builder_of(edit), value, constant_i32(rw, constant), "") : value;
}

LLVMValueRef build_varying_index(Rewriter *rw, Edit *edit, const Call *call, const IndexPlan *plan)
{
    LLVMBuilderRef builder = builder_of(edit);
    LLVMValueRef index = plan->value;
    if (plan->shift)
        index = LLVMBuildLShr(builder, index, constant_i32(rw, plan->shift), "");
    /* The hardware ignores what lies above a lane number or a selector. */
    if (plan->form == INDEX_ONE_LANE_OR_ZERO ||
        (plan->form != INDEX_ANY_IN_ROW && bit(plan->bits) != target_of(rw)->wave_size))
        index = LLVMBuildAnd(builder, index, constant_i32(rw, (uint32_t)low_bits(plan->bits)), "");

    IndexedMove move = {edit, call->value, INTR_READLANE, 1, {index}, NULL};
    uint32_t low = (uint32_t)plan->constant;
    uint32_t high = (uint32_t)(plan->constant >> 32);
    if (plan->form == INDEX_ONE_LANE) {
        move.selectors[0] = xor_with(rw, edit, index, low);
    } else if (plan->form == INDEX_ONE_LANE_OR_ZERO) {
        move.selectors[0] = xor_with(rw, edit, index, low);
        move.is_active = build_is_active(rw, edit, move.selectors[0]);
    } else if (plan->form == INDEX_UNIFORM_IN_ROW) {
        index = LLVMBuildMul(builder, index, constant_i32(rw, EVERY_SELECTOR), "");
        move.id = plan->crosses_rows ? INTR_PERMLANEX16 : INTR_PERMLANE16;
        move.selector_count = 2;
        move.selectors[0] = xor_with(rw, edit, index, low);
        move.selectors[1] = high == low ? move.selectors[0] : xor_with(rw, edit, index, high);
    } else {
        move.id = plan->crosses_rows ? INTR_PERMLANEX16_VAR : INTR_PERMLANE16_VAR;
    }
    return build_in_words(edit, operand(call, ROLE_SOURCE), NULL, build_word, &move);
}

const char *name_index_plan(const IndexPlan *plan)
{
    if (plan->form == INDEX_ONE_LANE)
        return "readlane";
    if (plan->form == INDEX_ONE_LANE_OR_ZERO)
        return "readlane, or 0 if that lane is inactive";
    if (plan->form == INDEX_UNIFORM_IN_ROW)
        return plan->crosses_rows ? "permlanex16" : "permlane16";
    return plan->crosses_rows ? "permlanex16.var" : "permlane16.var";
}
