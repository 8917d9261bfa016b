/* Where each wave holds an aligned run of threads along x, values such as threadIdx.y and
 * threadIdx.x / warpSize are uniform. A readfirstlane tells the back end so.
 *
 * All that would then be uniform falls into clusters that share no value. Each is weighed whole. */
#include "analysis/known_bits.h"
#include "analysis/lanes/activity.h"
#include "analysis/lanes/scalar_faults.h"
#include "analysis/lanes/wave_ids.h"
#include "engine/emit.h"
#include "rules/catalogue.h"
#include "rules/scalar/wave_id_costs.h"
/* A member, which is an instruction that becomes uniform, or a source, which is read from the first
 * lane for them. Node 0 stands for the control flow. */
typedef struct Node {
    LLVMValueRef value;
    LLVMValueRef read; /* of a source, once it is built */
    uint32_t parent;   /* towards the root of its cluster */
    bool is_member;
    bool reads; /* a member that has a source for an operand */
    /* In a root, for the whole cluster. */
    bool may_fail;
    Balance balance;
} Node;

typedef struct Spread {
    Facts *facts;
    VEC(Node) nodes;
    Map members; /* instruction -> node */
    Map sources;
    /* A branch that we know to be uniform may stay divergent for the back end. */
    bool misses_branch;
} Spread;

static bool is_work_item_id(Facts *facts, LLVMValueRef call)
{
    const Intrinsic *intrinsic = intrinsic_called(facts, call);
    return intrinsic && intrinsic->id >= INTR_WORKITEM_ID_X && intrinsic->id <= INTR_WORKITEM_ID_Z;
}

/* 0 if memory ran out. */
static uint32_t node_of(Spread *spread, LLVMValueRef value, bool is_member)
{
    Memory *memory = spread->facts->memory;
    MapValue *known = map_insert(memory, is_member ? &spread->members : &spread->sources, value);
    uint32_t next = (uint32_t)spread->nodes.count;
    if (known && !known->number &&
        VEC_PUSH(memory, &spread->nodes, (Node){value, .parent = next, .is_member = is_member}))
        known->number = next;
    return known ? (uint32_t)known->number : 0;
}

static uint32_t root_of(Node *nodes, uint32_t node)
{
    while (nodes[node].parent != node)
        node = nodes[node].parent = nodes[nodes[node].parent].parent;
    return node;
}

static void unite(Spread *spread, uint32_t a, uint32_t b)
{
    Node *nodes = spread->nodes.items;
    uint32_t root = root_of(nodes, b);
    nodes[root_of(nodes, a)].parent = root;
}

static bool becomes_uniform(Facts *facts, LLVMValueRef instruction)
{
    return LLVMGetTypeKind(LLVMTypeOf(instruction)) != LLVMVoidTypeKind &&
           !is_always_uniform(facts, instruction) && is_uniform_at(facts, instruction, instruction);
}

/* The read stands right after its source, which must not have left a loop. */
static void add_reader(Spread *spread, LLVMValueRef user, LLVMValueRef source)
{
    Facts *facts = spread->facts;
    LLVMBasicBlockRef home = LLVMGetInstructionParent(source);
    unsigned width = element_bits(LLVMTypeOf(source));
    if ((width != 32 && width != 64) || LLVMIsATerminatorInst(user) ||
        (may_repeat(facts, home) && !in_same_loop(facts, home, LLVMGetInstructionParent(user)))) {
        spread->misses_branch = true;
    } else if (becomes_uniform(facts, user)) {
        uint32_t member = node_of(spread, user, true);
        unite(spread, member, node_of(spread, source, false));
        spread->nodes.items[member].reads = true;
    }
}

/* In a block of one row, it sees through a shift or mask of the id itself. */
static bool is_known_to_back_end(Facts *facts, LLVMValueRef user, LLVMValueRef source)
{
    const Workgroup *workgroup = workgroup_of(facts);
    return workgroup->largest_id[1] == 0 && workgroup->largest_id[2] == 0 &&
           intrinsic_id_of(facts, source) == INTR_WORKITEM_ID_X && !LLVMIsAICmpInst(user);
}

static void add_readers_of_x(Spread *spread, LLVMValueRef x)
{
    Facts *facts = spread->facts;
    ValueList pending = {0};
    Map seen = {0};
    for (LLVMValueRef id = x; id; id = pending.count ? VEC_POP(&pending) : NULL) {
        FOR_EACH_USE(use, id) {
            LLVMValueRef user = LLVMGetUser(use);
            WaveIdTerms terms;
            if (LLVMGetOperand(user, 0) == id && is_wave_id(facts, user, &terms)) {
                if (!is_known_to_back_end(facts, user, id))
                    add_reader(spread, user, id);
            } else if (may_carry_thread_id(facts, user) && map_add(facts->memory, &seen, user)) {
                VEC_PUSH(facts->memory, &pending, user);
            }
        }
    }
    VEC_FREE(&pending);
    map_clear(&seen);
}

static void find_members(Spread *spread, const Call *ids, size_t count)
{
    Facts *facts = spread->facts;
    uniformity_count_wave_ids(facts, true);
    for (size_t i = 0; i < count; i++) {
        IntrinsicId id = intrinsic_id_of(facts, ids[i].value);
        if (id == INTR_WORKITEM_ID_X)
            add_readers_of_x(spread, ids[i].value);
        else if (workgroup_of(facts)->largest_id[id == INTR_WORKITEM_ID_Y ? 1 : 2] > 0)
            FOR_EACH_USE(use, ids[i].value)
                add_reader(spread, LLVMGetUser(use), ids[i].value);
    }
    for (uint32_t node = 1; node < spread->nodes.count; node++)
        if (spread->nodes.items[node].is_member)
            FOR_EACH_USE(use, spread->nodes.items[node].value)
                if (becomes_uniform(facts, LLVMGetUser(use)))
                    unite(spread, node, node_of(spread, LLVMGetUser(use), true));
    uniformity_count_wave_ids(facts, false);
}

/* Whether lanes are together at a phi is judged with all branches on wave ids taken for uniform. So
 * what meets a phi, leaves a loop or decides a branch is rewritten all or none. */
static void look_for_faults(Spread *spread, uint32_t node)
{
    Facts *facts = spread->facts;
    LLVMValueRef value = spread->nodes.items[node].value;
    LLVMBasicBlockRef home = LLVMGetInstructionParent(value);
    bool may_fail = false;
    FOR_EACH_USE(use, value) {
        LLVMValueRef user = LLVMGetUser(use);
        bool is_scalar =
            map_find(&spread->members, user) || !stays_in_vector_register(facts, user, value);
        bool needs_lanes_together =
            (is_scalar && LLVMIsAPHINode(user)) ||
            (may_repeat(facts, home) && !in_same_loop(facts, home, LLVMGetInstructionParent(user)));
        if (needs_lanes_together || LLVMIsATerminatorInst(user))
            unite(spread, node, 0);
        may_fail |= (needs_lanes_together && spread->misses_branch) ||
                    may_leave_parted_loop(facts, value, user, true) ||
                    (is_scalar && (faults_of_scalar_user(facts, user, true) & facts->faults));
        /* The back end may know more to be uniform than we do. */
        if (is_scalar && !may_fail && !map_find(&spread->members, user) &&
            !is_always_uniform(facts, user))
            may_fail = may_fail_as_scalar(facts, user);
    }
    spread->nodes.items[node].may_fail = may_fail;
}

static void weigh_clusters(Spread *spread)
{
    Node *nodes = spread->nodes.items;
    for (uint32_t node = 1; node < spread->nodes.count; node++)
        if (nodes[node].is_member)
            look_for_faults(spread, node);
    for (uint32_t node = 1; node < spread->nodes.count; node++) {
        Node *root = &nodes[root_of(nodes, node)];
        LLVMValueRef value = nodes[node].value;
        root->may_fail |= nodes[node].may_fail;
        add_balance(&root->balance,
                    nodes[node].is_member
                        ? balance_of_instruction(spread->facts, value, &spread->members)
                        : balance_of_read(spread->facts, value));
    }
}

static bool pays(const Node *root)
{
    return !root->may_fail && is_favourable(root->balance);
}

/* The back end would forget the range. */
static LLVMValueRef build_read(Rewriter *rw, Edit *edit, LLVMValueRef source)
{
    LLVMTypeRef type = LLVMTypeOf(source);
    uint64_t largest = known_bits(facts_of(rw), source).max;
    build_after(edit, source);
    LLVMValueRef read = emit_intrinsic(edit, INTR_READFIRSTLANE, type, &source, 1);
    if (largest < low_bits(element_bits(type)))
        set_range(edit, read, (Range){0, largest});
    return read;
}

/* Each operand of a member is uniform, or is the thread id that it drops the lane's bits from. */
static void read_sources(Rewriter *rw, Edit *edit, Spread *spread, LLVMValueRef member)
{
    for (int i = LLVMGetNumOperands(member); i-- > 0;) {
        const MapValue *found = map_find(&spread->sources, LLVMGetOperand(member, (unsigned)i));
        Node *source = found ? &spread->nodes.items[found->number] : NULL;
        if (!source)
            continue;
        if (!source->read)
            source->read = build_read(rw, edit, source->value);
        set_operand(edit, member, (unsigned)i, source->read);
    }
}

/* In program order, since that of the nodes follows the order of uses. All clusters make one edit,
 * so that no limit on rewrites can part a phi from its branch. */
static void rewrite_clusters(Rewriter *rw, Spread *spread)
{
    Edit *edit = NULL;
    FOR_EACH_BLOCK(block, facts_of(rw)->function) {
        FOR_EACH_INSTRUCTION(instruction, block) {
            const MapValue *member = map_find(&spread->members, instruction);
            Node *nodes = spread->nodes.items;
            if (!member || !nodes[member->number].reads ||
                !pays(&nodes[root_of(nodes, (uint32_t)member->number)]))
                continue;
            if (!edit) {
                focus_on(rw, instruction);
                edit = begin_edit(rw);
            }
            if (!edit)
                return;
            read_sources(rw, edit, spread, instruction);
        }
    }
}

/* row = threadIdx.y * n  =>  row = readfirstlane(threadIdx.y) * n */
static void make_wave_ids_scalar(Rewriter *rw, const Call *ids, size_t count)
{
    Facts *facts = facts_of(rw);
    Spread spread = {.facts = facts};
    if (!has_aligned_waves(facts) || !facts->target.generation || is_explaining(rw) ||
        may_run_inactive_lanes(facts) || has_convergence_tokens(facts->function) ||
        !VEC_PUSH(facts->memory, &spread.nodes, (Node){0}))
        return;
    find_members(&spread, ids, count);
    weigh_clusters(&spread);
    bool any_pays = false;
    for (size_t node = 0; node < spread.nodes.count; node++)
        any_pays |= pays(&spread.nodes.items[node]);
    if (any_pays)
        rewrite_clusters(rw, &spread);
    VEC_FREE(&spread.nodes);
    map_clear(&spread.members);
    map_clear(&spread.sources);
}

const Rule rule_scalar_wave_id = {
    .info = {"scalar.wave-id", "tell the back end that a wave's row or number is uniform",
             "Under wave-aligned, or where reqd_work_group_size proves as much, workitem.id.y and "
             ".z, and what drops the lane's bits from .x, are computed from a readfirstlane. That "
             "is done only if the loads, branches, descriptors and arithmetic that become scalar "
             "pay for it."},
    .phase = PHASE_SCALAR,
    .opcodes = OPCODE(Call),
    .results = TYPE_KIND(Integer),
    .is_candidate = is_work_item_id,
    .may_assume = ASSUME_WAVE_ALIGNED,
    .apply_to_function = make_wave_ids_scalar,
};
