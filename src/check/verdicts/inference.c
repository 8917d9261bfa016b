/* Confirms the attributes that optimizers infer, such as `memory` and `readonly`, by looking at the
 * code. Callees count by their own attributes, which get verdicts of their own. */
#include "check/verdicts/claims.h"

#include "check/decode/decoder.h"
#include "ir/version.h"

#include <string.h>

/* `memory` has a read bit and a write bit for each kind of location. */
enum {
    READS = 1,
    WRITES = 2,
    ESCAPES = 4, /* of a parameter only */
    ARGUMENT_SHIFT = 0,
    MAX_DERIVATIONS = 64
};

static uint64_t all_effects(void)
{
    return (4U << other_memory_shift()) - 1;
}

static LLVMAttributeRef attribute_of_call(LLVMValueRef call, unsigned index, const char *name)
{
    LLVMValueRef callee = LLVMIsAFunction(LLVMGetCalledValue(call));
    LLVMAttributeRef own = sim_attribute(call, index, name);
    return own || !callee ? own : sim_attribute(callee, index, name);
}

static bool call_has(LLVMValueRef call, const char *name)
{
    return attribute_of_call(call, LLVMAttributeFunctionIndex, name);
}

static bool calls_intrinsic(LLVMValueRef call)
{
    return LLVMIsAFunction(LLVMGetCalledValue(call)) &&
           LLVMGetIntrinsicID(LLVMGetCalledValue(call));
}

static bool passes_pointer_on(LLVMValueRef value)
{
    return LLVMIsAGetElementPtrInst(value) || LLVMIsAAddrSpaceCastInst(value) ||
           LLVMIsAPHINode(value) || LLVMIsASelectInst(value) || LLVMIsAFreezeInst(value);
}

static bool is_pointer(LLVMValueRef value)
{
    return LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMPointerTypeKind;
}

/* The read bits of the kinds of location that a pointer may lead to. */
static uint64_t locations_of(LLVMValueRef pointer, Table *seen, unsigned depth)
{
    unsigned space = LLVMGetPointerAddressSpace(LLVMTypeOf(pointer));
    if (sim_table_at(seen, key_of(pointer))->number++ || LLVMIsAAllocaInst(pointer) ||
        space == ADDRESS_CONSTANT || space == ADDRESS_CONSTANT_32)
        return 0;
    if (LLVMIsAArgument(pointer))
        return READS << ARGUMENT_SHIFT;
    if (LLVMIsAGlobalVariable(pointer) && LLVMIsGlobalConstant(pointer))
        return 0;
    if (LLVMIsAConstant(pointer))
        return READS << other_memory_shift();
    if (!passes_pointer_on(pointer) || depth > MAX_DERIVATIONS)
        return READS << ARGUMENT_SHIFT | READS << other_memory_shift();
    uint64_t locations = 0;
    for (unsigned i = 0; i < (unsigned)LLVMGetNumOperands(pointer); i++)
        if (is_pointer(LLVMGetOperand(pointer, i)))
            locations |= locations_of(LLVMGetOperand(pointer, i), seen, depth + 1);
    return locations;
}

static uint64_t effects_through(LLVMValueRef pointer, uint64_t touch)
{
    Table seen = {0};
    uint64_t locations = locations_of(pointer, &seen, 0);
    sim_table_free(&seen);
    return locations * touch;
}

static uint64_t effects_of_call(LLVMValueRef call)
{
    return sim_stated_effects(call) & all_effects();
}

/* What an instruction does to the memory behind its operand `index`. */
static uint64_t touch_of(LLVMValueRef instruction, unsigned index)
{
    if (LLVMIsALoadInst(instruction))
        return READS;
    if (LLVMIsAStoreInst(instruction))
        return index == 1 ? WRITES : 0;
    if (LLVMIsAAtomicRMWInst(instruction) || LLVMIsAAtomicCmpXchgInst(instruction))
        return index == 0 ? READS | WRITES : 0;
    if (!LLVMIsACallInst(instruction) || index >= LLVMGetNumArgOperands(instruction) ||
        attribute_of_call(instruction, index + 1, "readnone"))
        return 0;
    uint64_t touch = (effects_of_call(instruction) >> ARGUMENT_SHIFT) & (READS | WRITES);
    touch &= attribute_of_call(instruction, index + 1, "readonly") ? READS : touch;
    return attribute_of_call(instruction, index + 1, "writeonly") ? touch & WRITES : touch;
}

uint64_t sim_memory_effects(const Closure *closure)
{
    uint64_t effects = 0;
    FOR_EACH_INSTRUCTION(at, closure->at[0]->source) {
        if (LLVMIsAFenceInst(at))
            return all_effects();
        if (LLVMIsACallInst(at))
            effects |= effects_of_call(at) & ~(uint64_t)((READS | WRITES) << ARGUMENT_SHIFT);
        for (unsigned i = 0; i < (unsigned)LLVMGetNumOperands(at); i++)
            if (is_pointer(LLVMGetOperand(at, i)) && touch_of(at, i))
                effects |= effects_through(LLVMGetOperand(at, i), touch_of(at, i));
    }
    return effects;
}

static bool may_escape(LLVMValueRef user, unsigned index)
{
    if (LLVMIsACallInst(user)) {
        LLVMAttributeRef captures = attribute_of_call(user, index + 1, "captures");
        return captures ? LLVMGetEnumAttributeValue(captures) != 0
                        : !attribute_of_call(user, index + 1, "nocapture");
    }
    return !touch_of(user, index) && !LLVMIsAICmpInst(user);
}

static uint64_t uses_of(LLVMValueRef pointer, Table *seen, unsigned depth)
{
    if (sim_table_at(seen, key_of(pointer))->number++)
        return 0;
    uint64_t uses = 0;
    for (LLVMUseRef use = LLVMGetFirstUse(pointer); use; use = LLVMGetNextUse(use)) {
        LLVMValueRef user = LLVMGetUser(use);
        if (passes_pointer_on(user) && depth < MAX_DERIVATIONS) {
            uses |= uses_of(user, seen, depth + 1);
            continue;
        }
        for (unsigned i = 0; i < (unsigned)LLVMGetNumOperands(user); i++)
            if (LLVMGetOperand(user, i) == pointer)
                uses |= may_escape(user, i) ? READS | WRITES | ESCAPES : touch_of(user, i);
    }
    return uses;
}

static bool is_always_returned(LLVMValueRef parameter)
{
    FOR_EACH_INSTRUCTION(at, LLVMGetParamParent(parameter))
        if (LLVMIsAReturnInst(at) && LLVMGetOperand(at, 0) != parameter)
            return false;
    return true;
}

bool sim_parameter_has_evidently(LLVMValueRef parameter, const char *name)
{
    static const struct {
        const char *name;
        uint64_t excluded;
    } claims[] = {{"readonly", WRITES},   {"writeonly", READS},  {"readnone", READS | WRITES},
                  {"nocapture", ESCAPES}, {"captures", ESCAPES}, {"nofree", ESCAPES}};
    if (strcmp(name, "returned") == 0)
        return is_always_returned(parameter);
    Table seen = {0};
    uint64_t uses = uses_of(parameter, &seen, 0);
    sim_table_free(&seen);
    for (size_t i = 0; i < SIM_COUNT(claims); i++)
        if (strcmp(name, claims[i].name) == 0)
            return !(uses & claims[i].excluded);
    return false;
}

static bool is_recursive(const Closure *closure)
{
    for (size_t i = 0; i < closure->count; i++)
        for (size_t k = 0; k < closure->at[i]->callee_count; k++)
            if (closure->at[i]->callees[k] == closure->at[0])
                return true;
    return false;
}

static bool has_loop(const Function *function)
{
    for (unsigned i = 0; i < function->block_count; i++)
        if (!function->blocks[i].source)
            return true;
    return false;
}

static bool synchronizes(LLVMValueRef instruction)
{
    if (LLVMIsACallInst(instruction))
        return !call_has(instruction, "nosync") && effects_of_call(instruction) &&
               !LLVMIsAMemIntrinsic(instruction);
    return sim_strongest_ordering(instruction) > LLVMAtomicOrderingMonotonic;
}

/* Whether an instruction stands in the way of the function's attribute `name`. */
static bool contradicts(LLVMValueRef instruction, const char *name)
{
    if (strcmp(name, "nosync") == 0)
        return synchronizes(instruction);
    if (strcmp(name, "noreturn") == 0)
        return LLVMIsAReturnInst(instruction);
    if (!LLVMIsACallInst(instruction))
        return false;
    if (strcmp(name, "convergent") == 0)
        return call_has(instruction, name);
    return !call_has(instruction, name) &&
           (strcmp(name, "willreturn") == 0 || !calls_intrinsic(instruction));
}

/* For "convergent" it is the attribute's absence that is the claim. */
bool sim_has_evidently(const Closure *closure, const char *name)
{
    if (strcmp(name, "norecurse") == 0)
        return !is_recursive(closure);
    if (strcmp(name, "mustprogress") == 0)
        name = "willreturn";
    if (strcmp(name, "willreturn") == 0 && (has_loop(closure->at[0]) || is_recursive(closure)))
        return false;
    FOR_EACH_INSTRUCTION(at, closure->at[0]->source)
        if (contradicts(at, name))
            return false;
    return true;
}

/* Whether all that is read through `pointer` lies in its first `size` bytes. */
static bool reads_only_start(const Program *program, LLVMValueRef pointer, uint64_t size)
{
    for (LLVMUseRef use = LLVMGetFirstUse(pointer); use; use = LLVMGetNextUse(use)) {
        LLVMValueRef user = LLVMGetUser(use);
        if (LLVMIsALoadInst(user) &&
            LLVMStoreSizeOfType(program->data_layout, LLVMTypeOf(user)) <= size)
            continue;
        if (!LLVMIsAGetElementPtrInst(user))
            return false;
        LLVMTypeRef type = NULL;
        uint64_t offset = 0;
        for (unsigned i = 1; i < (unsigned)LLVMGetNumOperands(user); i++) {
            LLVMValueRef index = LLVMIsAConstantInt(LLVMGetOperand(user, i));
            if (!index)
                return false;
            uint64_t stride = sim_index_stride(program, user, i, &type, &offset);
            offset += stride * (uint64_t)LLVMConstIntGetSExtValue(index);
        }
        if (offset > size || !reads_only_start(program, user, size - offset))
            return false;
    }
    return true;
}

/* Whether the call of an intrinsic reads an input, named as in "amdgpu-no-workitem-id-y". */
static bool reads_input(const Program *program, LLVMValueRef call, const char *input)
{
    /* These follow the launch's sizes and offsets in the implicit arguments. */
    static const char *const implicit[] = {"hostcall-ptr", "heap-ptr", "default-queue",
                                           "completion-action", "multigrid-sync-arg"};
    const char *callee = sim_name(LLVMGetCalledValue(call));
    for (size_t i = 0; i < SIM_COUNT(implicit); i++)
        if (strcmp(input, implicit[i]) == 0)
            return strstr(callee, "implicitarg.ptr") &&
                   !reads_only_start(program, call,
                                     sim_code_object_version(program->module) >= 500 ? 80 : 24);
    char name[64];
    (void)snprintf(name, sizeof name, "%s", input);
    for (char *dash = strchr(name, '-'); dash; dash = strchr(dash, '-'))
        *dash = '.';
    return strstr(callee, name);
}

bool sim_evidently_ignores(const Closure *closure, const char *input)
{
    for (size_t i = 0; i < closure->count; i++) {
        FOR_EACH_INSTRUCTION(at, closure->at[i]->source) {
            LLVMValueRef callee = LLVMIsACallInst(at) ? LLVMGetCalledValue(at) : NULL;
            if (!callee || LLVMIsAInlineAsm(callee))
                continue;
            if (calls_intrinsic(at) ? reads_input(closure->at[i]->program, at, input)
                                    : !LLVMIsAFunction(callee) || LLVMIsDeclaration(callee))
                return false;
        }
    }
    return true;
}
