/* A value varies by a rule on its operands. In a cycle, which leads through a phi or a store, the
 * other inputs decide. So an instruction is taken to vary from when it is first met. If it turns
 * out not to, whatever relied on that is examined again. Each instruction can turn only once, and
 * what is left in the end does not depend on the order of the questions. */
#include "analysis/varying.h"

#include "analysis/known_bits.h"
#include "ir/assembly.h"
#include "target/address_space.h"
#include "target/convention.h"

enum {
    BUDGET = 96, /* instructions in a query without a cache */
    MAX_DEPTH = 16,
    MAX_POINTER_USES = 16,
    SMALLEST_WAVE = 32
};

/* An instruction's state has two sets of these bits. The upper set is for queries that accept
 * uniform values. */
enum {
    MET = 1,
    VARIES = 2,
    RELIED_ON = 4,
    STATE_BITS = 3
};

typedef struct Query {
    Facts *facts;
    VaryingCache *cache;  /* may be NULL */
    bool accepts_uniform; /* anything but a constant counts */
    LLVMValueRef ignored; /* counts as a constant; may be NULL */
    unsigned budget;
    unsigned depth;
    LLVMValueRef *path; /* without a cache, the instructions being examined */
} Query;

static bool varies(Query *query, LLVMValueRef value);

static bool is_entry_point(Facts *facts)
{
    unsigned convention = LLVMGetFunctionCallConv(facts->function);
    return is_kernel_convention(convention) || is_shader_convention(convention);
}

bool may_be_inlined(Facts *facts)
{
    return !is_entry_point(facts) && !function_has(facts, ATTRIBUTE_NOINLINE);
}

/* Any other function may get constants from its callers. */
static bool argument_varies(const Query *query, LLVMValueRef argument)
{
    Facts *facts = query->facts;
    if (!is_entry_point(facts))
        return false;
    return query->accepts_uniform ||
           !is_uniform_at(facts, argument,
                          LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(facts->function)));
}

static bool any_operand_varies(Query *query, LLVMValueRef instruction, unsigned count)
{
    for (unsigned i = count; i-- > 0;)
        if (varies(query, LLVMGetOperand(instruction, i)))
            return true;
    return false;
}

static bool reads_pixel_input(LLVMValueRef call)
{
    Text name;
    name.start = LLVMGetValueName2(LLVMGetCalledValue(call), &name.length);
    return text_starts_with(name, "llvm.amdgcn.interp.") ||
           text_starts_with(name, "llvm.amdgcn.lds.param.load");
}

static bool call_varies(Query *query, LLVMValueRef call)
{
    const Intrinsic *intrinsic = intrinsic_called(query->facts, call);
    if (!intrinsic)
        return is_guard(call) || reads_pixel_input(call);
    switch (intrinsic->family) {
    case FAMILY_DPP:
    case FAMILY_DPP8:
    case FAMILY_PERMLANE16:
    case FAMILY_SWAP:
    case FAMILY_SWIZZLE:
    case FAMILY_IMAGE_LOAD:
    case FAMILY_IMAGE_SAMPLE:
        return true;
    case FAMILY_SCALAR_LOAD:
        return query->accepts_uniform;
    case FAMILY_PERMLANE64:
        return varies(query, LLVMGetOperand(call, 0));
    case FAMILY_BPERMUTE: /* InstCombine folds it if either operand is uniform */
    case FAMILY_WAVE_SHUFFLE:
        return varies(query, LLVMGetOperand(call, 0)) && varies(query, LLVMGetOperand(call, 1));
    case FAMILY_MBCNT:
        return LLVMIsAConstantInt(LLVMGetOperand(call, 0)) && !LLVMIsNull(LLVMGetOperand(call, 0));
    case FAMILY_BUFFER_LOAD:
        return varies(query, LLVMGetOperand(call, role_position(intrinsic, ROLE_OFFSET)));
    default:
        if (intrinsic->id == INTR_WORKITEM_ID_X)
            return workgroup_of(query->facts)->largest_id[0] >= SMALLEST_WAVE - 1;
        return ((intrinsic->traits & TRAIT_ELEMENTWISE) || intrinsic->id == INTR_WQM ||
                intrinsic->id == INTR_SOFTWQM) &&
               any_operand_varies(query, call, LLVMGetNumArgOperands(call));
    }
}

/* A load may be replaced by what was stored at its address. */
static bool load_varies(Query *query, LLVMValueRef load)
{
    LLVMValueRef pointer = LLVMGetOperand(load, 0);
    if (address_space_of(pointer) == SCRATCH_SPACE || !varies(query, pointer))
        return false;
    unsigned uses = 0;
    bool stores_vary = true;
    FOR_EACH_USE(use, pointer) {
        LLVMValueRef user = LLVMGetUser(use);
        if (++uses > MAX_POINTER_USES)
            return false;
        if (!LLVMIsAStoreInst(user))
            continue;
        /* Each starts from the same budget, so that the order of uses does not matter. */
        Query apart = *query;
        apart.budget /= MAX_POINTER_USES / 2;
        stores_vary &= varies(&apart, LLVMGetOperand(user, 0));
    }
    return stores_vary;
}

/* The back end knows that a thread id without its low bits can be uniform. */
static bool keeps_low_bits(Facts *facts, LLVMValueRef instruction)
{
    uint64_t constant;
    if (!constant_integer(LLVMGetOperand(instruction, 1), &constant))
        return opcode_of(instruction) == LLVMAnd || opcode_of(instruction) == LLVMOr;
    if (opcode_of(instruction) == LLVMAnd || opcode_of(instruction) == LLVMOr)
        return (opcode_of(instruction) == LLVMAnd ? constant : ~constant) % SMALLEST_WAVE != 0;
    return intrinsic_id_of(facts, LLVMGetOperand(instruction, 0)) != INTR_WORKITEM_ID_X;
}

static bool folds(Facts *facts, LLVMValueRef instruction)
{
    return is_known_constant(known_bits(facts, instruction));
}

static bool phi_varies(Query *query, LLVMValueRef phi)
{
    for (unsigned i = LLVMCountIncoming(phi); i-- > 0;)
        if (!varies(query, LLVMGetIncomingValue(phi, i)))
            return false;
    return true;
}

/* A range may decide a comparison with a constant or a uniform value. */
static bool comparison_varies(Query *query, LLVMValueRef comparison)
{
    LLVMValueRef left = LLVMGetOperand(comparison, 0);
    LLVMValueRef right = LLVMGetOperand(comparison, 1);
    return left != right && varies(query, left) && varies(query, right);
}

static bool select_varies(Query *query, LLVMValueRef select)
{
    LLVMValueRef first = LLVMGetOperand(select, 1);
    LLVMValueRef second = LLVMGetOperand(select, 2);
    if (first != second && !is_undefined(first) && !is_undefined(second) &&
        varies(query, LLVMGetOperand(select, 0)))
        return true;
    return varies(query, first) && varies(query, second);
}

static bool instruction_varies(Query *query, LLVMValueRef instruction)
{
    unsigned count = (unsigned)LLVMGetNumOperands(instruction);
    switch (opcode_of(instruction)) {
    case LLVMCall:
        return call_varies(query, instruction);
    case LLVMLoad:
        return load_varies(query, instruction);
    case LLVMPHI:
        return phi_varies(query, instruction);
    case LLVMSelect:
        return select_varies(query, instruction);
    case LLVMICmp:
    case LLVMFCmp:
        return comparison_varies(query, instruction);
    case LLVMAnd:
    case LLVMOr:
    case LLVMLShr:
    case LLVMAShr:
        return keeps_low_bits(query->facts, instruction) &&
               any_operand_varies(query, instruction, count) && !folds(query->facts, instruction);
    case LLVMMul:
    case LLVMShl:
    case LLVMTrunc:
        return any_operand_varies(query, instruction, count) && !folds(query->facts, instruction);
    case LLVMAdd:
    case LLVMSub:
    case LLVMXor:
    case LLVMFAdd:
    case LLVMFSub:
    case LLVMFMul:
    case LLVMFDiv:
    case LLVMFNeg:
    case LLVMGetElementPtr:
    case LLVMFreeze:
        return any_operand_varies(query, instruction, count);
    case LLVMExtractElement:
    case LLVMExtractValue:
        return varies(query, LLVMGetOperand(instruction, 0));
    default:
        return LLVMIsACastInst(instruction) && varies(query, LLVMGetOperand(instruction, 0));
    }
}

static bool varies_within_budget(Query *query, LLVMValueRef instruction)
{
    if (instruction == query->ignored || query->budget == 0 || query->depth == MAX_DEPTH)
        return false;
    for (unsigned i = 0; i < query->depth; i++)
        if (query->path[i] == instruction)
            return true;
    query->budget--;
    query->path[query->depth++] = instruction;
    bool result = instruction_varies(query, instruction);
    query->depth--;
    return result;
}

static uint64_t state_bits(const Query *query, uint64_t bits)
{
    return query->accepts_uniform ? bits << STATE_BITS : bits;
}

static bool is_taken_to_vary(const Query *query, LLVMValueRef value)
{
    const MapValue *state = map_find(&query->cache->states, value);
    return state && (state->number & state_bits(query, VARIES));
}

static void doubt(Query *query, LLVMValueRef value)
{
    if (is_taken_to_vary(query, value))
        VEC_PUSH(query->facts->memory, &query->cache->doubtful, value);
}

static void doubt_users(Query *query, LLVMValueRef value)
{
    FOR_EACH_USE(use, value) {
        LLVMValueRef user = LLVMGetUser(use);
        doubt(query, user);
        if (!LLVMIsAStoreInst(user) || LLVMIsConstant(LLVMGetOperand(user, 1)))
            continue;
        unsigned uses = 0;
        FOR_EACH_USE(access, LLVMGetOperand(user, 1)) {
            if (++uses > MAX_POINTER_USES)
                break;
            doubt(query, LLVMGetUser(access));
        }
    }
}

/* For an instruction that is taken to vary. */
static bool examine(Query *query, LLVMValueRef instruction, bool is_first_time)
{
    query->depth++;
    bool result = instruction_varies(query, instruction);
    query->depth--;
    if (result)
        return true;
    MapValue *state = map_find(&query->cache->states, instruction);
    state->number &= ~state_bits(query, VARIES);
    if (!is_first_time || (state->number & state_bits(query, RELIED_ON)))
        doubt_users(query, instruction);
    return false;
}

static bool varies_by_cache(Query *query, LLVMValueRef instruction)
{
    MapValue *state = map_insert(query->facts->memory, &query->cache->states, instruction);
    if (!state)
        return false;
    if (query->accepts_uniform && (state->number & VARIES))
        return true;
    if (state->number & state_bits(query, MET)) {
        state->number |= state_bits(query, RELIED_ON);
        return state->number & state_bits(query, VARIES);
    }
    state->number |= state_bits(query, MET | VARIES);
    if (query->depth < MAX_DEPTH)
        return examine(query, instruction, true);
    return VEC_PUSH(query->facts->memory, &query->cache->doubtful, instruction);
}

/* Recurs at most MAX_DEPTH deep. */
static bool varies(Query *query, LLVMValueRef value)
{
    if (!LLVMIsAInstruction(value))
        return LLVMIsAArgument(value) && argument_varies(query, value);
    return query->cache ? varies_by_cache(query, value) : varies_within_budget(query, value);
}

static bool answer(Query query, LLVMValueRef value)
{
    LLVMValueRef path[MAX_DEPTH];
    query.path = path;
    query.budget = BUDGET;
    bool result = varies(&query, value);
    if (!query.cache || query.cache->doubtful.count == 0)
        return result;
    while (query.cache->doubtful.count > 0) {
        LLVMValueRef instruction = VEC_POP(&query.cache->doubtful);
        if (is_taken_to_vary(&query, instruction))
            examine(&query, instruction, false);
    }
    return is_taken_to_vary(&query, value);
}

bool is_surely_varying(Facts *facts, VaryingCache *cache, LLVMValueRef value)
{
    return answer((Query){.facts = facts, .cache = cache}, value);
}

bool varies_without(Facts *facts, LLVMValueRef value, LLVMValueRef ignored)
{
    return answer((Query){.facts = facts, .ignored = ignored}, value);
}

bool may_become_constant(Facts *facts, VaryingCache *cache, LLVMValueRef value)
{
    return !answer((Query){.facts = facts, .cache = cache, .accepts_uniform = true}, value);
}

void varying_cache_free(VaryingCache *cache)
{
    map_clear(&cache->states);
    VEC_FREE(&cache->doubtful);
}
