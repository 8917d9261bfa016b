#include "rules/scalar/address_plan.h"

#include "rules/scalar/rearranged.h"

enum {
    MAX_USES = 64, /* of a step */
    LARGEST_FUSED_SCALE = 16,
    PRECISION = 16 /* so that the shares of a common step do not round to nothing */
};

typedef struct Planner {
    Facts *facts;
    const AccessGroup *group;
    const Map *sharers;
    const CostTable *costs;
    uint64_t reach[MAX_TERMS];
} Planner;

static bool is_wide(const Term *term)
{
    return element_bits(LLVMTypeOf(term->value)) > 32;
}

static bool is_shift(const Term *term)
{
    return count_bits(term->scale) == 1;
}

/* The back end looks through a shift that it knows not to overflow. */
static bool is_selected_already(const Planner *planner)
{
    const AddressTerms *address = &planner->group->address;
    const Term *term = &address->terms[0];
    LLVMValueRef index = LLVMGetOperand(term->step, 1);
    for (unsigned i = 1; i < address->count; i++)
        if (address->terms[i].step != term->step)
            return false;
    if (LLVMGetNumOperands(term->step) == 2 && opcode_of(index) == LLVMZExt &&
        element_bits(LLVMGetGEPSourceElementType(term->step)) == 8 &&
        !is_vector_type(LLVMGetGEPSourceElementType(term->step)))
        return true;
    return address->count == 1 && !address->may_wrap && is_shift(term) &&
           planner->reach[0] <= UINT32_MAX;
}

static bool serves_only_addresses(LLVMValueRef step)
{
    unsigned uses = 0;
    FOR_EACH_USE(use, step) {
        LLVMValueRef user = LLVMGetUser(use);
        int position = opcode_of(user) == LLVMGetElementPtr ? 0 : address_position(user);
        if (++uses > MAX_USES || position < 0 || LLVMGetOperandUse(user, (unsigned)position) != use)
            return false;
    }
    return true;
}

/* Of extending and scaling an index on the scalar unit. */
static unsigned size_of_scalar_index(const CostTable *costs, const Term *term)
{
    if (!is_shift(term))
        return (is_wide(term) ? 4u : 2u) * costs->operation;
    return (!is_wide(term) + (term->scale != 1u)) * (unsigned)costs->operation;
}

/* Of a step that adds this one index to a pointer in vector registers. */
static Cost cost_of_wide_step(const CostTable *costs, const Term *term)
{
    bool may_fuse = is_shift(term) && term->scale != 1 && term->scale <= LARGEST_FUSED_SCALE;
    unsigned fused = may_fuse ? costs->operation - costs->index_shift : 0;
    if (term->is_step_uniform)
        return add_costs(on_vector_unit(costs->wide_sum),
                         cost_of_size(size_of_scalar_index(costs, term) - fused));
    if (!is_shift(term))
        return on_vector_unit((is_wide(term) ? 2u : 1u) * costs->wide_multiply_add);
    unsigned size = costs->wide_sum + (term->scale != 1 ? costs->operation - fused : 0);
    return on_vector_unit(size + (term->is_signed && !is_wide(term) ? costs->operation : 0));
}

static Cost present_cost_of(const Planner *planner, unsigned i)
{
    const Term *term = &planner->group->address.terms[i];
    if (i == 0 || term[-1].step != term->step)
        return cost_of_wide_step(planner->costs, term);
    return on_vector_unit(is_wide(term) ? planner->costs->wide_sum : planner->costs->operation);
}

static Cost planned_cost_of(const Planner *planner, const AddressPlan *plan, unsigned i)
{
    const CostTable *costs = planner->costs;
    const AddressTerms *address = &planner->group->address;
    const Term *term = &address->terms[i];
    if (has_bit(plan->in_base, i))
        return cost_of_size(costs->scalar_wide_sum + size_of_scalar_index(costs, term));
    bool is_first = (~plan->in_base & low_bits(i)) == 0;
    bool is_scaled = term->scale != 1 && !shares_scale_with_next(address, plan, i);
    /* One instruction scales and adds. */
    return on_vector_unit(is_scaled || !is_first ? costs->operation : 0);
}

static Cost share_of(Cost cost, unsigned sharers)
{
    return (Cost){cost.size * PRECISION / sharers, cost.total * PRECISION / sharers};
}

/* LLVM takes an offset out of a loop that does not change it. */
static bool is_offset_hoisted(const Planner *planner, const AddressPlan *plan)
{
    const AddressTerms *address = &planner->group->address;
    LLVMBasicBlockRef block = LLVMGetInstructionParent(planner->group->first);
    if (!may_repeat(planner->facts, block))
        return false;
    for (unsigned i = 0; i < address->count; i++) {
        LLVMValueRef value = address->terms[i].value;
        if (!has_bit(plan->in_base, i) && LLVMIsAInstruction(value) &&
            in_same_loop(planner->facts, LLVMGetInstructionParent(value), block))
            return false;
    }
    return true;
}

/* Such an offset is added to its base in registers after all. If it also has to cut 64-bit values
 * down, the back end loses what it knew of them and of neighbouring addresses, for no gain. */
static bool narrows_in_vain(const Planner *planner, const AddressPlan *plan)
{
    const AddressTerms *address = &planner->group->address;
    bool narrows = false;
    for (unsigned i = 0; i < address->count; i++)
        narrows |= !has_bit(plan->in_base, i) && is_wide(&address->terms[i]);
    return narrows && is_offset_hoisted(planner, plan);
}

static Cost planned_cost(const Planner *planner, const AddressPlan *plan)
{
    const CostTable *costs = planner->costs;
    const AddressTerms *address = &planner->group->address;
    unsigned extra = plan->constant && address->count == 1 && address->terms[0].scale == 1
                         ? costs->operation
                         : 0;
    if (planner->group->spans_blocks || is_offset_hoisted(planner, plan))
        extra += costs->wide_sum;
    Cost cost = share_of(on_vector_unit(extra), 1);
    for (unsigned i = 0; i < address->count; i++) {
        const MapValue *sharers = map_find(planner->sharers, address->terms[i].step);
        cost = add_costs(cost, share_of(planned_cost_of(planner, plan, i),
                                        sharers ? (unsigned)sharers->number : 1));
    }
    return cost;
}

/* A step that has another use stays, and so do those before it. */
Cost cost_of_address(Facts *facts, const AccessGroup *group, const Sharers *all_sharers,
                     const Map *kept)
{
    const Planner *planner =
        &(Planner){facts, group, all_sharers, .costs = costs_of(&facts->target)};
    const AddressTerms *address = &planner->group->address;
    Cost cost = share_of(
        on_vector_unit(fits_instruction(address->constant) ? 0 : planner->costs->wide_sum), 1);
    /* A tie goes to the offset, which takes one register and not two. Not so for a product where a
     * wide sum is one instruction: its parts then take more registers than the pointers did. */
    bool has_product = false;
    for (unsigned i = 0; i < address->count; i++)
        has_product |= !is_shift(&address->terms[i]);
    cost.total += !has_product || planner->costs->wide_sum > planner->costs->operation;
    for (unsigned i = address->count; i-- > 0 && !map_find(kept, address->terms[i].step) &&
                                      serves_only_addresses(address->terms[i].step);) {
        const MapValue *sharers = map_find(planner->sharers, address->terms[i].step);
        cost = add_costs(
            cost, share_of(present_cost_of(planner, i), sharers ? (unsigned)sharers->number : 1));
    }
    return cost;
}

/* The base takes every uniform term, and ranges show that the others fit. */
static bool plan_by_ranges(const Planner *planner, AddressPlan *plan)
{
    const AddressTerms *address = &planner->group->address;
    *plan = (AddressPlan){.constant = fits_instruction(address->constant) ? 0 : address->constant};
    uint64_t reach = plan->constant;
    for (unsigned i = 0; i < address->count && reach <= UINT32_MAX; i++) {
        if (address->terms[i].is_uniform)
            plan->in_base |= (uint8_t)bit(i);
        else
            reach = planner->reach[i] > UINT32_MAX ? UINT64_MAX : reach + planner->reach[i];
    }
    return reach <= UINT32_MAX && !address->may_wrap;
}

/* The assumption is about the user's source, and LLVM rearranges steps. It turns p[u + v] into
 * (p + u)[v], without inbounds, where either may be negative. And it turns (p + u)[v] into
 * (p + v)[u], where u may be huge. Neither does harm if no term is negative, and u goes into the
 * base. */
static bool plan_by_assumption(const Planner *planner, AddressPlan *plan)
{
    const AddressTerms *address = &planner->group->address;
    bool may_subtract = address->constant > INT32_MAX || address->may_wrap;
    *plan = (AddressPlan){.assumes = ASSUME_OFFSET32};
    for (unsigned i = 0; i < address->count; i++) {
        if (!address->terms[i].is_uniform &&
            (!depends_on_thread(planner->facts, address->terms[i].value) ||
             may_choose_between_pointers(planner->facts, address->terms[i].value)))
            return false;
        may_subtract |= planner->reach[i] == UINT64_MAX;
        plan->in_base |= (uint8_t)(address->terms[i].is_step_uniform ? bit(i) : 0);
    }
    /* Only the address of the access is known to lie above the base. */
    if (may_subtract || !fits_instruction(address->constant))
        plan->constant = address->constant;
    Shift shift = shift_of_base(planner->facts, address);
    return may_subtract ? !plan->in_base && shift == SHIFT_NONE : shift != SHIFT_ANY;
}

AddressPlan plan_address(Facts *facts, const AccessGroup *group, const Sharers *sharers)
{
    Planner planner = {facts, group, sharers, .costs = costs_of(&facts->target)};
    for (unsigned i = 0; i < group->address.count; i++)
        if (!group->address.terms[i].is_uniform || (facts->assumptions & ASSUME_OFFSET32))
            planner.reach[i] = reach_of(facts, &group->address.terms[i]);
    AddressPlan best = {0};
    AddressPlan plans[2];
    unsigned count = plan_by_ranges(&planner, &plans[0]);
    count += (facts->assumptions & ASSUME_OFFSET32) && plan_by_assumption(&planner, &plans[count]);
    if (count == 0 || is_selected_already(&planner))
        return best;
    for (unsigned i = 0; i < count; i++) {
        if (narrows_in_vain(&planner, &plans[i]))
            continue;
        plans[i].exists = true;
        plans[i].cost = planned_cost(&planner, &plans[i]);
        if (!best.exists || is_cheaper(plans[i].cost, best.cost))
            best = plans[i];
    }
    return best;
}
