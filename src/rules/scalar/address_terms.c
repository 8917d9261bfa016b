#include "rules/scalar/address_terms.h"

#include "analysis/base_offset.h"
#include "analysis/known_bits.h"
#include "target/convention.h"

enum {
    MAX_STEPS = 8,
    MAX_DEPTH = 5,
    MAX_COMPARED_DEPTH = 3,
    MAX_SOURCES = 32
};

typedef struct Splitter {
    Facts *facts;
    LLVMValueRef access;
    AddressTerms *address;
} Splitter;

static unsigned width_of(LLVMValueRef value)
{
    return element_bits(LLVMTypeOf(value));
}

static uint64_t extended(const Term *term, uint64_t number)
{
    return term->is_signed ? (uint64_t)sign_extend(number, width_of(term->value)) : number;
}

/* Whether the operation gives the same before and after the term's extension. */
static bool commutes_with_extension(const Term *term)
{
    if (opcode_of(term->value) == LLVMOr)
        return LLVMGetIsDisjoint(term->value);
    return width_of(term->value) == 64 ||
           (term->is_signed ? LLVMGetNSW(term->value) : LLVMGetNUW(term->value));
}

static Term part_of(Term term, unsigned position)
{
    term.value = LLVMGetOperand(term.value, position);
    term.is_never_negative = false;
    return term;
}

static bool is_uniform(Splitter *splitter, LLVMValueRef value)
{
    return is_uniform_at(splitter->facts, value, splitter->access);
}

/* Taking apart a sum that others use too would compute it twice, but a constant costs nothing. */
static bool should_split_sum(Splitter *splitter, LLVMValueRef sum, bool is_private)
{
    LLVMValueRef right = LLVMGetOperand(sum, 1);
    return LLVMIsAConstantInt(right) ||
           (is_private &&
            is_uniform(splitter, LLVMGetOperand(sum, 0)) != is_uniform(splitter, right));
}

/* Recurs at most MAX_DEPTH deep. `is_private`: only this index uses what lies above the term. */
static bool add_term(Splitter *splitter, Term term, unsigned depth, bool is_private)
{
    AddressTerms *address = splitter->address;
    LLVMValueRef value = term.value;
    uint64_t number;
    if (constant_integer(value, &number)) {
        address->constant += term.scale * extended(&term, number);
        return true;
    }
    LLVMOpcode opcode = depth < MAX_DEPTH ? opcode_of(value) : 0;
    term.is_uniform = is_uniform(splitter, value);
    is_private = is_private && opcode && has_one_use(value);
    if (opcode == LLVMZExt || (opcode == LLVMSExt && (term.is_signed || width_of(value) == 64))) {
        term = part_of(term, 0);
        term.is_never_negative = opcode == LLVMZExt && LLVMGetNNeg(value);
        term.is_signed = opcode == LLVMSExt;
        return add_term(splitter, term, depth + 1, is_private);
    }
    if (opcode == LLVMAdd || opcode == LLVMOr) {
        /* A number that is never negative may be extended either way. */
        Term sum = term;
        sum.is_signed |= sum.is_never_negative && !commutes_with_extension(&sum);
        if (commutes_with_extension(&sum) && should_split_sum(splitter, value, is_private))
            return add_term(splitter, part_of(sum, 0), depth + 1, is_private) &&
                   add_term(splitter, part_of(sum, 1), depth + 1, is_private);
    }
    if (opcode == LLVMSub && constant_integer(LLVMGetOperand(value, 1), &number)) {
        Term difference = term;
        difference.is_signed |= term.is_never_negative && !commutes_with_extension(&term);
        if (commutes_with_extension(&difference)) {
            address->constant -= term.scale * extended(&difference, number);
            return add_term(splitter, part_of(difference, 0), depth + 1, is_private);
        }
    }
    /* Under offset32, two accesses lie too close for such a sum to have wrapped in one alone. */
    if ((opcode == LLVMAdd || opcode == LLVMSub) && width_of(value) == 32 && term.scale % 2 == 0 &&
        (splitter->facts->assumptions & ASSUME_OFFSET32) &&
        constant_integer(LLVMGetOperand(value, 1), &number)) {
        address->may_wrap = true;
        address->constant +=
            term.scale * (uint64_t)sign_extend(opcode == LLVMSub ? -number : number, 32);
        return add_term(splitter, part_of(term, 0), depth + 1, is_private);
    }
    if ((opcode == LLVMShl || opcode == LLVMMul) && is_private && !term.is_uniform &&
        commutes_with_extension(&term) && constant_integer(LLVMGetOperand(value, 1), &number) &&
        (opcode == LLVMMul || number < width_of(value))) {
        term.scale *= opcode == LLVMShl ? bit((unsigned)number) : extended(&term, number);
        return add_term(splitter, part_of(term, 0), depth + 1, is_private);
    }
    if (address->count == MAX_TERMS)
        return false;
    address->terms[address->count++] = term;
    return true;
}

static bool add_step(Splitter *splitter, LLVMValueRef step)
{
    AddressTerms *address = splitter->address;
    ElementSteps steps;
    if (!split_element_pointer(splitter->facts, step, &steps))
        return false;
    address->constant += steps.offset;
    unsigned first = address->count;
    for (unsigned i = 0; i < steps.count; i++) {
        Term term = {steps.indices[i], step, steps.scales[i], .is_signed = true};
        if (width_of(term.value) > 64 || !add_term(splitter, term, 0, true))
            return false;
    }
    bool is_step_uniform = true;
    for (unsigned i = first; i < address->count; i++)
        is_step_uniform &= address->terms[i].is_uniform;
    for (unsigned i = first; i < address->count; i++)
        address->terms[i].is_step_uniform = is_step_uniform;
    return true;
}

static bool is_thread_id(Facts *facts, LLVMValueRef value)
{
    if (LLVMIsAArgument(value))
        return is_shader_convention(LLVMGetFunctionCallConv(facts->function));
    IntrinsicId id = intrinsic_id_of(facts, value);
    return (id >= INTR_WORKITEM_ID_X && id <= INTR_WORKITEM_ID_Z) || id == INTR_MBCNT_LO ||
           id == INTR_MBCNT_HI;
}

static bool can_split(LLVMValueRef value)
{
    LLVMOpcode opcode = opcode_of(value);
    if (opcode == LLVMOr)
        return LLVMGetIsDisjoint(value);
    return (opcode == LLVMAdd || opcode == LLVMShl || opcode == LLVMMul) && has_one_use(value) &&
           (width_of(value) == 64 || LLVMGetNSW(value) || LLVMGetNUW(value));
}

/* Whether it seems small, or to have a small term if `is_split`. Recurs at most MAX_DEPTH deep. */
static bool looks_small(Facts *facts, LLVMValueRef value, bool is_split, unsigned depth)
{
    LLVMOpcode opcode = depth < MAX_DEPTH ? opcode_of(value) : 0;
    switch (opcode) {
    case LLVMAnd:
    case LLVMLShr:
    case LLVMURem:
        return true;
    case LLVMCall:
        return is_thread_id(facts, value) || intrinsic_id_of(facts, value) == INTR_LLVM_UMIN;
    case LLVMZExt:
    case LLVMSExt:
        value = LLVMGetOperand(value, 0);
        return width_of(value) < 32 || looks_small(facts, value, is_split, depth + 1);
    case LLVMAdd:
    case LLVMOr:
    case LLVMShl:
    case LLVMMul:
        is_split = is_split && can_split(value);
        if (LLVMIsConstant(LLVMGetOperand(value, 1)))
            return looks_small(facts, LLVMGetOperand(value, 0), is_split, depth + 1);
        is_split &= opcode == LLVMAdd || opcode == LLVMOr;
        if (looks_small(facts, LLVMGetOperand(value, 0), is_split, depth + 1) == is_split)
            return is_split;
        return looks_small(facts, LLVMGetOperand(value, 1), is_split, depth + 1);
    default:
        return false;
    }
}

static bool has_small_index(Facts *facts, LLVMValueRef pointer)
{
    for (unsigned step = 0; step < MAX_STEPS && opcode_of(pointer) == LLVMGetElementPtr; step++) {
        for (int i = LLVMGetNumOperands(pointer); --i > 0;)
            if (looks_small(facts, LLVMGetOperand(pointer, (unsigned)i), true, 0))
                return true;
        pointer = LLVMGetOperand(pointer, 0);
    }
    return false;
}

bool may_gain_by_ranges(Facts *facts, LLVMValueRef access)
{
    LLVMValueRef pointer = LLVMGetOperand(access, (unsigned)address_position(access));
    if (!has_small_index(facts, pointer))
        return false;
    ElementSteps steps;
    unsigned indices = 0;
    for (unsigned step = 0; step < MAX_STEPS && split_element_pointer(facts, pointer, &steps);
         step++) {
        indices += steps.count;
        pointer = LLVMGetOperand(pointer, 0);
        if (steps.count == 0)
            continue;
        LLVMValueRef index = steps.indices[0];
        bool is_extended = opcode_of(index) == LLVMZExt || opcode_of(index) == LLVMSExt;
        if (indices > 1 || count_bits(steps.scales[0]) != 1 ||
            can_split(is_extended ? LLVMGetOperand(index, 0) : index))
            return true;
    }
    return false;
}

bool find_address_terms(Facts *facts, LLVMValueRef access, AddressTerms *address)
{
    Splitter splitter = {facts, access, address};
    LLVMValueRef steps[MAX_STEPS];
    unsigned count = 0;
    LLVMValueRef pointer = LLVMGetOperand(access, (unsigned)address_position(access));
    for (; !is_uniform(&splitter, pointer); pointer = LLVMGetOperand(pointer, 0)) {
        if (opcode_of(pointer) != LLVMGetElementPtr || count == MAX_STEPS)
            return false;
        steps[count++] = pointer;
    }
    address->base = pointer;
    address->constant = address->count = 0;
    address->may_wrap = false;
    while (count > 0)
        if (!add_step(&splitter, steps[--count]))
            return false;
    return address->count > 0 && !address->terms[0].is_step_uniform;
}

/* Before LLVM has optimized, each access computes its index anew. The next two recur at most
 * MAX_COMPARED_DEPTH deep. */
static int compared_operands(LLVMValueRef value, unsigned depth)
{
    bool is_arithmetic = LLVMIsABinaryOperator(value) || LLVMIsACastInst(value);
    return is_arithmetic && depth < MAX_COMPARED_DEPTH && !is_float_type(LLVMTypeOf(value))
               ? LLVMGetNumOperands(value)
               : 0;
}

static bool are_equal(LLVMValueRef a, LLVMValueRef b, unsigned depth)
{
    if (a == b)
        return true;
    int count = compared_operands(a, depth);
    if (count == 0 || opcode_of(a) != opcode_of(b) || LLVMTypeOf(a) != LLVMTypeOf(b))
        return false;
    while (count-- > 0)
        if (!are_equal(LLVMGetOperand(a, (unsigned)count), LLVMGetOperand(b, (unsigned)count),
                       depth + 1))
            return false;
    return true;
}

static uint64_t hash_of(LLVMValueRef value, unsigned depth)
{
    int count = compared_operands(value, depth);
    uint64_t hash = count ? opcode_of(value) : (uintptr_t)value;
    while (count-- > 0)
        hash = hash_step(hash, hash_of(LLVMGetOperand(value, (unsigned)count), depth + 1));
    return hash;
}

bool have_same_terms(const AddressTerms *a, const AddressTerms *b)
{
    if (a->base != b->base || a->count != b->count)
        return false;
    for (unsigned i = 0; i < a->count; i++)
        if (!are_equal(a->terms[i].value, b->terms[i].value, 0) ||
            a->terms[i].scale != b->terms[i].scale ||
            a->terms[i].is_signed != b->terms[i].is_signed)
            return false;
    return true;
}

uint64_t hash_of_terms(const AddressTerms *address)
{
    uint64_t hash = 0;
    for (const Term *term = address->terms; term < address->terms + address->count; term++)
        hash = hash_step(hash_step(hash, hash_of(term->value, 0)), term->scale);
    return hash;
}

bool depends_on_thread(Facts *facts, LLVMValueRef value)
{
    LLVMValueRef start = LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(facts->function));
    LLVMValueRef sources[MAX_SOURCES] = {value};
    unsigned count = 1;
    for (unsigned next = 0; next < count; next++) {
        LLVMValueRef source = sources[next];
        bool is_instruction = LLVMIsAInstruction(source);
        if (is_uniform_at(facts, source, is_instruction ? source : start))
            continue;
        if (is_thread_id(facts, source))
            return true;
        for (int i = is_instruction ? LLVMGetNumOperands(source) : 0; i-- > 0;) {
            LLVMValueRef input = LLVMGetOperand(source, (unsigned)i);
            unsigned at = 0;
            while (at < count && sources[at] != input)
                at++;
            if (at == count && count < MAX_SOURCES && !LLVMIsConstant(input))
                sources[count++] = input;
        }
    }
    return false;
}

uint64_t reach_of(Facts *facts, const Term *term)
{
    uint64_t largest = known_bits(facts, term->value).max;
    uint64_t largest_signed = low_bits(width_of(term->value) - 1);
    if (term->is_never_negative && largest > largest_signed)
        largest = largest_signed;
    /* The limit keeps a sum of all terms from wrapping. */
    uint64_t limit = INT64_MAX / 2 / MAX_TERMS;
    if ((term->is_signed && largest > largest_signed) ||
        (term->scale && largest > limit / term->scale))
        return UINT64_MAX;
    return largest * term->scale;
}
