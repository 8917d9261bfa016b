/* 16-bit addresses (A16) and gradients (G16). */
#include "analysis/known_bits.h"
#include "rules/catalogue.h"
#include "rules/image/narrow_source.h"
#include "target/cost.h"

enum {
    LARGEST_EXACT_HALF_INTEGER = 2048
};

/* How an operand reaches 16 bits. The last two hold only once are_small_enough says so. */
typedef enum Narrowing {
    DOES_NOT_FIT,
    FROM_SOURCE,   /* it is a constant or an extension */
    BY_EXTRACTION, /* an element, at a variable index, of an extension */
    BY_TRUNCATION, /* an integer with its high bits known to be zero */
    FROM_INTEGER   /* a float converted from a small integer, which can convert to half instead */
} Narrowing;

typedef struct Address {
    Narrowing how[MAX_ARGUMENTS];
    Element sources[MAX_ARGUMENTS];
    bool from_facts; /* some operand is neither a constant nor an extension */
} Address;

static bool is_own_conversion(LLVMValueRef value)
{
    /* From 13 bits on, a number that fits a half exactly has no sign. */
    LLVMOpcode opcode = opcode_of(value);
    return (opcode == LLVMUIToFP || opcode == LLVMSIToFP) && has_one_use(value) &&
           element_bits(LLVMTypeOf(LLVMGetOperand(value, 0))) >= 13;
}

/* Origins stop at a variable index, so the vector behind one is looked at here. */
static bool is_extended_element(Rewriter *rw, Origin origin, bool is_float, bool may_be_signed)
{
    if (opcode_of(origin.value) != LLVMExtractElement)
        return false;
    Origin first = {look_through_casts(LLVMGetOperand(origin.value, 0)), 0, origin.width};
    return !LLVMIsConstant(first.value) &&
           (is_float ? half_source(rw, first) : short_source(rw, first, may_be_signed)).value;
}

static Narrowing find_narrowing(Rewriter *rw, const Call *call, LLVMValueRef value, Element *source)
{
    LLVMTypeRef type = LLVMTypeOf(value);
    LLVMTypeKind kind = LLVMGetTypeKind(type);
    *source = (Element){value, 0};
    if (kind == LLVMHalfTypeKind)
        return FROM_SOURCE;
    if (kind == LLVMFloatTypeKind) {
        Origin origin = origin_of(value);
        *source = half_source(rw, origin);
        if (source->value)
            return FROM_SOURCE;
        source->value = origin.value;
        if (is_extended_element(rw, origin, true, false))
            return BY_EXTRACTION;
        if (LLVMTypeOf(origin.value) != type || !is_own_conversion(origin.value))
            return DOES_NOT_FIT;
        source->value = LLVMGetOperand(origin.value, 0);
        return FROM_INTEGER;
    }
    if (kind != LLVMIntegerTypeKind || LLVMGetIntTypeWidth(type) != 32)
        return DOES_NOT_FIT;
    /* A negative coordinate is out of range at either width, while no image side passes 32768. */
    bool negative_stays_outside =
        !has_operand(call, ROLE_SAMPLER) && target_of(rw)->generation < 12;
    Origin origin = origin_of(value);
    *source = short_source(rw, origin, negative_stays_outside);
    if (source->value)
        return FROM_SOURCE;
    source->value = origin.value;
    if (is_extended_element(rw, origin, false, negative_stays_outside))
        return BY_EXTRACTION;
    *source = (Element){value, 0};
    return BY_TRUNCATION;
}

/* The first position from `first` to `end` whose operand does not fit, or `end`. */
static unsigned fit_operands(Rewriter *rw, const Call *call, unsigned first, unsigned end,
                             Address *address)
{
    for (unsigned i = first; i < end; i++) {
        address->how[i] = find_narrowing(rw, call, argument(call, i), &address->sources[i]);
        if (address->how[i] == DOES_NOT_FIT)
            return i;
        address->from_facts |= address->how[i] >= BY_TRUNCATION;
    }
    return end;
}

static bool are_small_enough(Rewriter *rw, const Address *address)
{
    for (unsigned i = 0; i < MAX_ARGUMENTS; i++) {
        if (address->how[i] != BY_TRUNCATION && address->how[i] != FROM_INTEGER)
            continue;
        uint64_t largest =
            address->how[i] == BY_TRUNCATION ? UINT16_MAX : LARGEST_EXACT_HALF_INTEGER;
        if (known_bits(facts_of(rw), address->sources[i].value).max > largest)
            return false;
    }
    return true;
}

/* Without a constant, an extension or a mask among the first two coordinates, packing them
 * cannot pay. This settles nearly every call. */
static bool may_pay(const Call *call, unsigned first, unsigned end)
{
    for (unsigned i = first; i < first + 2 && i < end; i++) {
        LLVMValueRef value = argument(call, i);
        value = may_hide_origin(value) ? origin_of(value).value : value;
        LLVMOpcode opcode = opcode_of(value);
        if (opcode == LLVMExtractElement || opcode == LLVMAnd || opcode == LLVMLShr ||
            opcode == LLVMZExt || opcode == LLVMSExt || opcode == LLVMFPExt ||
            LLVMIsConstant(value))
            return true;
        if (has_operand(call, ROLE_SAMPLER) && opcode != LLVMUIToFP && opcode != LLVMSIToFP)
            return false;
    }
    return first + 1 == end;
}

/* An instruction that only widens 16 bits, and that goes once they are used directly. */
static bool is_saved(LLVMValueRef value)
{
    LLVMOpcode opcode = opcode_of(value);
    uint64_t number;
    if (opcode == LLVMAnd || opcode == LLVMLShr)
        return has_one_use(value) && constant_integer(LLVMGetOperand(value, 1), &number) &&
               number == (opcode == LLVMAnd ? UINT16_MAX : 16);
    return (opcode == LLVMFPExt || opcode == LLVMZExt || opcode == LLVMSExt) && has_one_use(value);
}

static bool is_own_mask(const Address *address, unsigned position)
{
    LLVMValueRef value = address->sources[position].value;
    return address->how[position] == BY_TRUNCATION && opcode_of(value) == LLVMAnd &&
           has_one_use(value) && LLVMIsAConstantInt(LLVMGetOperand(value, 1)) && !is_saved(value);
}

/* Two masked operands can be packed first and masked as one. */
static bool are_masked_together(const Address *address, unsigned low)
{
    return is_own_mask(address, low) && is_own_mask(address, low + 1);
}

static int added_instructions(const Call *call, const Address *address, unsigned first,
                              unsigned end)
{
    int added = 0;
    for (unsigned i = first; i < end; i++)
        added -= is_saved(look_through_casts(argument(call, i)));
    for (unsigned low = first; low + 1 < end; low += 2) {
        bool is_free = address->how[low] == FROM_SOURCE && address->how[low + 1] == FROM_SOURCE &&
                       are_packed(address->sources[low], address->sources[low + 1]);
        added += !is_free && !are_masked_together(address, low);
    }
    return added;
}

/* Of bringing these words into registers, where equal ones may share. */
static unsigned size_of_constants(const CostTable *costs, const uint32_t *words, unsigned count)
{
    unsigned size = 0;
    for (unsigned i = 0; i < count; i++) {
        bool is_repeated = false;
        for (unsigned earlier = 0; earlier < i; earlier++)
            is_repeated |= words[earlier] == words[i];
        size += is_repeated ? costs->repeated_address : costs->copy;
    }
    return size;
}

/* An address of nothing but constants saves no conversion, and its packed words are mostly
 * literals, which keep two moves from issuing as one. So it must take fewer moves, or a single one.
 */
static bool saves_nothing(Rewriter *rw, const Call *call, const Address *address, unsigned first,
                          unsigned end)
{
    uint32_t wide[MAX_ARGUMENTS];
    uint32_t packed[MAX_ARGUMENTS] = {0};
    unsigned count = 0;
    for (unsigned i = 0; i < end - first; i++) {
        LLVMValueRef value = argument(call, first + i);
        uint64_t bits;
        uint64_t half;
        if (is_undefined(value))
            continue;
        if (!origin_constant(origin_of(value), &bits) ||
            !origin_constant(origin_of(address->sources[first + i].value), &half))
            return false;
        wide[count++] = (uint32_t)bits;
        packed[i / 2] |= (uint32_t)half << i % 2 * 16;
    }
    const CostTable *costs = costs_of(target_of(rw));
    unsigned before = size_of_constants(costs, wide, count);
    unsigned after = size_of_constants(costs, packed, (end - first + 1) / 2);
    return after > before || (after == before && after > costs->copy);
}

static void mask_together(Rewriter *rw, Edit *edit, Address *address, unsigned low)
{
    LLVMTypeRef i16 = LLVMInt16TypeInContext(facts_of(rw)->context);
    LLVMValueRef pairs[2];
    for (unsigned side = 0; side < 2; side++) {
        Element halves[2];
        for (unsigned i = 0; i < 2; i++) {
            LLVMValueRef wide = LLVMGetOperand(address->sources[low + i].value, side);
            halves[i] = (Element){LLVMBuildTrunc(builder_of(edit), wide, i16, ""), 0};
        }
        pairs[side] = build_from_elements(edit, LLVMVectorType(i16, 2), halves);
    }
    LLVMValueRef masked = LLVMBuildAnd(builder_of(edit), pairs[0], pairs[1], "");
    for (unsigned i = 0; i < 2; i++) {
        address->how[low + i] = FROM_SOURCE;
        address->sources[low + i] = (Element){masked, i};
    }
}

static LLVMValueRef build_narrow(Rewriter *rw, Edit *edit, Narrowing how, Element source)
{
    LLVMContextRef context = facts_of(rw)->context;
    if (how == FROM_SOURCE)
        return build_from_elements(edit, element_type(LLVMTypeOf(source.value)), &source);
    if (how == BY_EXTRACTION) {
        LLVMValueRef extension = look_through_casts(LLVMGetOperand(source.value, 0));
        return LLVMBuildExtractElement(builder_of(edit), LLVMGetOperand(extension, 0),
                                       LLVMGetOperand(source.value, 1), "");
    }
    LLVMValueRef integer = LLVMBuildIntCast2(builder_of(edit), source.value,
                                             LLVMInt16TypeInContext(context), false, "");
    return how == BY_TRUNCATION
               ? integer
               : LLVMBuildUIToFP(builder_of(edit), integer, LLVMHalfTypeInContext(context), "");
}

static Outcome narrow_operands(Rewriter *rw, const Call *call, Address *address, unsigned first,
                               unsigned end)
{
    Edit *edit = begin_edit(rw);
    if (!edit)
        return UNCHANGED;
    for (unsigned low = first; low + 1 < end; low += 2)
        if (are_masked_together(address, low))
            mask_together(rw, edit, address, low);
    CallPlan plan = plan_copy(call);
    for (unsigned i = 0; i < plan.count; i++)
        if (address->how[i] != DOES_NOT_FIT)
            plan_set(&plan, i, build_narrow(rw, edit, address->how[i], address->sources[i]),
                     ARGUMENT_NARROWED);
    return replace(edit, call->value, emit_plan(edit, &plan));
}

/* sample(fpext a, fpext b, ...)  =>  sample(half a, half b, ...) */
static Outcome narrow_address(Rewriter *rw, const Call *call)
{
    /* getresinfo has a mip level alone. The guides' address tables give that 32 bits whatever the
     * A16 bit says, and the back end would leave the upper half undefined. */
    if (!has_operand(call, ROLE_COORDINATES))
        return UNCHANGED;
    unsigned coordinates = position_of(call, ROLE_COORDINATES);
    unsigned end = position_of(call, ROLE_RESOURCE);
    /* Coordinates that are half already leave only the gradients, to image.g16. */
    if (!may_pay(call, coordinates, end) ||
        element_bits(LLVMTypeOf(argument(call, coordinates))) != 32)
        return UNCHANGED;
    Address address;
    memset(address.how, DOES_NOT_FIT, sizeof address.how);
    address.from_facts = false;

    unsigned misfit = fit_operands(rw, call, coordinates, end, &address);
    if (misfit == coordinates)
        return UNCHANGED;
    if (misfit != end)
        return decline(rw, "operand %u is not known to fit 16 bits", misfit);
    unsigned first = coordinates;
    if (has_operand(call, ROLE_GRADIENTS))
        first = position_of(call, ROLE_GRADIENTS);
    if (fit_operands(rw, call, first, coordinates, &address) != coordinates)
        return decline(rw, "the gradients are not known to fit 16 bits");
    if (has_operand(call, ROLE_BIAS)) {
        unsigned bias = position_of(call, ROLE_BIAS);
        if (fit_operands(rw, call, bias, bias + 1, &address) == bias)
            return decline(rw, "the bias is not known to fit 16 bits");
    }
    bool pays = address.from_facts ? added_instructions(call, &address, first, end) <= 0
                                   : !saves_nothing(rw, call, &address, first, end);
    if ((!pays && !is_explaining(rw)) || (address.from_facts && !are_small_enough(rw, &address)))
        return UNCHANGED;
    if (!pays)
        return decline(rw, "packing the operands would cost more than it saves");
    return narrow_operands(rw, call, &address, first, end);
}

const Rule rule_image_a16 = {
    .info = {"image.a16", "pass the address in 16 bits",
             "Coordinates, lod, clamp, mip, bias and gradients become 16-bit together when each "
             "is a constant that fits exactly, an extension from half or i16, or an element of a "
             "vector so extended. sext counts only without a sampler and before gfx12. Integers "
             "known to fit, and floats converted from integers up to 2048, count too where "
             "packing them adds no instruction. An address of constants alone stays unless packed "
             "it takes fewer moves, or one. Not for getresinfo."},
    .families = IMAGE_FAMILIES,
    .needs = FEATURE_A16,
    .apply = narrow_address,
};

/* sample.d(fpext a, fpext b, ..., x, y)  =>  sample.d(half a, half b, ..., x, y) */
static Outcome narrow_gradients(Rewriter *rw, const Call *call)
{
    if (!has_operand(call, ROLE_GRADIENTS) ||
        element_bits(LLVMTypeOf(operand(call, ROLE_GRADIENTS))) != 32)
        return UNCHANGED;
    unsigned first = position_of(call, ROLE_GRADIENTS);
    unsigned end = position_of(call, ROLE_COORDINATES);
    Address address = {0};
    unsigned misfit = fit_operands(rw, call, first, end, &address);
    if (misfit == first)
        return UNCHANGED;
    if (misfit != end || address.from_facts)
        return decline(rw, "not every gradient is an exact constant or an extension from half");
    return narrow_operands(rw, call, &address, first, end);
}

const Rule rule_image_g16 = {
    .info = {"image.g16", "pass the gradients in 16 bits",
             "Gradients alone become half when each is a constant that fits exactly or an "
             "extension from half, and the rest of the address does not fit."},
    .families = FAMILY(IMAGE_SAMPLE) | FAMILY(IMAGE_PREFETCH),
    .needs = FEATURE_G16,
    .apply = narrow_gradients,
};
