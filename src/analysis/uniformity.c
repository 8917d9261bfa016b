/* A value is divergent if it depends on a source of divergence: through its operands, as a phi
 * through the branches that it merges, or through the exits of a loop that an operand has left.
 * A query searches those dependencies depth first and keeps its verdicts, so all queries together
 * take linear time. Operands come first: most answers never need the control flow. */
#include "analysis/uniformity.h"

#include "analysis/facts.h"
#include "analysis/lanes/wave_ids.h"
#include "target/address_space.h"
#include "target/convention.h"

enum {
    MAX_LINKS = 12,    /* of a plain chain that are followed without keeping their verdicts */
    MAX_LOOPS_LEFT = 8 /* by one value at once; more count as divergent */
};

typedef enum SubjectKind {
    SUBJECT_INSTRUCTION, /* its result, or a terminator's choice */
    SUBJECT_MERGE,       /* the edge by which lanes enter a block */
    SUBJECT_LOOP,        /* when and where lanes leave it */
    SUBJECT_ALL_BRANCHES
} SubjectKind;

struct Subject {
    SubjectKind kind;
    uint32_t block;
    LLVMValueRef instruction;
};

struct Inquiry {
    Subject subject;
    uint32_t first_pending;
    uint32_t place;        /* in `open` */
    uint32_t lowest_place; /* of the open subjects that it depends on */
    bool control_listed;
};

typedef enum Verdict {
    UNSEEN,
    UNIFORM,
    DIVERGENT,
    OPEN /* plus the place in `open` */
} Verdict;

typedef enum Nature {
    ALWAYS_UNIFORM,
    LIKE_OPERANDS,
    DIVERGES
} Nature;

#define UNIFORM_FAMILIES                                                                           \
    (FAMILY(READLANE) | FAMILY(READFIRSTLANE) | FAMILY(BALLOT) | FAMILY(WAVE_COMPARE) |            \
     FAMILY(WAVE_REDUCE) | FAMILY(WAVE_SIZE) | FAMILY(IMPLICIT_ARGS))

/* Vector memory is not here: a buffer's descriptor can add the lane id to the address. */
#define LANE_BLIND_FAMILIES                                                                        \
    (FAMILY(SCALAR_LOAD) | FAMILY(RCP) | FAMILY(SQRT) | FAMILY(LOG_EXP) | FAMILY(FREXP) |          \
     FAMILY(CLASS) | FAMILY(PKRTZ) | FAMILY(PACK) | FAMILY(CVT_OFF) | FAMILY(BFE) |                \
     FAMILY(FMED3) | FAMILY(LEGACY_MUL) | FAMILY(TRIG_PREOP) | FAMILY(FRACT) | FAMILY(CUBE) |      \
     FAMILY(PERM) | FAMILY(SEGMENT))

/* Other functions, inline assembly, and the calls that speak of helper lanes or of whole-wave
 * mode all diverge. */
static Nature nature_of_call(Facts *facts, LLVMValueRef call)
{
    const Intrinsic *intrinsic = intrinsic_called(facts, call);
    if (!intrinsic)
        return DIVERGES;
    switch (intrinsic->id) {
    case INTR_WORKGROUP_ID_X:
    case INTR_WORKGROUP_ID_Y:
    case INTR_WORKGROUP_ID_Z:
    case INTR_WAVE_ID:
    case INTR_DISPATCH_ID:
    case INTR_DISPATCH_PTR:
    case INTR_QUEUE_PTR:
    case INTR_KERNARG_SEGMENT_PTR:
    case INTR_IMPLICIT_BUFFER_PTR:
    case INTR_S_GETPC:
        return ALWAYS_UNIFORM;
    case INTR_SIN:
    case INTR_COS:
        return LIKE_OPERANDS;
    default:
        if (in_families(intrinsic, UNIFORM_FAMILIES))
            return ALWAYS_UNIFORM;
        return (intrinsic->traits & TRAIT_ELEMENTWISE) ||
                       in_families(intrinsic, LANE_BLIND_FAMILIES)
                   ? LIKE_OPERANDS
                   : DIVERGES;
    }
}

bool is_always_uniform(Facts *facts, LLVMValueRef value)
{
    return LLVMIsACallInst(value) && nature_of_call(facts, value) == ALWAYS_UNIFORM;
}

/* Each lane has its own scratch memory, and a flat pointer may point there. */
static bool reads_shared_memory(LLVMValueRef load)
{
    unsigned space = address_space_of(LLVMGetOperand(load, 0));
    return (space == GLOBAL_SPACE || space == LDS_SPACE || space == CONSTANT_SPACE ||
            space == CONSTANT_32BIT_SPACE) &&
           !LLVMGetVolatile(load) && LLVMGetOrdering(load) == LLVMAtomicOrderingNotAtomic;
}

static Nature nature_of(Facts *facts, LLVMValueRef instruction)
{
    switch (opcode_of(instruction)) {
    case LLVMCall:
        return nature_of_call(facts, instruction);
    case LLVMLoad:
        return reads_shared_memory(instruction) ? LIKE_OPERANDS : DIVERGES;
    case LLVMAddrSpaceCast: /* on gfx1250 a flat address of scratch holds the lane id */
        return address_space_of(LLVMGetOperand(instruction, 0)) == SCRATCH_SPACE ? DIVERGES
                                                                                 : LIKE_OPERANDS;
    case LLVMFreeze: /* each lane may make its own choice for poison */
    case LLVMAlloca:
    case LLVMAtomicRMW:
    case LLVMAtomicCmpXchg:
    case LLVMVAArg:
    case LLVMInvoke:
    case LLVMCallBr:
    case LLVMLandingPad:
    case LLVMCatchPad:
    case LLVMCleanupPad:
    case LLVMCatchSwitch:
        return DIVERGES;
    default:
        return LIKE_OPERANDS;
    }
}

static bool is_uniform_argument(Facts *facts, LLVMValueRef argument)
{
    unsigned convention = LLVMGetFunctionCallConv(facts->function);
    if (is_kernel_convention(convention))
        return true;
    Map *verdicts = &facts->uniformity.verdicts;
    if (!map_find(verdicts, argument)) {
        /* LLVM does not give an argument's position, so all are judged at once. */
        for (unsigned i = 0, count = LLVMCountParams(facts->function); i < count; i++) {
            bool is_scalar = declared_attribute(&facts->attribute_kinds, facts->function,
                                                ON_ARGUMENT(i), ATTRIBUTE_INREG) != NULL;
            MapValue *slot = map_insert(facts->memory, verdicts, LLVMGetParam(facts->function, i));
            if (slot)
                slot->number = is_scalar ? UNIFORM : DIVERGENT;
        }
    }
    const MapValue *verdict = map_find(verdicts, argument);
    return verdict && verdict->number == UNIFORM;
}

/* The depend_on functions list subjects as pending, or return false on finding divergence. */

static bool depend_on(Facts *facts, SubjectKind kind, uint32_t block, LLVMValueRef instruction)
{
    return VEC_PUSH(facts->memory, &facts->uniformity.pending, (Subject){kind, block, instruction});
}

/* The one operand that is not constant, if the instruction's verdict is simply that operand's. */
static LLVMValueRef sole_cause(LLVMValueRef instruction)
{
    LLVMValueRef cause = NULL;
    for (int i = LLVMIsAPHINode(instruction) ? 0 : LLVMGetNumOperands(instruction); i-- > 0;) {
        LLVMValueRef operand = LLVMGetOperand(instruction, (unsigned)i);
        if (LLVMIsConstant(operand))
            continue;
        if (cause)
            return NULL;
        cause = operand;
    }
    bool is_elsewhere = cause && LLVMIsAInstruction(cause) &&
                        LLVMGetInstructionParent(cause) != LLVMGetInstructionParent(instruction);
    return is_elsewhere ? NULL : cause;
}

static bool counts_as_wave_id(Facts *facts, LLVMValueRef instruction, WaveIdTerms *terms)
{
    return facts->uniformity.counts_wave_ids && is_wave_id(facts, instruction, terms);
}

static bool depend_on_value(Facts *facts, LLVMValueRef value)
{
    for (unsigned links = 0; LLVMIsAInstruction(value); links++) {
        WaveIdTerms terms;
        if (counts_as_wave_id(facts, value, &terms))
            return depend_on(facts, SUBJECT_INSTRUCTION, 0, value);
        Nature nature = nature_of(facts, value);
        if (nature != LIKE_OPERANDS)
            return nature == ALWAYS_UNIFORM;
        LLVMValueRef cause = links < MAX_LINKS && !map_find(&facts->uniformity.verdicts, value)
                                 ? sole_cause(value)
                                 : NULL;
        if (!cause)
            return depend_on(facts, SUBJECT_INSTRUCTION, 0, value);
        value = cause;
    }
    return !LLVMIsAArgument(value) || is_uniform_argument(facts, value);
}

static bool depend_on_branch(Facts *facts, uint32_t block)
{
    return depend_on_value(facts, LLVMGetBasicBlockTerminator(facts->cfg.blocks[block]));
}

static bool depend_on_forks(Facts *facts, const Graph *forks, uint32_t block)
{
    FOR_EACH_TARGET(fork, forks, block)
        if (!(is_loop_fork(*fork) ? depend_on(facts, SUBJECT_LOOP, fork_block(*fork), NULL)
                                  : depend_on_branch(facts, fork_block(*fork))))
            return false;
    return true;
}

static bool depend_on_all_branches(Facts *facts)
{
    for (uint32_t block = 0; block < facts->cfg.count; block++)
        if (degree(&facts->cfg.successors, block) > 1 && !depend_on_branch(facts, block))
            return false;
    return true;
}

/* Lanes that left a loop in different iterations hold different values from it. */
static bool depend_on_loops_left(Facts *facts, LLVMValueRef value, LLVMBasicBlockRef use)
{
    LLVMBasicBlockRef home = LLVMIsAInstruction(value) ? LLVMGetInstructionParent(value) : use;
    if (home == use || !may_repeat(facts, home))
        return true;
    const Cfg *cfg = cfg_of(facts);
    uint32_t from = block_number(cfg, home);
    uint32_t to = block_number(cfg, use);
    if (from == NO_NODE || to == NO_NODE)
        return false;
    if (cfg->irreducible)
        return depend_on(facts, SUBJECT_ALL_BRANCHES, 0, NULL);
    unsigned left = 0;
    for (uint32_t loop = loop_of(cfg, from); !loop_holds(cfg, loop, to);
         loop = outer_loop(cfg, loop))
        if (++left > MAX_LOOPS_LEFT || !depend_on(facts, SUBJECT_LOOP, loop, NULL))
            return false;
    return true;
}

static bool depend_on_terms(Facts *facts, LLVMValueRef instruction, const WaveIdTerms *terms)
{
    for (unsigned i = 0; i < terms->count; i++)
        if (!depend_on_value(facts, terms->values[i]) ||
            !depend_on_loops_left(facts, terms->values[i], LLVMGetInstructionParent(instruction)))
            return false;
    return true;
}

static bool depend_on_operands(Facts *facts, LLVMValueRef instruction)
{
    WaveIdTerms terms;
    if (counts_as_wave_id(facts, instruction, &terms))
        return depend_on_terms(facts, instruction, &terms);
    for (int i = LLVMGetNumOperands(instruction); i-- > 0;)
        if (!depend_on_value(facts, LLVMGetOperand(instruction, (unsigned)i)))
            return false;
    return true;
}

static bool depend_on_control(Facts *facts, LLVMValueRef instruction)
{
    LLVMBasicBlockRef block = LLVMGetInstructionParent(instruction);
    bool operands_differ = false;
    for (int i = LLVMGetNumOperands(instruction); i-- > 0;) {
        LLVMValueRef operand = LLVMGetOperand(instruction, (unsigned)i);
        if (!depend_on_loops_left(facts, operand, block))
            return false;
        operands_differ |= operand != LLVMGetOperand(instruction, 0);
    }
    if (!operands_differ || !LLVMIsAPHINode(instruction))
        return true;
    uint32_t number = block_number(cfg_of(facts), block);
    return number != NO_NODE && depend_on(facts, SUBJECT_MERGE, number, NULL);
}

static bool depend_on_causes(Facts *facts, Subject subject)
{
    if (subject.kind == SUBJECT_INSTRUCTION)
        return depend_on_operands(facts, subject.instruction);
    if (subject.kind == SUBJECT_ALL_BRANCHES)
        return depend_on_all_branches(facts);
    const Joins *joins = joins_of(facts);
    if (!joins->traced)
        return depend_on(facts, SUBJECT_ALL_BRANCHES, 0, NULL);
    return depend_on_forks(facts, subject.kind == SUBJECT_LOOP ? &joins->broken : &joins->merged,
                           subject.block);
}

/* Any address that belongs to the subject alone. */
static const void *key_of(const Facts *facts, Subject subject)
{
    switch (subject.kind) {
    case SUBJECT_INSTRUCTION:
        return subject.instruction;
    case SUBJECT_MERGE:
        return &facts->cfg.blocks[subject.block];
    case SUBJECT_LOOP:
        return &facts->cfg.loops[subject.block];
    default:
        return &facts->cfg;
    }
}

static void give_verdict(UniformityCache *cache, size_t first_place, Verdict verdict)
{
    while (cache->open.count > first_place)
        map_find(&cache->verdicts, VEC_POP(&cache->open))->number = verdict;
}

static Inquiry *current_inquiry(const UniformityCache *cache)
{
    return cache->path.count ? &cache->path.items[cache->path.count - 1] : NULL;
}

static void lean_on(UniformityCache *cache, size_t place)
{
    Inquiry *inquiry = current_inquiry(cache);
    if (inquiry && place < inquiry->lowest_place)
        inquiry->lowest_place = (uint32_t)place;
}

static bool look_at(Facts *facts, Subject subject)
{
    UniformityCache *cache = &facts->uniformity;
    const void *key = key_of(facts, subject);
    MapValue *verdict = map_insert(facts->memory, &cache->verdicts, key);
    if (!verdict)
        return false;
    if (verdict->number >= OPEN)
        lean_on(cache, verdict->number - OPEN);
    if (verdict->number != UNSEEN)
        return verdict->number != DIVERGENT;
    uint32_t place = (uint32_t)cache->open.count;
    if (!VEC_PUSH(facts->memory, &cache->open, key))
        return false;
    verdict->number = OPEN + place;
    return VEC_PUSH(facts->memory, &cache->path,
                    (Inquiry){subject, (uint32_t)cache->pending.count, place, place,
                              !subject.instruction}) &&
           depend_on_causes(facts, subject);
}

/* One step of Tarjan's search for strongly connected components. A component that closes
 * without having met divergence is uniform. */
static bool advance(Facts *facts)
{
    UniformityCache *cache = &facts->uniformity;
    if (cache->path.count == 0)
        return look_at(facts, VEC_POP(&cache->pending));
    Inquiry *inquiry = &cache->path.items[cache->path.count - 1];
    if (cache->pending.count > inquiry->first_pending)
        return look_at(facts, VEC_POP(&cache->pending));
    if (!inquiry->control_listed) {
        inquiry->control_listed = true;
        return depend_on_control(facts, inquiry->subject.instruction);
    }
    cache->path.count--;
    if (inquiry->lowest_place == inquiry->place)
        give_verdict(cache, inquiry->place, UNIFORM);
    else
        lean_on(cache, inquiry->lowest_place);
    return true;
}

/* Whether all pending subjects are uniform. Every subject that is open when divergence turns up
 * depends on it. */
static bool settle(Facts *facts, bool uniform_so_far)
{
    UniformityCache *cache = &facts->uniformity;
    while (uniform_so_far && (cache->pending.count > 0 || cache->path.count > 0))
        uniform_so_far = advance(facts);
    give_verdict(cache, 0, DIVERGENT);
    cache->pending.count = cache->path.count = 0;
    return uniform_so_far;
}

bool is_uniform_at(Facts *facts, LLVMValueRef value, LLVMValueRef user)
{
    return settle(facts, depend_on_value(facts, value)) &&
           settle(facts, depend_on_loops_left(facts, value, LLVMGetInstructionParent(user)));
}

bool is_uniform_branch(Facts *facts, LLVMValueRef terminator)
{
    return settle(facts, depend_on_value(facts, terminator));
}

void uniformity_count_wave_ids(Facts *facts, bool counts)
{
    if (facts->uniformity.counts_wave_ids != counts)
        uniformity_reset(&facts->uniformity);
    facts->uniformity.counts_wave_ids = counts;
}

void uniformity_reset(UniformityCache *cache)
{
    if (cache->verdicts.mask == 0 && cache->pending.capacity == 0)
        return;
    map_clear(&cache->verdicts);
    VEC_FREE(&cache->path);
    VEC_FREE(&cache->pending);
    VEC_FREE(&cache->open);
}
