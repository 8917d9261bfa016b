/* The back end traces bytes to their sources to form v_perm and v_dot4, and takes two wrong turns.
 * Bytes that the other rules have put into words are easier to trace, so code that compiled right
 * before may meet these faults afterwards. A guard ends the trace. */
#include "analysis/signed_range.h"
#include "rules/packed/word.h"

enum {
    MAX_DEPTH = 6,   /* the back end traces no further */
    MAX_VISITS = 64, /* with more, a value counts as endangered */
    MAX_GUARDED_ELEMENTS = 16
};

typedef struct Trace {
    Facts *facts;
    LLVMValueRef start;
    unsigned visits_left;
} Trace;

static bool is_exhausted(Trace *trace)
{
    if (trace->visits_left == 0)
        return true;
    trace->visits_left--;
    return false;
}

static unsigned width_of(LLVMValueRef value)
{
    return element_bits(LLVMTypeOf(value));
}

static bool has_opcode(LLVMValueRef value, Opcodes opcodes)
{
    return (opcode_bit(opcode_of(value)) & opcodes) != 0;
}

static bool is_shift(LLVMValueRef value)
{
    return has_opcode(value, OPCODE(Shl) | OPCODE(LShr) | OPCODE(AShr));
}

static bool shifts_whole_bytes(LLVMValueRef shift, unsigned *bytes)
{
    uint64_t amount;
    if (!constant_integer(LLVMGetOperand(shift, 1), &amount) || amount % 8 != 0 ||
        amount >= width_of(shift))
        return false;
    *bytes = (unsigned)amount / 8;
    return true;
}

/* Bytes that a shift fills with the sign. A set of bytes has a bit for each. */

static unsigned all_bytes(LLVMValueRef value)
{
    return (unsigned)low_bits(total_bits(LLVMTypeOf(value)) / 8);
}

static unsigned filled_bytes(LLVMValueRef shift, unsigned bytes)
{
    return all_bytes(shift) & ~(all_bytes(shift) >> bytes);
}

static unsigned bytes_kept_by(uint64_t mask)
{
    unsigned bytes = 0;
    for (unsigned i = 0; i < 8; i++)
        bytes |= (unsigned)((mask >> 8 * i & UINT8_MAX) == UINT8_MAX) << i;
    return bytes;
}

static bool is_picked(LLVMValueRef perm, LLVMValueRef source, unsigned bytes)
{
    uint64_t selectors;
    if (!constant_integer(LLVMGetOperand(perm, 2), &selectors))
        return false;
    unsigned offered = (LLVMGetOperand(perm, 0) == source ? bytes << 4 : 0) |
                       (LLVMGetOperand(perm, 1) == source ? bytes : 0);
    for (unsigned at = 0; at < 32; at += 8)
        if ((selectors >> at & UINT8_MAX) < 8 && has_bit(offered, selectors >> at & UINT8_MAX))
            return true;
    return false;
}

/* Where the user has these bytes of its operand, if it only moves them. */
static unsigned moved_bytes(LLVMValueRef user, LLVMValueRef operand, unsigned bytes)
{
    uint64_t mask;
    unsigned distance;
    if (is_vector_type(LLVMTypeOf(user)) || width_of(user) > 64)
        return 0;
    if (has_opcode(user, OPCODE(Freeze) | OPCODE(Trunc) | OPCODE(ZExt) | OPCODE(SExt)))
        return bytes & all_bytes(user);
    if (opcode_of(user) == LLVMAnd)
        return constant_side(user, &mask) >= 0 ? bytes & bytes_kept_by(mask) : 0;
    if (!is_shift(user) || LLVMGetOperand(user, 0) != operand ||
        !shifts_whole_bytes(user, &distance))
        return 0;
    return opcode_of(user) == LLVMShl ? bytes << distance & all_bytes(user) : bytes >> distance;
}

static bool joins_bytes(Facts *facts, LLVMValueRef user, unsigned bytes)
{
    IntrinsicId id = intrinsic_id_of(facts, user);
    return opcode_of(user) == LLVMOr || id == INTR_LLVM_FSHL || id == INTR_LLVM_FSHR ||
           id == INTR_LLVM_BSWAP || (opcode_of(user) == LLVMMul && has_bit(bytes, 0)) ||
           (opcode_of(user) == LLVMBitCast && width_of(user) == 8);
}

/* Recurs MAX_DEPTH deep. */
static bool traces_fill(Trace *trace, LLVMValueRef user, LLVMValueRef operand, unsigned bytes,
                        unsigned depth)
{
    if (intrinsic_id_of(trace->facts, user) == INTR_PERM)
        return is_picked(user, operand, bytes);
    if (joins_bytes(trace->facts, user, bytes))
        return true;
    bytes = depth < MAX_DEPTH ? moved_bytes(user, operand, bytes) : 0;
    if (bytes)
        FOR_EACH_USE(use, user)
            if (is_exhausted(trace) || traces_fill(trace, LLVMGetUser(use), user, bytes, depth + 1))
                return true;
    return false;
}

/* Products of bytes */

static const Opcodes resizings = OPCODE(Freeze) | OPCODE(Trunc) | OPCODE(ZExt) | OPCODE(SExt);

/* The back end takes vectors apart. */
static const Opcodes element_moves = OPCODE(ExtractElement) | OPCODE(ShuffleVector);

static LLVMValueRef before_element_moves(LLVMValueRef value)
{
    for (unsigned steps = 0; steps < MAX_DEPTH && has_opcode(value, element_moves); steps++)
        value = LLVMGetOperand(value, 0);
    return value;
}

/* The back end finds no byte in a narrower field. */
static bool may_be_byte(LLVMValueRef factor)
{
    uint64_t mask;
    unsigned bytes;
    if (is_vector_type(LLVMTypeOf(factor)) || width_of(factor) == 8 ||
        has_opcode(factor, resizings | element_moves))
        return !LLVMIsConstant(factor);
    if (opcode_of(factor) == LLVMAnd)
        return constant_side(factor, &mask) >= 0 && has_bit(bytes_kept_by(mask), 0);
    return has_opcode(factor, OPCODE(LShr) | OPCODE(AShr)) && shifts_whole_bytes(factor, &bytes);
}

/* Of a vector, one element is enough. */
static bool is_byte(Facts *facts, LLVMValueRef factor)
{
    while (width_of(factor) > 32 && has_opcode(factor, OPCODE(ZExt) | OPCODE(SExt)))
        factor = LLVMGetOperand(factor, 0);
    if (width_of(factor) > 32)
        return !has_opcode(factor, resizings);
    unsigned count = element_count(LLVMTypeOf(factor));
    for (unsigned i = 0; i < count && i < MAX_GUARDED_ELEMENTS; i++) {
        SignedRange range = signed_range(facts, factor, i);
        if (fits_width(range, 8, range.min < 0))
            return true;
    }
    return false;
}

/* The back end makes (a * b) << n of (a << n) * b. */
static LLVMValueRef unscaled_factor(LLVMValueRef product, unsigned side)
{
    LLVMValueRef factor = LLVMGetOperand(product, side);
    return opcode_of(factor) == LLVMShl && LLVMIsConstant(LLVMGetOperand(factor, 1))
               ? LLVMGetOperand(factor, 0)
               : factor;
}

/* A vector that is put together may have such a factor in any element. */
static bool is_scaled(LLVMValueRef product)
{
    const Opcodes scalings = OPCODE(Shl) | OPCODE(InsertElement);
    return has_opcode(LLVMGetOperand(product, 0), scalings) ||
           has_opcode(LLVMGetOperand(product, 1), scalings);
}

/* The back end then narrows the factors. */
static bool is_cut_to_byte(LLVMValueRef product)
{
    LLVMValueRef user = only_user_nearby(product);
    uint64_t mask;
    if (user && opcode_of(user) == LLVMAnd)
        return constant_side(user, &mask) >= 0 && mask <= UINT8_MAX;
    return user && opcode_of(user) == LLVMTrunc && width_of(user) <= 8;
}

static bool may_multiply_bytes(LLVMValueRef value)
{
    return opcode_of(value) == LLVMMul &&
           (is_cut_to_byte(value) ||
            (may_be_byte(unscaled_factor(value, 0)) && may_be_byte(unscaled_factor(value, 1))));
}

static bool multiplies_bytes(Facts *facts, LLVMValueRef value)
{
    value = before_element_moves(value);
    return may_multiply_bytes(value) &&
           (is_cut_to_byte(value) || (is_byte(facts, unscaled_factor(value, 0)) &&
                                      is_byte(facts, unscaled_factor(value, 1))));
}

/* LLVM may regroup these. */
static bool continues_sum(LLVMValueRef value)
{
    return has_opcode(value, OPCODE(Add) | OPCODE(Sub) | OPCODE(InsertElement) | resizings |
                                 element_moves);
}

/* Whether a term is a product of bytes, on the way down from the value. Recurs MAX_DEPTH deep. */
static bool has_product(Trace *trace, LLVMValueRef value, unsigned depth)
{
    if (is_exhausted(trace) || multiplies_bytes(trace->facts, value))
        return true;
    for (int i = depth < MAX_DEPTH && continues_sum(value) ? LLVMGetNumOperands(value) : 0;
         i-- > 0;)
        if (has_product(trace, LLVMGetOperand(value, (unsigned)i), depth + 1))
            return true;
    return false;
}

/* Whether the value goes into a sum beside such a product. Recurs MAX_DEPTH deep. */
static bool meets_product(Trace *trace, LLVMValueRef value, unsigned depth)
{
    FOR_EACH_USE(use, value) {
        LLVMValueRef user = LLVMGetUser(use);
        if (!continues_sum(user))
            continue;
        if (is_exhausted(trace) ||
            (LLVMGetNumOperands(user) == 2 &&
             has_product(trace, LLVMGetOperand(user, LLVMGetOperand(user, 0) == value), 0)) ||
            (depth < MAX_DEPTH && meets_product(trace, user, depth + 1)))
            return true;
    }
    return false;
}

/* In a * b + f(c * d, e), the back end takes any operation f for a sum. A cast may become a mask.
 * Recurs at most MAX_VISITS deep. */
static bool is_taken_for_sum(Trace *trace, LLVMValueRef user)
{
    if (continues_sum(user) && is_scaled(trace->start) && meets_product(trace, trace->start, 0))
        return true;
    if (has_opcode(user, element_moves))
        FOR_EACH_USE(use, user)
            if (is_exhausted(trace) || is_taken_for_sum(trace, LLVMGetUser(use)))
                return true;
    bool is_operation = LLVMIsABinaryOperator(user) ||
                        has_opcode(user, OPCODE(Select) | OPCODE(Trunc)) ||
                        intrinsic_of(trace->facts, user);
    return is_operation && opcode_of(user) != LLVMAdd && meets_product(trace, user, 0);
}

/* The rule */

/* Nearly every product has a constant factor, or is only summed. */
static bool may_hide_in_sum(LLVMValueRef product)
{
    if (!opcode_of(LLVMGetOperand(product, 1)))
        return false;
    FOR_EACH_USE(use, product)
        if (opcode_of(LLVMGetUser(use)) != LLVMAdd)
            return true;
    return is_scaled(product);
}

static bool is_misled(Facts *facts, LLVMValueRef instruction, LLVMValueRef user)
{
    Trace trace = {facts, instruction, MAX_VISITS};
    unsigned bytes = 0;
    if (opcode_of(instruction) == LLVMMul)
        return is_taken_for_sum(&trace, user);
    return shifts_whole_bytes(instruction, &bytes) && bytes > 0 && width_of(instruction) <= 64 &&
           traces_fill(&trace, user, instruction, filled_bytes(instruction, bytes), 0);
}

static bool may_mislead(Facts *facts, LLVMValueRef instruction)
{
    const Opcodes readers = resizings | OPCODE(BitCast) | OPCODE(And) | OPCODE(Or) | OPCODE(Shl) |
                            OPCODE(LShr) | OPCODE(AShr) | OPCODE(Call);
    if (opcode_of(instruction) == LLVMMul)
        return may_hide_in_sum(instruction) && may_multiply_bytes(instruction);
    FOR_EACH_USE(use, instruction)
        if (has_opcode(LLVMGetUser(use), readers) &&
            is_misled(facts, instruction, LLVMGetUser(use)))
            return true;
    return false;
}

static bool can_guard(LLVMTypeRef type)
{
    unsigned count = element_count(type);
    return count == 1 ? !is_vector_type(type) && element_bits(type) <= 64
                      : element_bits(type) <= 32 && count <= MAX_GUARDED_ELEMENTS &&
                            (count <= 4 || count_bits(count) == 1);
}

static LLVMValueRef build_guarded(Edit *edit, LLVMValueRef value)
{
    LLVMTypeRef type = LLVMTypeOf(value);
    LLVMTypeRef word =
        LLVMIntTypeInContext(LLVMGetTypeContext(type), width_of(value) > 32 ? 64 : 32);
    build_after(edit, value);
    LLVMValueRef wide =
        LLVMBuildZExtOrBitCast(builder_of(edit), value, with_element_type(type, word), "");
    LLVMValueRef guarded = emit_guard(edit, wide);
    return LLVMBuildTruncOrBitCast(builder_of(edit), guarded, type, "");
}

/* a * b + (c * d - e)  =>  a * b + (guard(c * d) - e)
 * perm(x >> 8, ...)  =>  perm(guard(x >> 8), ...) */
static Outcome end_trace(Rewriter *rw, LLVMValueRef instruction)
{
    Facts *facts = facts_of(rw);
    bool is_product = opcode_of(instruction) == LLVMMul;
    Faults fault = is_product ? FAULT_BIT(DOT_OF_NO_SUM) : FAULT_BIT(FILLED_BYTE);
    if (!(facts->faults & fault) || !knows_processor(rw) || !can_guard(LLVMTypeOf(instruction)) ||
        (is_product && !target_has(target_of(rw), FEATURE_DOT)))
        return UNCHANGED;
    ValueList misled = {0};
    FOR_EACH_USE(use, instruction)
        if (is_misled(facts, instruction, LLVMGetUser(use)))
            VEC_PUSH(facts->memory, &misled, LLVMGetUser(use));
    if (is_product && misled.count > 0 && !multiplies_bytes(facts, instruction))
        misled.count = 0;
    if (misled.count > 0)
        describe(rw, "the value gets a guard, or the back end may %s (%s)", fault_effect(fault),
                 fault_report(fault));
    Edit *edit = misled.count > 0 ? begin_edit(rw) : NULL;
    LLVMValueRef guarded = edit ? build_guarded(edit, instruction) : NULL;
    for (size_t i = 0; edit && i < misled.count; i++)
        for (int position = LLVMGetNumOperands(misled.items[i]); position-- > 0;)
            if (LLVMGetOperand(misled.items[i], (unsigned)position) == instruction)
                set_operand(edit, misled.items[i], (unsigned)position, guarded);
    VEC_FREE(&misled);
    return edit ? CHANGED : UNCHANGED;
}

const Rule rule_word_guard = {
    .info = {"word.guard", "keep the back end from tracing bytes wrongly",
             "The back end forms a dot product of `a * b + f(c * d, e)` on bytes, whatever `f` is, "
             "and takes the bytes that a signed shift fills in for bytes of its operand. The inner "
             "product and the shift get a guard. The other word rules can lead to both faults, so "
             "keep this one enabled with them."},
    .phase = PHASE_FINISH,
    .opcodes = OPCODE(Mul) | OPCODE(AShr),
    .is_candidate = may_mislead,
    .apply_to_instruction = end_trace,
};
