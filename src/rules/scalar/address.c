/* From gfx9 on, a global access can add a 32-bit vector register to a pair of scalar ones by
 * itself. The back end does so only for `base + zext(offset)`, and only within one block. */
#include "engine/edit.h"
#include "rules/catalogue.h"
#include "rules/scalar/address_plan.h"
#include "target/address_space.h"
#include "target/convention.h"
enum {
    FIRST_GENERATION = 9,
    MAX_RIVALS = 8, /* earlier groups with the same terms that an access may join */
    MAX_NARROWED_DEPTH = 3
};

/* Accesses are chained to their group. A link is an index plus one. */
typedef struct Member {
    LLVMValueRef access;
    uint64_t constant;
    uint32_t next;
} Member;

typedef struct Group {
    AccessGroup accesses;
    uint32_t first_member, last_member;
    uint32_t rival; /* the previous group with this hash */
    AddressPlan plan;
    /* Groups with one base are rewritten all or none, or what they share would exist in both forms.
     * The first of them sums up their costs. */
    uint32_t leader;
    Cost present, planned;
} Group;

typedef struct Survey {
    Facts *facts;
    VEC(Group) groups;
    VEC(Member) members;
    Map latest;  /* a hash of base and terms -> a group */
    Map offsets; /* a hash of terms -> the first block that adds them */
    Sharers sharers;
} Survey;

/* Shaders reach memory through descriptors, so a search among their pointers is not worth its time.
 */
static bool is_global_access(Facts *facts, LLVMValueRef access)
{
    if (!(facts->assumptions & ASSUME_OFFSET32) &&
        is_shader_convention(LLVMGetFunctionCallConv(facts->function)))
        return false;
    LLVMValueRef pointer = LLVMGetOperand(access, (unsigned)address_position(access));
    if (opcode_of(pointer) != LLVMGetElementPtr)
        return false;
    unsigned space = LLVMGetPointerAddressSpace(LLVMTypeOf(pointer));
    return (space == GLOBAL_SPACE || space == CONSTANT_SPACE) &&
           (!LLVMIsConstant(LLVMGetOperand(pointer, (unsigned)LLVMGetNumOperands(pointer) - 1)) ||
            LLVMGetNumOperands(pointer) > 2 ||
            opcode_of(LLVMGetOperand(pointer, 0)) == LLVMGetElementPtr);
}

static const void *as_key(uint64_t hash)
{
    return (const void *)(uintptr_t)(hash | 1); /* NOLINT(performance-no-int-to-ptr) */
}

static bool can_join(Facts *facts, const AccessGroup *group, const AddressTerms *address,
                     LLVMBasicBlockRef block)
{
    LLVMBasicBlockRef home = LLVMGetInstructionParent(group->first);
    return have_same_terms(&group->address, address) &&
           fits_instruction(address->constant - group->address.constant) &&
           (home == block || dominates(facts, home, block));
}

static void count_sharers(Survey *survey, const AddressTerms *address)
{
    for (unsigned i = 0; i < address->count; i++) {
        LLVMValueRef step = address->terms[i].step;
        if (i > 0 && step == address->terms[i - 1].step)
            continue;
        MapValue *count = map_insert(survey->facts->memory, &survey->sharers, step);
        if (count)
            count->number++;
    }
}

/* Returns a link to the group, or 0 if memory ran out. */
static uint32_t find_group(Survey *survey, LLVMValueRef access, const AddressTerms *address)
{
    Memory *memory = survey->facts->memory;
    LLVMBasicBlockRef block = LLVMGetInstructionParent(access);
    uint64_t hash = hash_of_terms(address);
    MapValue *latest =
        map_insert(memory, &survey->latest, as_key(hash_step(hash, (uintptr_t)address->base)));
    MapValue *home = map_insert(memory, &survey->offsets, as_key(hash));
    if (!latest || !home)
        return 0;
    uint32_t link = (uint32_t)latest->number;
    for (unsigned tries = 0; link && tries < MAX_RIVALS; tries++) {
        Group *group = &survey->groups.items[link - 1];
        if (can_join(survey->facts, &group->accesses, address, block)) {
            group->accesses.address.may_wrap |= address->may_wrap;
            group->accesses.spans_blocks |=
                LLVMGetInstructionParent(group->accesses.first) != block;
            return link;
        }
        link = group->rival;
    }
    if (!home->pointer)
        home->pointer = block;
    /* LLVM merges equal offsets, so that the later block does not see the extension. */
    Group group = {{access, *address, .spans_blocks = home->pointer != block},
                   .rival = (uint32_t)latest->number};
    if (!VEC_PUSH(memory, &survey->groups, group))
        return 0;
    latest->number = survey->groups.count;
    count_sharers(survey, address);
    return (uint32_t)survey->groups.count;
}

static void add_access(Survey *survey, LLVMValueRef access)
{
    AddressTerms address;
    if (LLVMGetVolatile(access) || !find_address_terms(survey->facts, access, &address))
        return;
    uint32_t link = find_group(survey, access, &address);
    if (!link ||
        !VEC_PUSH(survey->facts->memory, &survey->members, (Member){access, address.constant, 0}))
        return;
    Group *group = &survey->groups.items[link - 1];
    *(group->last_member ? &survey->members.items[group->last_member - 1].next
                         : &group->first_member) = (uint32_t)survey->members.count;
    group->last_member = (uint32_t)survey->members.count;
}

static void plan_groups(Survey *survey)
{
    Facts *facts = survey->facts;
    Group *groups = survey->groups.items;
    Map kept = {0};
    Map leaders = {0};
    for (size_t i = 0; i < survey->groups.count; i++) {
        const AddressTerms *address = &groups[i].accesses.address;
        groups[i].plan = plan_address(facts, &groups[i].accesses, &survey->sharers);
        for (unsigned term = 0; term < address->count && !groups[i].plan.exists; term++)
            map_add(facts->memory, &kept, address->terms[term].step);
    }
    for (size_t i = 0; i < survey->groups.count; i++) {
        MapValue *link = groups[i].plan.exists
                             ? map_insert(facts->memory, &leaders, groups[i].accesses.address.base)
                             : NULL;
        if (!link)
            continue;
        if (!link->number)
            link->number = i + 1;
        groups[i].leader = (uint32_t)link->number - 1;
        Group *leader = &groups[groups[i].leader];
        leader->planned = add_costs(leader->planned, groups[i].plan.cost);
        leader->present = add_costs(
            leader->present, cost_of_address(facts, &groups[i].accesses, &survey->sharers, &kept));
    }
    map_clear(&kept);
    map_clear(&leaders);
}

/* The low 32 bits of a value after its extension. Recurs at most MAX_NARROWED_DEPTH deep. */
static LLVMValueRef build_word(Rewriter *rw, Edit *edit, LLVMValueRef value, bool is_signed,
                               unsigned depth)
{
    LLVMOpcode opcode = opcode_of(value);
    bool is_wide = element_bits(LLVMTypeOf(value)) == 64;
    if (is_wide && (opcode == LLVMSExt || opcode == LLVMZExt)) {
        is_signed = opcode == LLVMSExt;
        value = LLVMGetOperand(value, 0);
    } else if (is_wide && (opcode == LLVMAdd || opcode == LLVMSub || opcode == LLVMMul) &&
               depth < MAX_NARROWED_DEPTH && has_one_use(value)) {
        LLVMValueRef left = build_word(rw, edit, LLVMGetOperand(value, 0), true, depth + 1);
        LLVMValueRef right = build_word(rw, edit, LLVMGetOperand(value, 1), true, depth + 1);
        return LLVMBuildBinOp(builder_of(edit), opcode, left, right, "");
    }
    return LLVMBuildIntCast2(builder_of(edit), value, LLVMInt32TypeInContext(facts_of(rw)->context),
                             is_signed, "");
}

static LLVMValueRef build_scaled(Edit *edit, LLVMValueRef value, uint64_t scale)
{
    LLVMTypeRef type = LLVMTypeOf(value);
    scale &= low_bits(element_bits(type));
    if (scale == 1)
        return value;
    return count_bits(scale) == 1
               ? LLVMBuildShl(builder_of(edit), value,
                              constant_from_bits(type, trailing_zeros(scale)), "")
               : LLVMBuildMul(builder_of(edit), value, constant_from_bits(type, scale), "");
}

/* `sum` may be NULL. */
static LLVMValueRef build_sum(Edit *edit, LLVMValueRef sum, LLVMValueRef addend)
{
    return sum ? LLVMBuildAdd(builder_of(edit), sum, addend, "") : addend;
}

static LLVMValueRef build_step(Rewriter *rw, Edit *edit, LLVMValueRef pointer, LLVMValueRef index,
                               uint64_t scale)
{
    LLVMTypeRef type = LLVMInt8TypeInContext(facts_of(rw)->context);
    /* The back end derives one base from the next only if the scale is in the type. */
    if (scale > 1 && scale <= UINT32_MAX)
        type = LLVMArrayType2(type, scale);
    else
        index = build_scaled(edit, index, scale);
    return LLVMBuildGEP2(builder_of(edit), type, pointer, &index, 1, "");
}

/* The two parts of an offset, either of which may be NULL. */
typedef struct Offset {
    LLVMValueRef varying;
    LLVMValueRef uniform;
} Offset;

/* A shift fuses with the sum before it. A product does not, so the scalar unit multiplies its own
 * part, and addresses that differ only in that share the rest. */
static void add_product(Rewriter *rw, Edit *edit, Offset *offset, const Term *term,
                        LLVMValueRef access)
{
    Facts *facts = facts_of(rw);
    LLVMValueRef parts[2] = {term->value};
    LLVMOpcode opcode = opcode_of(term->value);
    if ((opcode == LLVMAdd || (opcode == LLVMOr && LLVMGetIsDisjoint(term->value))) &&
        element_bits(LLVMTypeOf(term->value)) >= 32 &&
        is_uniform_at(facts, LLVMGetOperand(term->value, 0), access) !=
            is_uniform_at(facts, LLVMGetOperand(term->value, 1), access))
        for (unsigned i = 0; i < 2; i++)
            parts[i] = LLVMGetOperand(term->value, i);
    for (unsigned i = 0; i < 2 && parts[i]; i++) {
        LLVMValueRef *sum =
            is_uniform_at(facts, parts[i], access) ? &offset->uniform : &offset->varying;
        LLVMValueRef word = build_word(rw, edit, parts[i], term->is_signed, 0);
        *sum = build_sum(edit, *sum, build_scaled(edit, word, term->scale));
    }
}

static LLVMValueRef build_offset(Rewriter *rw, Edit *edit, const Group *group)
{
    const AddressTerms *address = &group->accesses.address;
    LLVMValueRef access = group->accesses.first;
    Offset offset = {0};
    LLVMValueRef run = NULL; /* of terms that one step shifts alike */
    for (unsigned i = 0; i < address->count; i++) {
        const Term *term = &address->terms[i];
        if (has_bit(group->plan.in_base, i))
            continue;
        if (count_bits(term->scale) != 1) {
            add_product(rw, edit, &offset, term, access);
            continue;
        }
        run = build_sum(edit, run, build_word(rw, edit, term->value, term->is_signed, 0));
        if (!shares_scale_with_next(address, &group->plan, i)) {
            offset.varying = build_sum(edit, offset.varying, build_scaled(edit, run, term->scale));
            run = NULL;
        }
    }
    LLVMValueRef *last = offset.uniform ? &offset.uniform : &offset.varying;
    if (group->plan.constant)
        *last = build_sum(edit, *last, constant_i32(rw, (uint32_t)group->plan.constant));
    if (!offset.uniform)
        return offset.varying;
    /* Or LLVM regroups the sums, and keeps one for each address in a register through the loop. */
    if (offset.varying && may_repeat(facts_of(rw), LLVMGetInstructionParent(access)))
        offset.varying = LLVMBuildFreeze(builder_of(edit), offset.varying, "");
    return build_sum(edit, offset.varying, offset.uniform);
}

static LLVMValueRef build_address(Rewriter *rw, Edit *edit, const Group *group)
{
    const AddressTerms *address = &group->accesses.address;
    LLVMTypeRef wide = LLVMInt64TypeInContext(facts_of(rw)->context);
    LLVMValueRef base = address->base;
    for (unsigned i = 0; i < address->count; i++) {
        const Term *term = &address->terms[i];
        if (has_bit(group->plan.in_base, i))
            base = build_step(
                rw, edit, base,
                LLVMBuildIntCast2(builder_of(edit), term->value, wide, term->is_signed, ""),
                term->scale);
    }
    LLVMValueRef offset = build_offset(rw, edit, group);
    return build_step(rw, edit, base, LLVMBuildZExt(builder_of(edit), offset, wide, ""), 1);
}

static void rewrite_group(Rewriter *rw, const Survey *survey, const Group *group)
{
    focus_on(rw, group->accesses.first);
    rely_on(rw, group->plan.assumes);
    Edit *edit = begin_edit(rw);
    if (!edit)
        return;
    LLVMTypeRef wide = LLVMInt64TypeInContext(facts_of(rw)->context);
    LLVMValueRef shared = build_address(rw, edit, group);
    for (uint32_t link = group->first_member; link; link = survey->members.items[link - 1].next) {
        const Member *member = &survey->members.items[link - 1];
        uint64_t rest = member->constant - group->plan.constant;
        build_before(edit, member->access);
        set_operand(edit, member->access, (unsigned)address_position(member->access),
                    rest ? build_step(rw, edit, shared, constant_from_bits(wide, rest), 1)
                         : shared);
    }
}

/* load (p + 4 * sext i)  =>  load (p + zext (4 * i)) */
static void rewrite_addresses(Rewriter *rw, const Call *accesses, size_t count)
{
    if (target_of(rw)->generation < FIRST_GENERATION || is_explaining(rw))
        return;
    bool may_gain = assumes(rw, ASSUME_OFFSET32);
    for (size_t i = 0; i < count && !may_gain; i++)
        may_gain = may_gain_by_ranges(facts_of(rw), accesses[i].value);
    if (!may_gain)
        return;
    Survey survey = {.facts = facts_of(rw)};
    for (size_t i = 0; i < count; i++)
        add_access(&survey, accesses[i].value);
    plan_groups(&survey);
    /* An edit erases steps, but no base or term that another group has. */
    for (size_t i = 0; i < survey.groups.count; i++) {
        const Group *group = &survey.groups.items[i];
        const Group *leader = &survey.groups.items[group->leader];
        if (group->plan.exists && is_cheaper(leader->planned, leader->present))
            rewrite_group(rw, &survey, group);
    }
    VEC_FREE(&survey.groups);
    VEC_FREE(&survey.members);
    map_clear(&survey.latest);
    map_clear(&survey.offsets);
    map_clear(&survey.sharers);
}

const Rule rule_scalar_address = {
    .info = {"scalar.address", "address global memory by a uniform base and a 32-bit offset",
             "From gfx9 on, a load, store or atomic on global or constant memory adds these two "
             "itself, which saves 64-bit arithmetic and a register. Ranges must prove that the "
             "offset fits, or offset32 must be assumed, as it always must in a shader. Volatile "
             "accesses stay."},
    .phase = PHASE_SCALAR,
    .opcodes = OPCODE(Load) | OPCODE(Store) | OPCODE(AtomicRMW) | OPCODE(AtomicCmpXchg),
    .is_candidate = is_global_access,
    .may_assume = ASSUME_OFFSET32,
    .apply_to_function = rewrite_addresses,
};
