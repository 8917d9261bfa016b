/* A descriptor must be in scalar registers. If a part of it is uniform but comes from the vector
 * unit, the back end still wraps each access in a loop over the lanes. */
#include "analysis/lanes/activity.h"
#include "analysis/lanes/scalar_faults.h"
#include "engine/emit.h"
#include "rules/catalogue.h"
#include "rules/scalar/scalar_unit.h"
#include "support/bits.h"
#include "target/address_space.h"
#include "target/registers.h"

enum {
    MAX_PARTS = 32
};

/* The instructions that a descriptor is computed from, back to those of the vector unit. */
typedef struct Parts {
    unsigned count;
    uint32_t in_vector_register; /* a bit for each */
    LLVMValueRef values[MAX_PARTS];
} Parts;

static bool add_part(Facts *facts, Parts *parts, LLVMValueRef value)
{
    if (!LLVMIsAInstruction(value))
        return true;
    bool is_scalar = runs_on_scalar_unit(facts, value);
    /* These give scalar registers wherever their operands are. */
    if (is_scalar && (LLVMIsALoadInst(value) || is_always_uniform(facts, value)))
        return true;
    for (unsigned i = 0; i < parts->count; i++)
        if (parts->values[i] == value)
            return true;
    if (parts->count == MAX_PARTS)
        return false;
    parts->in_vector_register |= (uint32_t)!is_scalar << parts->count;
    parts->values[parts->count++] = value;
    return true;
}

static bool is_division(LLVMOpcode opcode)
{
    return opcode == LLVMUDiv || opcode == LLVMSDiv || opcode == LLVMURem || opcode == LLVMSRem;
}

static bool find_parts(Facts *facts, const Call *call, Parts *parts)
{
    parts->count = parts->in_vector_register = 0;
    for (unsigned i = 0, count = LLVMGetNumArgOperands(call->value); i < count; i++)
        if (is_descriptor_operand(facts, call->value, i) &&
            !add_part(facts, parts, argument(call, i)))
            return false;
    for (unsigned next = 0; next < parts->count; next++) {
        LLVMValueRef part = parts->values[next];
        /* A truth value is a mask of lanes, which is scalar anyway. */
        if (has_bit(parts->in_vector_register, next) || is_division(opcode_of(part)))
            continue;
        for (int i = 0, count = LLVMGetNumOperands(part); i < count; i++) {
            LLVMValueRef input = LLVMGetOperand(part, (unsigned)i);
            if (element_bits(LLVMTypeOf(input)) != 1 && !add_part(facts, parts, input))
                return false;
        }
    }
    return true;
}

static bool is_all_uniform(Facts *facts, const Call *call)
{
    for (unsigned i = LLVMGetNumArgOperands(call->value); i-- > 0;)
        if (is_descriptor_operand(facts, call->value, i) &&
            !is_uniform_at(facts, argument(call, i), call->value))
            return false;
    return true;
}

/* A narrow load is read after its extension, which costs nothing. */
static LLVMValueRef widened(LLVMValueRef part)
{
    LLVMValueRef user = has_one_use(part) ? LLVMGetUser(LLVMGetFirstUse(part)) : NULL;
    bool is_narrow = element_bits(LLVMTypeOf(part)) == 8 || element_bits(LLVMTypeOf(part)) == 16;
    return is_narrow && user && (opcode_of(user) == LLVMZExt || opcode_of(user) == LLVMSExt) ? user
                                                                                             : part;
}

/* LLVM drops a read of what it knows to be uniform, unless a guard hides that. It does not look at
 * loads. These may yet become scalar, and then the read is free only without a guard. */
static bool needs_guard(LLVMValueRef part)
{
    return !LLVMIsALoadInst(part) || is_float_type(LLVMTypeOf(part)) || widened(part) != part;
}

static bool can_read(Facts *facts, LLVMValueRef part)
{
    LLVMValueRef value = widened(part);
    LLVMTypeRef type = LLVMTypeOf(value);
    return is_register_type(type) && bits_in_element(type) >= 32 &&
           !(needs_guard(part) && is_vector_type(type)) && !may_fail_as_scalar(facts, value);
}

static void read_first_lane(Edit *edit, LLVMValueRef part)
{
    bool is_guarded = needs_guard(part);
    LLVMValueRef value = widened(part);
    LLVMValueRef source = LLVMGetPoison(LLVMTypeOf(value));
    build_after(edit, value);
    if (is_guarded)
        source = emit_guard(edit, source);
    LLVMValueRef read = emit_intrinsic(edit, INTR_READFIRSTLANE, LLVMTypeOf(value), &source, 1);
    redirect_uses(edit, value, read);
    set_operand(edit, is_guarded ? source : read, 0, value);
}

/* make.buffer.rsrc(p + fptoui(u))  =>  make.buffer.rsrc(p + readfirstlane(fptoui(u))) */
static Outcome make_descriptor_scalar(Rewriter *rw, const Call *call)
{
    Facts *facts = facts_of(rw);
    Parts parts;
    if (!find_parts(facts, call, &parts) || !parts.in_vector_register ||
        !is_all_uniform(facts, call) ||
        is_unused(call->value) != (LLVMGetTypeKind(result_type(call)) == LLVMVoidTypeKind) ||
        !facts->target.generation || !is_in_reachable_block(facts, call->value) ||
        may_run_inactive_lanes(facts) || has_convergence_tokens(facts->function))
        return UNCHANGED;
    for (unsigned i = 0; i < parts.count; i++)
        if (has_bit(parts.in_vector_register, i) && !can_read(facts, parts.values[i]))
            return decline(rw, "a part of the descriptor must stay in a vector register");
    Edit *edit = begin_edit(rw);
    if (!edit)
        return UNCHANGED;
    for (unsigned i = 0; i < parts.count; i++)
        if (has_bit(parts.in_vector_register, i))
            read_first_lane(edit, parts.values[i]);
    return CHANGED;
}

static bool is_constant_load(LLVMValueRef load)
{
    unsigned space = LLVMGetPointerAddressSpace(LLVMTypeOf(LLVMGetOperand(load, 0)));
    return space == CONSTANT_SPACE || space == CONSTANT_32BIT_SPACE;
}

/* Nearly every descriptor is an argument, or is loaded whole from constant memory. */
static inline bool is_computed(const Call *call, Role role)
{
    if (!has_operand(call, role))
        return false;
    LLVMValueRef value = operand(call, role);
    LLVMOpcode opcode = opcode_of(value);
    return opcode && (opcode != LLVMLoad || role == ROLE_SCALAR_OFFSET || !is_constant_load(value));
}

/* The edits erase nothing. */
static void make_descriptors_scalar(Rewriter *rw, const Call *calls, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const Call *call = &calls[i];
        if ((is_computed(call, ROLE_RESOURCE) || is_computed(call, ROLE_SAMPLER) ||
             is_computed(call, ROLE_SCALAR_OFFSET) ||
             call->intrinsic->id == INTR_MAKE_BUFFER_RSRC) &&
            focus_on_entry(rw, i))
            make_descriptor_scalar(rw, call);
    }
}

const Rule rule_scalar_descriptor = {
    .info = {"scalar.descriptor", "spare a uniform descriptor its loop over the lanes",
             "Where a resource, sampler or scalar offset is uniform, those of its parts that only "
             "the vector unit can compute or load go through readfirstlane. A guard keeps a later "
             "-O3 from dropping that again."},
    .phase = PHASE_SCALAR,
    .families = IMAGE_FAMILIES | BUFFER_FAMILIES | FAMILY(SEGMENT),
    .apply_to_function = make_descriptors_scalar,
};
