/* Reads processors, float modes and assumptions from attributes and options. */
#include "check/running/environment.h"

#include "ir/version.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    DEFAULT_ASSUMPTIONS =
        ASSUMED_LOD_CLAMP | ASSUMED_D16_ROUNDING | ASSUMED_SAMPLES_IN_RANGE | ASSUMED_BUFFER_RANGE
};

/* In the order of the ASSUMED_* bits. */
static const char *const assumption_names[] = {
    "lod-clamp",    "d16-rounding", "active-sources",  "samples-in-range", "d16-pack",
    "full-waves",   "reassoc",      "linear-ids",      "image-formats",    "no-offset-wrap",
    "buffer-range", "wave-aligned", "gfx10-msaa-load", "offset32",
};

static const struct {
    const char *name;
    unsigned version;
} named_processors[] = {
    {"tahiti", 0x600},
    {"pitcairn", 0x601},
    {"verde", 0x601},
    {"oland", 0x602},
    {"hainan", 0x602},
    {"kaveri", 0x700},
    {"hawaii", 0x701},
    {"kabini", 0x703},
    {"mullins", 0x703},
    {"bonaire", 0x704},
    {"carrizo", 0x801},
    {"iceland", 0x802},
    {"tonga", 0x802},
    {"fiji", 0x803},
    {"polaris10", 0x803},
    {"polaris11", 0x803},
    {"tongapro", 0x805},
    {"stoney", 0x810},
    {"gfx9-generic", 0x900},
    {"gfx9-4-generic", 0x942},
    {"gfx10-1-generic", 0x1010},
    {"gfx11-generic", 0x1100},
    {"gfx10-3-generic", 0x1030},
    {"gfx12-generic", 0x1200},
    {"gfx12-5-generic", 0x1250},
    {"gfx11-7-generic", 0x1170},
    {"gfx13-generic", 0x1310},
};

const char *sim_string_attribute(LLVMValueRef function, const char *name)
{
    LLVMAttributeRef attribute = LLVMGetStringAttributeAtIndex(function, LLVMAttributeFunctionIndex,
                                                               name, (unsigned)strlen(name));
    if (!attribute)
        return NULL;
    unsigned length = 0;
    const char *value = LLVMGetStringAttributeValue(attribute, &length);
    return length ? value : "";
}

const char *sim_option(const wavefold_options *options, const char *name)
{
    return options ? wavefold_options_get(options, name) : NULL;
}

static unsigned version_of(const char *name)
{
    for (size_t i = 0; i < SIM_COUNT(named_processors); i++)
        if (strcmp(name, named_processors[i].name) == 0)
            return named_processors[i].version;
    if (!sim_skip(&name, "gfx"))
        return 0;
    char *end;
    unsigned long version = strtoul(name, &end, 16);
    return (!*end || *end == ':') && version >= 0x600 && version < 0x2000 ? (unsigned)version : 0;
}

bool sim_targets_amdgpu(LLVMModuleRef module)
{
    const char *triple = LLVMGetTarget(module);
    return sim_skip(&triple, "amdgcn") || sim_skip(&triple, "amdgpu");
}

/* From LLVM 23 on, a triple that starts with "amdgpu11.00" names gfx1100, and one that starts with
 * "amdgpu10.3" gfx10-3-generic. */
static unsigned version_in_triple(const char *triple)
{
    char major[3] = "", minor[4] = "", name[32];
    if (sscanf(triple, "amdgpu%2[0-9].%3[0-9a-f]", major, minor) < 1)
        return 0;
    if (strlen(minor) == 2)
        (void)snprintf(name, sizeof name, "gfx%s%s", major, minor);
    else
        (void)snprintf(name, sizeof name, "gfx%s%s%s-generic", major, *minor ? "-" : "", minor);
    return version_of(name);
}

/* The wave size that a feature list asks for, or `size` if it is silent. */
static unsigned wave_size_in(const char *features, unsigned size)
{
    ListItem item;
    while (sim_next_item(&features, &item)) {
        if (sim_item_is(item, "+wavefrontsize64") || sim_item_is(item, "wavefrontsize64"))
            size = 64;
        else if (sim_item_is(item, "+wavefrontsize32") || sim_item_is(item, "wavefrontsize32"))
            size = 32;
        else if (sim_item_is(item, size == 64 ? "-wavefrontsize64" : "-wavefrontsize32"))
            size = 0;
    }
    return size;
}

Processor sim_processor_of(LLVMValueRef function, const wavefold_options *options)
{
    const char *name = sim_string_attribute(function, "target-cpu");
    if (!name || !*name)
        name = sim_option(options, "mcpu");
    const char *triple = LLVMGetTarget(LLVMGetGlobalParent(function));
    Processor processor = {name ? version_of(name) : version_in_triple(triple), 0};
    processor.wave_size = wave_size_in(sim_string_attribute(function, "target-features"),
                                       wave_size_in(sim_option(options, "mattr"), 0));
    if (processor.version && generation_of(processor) < 10)
        processor.wave_size = 64;
    else if (processor.version && !processor.wave_size)
        processor.wave_size = 32;
    return processor;
}

static Flush flush_named(ListItem item)
{
    if (sim_item_is(item, "preserve-sign"))
        return FLUSH_KEEPING_SIGN;
    if (sim_item_is(item, "positive-zero"))
        return FLUSH_TO_POSITIVE;
    return sim_item_is(item, "dynamic") ? FLUSH_DYNAMIC : FLUSH_NEVER;
}

static DenormalMode denormal_mode(const char *text, DenormalMode mode)
{
    ListItem item;
    if (sim_next_item(&text, &item))
        mode.input = mode.output = flush_named(item);
    if (sim_next_item(&text, &item))
        mode.input = flush_named(item);
    return mode;
}

static bool is_shader(LLVMValueRef function)
{
    enum {
        CHAIN = 104,
        CHAIN_PRESERVE = 105
    };
    switch (LLVMGetFunctionCallConv(function)) {
    case LLVMAMDGPUVSCallConv:
    case LLVMAMDGPUGSCallConv:
    case LLVMAMDGPUPSCallConv:
    case LLVMAMDGPUCSCallConv:
    case LLVMAMDGPUHSCallConv:
    case LLVMAMDGPULSCallConv:
    case LLVMAMDGPUESCallConv:
    case CHAIN:
    case CHAIN_PRESERVE:
        return true;
    default:
        return false;
    }
}

FloatMode sim_float_mode_of(LLVMValueRef function)
{
    FloatMode mode = {0};
    mode.other = denormal_mode(denormal_mode_text(function, false), mode.other);
    mode.single = denormal_mode(denormal_mode_text(function, true), mode.other);
    const char *ieee = sim_string_attribute(function, "amdgpu-ieee");
    mode.ieee = ieee && *ieee ? strcmp(ieee, "true") == 0 : !is_shader(function);
    return mode;
}

bool sim_is_kernel(LLVMValueRef function)
{
    unsigned convention = LLVMGetFunctionCallConv(function);
    return convention == LLVMAMDGPUKERNELCallConv || convention == LLVMSPIRKERNELCallConv;
}

bool sim_is_entry_point(LLVMValueRef function)
{
    return sim_is_kernel(function) || is_shader(function);
}

static unsigned apply_assumption_list(unsigned assumptions, const char *list)
{
    ListItem item;
    while (sim_next_item(&list, &item)) {
        ListItem negated = item;
        negated.length = item.length > 3 && sim_skip(&negated.text, "no-") ? item.length - 3 : 0;
        for (unsigned i = 0; i < SIM_COUNT(assumption_names); i++) {
            assumptions |= (unsigned)sim_item_is(item, assumption_names[i]) << i;
            assumptions &= ~((unsigned)sim_item_is(negated, assumption_names[i]) << i);
        }
    }
    return assumptions;
}

static LLVMValueRef without_casts(LLVMValueRef value)
{
    while (LLVMIsAConstantExpr(value))
        value = LLVMGetOperand(value, 0);
    return value;
}

/* The NUL-terminated string that a global holds, or "". */
static const char *global_string(LLVMValueRef global)
{
    LLVMValueRef data = LLVMIsAGlobalVariable(global) ? LLVMGetInitializer(global) : NULL;
    if (!data || !LLVMIsAConstantDataArray(data) || !LLVMIsConstantString(data))
        return "";
    size_t length = 0;
    const char *text = LLVMGetAsString(data, &length);
    return memchr(text, 0, length) ? text : "";
}

static unsigned apply_annotations(unsigned assumptions, LLVMValueRef function)
{
    LLVMValueRef global =
        LLVMGetNamedGlobal(LLVMGetGlobalParent(function), "llvm.global.annotations");
    LLVMValueRef entries = global ? LLVMGetInitializer(global) : NULL;
    int count = entries && LLVMIsAConstantArray(entries) ? LLVMGetNumOperands(entries) : 0;
    for (int i = 0; i < count; i++) {
        LLVMValueRef entry = LLVMGetOperand(entries, (unsigned)i);
        if (!LLVMIsAConstantStruct(entry) || LLVMGetNumOperands(entry) < 2 ||
            without_casts(LLVMGetOperand(entry, 0)) != function)
            continue;
        const char *text = global_string(without_casts(LLVMGetOperand(entry, 1)));
        if (sim_skip(&text, "wavefold-assume="))
            assumptions = apply_assumption_list(assumptions, text);
    }
    return assumptions;
}

unsigned sim_assumptions_of(LLVMValueRef function, const wavefold_options *options)
{
    unsigned assumptions = options ? 0 : DEFAULT_ASSUMPTIONS;
    for (unsigned i = 0; options && i < SIM_COUNT(assumption_names); i++)
        assumptions |= (unsigned)wavefold_options_assumes(options, assumption_names[i]) << i;
    if (!sim_option(options, "strict")) {
        assumptions =
            apply_assumption_list(assumptions, sim_string_attribute(function, "wavefold-assume"));
        assumptions = apply_annotations(assumptions, function);
    }
    return assumptions & ASSUMED_WAVE_ALIGNED ? assumptions | ASSUMED_LINEAR_IDS : assumptions;
}

LLVMValueRef sim_node_operand(LLVMValueRef node, unsigned index)
{
    if (!node || !LLVMIsAMDNode(node) || index >= LLVMGetMDNodeNumOperands(node))
        return NULL;
    return LLVMGetOperand(node, index);
}

static bool is_string(LLVMValueRef operand, const char *name)
{
    unsigned length = 0;
    const char *text = operand ? LLVMGetMDString(operand, &length) : NULL;
    return text && sim_item_is((ListItem){text, length}, name);
}

bool sim_node_is(LLVMValueRef node, const char *name)
{
    return is_string(sim_node_operand(node, 0), name);
}

uint64_t sim_node_number(LLVMValueRef node, unsigned index, uint64_t otherwise)
{
    LLVMValueRef operand = sim_node_operand(node, index);
    if (!operand || !LLVMIsAConstantInt(operand) ||
        LLVMGetTypeKind(LLVMTypeOf(operand)) != LLVMIntegerTypeKind ||
        LLVMGetIntTypeWidth(LLVMTypeOf(operand)) > 64)
        return otherwise;
    return LLVMConstIntGetZExtValue(operand);
}

LLVMValueRef sim_named_node(LLVMModuleRef module, const char *name, unsigned position,
                            const char *key)
{
    unsigned count = LLVMGetNamedMetadataNumOperands(module, name);
    LLVMValueRef *nodes = sim_allocate(count, sizeof(LLVMValueRef));
    LLVMGetNamedMetadataOperands(module, name, nodes);
    LLVMValueRef found = NULL;
    for (unsigned i = 0; i < count && !found; i++)
        if (is_string(sim_node_operand(nodes[i], position), key))
            found = nodes[i];
    free(nodes);
    return found;
}

uint64_t sim_code_object_version(LLVMModuleRef module)
{
    return sim_node_number(
        sim_named_node(module, "llvm.module.flags", 1, "amdhsa_code_object_version"), 2, 500);
}
