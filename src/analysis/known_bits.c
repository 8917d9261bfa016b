#include "analysis/known_bits.h"

#include "analysis/origin.h"

enum {
    MAX_DEPTH = 8,
    MAX_VISITS = 48,
    MAX_PHI_INPUTS = 8,
    MAX_SEARCHED_ARGUMENTS = 64,
    MEMO_BITS = 7
};

/* A complete answer, with the visits and depth that it took. A later query is charged the same and
 * must be able to afford it, so that caching never changes an answer. */
struct RememberedBits {
    LLVMValueRef value;
    uint64_t edition;
    KnownBits known;
    unsigned visits;
    unsigned depth;
};

typedef struct Query {
    Facts *facts;
    unsigned visits_left;
    unsigned depth;
    unsigned deepest; /* above MAX_DEPTH once a limit has been met */
} Query;

static KnownBits of_bits(Query *query, Origin part);
static KnownBits of_scalar(Query *query, LLVMValueRef value);

/* A scalar operand of an operation on vectors serves every element. */
static KnownBits of_operand(Query *query, LLVMValueRef operand, unsigned element)
{
    LLVMTypeRef type = LLVMTypeOf(operand);
    if (!is_vector_type(type))
        return of_scalar(query, operand);
    unsigned width = element_bits(type);
    return of_bits(query, (Origin){operand, element * width, width});
}

static bool says_nothing(KnownBits known, unsigned width)
{
    return known.min == 0 && known.max == low_bits(width);
}

static KnownBits of_phi(Query *query, LLVMValueRef phi, unsigned element, unsigned width)
{
    unsigned count = LLVMCountIncoming(phi);
    bool any = false;
    KnownBits known = unknown_bits(width);
    for (unsigned i = 0; i < count && count <= MAX_PHI_INPUTS; i++) {
        if (LLVMGetIncomingValue(phi, i) == phi)
            continue;
        KnownBits input = of_operand(query, LLVMGetIncomingValue(phi, i), element);
        known = any ? known_either(known, input) : input;
        any = true;
        if (says_nothing(known, width))
            break;
    }
    return known;
}

static KnownBits of_operation(Query *query, LLVMValueRef instruction, unsigned element,
                              IntegerOperation operation)
{
    LLVMOpcode opcode = (LLVMOpcode)operation.opcode;
    Transfer transfer = transfer_of(opcode, operation.detail);
    if (!transfer.function)
        return unknown_bits(operation.width);
    operation.operand_width = operation.width;
    if (transfer.operand_count == 1 || opcode == LLVMICmp) {
        unsigned width = element_bits(LLVMTypeOf(LLVMGetOperand(instruction, 0)));
        if (width == 0 || width > 64)
            return unknown_bits(operation.width);
        operation.operand_width = (uint8_t)width;
    }
    /* Backwards, so that the budget goes to the arms of a select before its condition. */
    KnownBits operands[MAX_INTEGER_OPERANDS];
    bool needs_both = opcode == LLVMAdd || opcode == LLVMSub || opcode == LLVMXor;
    for (unsigned i = transfer.operand_count; i-- > 0;) {
        operands[i] = of_operand(query, LLVMGetOperand(instruction, i), element);
        if (needs_both && says_nothing(operands[i], operation.width))
            return operands[i];
    }
    return known_result(&operation, transfer, operands);
}

static unsigned most_lanes_below(const Facts *facts, IntrinsicId mbcnt)
{
    if (facts->target.wave_size == 32)
        return mbcnt == INTR_MBCNT_LO ? 31 : 0;
    return mbcnt == INTR_MBCNT_LO ? 32 : 31;
}

static KnownBits of_call(Query *query, LLVMValueRef call, unsigned element, uint8_t width)
{
    IntrinsicId id = intrinsic_id_of(query->facts, call);
    switch (id) {
    case INTR_WORKITEM_ID_X:
    case INTR_WORKITEM_ID_Y:
    case INTR_WORKITEM_ID_Z:
        return known_between(0, workgroup_of(query->facts)->largest_id[id - INTR_WORKITEM_ID_X]);
    case INTR_MBCNT_LO:
    case INTR_MBCNT_HI:
        return known_result(&(IntegerOperation){LLVMAdd, 0, width, width}, transfer_of(LLVMAdd, 0),
                            (KnownBits[]){known_between(0, most_lanes_below(query->facts, id)),
                                          of_scalar(query, LLVMGetOperand(call, 1))});
    case INTR_READFIRSTLANE:
        return of_operand(query, LLVMGetOperand(call, 0), element);
    default:
        return of_operation(query, call, element,
                            (IntegerOperation){LLVMCall, (uint16_t)id, width, 0});
    }
}

/* LLVM does not give an argument's position, so it is searched for. */
static LLVMAttributeRef range_of_argument(Facts *facts, LLVMValueRef argument)
{
    for (unsigned i = 0; i < MAX_SEARCHED_ARGUMENTS; i++)
        if (LLVMGetParam(facts->function, i) == argument)
            return declared_attribute(&facts->attribute_kinds, facts->function, ON_ARGUMENT(i),
                                      ATTRIBUTE_RANGE);
    return NULL;
}

bool claimed_range(Facts *facts, LLVMValueRef value, Range guess, Range *range)
{
    LLVMOpcode opcode = opcode_of(value);
    LLVMAttributeRef attribute = NULL;
    /* An intrinsic's declaration says nothing that we do not know. */
    if (intrinsic_of(facts, value))
        attribute = call_site_attribute(&facts->attribute_kinds, value, ON_RESULT, ATTRIBUTE_RANGE);
    else if (opcode == LLVMCall)
        attribute = call_attribute(&facts->attribute_kinds, value, ON_RESULT, ATTRIBUTE_RANGE);
    else if (LLVMIsAArgument(value))
        attribute = range_of_argument(facts, value);
    if (!attribute)
        return (opcode == LLVMCall || opcode == LLVMLoad) && read_range_metadata(value, range);
    *range =
        read_range_attribute(facts->memory, &facts->ranges, attribute, LLVMTypeOf(value), guess);
    return true;
}

static KnownBits with_claims(Facts *facts, LLVMValueRef value, KnownBits known)
{
    Range range;
    bool is_claimed = LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMIntegerTypeKind &&
                      claimed_range(facts, value, (Range){known.min, known.max}, &range);
    return is_claimed && range.first <= range.last
               ? known_both(known, known_between(range.first, range.last))
               : known;
}

static KnownBits of_definition(Query *query, LLVMValueRef value, unsigned element, uint8_t width)
{
    LLVMOpcode opcode = opcode_of(value);
    if (!opcode || opcode == LLVMLoad)
        return with_claims(query->facts, value, unknown_bits(width));
    if (opcode == LLVMCall)
        return with_claims(query->facts, value, of_call(query, value, element, width));
    if (opcode == LLVMPHI)
        return of_phi(query, value, element, width);
    uint16_t predicate = opcode == LLVMICmp ? (uint16_t)LLVMGetICmpPredicate(value) : 0;
    return of_operation(query, value, element,
                        (IntegerOperation){(uint16_t)opcode, predicate, width, 0});
}

/* Every recursion passes through here, at most MAX_DEPTH deep. */
static KnownBits of_element(Query *query, LLVMValueRef value, unsigned element, unsigned width)
{
    if (query->depth == MAX_DEPTH || query->visits_left == 0) {
        query->deepest = MAX_DEPTH + 1;
        return unknown_bits(width);
    }
    query->visits_left--;
    if (++query->depth > query->deepest)
        query->deepest = query->depth;
    KnownBits known = of_definition(query, value, element, (uint8_t)width);
    query->depth--;
    return known;
}

/* Recurs for bits of several elements, each time with fewer. */
static KnownBits of_bits(Query *query, Origin part)
{
    Origin origin = origin_of_bits(part.value, part.offset, part.width);
    uint64_t number;
    if (origin_constant(origin, &number))
        return known_number(number);
    unsigned size = element_bits(LLVMTypeOf(origin.value));
    if (size == 0 || size > 64)
        return unknown_bits(part.width);
    unsigned skipped = origin.offset % size;
    unsigned low = size - skipped;
    if (low >= part.width)
        return known_field(of_element(query, origin.value, origin.offset / size, size), skipped,
                           part.width);
    KnownBits first = of_bits(query, (Origin){origin.value, origin.offset, low});
    return known_pair(
        first, low, of_bits(query, (Origin){origin.value, origin.offset + low, part.width - low}));
}

static RememberedBits *slot_for(const Facts *facts, LLVMValueRef value)
{
    return &facts->remembered_bits[hash_step(0, (uintptr_t)value) >> (64 - MEMO_BITS)];
}

static void remember(Facts *facts, RememberedBits answer)
{
    if (!facts->remembered_bits)
        facts->remembered_bits = memory_allocate(facts->memory, 1 << MEMO_BITS, sizeof answer);
    if (facts->remembered_bits)
        *slot_for(facts, answer.value) = answer;
}

static bool recall(Query *query, LLVMValueRef value, KnownBits *known)
{
    const Facts *facts = query->facts;
    const RememberedBits *slot = facts->remembered_bits ? slot_for(facts, value) : NULL;
    if (!slot || slot->value != value || slot->edition != facts->edition ||
        slot->visits > query->visits_left || query->depth + slot->depth > MAX_DEPTH)
        return false;
    query->visits_left -= slot->visits;
    if (query->depth + slot->depth > query->deepest)
        query->deepest = query->depth + slot->depth;
    *known = slot->known;
    return true;
}

static KnownBits of_scalar(Query *query, LLVMValueRef value)
{
    KnownBits known;
    uint64_t number;
    if (recall(query, value, &known))
        return known;
    if (constant_bits(value, &number))
        return known_number(number);
    LLVMTypeRef type = LLVMTypeOf(value);
    unsigned width = element_bits(type);
    if (width == 0 || width > 64 || is_vector_type(type))
        return unknown_bits(64);

    const Query before = *query;
    query->deepest = query->depth;
    known = may_hide_origin(value) ? of_bits(query, (Origin){value, 0, width})
                                   : of_element(query, value, 0, width);
    unsigned visits = before.visits_left - query->visits_left;
    if (query->deepest <= MAX_DEPTH && visits > 1 && !query->facts->is_editing)
        remember(query->facts, (RememberedBits){value, query->facts->edition, known, visits,
                                                query->deepest - query->depth});
    if (before.deepest > query->deepest)
        query->deepest = before.deepest;
    return known;
}

KnownBits known_bits(Facts *facts, LLVMValueRef value)
{
    return of_scalar(&(Query){facts, .visits_left = MAX_VISITS}, value);
}

KnownBits known_bits_at(Facts *facts, LLVMValueRef value, unsigned offset, unsigned width)
{
    /* Each element takes its own walk. */
    unsigned size = element_bits(LLVMTypeOf(value));
    unsigned elements = size >= 8 && size < width ? width / size : 1;
    return of_bits(&(Query){facts, .visits_left = MAX_VISITS * elements},
                   (Origin){value, offset, width});
}
