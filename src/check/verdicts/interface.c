/* Compares how two versions of a symbol are linked, and the attributes of two functions. An
 * attribute that is not listed here must stay as it is. */
#include "check/verdicts/claims.h"

#include "check/decode/decoder.h"
#include "check/verdicts/hashes.h"

#include <stdlib.h>
#include <string.h>

typedef enum Role {
    ROLE_FIXED,
    ROLE_FREE,     /* a hint, or one that the trials judge */
    ROLE_INFERRED, /* may be dropped, and added where the code shows that it holds */
    ROLE_PROMISE,  /* may be dropped */
    ROLE_PASSING   /* of an argument: fixed, unless all callers are in the module */
} Role;

static const struct {
    Role role;
    const char *names;
} roles[] = {
    {ROLE_FREE, "alwaysinline,noinline,inlinehint,optsize,minsize,optnone,optdebug,cold,hot,"
                "uwtable,nomerge,noduplicate,frame-pointer,min-legal-vector-width,"
                "amdgpu-waves-per-eu,amdgpu-agpr-alloc,amdgpu-no-agpr,amdgpu-memory-bound,"
                "amdgpu-wave-limiter,flatten,noipa,nooutline"},
    {ROLE_FREE, "range,nofpclass,nonnull,noundef,dereferenceable,dereferenceable_or_null,align,"
                "target-cpu,denormal-fp-math,denormal-fp-math-f32,amdgpu-ieee,no-nans-fp-math,"
                "no-infs-fp-math,no-signed-zeros-fp-math,denormal_fpenv"},
    {ROLE_INFERRED, "memory,nosync,nofree,nounwind,nocallback,norecurse,willreturn,mustprogress,"
                    "noreturn,readonly,writeonly,readnone,nocapture,captures,returned"},
    {ROLE_PROMISE, "noalias,speculatable,initializes,writable,dead_on_unwind,dead_on_return,"
                   "nocreateundeforpoison,uniform-work-group-size,unsafe-fp-math,"
                   "approx-func-fp-math,amdgpu-unsafe-fp-atomics,wavefold-assume"},
    {ROLE_PASSING, "inreg,zeroext,signext,byval,byref,sret"},
    {ROLE_FIXED, "convergent,strictfp,null_pointer_is_valid"},
};

/* One attribute at one index of both functions. Either version may be NULL. */
typedef struct Change {
    char name[64];
    Role role;
    unsigned index;
    LLVMAttributeRef old, now;
} Change;

bool sim_is_local(LLVMValueRef global)
{
    LLVMLinkage linkage = LLVMGetLinkage(global);
    return linkage == LLVMInternalLinkage || linkage == LLVMPrivateLinkage;
}

bool sim_may_vanish(LLVMValueRef global)
{
    LLVMLinkage linkage = LLVMGetLinkage(global);
    return sim_is_local(global) || linkage == LLVMLinkOnceODRLinkage ||
           linkage == LLVMLinkOnceAnyLinkage || linkage == LLVMAvailableExternallyLinkage;
}

static bool is_same_text(const char *a, const char *b)
{
    return strcmp(a ? a : "", b ? b : "") == 0;
}

bool sim_keeps_linkage(LLVMValueRef global, LLVMValueRef twin)
{
    if (sim_is_local(global))
        return true;
    if (LLVMIsAGlobalVariable(global) &&
        (LLVMIsGlobalConstant(global) != LLVMIsGlobalConstant(twin) ||
         LLVMIsExternallyInitialized(global) != LLVMIsExternallyInitialized(twin) ||
         LLVMGetThreadLocalMode(global) != LLVMGetThreadLocalMode(twin) ||
         LLVMGetAlignment(global) > LLVMGetAlignment(twin)))
        return false;
    return LLVMGetLinkage(global) == LLVMGetLinkage(twin) &&
           LLVMGetVisibility(global) == LLVMGetVisibility(twin) &&
           LLVMGetDLLStorageClass(global) == LLVMGetDLLStorageClass(twin) &&
           LLVMGetPointerAddressSpace(LLVMTypeOf(global)) ==
               LLVMGetPointerAddressSpace(LLVMTypeOf(twin)) &&
           is_same_text(LLVMGetSection(global), LLVMGetSection(twin));
}

/* The C API cannot name an attribute that is no string, so the names above are tried. */
static void identify(Change *change, LLVMAttributeRef attribute)
{
    unsigned length = 0;
    const char *text =
        LLVMIsStringAttribute(attribute) ? LLVMGetStringAttributeKind(attribute, &length) : NULL;
    (void)snprintf(change->name, sizeof change->name, "%.*s", (int)length, text ? text : "");
    change->role = strncmp(change->name, "amdgpu-no-", 10) == 0 ? ROLE_INFERRED : ROLE_FIXED;
    for (size_t i = 0; i < SIM_COUNT(roles); i++) {
        const char *list = roles[i].names;
        for (ListItem item; sim_next_item(&list, &item);) {
            if (text ? !sim_item_is(item, change->name)
                     : LLVMGetEnumAttributeKindForName(item.text, item.length) !=
                           LLVMGetEnumAttributeKind(attribute))
                continue;
            (void)snprintf(change->name, sizeof change->name, "%.*s", (int)item.length, item.text);
            change->role = roles[i].role;
            return;
        }
    }
}

static LLVMAttributeRef like(LLVMAttributeRef attribute, LLVMValueRef function, unsigned index)
{
    if (!LLVMIsStringAttribute(attribute))
        return LLVMGetEnumAttributeAtIndex(function, index, LLVMGetEnumAttributeKind(attribute));
    unsigned length = 0;
    const char *name = LLVMGetStringAttributeKind(attribute, &length);
    return LLVMGetStringAttributeAtIndex(function, index, name, length);
}

static ListItem text_of(LLVMAttributeRef attribute)
{
    unsigned length = 0;
    const char *text = LLVMGetStringAttributeValue(attribute, &length);
    return (ListItem){length ? text : "", length};
}

/* The modules may have a context each, and in one context a named type is renamed in the second. */
static bool is_equal(LLVMAttributeRef a, LLVMAttributeRef b)
{
    if (!a || !b)
        return false;
    if (LLVMIsStringAttribute(a))
        return sim_item_is(text_of(a), text_of(b).text);
    if (LLVMIsEnumAttribute(a))
        return LLVMGetEnumAttributeValue(a) == LLVMGetEnumAttributeValue(b);
    return a == b || LLVMIsTypeAttribute(a);
}

static bool is_evident(const Change *change, const Closure *after)
{
    const char *name = change->name;
    if (strcmp(name, "memory") == 0) {
        uint64_t effects = after ? sim_memory_effects(after) : UINT64_MAX;
        effects &= change->old ? LLVMGetEnumAttributeValue(change->old) : UINT64_MAX;
        return !(effects & ~LLVMGetEnumAttributeValue(change->now));
    }
    if (!after)
        return false;
    if (sim_skip(&name, "amdgpu-no-"))
        return sim_evidently_ignores(after, name);
    if (change->index == (unsigned)LLVMAttributeFunctionIndex)
        return sim_has_evidently(after, name);
    return change->index &&
           sim_parameter_has_evidently(LLVMGetParam(after->at[0]->source, change->index - 1), name);
}

static bool is_harmless(const Change *change, LLVMValueRef function, const Closure *after)
{
    switch (change->role) {
    case ROLE_FREE:
        return true;
    case ROLE_INFERRED:
        return !change->now || is_evident(change, after);
    case ROLE_PROMISE:
        return !change->now ||
               (LLVMIsStringAttribute(change->now) && sim_item_is(text_of(change->now), "false"));
    case ROLE_PASSING:
        return sim_is_local(function);
    default:
        if (strcmp(change->name, "convergent") == 0)
            return change->now || (after && sim_has_evidently(after, change->name));
        /* opt writes its -mattr into functions that name no features. */
        return strcmp(change->name, "target-features") == 0 && !change->old;
    }
}

static void print_change(FILE *why, const Change *change, LLVMValueRef function)
{
    const char *verb = change->now ? "adds" : "drops";
    (void)fprintf(why, "AFTER %s ", change->old && change->now ? "changes" : verb);
    (void)fprintf(why, *change->name ? "the attribute '%s'" : "an attribute%s", change->name);
    if (change->index == LLVMAttributeReturnIndex)
        (void)fputs(" of the result", why);
    else if (change->index != (unsigned)LLVMAttributeFunctionIndex)
        (void)fprintf(why, " of parameter %u", change->index);
    (void)fprintf(why, " of @%s, which no trial can judge", sim_name(function));
}

static bool changes_at(const LLVMValueRef versions[2], unsigned index, const Closure *after,
                       FILE *why)
{
    unsigned old_count = LLVMGetAttributeCountAtIndex(versions[0], index);
    unsigned count = old_count + LLVMGetAttributeCountAtIndex(versions[1], index);
    LLVMAttributeRef *list = sim_allocate(count, sizeof(LLVMAttributeRef));
    LLVMGetAttributesAtIndex(versions[0], index, list);
    LLVMGetAttributesAtIndex(versions[1], index, list + old_count);
    bool found = false;
    for (unsigned i = 0; i < count && !found; i++) {
        Change change = {.index = index,
                         .old = like(list[i], versions[0], index),
                         .now = like(list[i], versions[1], index)};
        if (is_equal(change.old, change.now))
            continue;
        identify(&change, list[i]);
        found = !is_harmless(&change, versions[0], after);
        if (found)
            print_change(why, &change, versions[0]);
    }
    free(list);
    return found;
}

/* `after` is the closure of `twin`, or NULL if that is only declared. */
static bool changes_attributes(LLVMValueRef function, LLVMValueRef twin, const Closure *after,
                               FILE *why)
{
    const LLVMValueRef versions[] = {function, twin};
    for (unsigned index = LLVMAttributeFunctionIndex; index != LLVMCountParams(function) + 1;
         index++)
        if (changes_at(versions, index, after, why))
            return true;
    return false;
}

static bool changes_declaration(LLVMModuleRef before, LLVMValueRef call, FILE *why)
{
    LLVMValueRef callee = LLVMIsAFunction(LLVMGetCalledValue(call));
    if (!callee || !LLVMIsDeclaration(callee) || LLVMGetIntrinsicID(callee))
        return false;
    LLVMValueRef old = LLVMGetNamedFunction(before, sim_name(callee));
    return old && LLVMCountParams(old) == LLVMCountParams(callee) &&
           changes_attributes(old, callee, NULL, why);
}

bool sim_changes_attributes(LLVMValueRef function, const Closure *after, FILE *why)
{
    if (changes_attributes(function, after->at[0]->source, after, why))
        return true;
    for (size_t i = 0; i < after->count; i++)
        FOR_EACH_INSTRUCTION(at, after->at[i]->source)
            if (LLVMIsACallInst(at) && changes_declaration(LLVMGetGlobalParent(function), at, why))
                return true;
    return false;
}

static bool is_called_alike(LLVMValueRef function, LLVMValueRef twin)
{
    for (unsigned i = 1; i <= LLVMCountParams(function); i++)
        if (!sim_attribute(function, i, "inreg") != !sim_attribute(twin, i, "inreg"))
            return false;
    unsigned blocks[2][3];
    sim_required_block(function, blocks[0]);
    sim_required_block(twin, blocks[1]);
    return LLVMGetFunctionCallConv(function) == LLVMGetFunctionCallConv(twin) &&
           memcmp(blocks[0], blocks[1], sizeof blocks[0]) == 0;
}

const char *sim_interface_change(Program *before, LLVMValueRef function, Program *after)
{
    LLVMValueRef twin = sim_comparable(before, function, after);
    if (!sim_counterpart(function, after->module))
        return "AFTER does not define it";
    if (!twin || ((!sim_is_local(function) || sim_is_entry_point(function)) &&
                  !is_called_alike(function, twin)))
        return "its signature has changed";
    if (!sim_keeps_linkage(function, twin))
        return "its linkage, visibility or section has changed";
    if (sim_target_hash(before) != sim_target_hash(after))
        return "the module's triple, code object version or assembly has changed";
    Processor old = sim_processor_of(function, before->options);
    Processor now = sim_processor_of(twin, after->options);
    if (old.version && (old.version != now.version || old.wave_size != now.wave_size))
        return "its processor or wave size has changed";
    return NULL;
}
