/* Hashes of types, constants, attributes and instructions that are equal in two modules if the
 * things are, whatever their context and their names. */
#include "check/verdicts/hashes.h"

#include "check/decode/decoder.h"
#include "check/verdicts/claims.h"
#include "ir/version.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_HASH_DEPTH = 40
};

static uint64_t mix_string(uint64_t hash, const char *text)
{
    return sim_mix_text(hash, text, strlen(text));
}

static uint64_t mix_message(uint64_t hash, char *message)
{
    hash = mix_string(hash, message);
    LLVMDisposeMessage(message);
    return hash;
}

static uint64_t type_hash(Program *program, LLVMTypeRef type, unsigned depth)
{
    uint64_t hash = sim_table_get(&program->hashes, key_of(type)).number;
    if (hash || depth > MAX_HASH_DEPTH)
        return hash ? hash : key_of(program);
    LLVMTypeKind kind = LLVMGetTypeKind(type);
    unsigned count = LLVMGetNumContainedTypes(type);
    if (kind == LLVMStructTypeKind)
        hash = LLVMIsPackedStruct(type);
    else if (kind == LLVMFunctionTypeKind)
        hash = LLVMIsFunctionVarArg(type);
    else if (kind == LLVMArrayTypeKind)
        hash = LLVMGetArrayLength2(type);
    else if (kind == LLVMPointerTypeKind)
        hash =
            mix(LLVMGetPointerAddressSpace(type), LLVMSizeOfTypeInBits(program->data_layout, type));
    else
        hash = mix_message(0, LLVMPrintTypeToString(type));
    LLVMTypeRef *parts = sim_allocate(count, sizeof(LLVMTypeRef));
    LLVMGetSubtypes(type, parts);
    for (unsigned i = 0; i < count; i++)
        hash = mix(hash, type_hash(program, parts[i], depth + 1));
    free(parts);
    /* The data layout counts by what it says of each type, however it is spelled or implied. */
    if ((kind == LLVMStructTypeKind || kind == LLVMArrayTypeKind || kind == LLVMVectorTypeKind ||
         kind == LLVMIntegerTypeKind) &&
        sim_layout(program, type))
        hash = mix(hash, LLVMABIAlignmentOfType(program->data_layout, type));
    return sim_table_at(&program->hashes, key_of(type))->number = mix(hash, kind);
}

uint64_t sim_type_hash(Program *program, LLVMTypeRef type)
{
    return type_hash(program, type, 0);
}

LLVMValueRef sim_comparable(Program *own, LLVMValueRef function, Program *other)
{
    LLVMValueRef twin = sim_counterpart(function, other->module);
    return twin && sim_type_hash(own, LLVMGlobalGetValueType(function)) ==
                       sim_type_hash(other, LLVMGlobalGetValueType(twin))
               ? twin
               : NULL;
}

static uint64_t attribute_hash(Program *program, LLVMAttributeRef attribute)
{
    if (LLVMIsStringAttribute(attribute)) {
        unsigned length = 0;
        const char *text = LLVMGetStringAttributeKind(attribute, &length);
        uint64_t hash = sim_mix_text(0, text, length);
        text = LLVMGetStringAttributeValue(attribute, &length);
        return sim_mix_text(hash, text, length);
    }
    if (LLVMIsTypeAttribute(attribute))
        return mix(LLVMGetEnumAttributeKind(attribute),
                   sim_type_hash(program, LLVMGetTypeAttributeValue(attribute)));
    return LLVMIsEnumAttribute(attribute)
               ? mix(LLVMGetEnumAttributeKind(attribute), LLVMGetEnumAttributeValue(attribute))
               : 0;
}

/* Of a function or a call: its own, its result's and its parameters'. */
static uint64_t mix_attributes(uint64_t hash, Program *program, LLVMValueRef holder)
{
    bool is_function = LLVMIsAFunction(holder);
    unsigned parameters = is_function ? LLVMCountParams(holder) : LLVMGetNumArgOperands(holder);
    for (unsigned index = LLVMAttributeFunctionIndex; index != parameters + 1; index++) {
        unsigned count = is_function ? LLVMGetAttributeCountAtIndex(holder, index)
                                     : LLVMGetCallSiteAttributeCount(holder, index);
        if (!count)
            continue;
        LLVMAttributeRef *list = sim_allocate(count, sizeof(LLVMAttributeRef));
        (is_function ? LLVMGetAttributesAtIndex : LLVMGetCallSiteAttributes)(holder, index, list);
        for (unsigned i = 0; i < count; i++)
            hash = mix(hash + index, attribute_hash(program, list[i]));
        free(list);
        if (index == (unsigned)LLVMAttributeFunctionIndex)
            continue;
        LLVMTypeRef type =
            is_function ? LLVMGetReturnType(LLVMGlobalGetValueType(holder)) : LLVMTypeOf(holder);
        if (index)
            type = LLVMTypeOf((is_function ? LLVMGetParam : LLVMGetOperand)(holder, index - 1));
        Limits limits = sim_limits_of(program, holder, index, type);
        hash = mix(mix(hash, limits.low), limits.high);
    }
    return hash;
}

static uint64_t constant_hash(Program *program, LLVMValueRef value, unsigned depth);

static uint64_t mix_operands(uint64_t hash, Program *program, LLVMValueRef value, unsigned depth)
{
    for (int i = 0; i < LLVMGetNumOperands(value); i++) {
        LLVMValueRef operand = LLVMGetOperand(value, (unsigned)i);
        hash = mix(hash, operand ? constant_hash(program, operand, depth + 1) : 0);
    }
    return hash;
}

static uint64_t global_hash(Program *program, LLVMValueRef value, unsigned depth)
{
    uint64_t hash = mix_string(0, sim_name(value));
    if (LLVMIsAGlobalAlias(value))
        return mix_operands(hash, program, value, depth);
    if (LLVMIsAGlobalVariable(value))
        return mix(hash, sim_table_get(&program->variable_slots, key_of(value)).number);
    for (LLVMValueRef earlier = value; !*sim_name(value) && earlier && LLVMIsAFunction(value);
         earlier = LLVMGetPreviousFunction(earlier))
        hash += !*sim_name(earlier);
    if (LLVMIsAFunction(value) && LLVMIsDeclaration(value))
        hash = mix_attributes(~hash, program, value);
    return hash;
}

/* Constants, inline assembly and metadata. A variable counts by its name alone. */
static uint64_t constant_hash(Program *program, LLVMValueRef value, unsigned depth)
{
    uint64_t hash = sim_table_get(&program->hashes, key_of(value)).number;
    if (hash || depth > MAX_HASH_DEPTH)
        return hash ? hash : key_of(program);
    unsigned length = 0;
    const char *text = LLVMGetMDString(value, &length);
    if (text) {
        hash = sim_mix_text(0, text, length);
    } else if (is_metadata(value)) {
        /* Nodes may form cycles. Those that the model reads are flat. */
        hash = LLVMIsAMDNode(value) && !depth ? mix_operands(0, program, value, depth) : 0;
    } else if (LLVMIsAGlobalValue(value)) {
        hash = global_hash(program, value, depth);
    } else if (LLVMIsAConstantExpr(value)) {
        hash = mix_operands(LLVMGetConstOpcode(value), program, value, depth);
        if (LLVMGetConstOpcode(value) == LLVMGetElementPtr)
            hash = mix(hash, sim_type_hash(program, LLVMGetGEPSourceElementType(value)));
    } else if (LLVMIsAConstantArray(value) || LLVMIsAConstantStruct(value) ||
               LLVMIsAConstantVector(value)) {
        hash = mix_operands(0, program, value, depth);
    } else if (LLVMIsAConstantInt(value) && sim_layout(program, LLVMTypeOf(value)) &&
               sim_layout(program, LLVMTypeOf(value))->count == 1) {
        hash = LLVMConstIntGetZExtValue(value);
    } else if (!LLVMIsUndef(value) && !LLVMIsNull(value)) {
        hash = mix_message(0, LLVMPrintValueToString(value));
    }
    hash = mix(mix(hash, LLVMGetValueKind(value)), sim_type_hash(program, LLVMTypeOf(value)));
    return sim_table_at(&program->hashes, key_of(value))->number = hash;
}

uint64_t sim_target_hash(const Program *program)
{
    size_t length = 0;
    const char *assembly = LLVMGetModuleInlineAsm(program->module, &length);
    uint64_t hash =
        mix(LLVMByteOrder(program->data_layout), sim_code_object_version(program->module));
    return mix_string(sim_mix_text(hash, assembly, length), LLVMGetTarget(program->module));
}

/* All that a function can depend on outside the functions that it calls. */
static uint64_t module_hash(Program *program)
{
    uint64_t hash = sim_table_get(&program->hashes, key_of(program->module)).number;
    if (hash)
        return hash;
    hash = sim_target_hash(program);
    for (size_t slot = 1; slot < program->variable_count; slot++) {
        const Variable *variable = &program->variables[slot];
        if (!variable->source || strncmp(sim_name(variable->source), "llvm.", 5) == 0)
            continue;
        unsigned traits =
            variable->is_constant + (2U * variable->is_internal) + (4U * variable->is_initialized);
        hash = mix(mix(hash, variable->size), LLVMGetAlignment(variable->source));
        hash = mix_operands(mix(mix(hash, slot), traits), program, variable->source, 0);
    }
    return sim_table_at(&program->hashes, key_of(program->module))->number = hash;
}

uint64_t sim_constant_hash(Program *program, LLVMValueRef value)
{
    return constant_hash(program, value, 0);
}

uint64_t sim_surroundings_hash(const Function *function)
{
    uint64_t hash = mix(module_hash(function->program), LLVMGetFunctionCallConv(function->source));
    return mix_attributes(hash, function->program, function->source);
}

bool sim_keeps_global(Program *own, LLVMValueRef global, Program *other)
{
    const char *name = sim_name(global);
    bool may_vanish = sim_may_vanish(global);
    LLVMValueRef twin = LLVMIsAGlobalAlias(global)
                            ? LLVMGetNamedGlobalAlias(other->module, name, strlen(name))
                            : LLVMGetNamedGlobal(other->module, name);
    /* Trials judge what became of one that nothing else sees. But they read few of a table's
     * entries. */
    if (may_vanish && (!twin || !LLVMGetFirstUse(twin) || LLVMIsDeclaration(twin) ||
                       sim_type_hash(own, LLVMGlobalGetValueType(global)) !=
                           sim_type_hash(other, LLVMGlobalGetValueType(twin))))
        return true;
    return twin && !LLVMIsDeclaration(twin) && sim_keeps_linkage(global, twin) &&
           mix_operands(0, own, global, 0) == mix_operands(0, other, twin, 0);
}

static uint64_t mix_details(uint64_t hash, Program *program, LLVMValueRef instruction)
{
    switch (LLVMGetInstructionOpcode(instruction)) {
    case LLVMICmp:
        return mix(hash, LLVMGetICmpPredicate(instruction));
    case LLVMFCmp:
        return mix(hash, LLVMGetFCmpPredicate(instruction));
    case LLVMGetElementPtr:
        return mix(mix(hash, LLVMGEPGetNoWrapFlags(instruction)),
                   sim_type_hash(program, LLVMGetGEPSourceElementType(instruction)));
    case LLVMAlloca:
        return mix(hash, sim_type_hash(program, LLVMGetAllocatedType(instruction)));
    case LLVMShuffleVector:
        for (unsigned i = 0; i < LLVMGetNumMaskElements(instruction); i++)
            hash = mix(hash, (unsigned)LLVMGetMaskValue(instruction, i));
        return hash;
    case LLVMExtractValue:
    case LLVMInsertValue:
        for (unsigned i = 0; i < LLVMGetNumIndices(instruction); i++)
            hash = mix(hash, LLVMGetIndices(instruction)[i]);
        return hash;
    case LLVMSwitch:
        for (unsigned i = 1; i < LLVMGetNumSuccessors(instruction); i++)
            hash = mix(hash, constant_hash(program, sim_case_value(instruction, i), 0));
        return hash;
    case LLVMAtomicRMW:
        hash = mix(hash, LLVMGetAtomicRMWBinOp(instruction));
        /* fall through */
    case LLVMLoad:
    case LLVMStore:
        hash = mix(mix(hash, LLVMGetVolatile(instruction)), LLVMGetAlignment(instruction));
        return mix(mix(hash, LLVMGetOrdering(instruction)), sim_ordering_of(instruction));
    case LLVMFence:
        return mix(hash, sim_ordering_of(instruction));
    case LLVMAtomicCmpXchg:
        hash = mix(mix(hash, LLVMGetVolatile(instruction)), LLVMGetAlignment(instruction));
        return mix(mix(hash, sim_ordering_of(instruction)), LLVMGetWeak(instruction));
    case LLVMCall:
        return mix_attributes(mix(hash, LLVMGetInstructionCallConv(instruction)), program,
                              instruction);
    default:
        return hash;
    }
}

bool sim_is_variable(LLVMValueRef value)
{
    return LLVMIsAInstruction(value) || LLVMIsAArgument(value) || LLVMValueIsBasicBlock(value);
}

uint64_t sim_shape_of(const Function *function, LLVMValueRef instruction)
{
    Program *program = function->program;
    static const char *const kinds[] = {
        "range",           "nonnull",         "noundef",
        "fpmath",          "invariant.load",  "wavefold.image",
        "wavefold.format", "nontemporal",     "amdgpu.noclobber",
        "align",           "dereferenceable", "dereferenceable_or_null"};
    uint64_t hash =
        mix(LLVMGetInstructionOpcode(instruction), sim_type_hash(program, LLVMTypeOf(instruction)));
    hash = mix(hash, LLVMCanValueUseFastMathFlags(instruction) ? LLVMGetFastMathFlags(instruction)
                                                               : sim_integer_flags(instruction));
    for (size_t i = 0; LLVMHasMetadata(instruction) && i < SIM_COUNT(kinds); i++) {
        LLVMValueRef node = sim_metadata(instruction, kinds[i]);
        hash = node ? mix(hash + i, constant_hash(program, node, 0)) : hash;
    }
    for (int i = 0; !LLVMIsAPHINode(instruction) && i < LLVMGetNumOperands(instruction); i++) {
        LLVMValueRef operand = LLVMGetOperand(instruction, (unsigned)i);
        hash = mix(hash, sim_is_variable(operand) ? 0 : constant_hash(program, operand, 0));
    }
    hash = mix(hash, sim_licence_hash(function, instruction));
    return mix_details(hash, program, instruction) | 1;
}
