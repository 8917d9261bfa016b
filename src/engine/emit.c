#include "engine/emit.h"

#include "engine/state.h"
#include "ir/assembly.h"
#include "support/bits.h"

enum {
    MAX_ATTRIBUTES = 64, /* in one position; a call with more loses that position's */
    MAX_BUNDLES = 16,
    /* LLVM's fixed numbers for metadata that describes a result. */
    METADATA_FPMATH = 3,
    METADATA_RANGE = 4,
    /* And for metadata that describes the memory accessed. */
    METADATA_TBAA = 1,
    METADATA_INVARIANT_LOAD = 6,
    METADATA_ALIAS_SCOPE = 7,
    METADATA_NOALIAS = 8,
    METADATA_ACCESS_GROUP = 25,
    /* Infinities and zeros: narrowing a float exactly turns no other class into these. */
    CLASSES_KEPT_BY_NARROWING = 0x264
};

CallPlan plan_copy(const Call *call)
{
    CallPlan plan = {.original = call->value,
                     .intrinsic = call->intrinsic,
                     .result_type = result_type(call),
                     .count = LLVMGetNumArgOperands(call->value)};
    for (unsigned i = 0; i < plan.count; i++) {
        plan.arguments[i] = argument(call, i);
        plan.source[i] = (uint8_t)i;
    }
    return plan;
}

void plan_without(CallPlan *plan, Sibling sibling, unsigned position, unsigned count)
{
    plan->intrinsic = sibling_of(plan->intrinsic, sibling);
    plan->count -= count;
    for (unsigned i = position; i < plan->count; i++) {
        plan_set(plan, i, plan->arguments[i + count], (ArgumentState)plan->state[i + count]);
        plan->source[i] = plan->source[i + count];
    }
}

void plan_pick(CallPlan *plan, const unsigned *positions, unsigned count)
{
    const CallPlan old = *plan;
    plan->count = count;
    for (unsigned i = 0; i < count; i++) {
        plan_set(plan, i, old.arguments[positions[i]], (ArgumentState)old.state[positions[i]]);
        plan->source[i] = old.source[positions[i]];
    }
}

/* `types` has the result's first. This is cheaper than having LLVM look the function type up. */
static bool has_types(LLVMTypeRef function_type, const LLVMTypeRef *types, unsigned count)
{
    LLVMTypeRef parameters[MAX_ARGUMENTS];
    if (LLVMGetReturnType(function_type) != types[0] || LLVMCountParamTypes(function_type) != count)
        return false;
    LLVMGetParamTypes(function_type, parameters);
    return memcmp((const void *)parameters, (const void *)(types + 1),
                  count * sizeof(LLVMTypeRef)) == 0;
}

static LLVMValueRef declare(Rewriter *rw, const Intrinsic *intrinsic, LLVMTypeRef result,
                            LLVMValueRef *arguments, unsigned count)
{
    LLVMTypeRef types[MAX_ARGUMENTS + 1];
    types[0] = result;
    for (unsigned i = 0; i < count; i++)
        types[i + 1] = LLVMTypeOf(arguments[i]);

    /* A module uses few distinct declarations, however many calls it has. */
    unsigned llvm_id = 0;
    for (size_t i = 0; i < rw->declarations.count; i++) {
        const Declaration *known = &rw->declarations.items[i];
        if (known->intrinsic != intrinsic)
            continue;
        if (has_types(known->type, types, count))
            return known->function;
        llvm_id = LLVMGetIntrinsicID(known->function);
    }

    LLVMTypeRef type = LLVMFunctionType(result, types + 1, count, false);
    unsigned overloaded = 0;
    for (unsigned i = 0; i <= count; i++)
        if (has_bit(overloads_of(intrinsic), i))
            types[overloaded++] = types[i];
    LLVMValueRef function = LLVMGetIntrinsicDeclaration(
        facts_of(rw)->module, llvm_id ? llvm_id : llvm_intrinsic_id(intrinsic), types, overloaded);
    VEC_PUSH(&rw->memory, &rw->declarations, (Declaration){intrinsic, type, function});
    return function;
}

static LLVMValueRef build_with_bundles(Edit *edit, LLVMTypeRef type, LLVMValueRef callee,
                                       LLVMValueRef *arguments, unsigned count,
                                       LLVMValueRef bundles_of)
{
    LLVMOperandBundleRef bundles[MAX_BUNDLES];
    unsigned bundle_count = bundles_of ? LLVMGetNumOperandBundles(bundles_of) : 0;
    if (bundle_count > MAX_BUNDLES)
        bundle_count = MAX_BUNDLES;
    for (unsigned i = 0; i < bundle_count; i++)
        bundles[i] = LLVMGetOperandBundleAtIndex(bundles_of, i);
    LLVMValueRef call = LLVMBuildCallWithOperandBundles(builder_of(edit), type, callee, arguments,
                                                        count, bundles, bundle_count, "");
    for (unsigned i = 0; i < bundle_count; i++)
        LLVMDisposeOperandBundle(bundles[i]);
    return call;
}

static LLVMValueRef build_call(Edit *edit, const Intrinsic *intrinsic, LLVMTypeRef result,
                               LLVMValueRef *arguments, unsigned count, LLVMValueRef bundles_of)
{
    LLVMValueRef callee = declare(edit->rw, intrinsic, result, arguments, count);
    LLVMValueRef call = build_with_bundles(edit, LLVMGlobalGetValueType(callee), callee, arguments,
                                           count, bundles_of);
    if (intrinsic->traits & TRAIT_CONVERGENT)
        map_add(&edit->rw->memory, &edit->built, call);
    if (edit->rw->attempt.rule && edit->rw->attempt.rule->phase == PHASE_FORM)
        map_add(&edit->rw->memory, &edit->formed, call);
    revisit_call(facts_of(edit->rw), &edit->rw->sites, call);
    return call;
}

/* An attribute without a value, or with 0 for one. */
static void add_flag(Facts *facts, LLVMValueRef call, AttributeName name)
{
    unsigned kind = attribute_kind(&facts->attribute_kinds, name);
    LLVMAddCallSiteAttribute(call, ON_FUNCTION, LLVMCreateEnumAttribute(facts->context, kind, 0));
}

LLVMValueRef emit_guard(Edit *edit, LLVMValueRef value)
{
    static const AttributeName flags[] = {ATTRIBUTE_NOUNWIND, ATTRIBUTE_WILLRETURN,
                                          ATTRIBUTE_MEMORY};
    Facts *facts = facts_of(edit->rw);
    LLVMTypeRef type = LLVMTypeOf(value);
    type = LLVMFunctionType(type, &type, 1, false);
    LLVMValueRef call = build_with_bundles(edit, type, guard_assembly(type), &value, 1,
                                           LLVMIsACallInst(edit->rw->attempt.focus));
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        add_flag(facts, call, flags[i]);
    /* Among tokens, a call without one is not convergent, so its guard need not be, and may not. */
    if (LLVMGetNumOperandBundles(call) > 0 || !has_convergence_tokens(facts->function))
        add_flag(facts, call, ATTRIBUTE_CONVERGENT);
    if (function_has(facts, ATTRIBUTE_STRICTFP))
        add_flag(facts, call, ATTRIBUTE_STRICTFP);
    return call;
}

LLVMValueRef emit_intrinsic(Edit *edit, IntrinsicId id, LLVMTypeRef result_type,
                            LLVMValueRef *arguments, unsigned count)
{
    Facts *facts = facts_of(edit->rw);
    const Intrinsic *intrinsic = intrinsic_by_id(id);
    LLVMValueRef focus = edit->rw->attempt.focus;
    /* The declaration decides, since LLVM versions differ on what is convergent. */
    bool takes_bundles =
        LLVMIsACallInst(focus) && LLVMGetNumOperandBundles(focus) > 0 &&
        declared_attribute(&facts->attribute_kinds,
                           declare(edit->rw, intrinsic, result_type, arguments, count), ON_FUNCTION,
                           ATTRIBUTE_CONVERGENT);
    LLVMValueRef call =
        build_call(edit, intrinsic, result_type, arguments, count, takes_bundles ? focus : NULL);
    if (function_has(facts, ATTRIBUTE_STRICTFP))
        add_flag(facts, call, ATTRIBUTE_STRICTFP);
    return call;
}

static unsigned list_attributes(LLVMValueRef call, LLVMAttributeIndex at,
                                LLVMAttributeRef attributes[MAX_ATTRIBUTES])
{
    unsigned count = LLVMGetCallSiteAttributeCount(call, at);
    if (count == 0 || count > MAX_ATTRIBUTES)
        return 0;
    LLVMGetCallSiteAttributes(call, at, attributes);
    return count;
}

static bool is_named(Facts *facts, LLVMAttributeRef attribute, AttributeName name)
{
    return !LLVMIsStringAttribute(attribute) &&
           LLVMGetEnumAttributeKind(attribute) == attribute_kind(&facts->attribute_kinds, name);
}

static bool holds_for_any_value(Facts *facts, LLVMAttributeRef attribute)
{
    return LLVMIsStringAttribute(attribute) || is_named(facts, attribute, ATTRIBUTE_INREG) ||
           is_named(facts, attribute, ATTRIBUTE_IMMARG);
}

void drop_value_attributes(Facts *facts, LLVMValueRef call, LLVMAttributeIndex at)
{
    LLVMAttributeRef attributes[MAX_ATTRIBUTES];
    unsigned count = list_attributes(call, at, attributes);
    for (unsigned i = 0; i < count; i++)
        if (!holds_for_any_value(facts, attributes[i]))
            LLVMRemoveCallSiteEnumAttribute(call, at, LLVMGetEnumAttributeKind(attributes[i]));
}

/* What remains of an attribute when its value goes from one type to another, or NULL. */
static LLVMAttributeRef narrow_attribute(Facts *facts, LLVMAttributeRef attribute, LLVMTypeRef from,
                                         LLVMTypeRef to)
{
    if (is_named(facts, attribute, ATTRIBUTE_NOUNDEF))
        return attribute;
    if (is_named(facts, attribute, ATTRIBUTE_RANGE))
        return element_type(from) == element_type(to) ? attribute : NULL;
    if (!is_named(facts, attribute, ATTRIBUTE_NOFPCLASS) || !is_float_type(to))
        return NULL;
    if (element_type(from) == element_type(to))
        return attribute;
    /* Widening may have quieted a NaN, so only a ban on both kinds carries over. */
    const uint64_t nans = 3;
    uint64_t banned = LLVMGetEnumAttributeValue(attribute);
    banned &= CLASSES_KEPT_BY_NARROWING | ((banned & nans) == nans ? nans : 0);
    return banned ? LLVMCreateEnumAttribute(facts->context, LLVMGetEnumAttributeKind(attribute),
                                            banned)
                  : NULL;
}

static LLVMTypeRef type_at(LLVMValueRef call, LLVMAttributeIndex at)
{
    return LLVMTypeOf(at == ON_RESULT ? call : LLVMGetOperand(call, at - 1));
}

static void copy_attributes(Facts *facts, LLVMValueRef from, LLVMAttributeIndex from_at,
                            LLVMValueRef to, LLVMAttributeIndex to_at, ArgumentState state)
{
    LLVMAttributeRef attributes[MAX_ATTRIBUTES];
    unsigned count = list_attributes(from, from_at, attributes);
    for (unsigned i = 0; i < count; i++) {
        LLVMAttributeRef attribute = attributes[i];
        if (state != ARGUMENT_KEPT && !holds_for_any_value(facts, attribute))
            attribute =
                state == ARGUMENT_NARROWED
                    ? narrow_attribute(facts, attribute, type_at(from, from_at), type_at(to, to_at))
                    : NULL;
        if (attribute)
            LLVMAddCallSiteAttribute(to, to_at, attribute);
    }
}

static void copy_metadata(LLVMValueRef from, LLVMValueRef to, bool same_elements)
{
    if (!LLVMHasMetadata(from))
        return;
    LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(from));
    size_t count;
    LLVMValueMetadataEntry *entries = LLVMInstructionGetAllMetadataOtherThanDebugLoc(from, &count);
    for (unsigned i = 0; i < count; i++) {
        unsigned kind = LLVMValueMetadataEntriesGetKind(entries, i);
        if (same_elements || (kind != METADATA_RANGE && kind != METADATA_FPMATH))
            LLVMSetMetadata(
                to, kind,
                LLVMMetadataAsValue(context, LLVMValueMetadataEntriesGetMetadata(entries, i)));
    }
    LLVMDisposeValueMetadataEntries(entries);
}

void copy_call_metadata(LLVMValueRef from, LLVMValueRef to)
{
    if (LLVMIsACallInst(to))
        copy_metadata(from, to, false);
}

void keep_shared_claims(Edit *edit, LLVMValueRef read, LLVMValueRef other)
{
    Facts *facts = facts_of(edit->rw);
    AttributeKinds *attributes = &facts->attribute_kinds;
    LLVMAttributeRef memory = call_site_attribute(attributes, read, ON_FUNCTION, ATTRIBUTE_MEMORY);
    if (memory && memory != call_site_attribute(attributes, other, ON_FUNCTION, ATTRIBUTE_MEMORY))
        LLVMRemoveCallSiteEnumAttribute(read, ON_FUNCTION, LLVMGetEnumAttributeKind(memory));
    if (!LLVMHasMetadata(read))
        return;
    static const char last_use[] = "amdgpu.last.use";
    const unsigned kinds[] = {
        METADATA_TBAA,
        METADATA_INVARIANT_LOAD,
        METADATA_ALIAS_SCOPE,
        METADATA_NOALIAS,
        METADATA_ACCESS_GROUP,
        LLVMGetMDKindIDInContext(facts->context, last_use, sizeof last_use - 1)};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        LLVMValueRef claim = LLVMGetMetadata(read, kinds[i]);
        if (claim && claim != LLVMGetMetadata(other, kinds[i]))
            LLVMSetMetadata(read, kinds[i], NULL);
    }
}

static void copy_result_claims(Facts *facts, const CallPlan *plan, LLVMValueRef call)
{
    LLVMTypeRef old_type = LLVMTypeOf(plan->original);
    bool same_elements =
        !plan->new_result && element_type(old_type) == element_type(plan->result_type);
    copy_attributes(facts, plan->original, ON_RESULT, call, ON_RESULT,
                    !same_elements                  ? ARGUMENT_REPLACED
                    : old_type == plan->result_type ? ARGUMENT_KEPT
                                                    : ARGUMENT_NARROWED);
    copy_metadata(plan->original, call, same_elements);
    if (plan->new_result || !LLVMCanValueUseFastMathFlags(plan->original) ||
        !LLVMCanValueUseFastMathFlags(call))
        return;
    LLVMFastMathFlags lost = plan->dropped_flags | (same_elements ? 0 : FLAGS_LOST_BY_ROUNDING);
    LLVMSetFastMathFlags(call, LLVMGetFastMathFlags(plan->original) & ~lost);
}

LLVMValueRef emit_plan(Edit *edit, const CallPlan *plan)
{
    Facts *facts = facts_of(edit->rw);
    LLVMValueRef original = plan->original;
    LLVMValueRef arguments[MAX_ARGUMENTS];
    memcpy(arguments, plan->arguments, plan->count * sizeof(LLVMValueRef));
    LLVMValueRef call =
        build_call(edit, plan->intrinsic, plan->result_type, arguments, plan->count, original);

    LLVMTailCallKind tail = LLVMGetTailCallKind(original);
    LLVMSetTailCallKind(call, tail == LLVMTailCallKindMustTail ? LLVMTailCallKindTail : tail);
    LLVMSetInstructionCallConv(call, LLVMGetInstructionCallConv(original));
    copy_attributes(facts, original, ON_FUNCTION, call, ON_FUNCTION, ARGUMENT_KEPT);
    for (unsigned i = 0; i < plan->count; i++)
        copy_attributes(facts, original, ON_ARGUMENT(plan->source[i]), call, ON_ARGUMENT(i),
                        (ArgumentState)plan->state[i]);
    copy_result_claims(facts, plan, call);
    return call;
}

Outcome replace_with_plan(Rewriter *rw, const CallPlan *plan)
{
    Edit *edit = begin_edit(rw);
    return edit ? replace(edit, plan->original, emit_plan(edit, plan)) : UNCHANGED;
}
