/* Compares functions by hashes. An instruction's shape is all but its variable operands; its
 * value also covers everything that those are computed from. */
#include "check/verdicts/changes.h"

#include "check/decode/decoder.h"
#include "check/verdicts/claims.h"

#include <llvm/Config/llvm-config.h>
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

static uint64_t hash_of_type(Program *program, LLVMTypeRef type)
{
    return type_hash(program, type, 0);
}

LLVMValueRef sim_comparable(Program *own, LLVMValueRef function, Program *other)
{
    LLVMValueRef twin = sim_counterpart(function, other->module);
    return twin && hash_of_type(own, LLVMGlobalGetValueType(function)) ==
                       hash_of_type(other, LLVMGlobalGetValueType(twin))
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
                   hash_of_type(program, LLVMGetTypeAttributeValue(attribute)));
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
    } else if (LLVMGetValueKind(value) == LLVMMetadataAsValueValueKind) {
        /* Nodes may form cycles. Those that the model reads are flat. */
        hash = LLVMIsAMDNode(value) && !depth ? mix_operands(0, program, value, depth) : 0;
    } else if (LLVMIsAGlobalValue(value)) {
        hash = global_hash(program, value, depth);
    } else if (LLVMIsAConstantExpr(value)) {
        hash = mix_operands(LLVMGetConstOpcode(value), program, value, depth);
        if (LLVMGetConstOpcode(value) == LLVMGetElementPtr)
            hash = mix(hash, hash_of_type(program, LLVMGetGEPSourceElementType(value)));
    } else if (LLVMIsAConstantArray(value) || LLVMIsAConstantStruct(value) ||
               LLVMIsAConstantVector(value)) {
        hash = mix_operands(0, program, value, depth);
    } else if (LLVMIsAConstantInt(value) && sim_layout(program, LLVMTypeOf(value)) &&
               sim_layout(program, LLVMTypeOf(value))->count == 1) {
        hash = LLVMConstIntGetZExtValue(value);
    } else if (!LLVMIsUndef(value) && !LLVMIsNull(value)) {
        hash = mix_message(0, LLVMPrintValueToString(value));
    }
    hash = mix(mix(hash, LLVMGetValueKind(value)), hash_of_type(program, LLVMTypeOf(value)));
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
                       hash_of_type(own, LLVMGlobalGetValueType(global)) !=
                           hash_of_type(other, LLVMGlobalGetValueType(twin))))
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
                   hash_of_type(program, LLVMGetGEPSourceElementType(instruction)));
    case LLVMAlloca:
        return mix(hash, hash_of_type(program, LLVMGetAllocatedType(instruction)));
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

static bool is_variable(LLVMValueRef value)
{
    return LLVMIsAInstruction(value) || LLVMIsAArgument(value) || LLVMValueIsBasicBlock(value);
}

static uint64_t shape_of(const Function *function, LLVMValueRef instruction)
{
    Program *program = function->program;
    static const char *const kinds[] = {
        "range",           "nonnull",         "noundef",
        "fpmath",          "invariant.load",  "wavefold.image",
        "wavefold.format", "nontemporal",     "amdgpu.noclobber",
        "align",           "dereferenceable", "dereferenceable_or_null"};
    uint64_t hash =
        mix(LLVMGetInstructionOpcode(instruction), hash_of_type(program, LLVMTypeOf(instruction)));
    hash = mix(hash, LLVMCanValueUseFastMathFlags(instruction) ? LLVMGetFastMathFlags(instruction)
                                                               : sim_integer_flags(instruction));
    for (size_t i = 0; LLVMHasMetadata(instruction) && i < SIM_COUNT(kinds); i++) {
        LLVMValueRef node = sim_metadata(instruction, kinds[i]);
        hash = node ? mix(hash + i, constant_hash(program, node, 0)) : hash;
    }
    for (int i = 0; !LLVMIsAPHINode(instruction) && i < LLVMGetNumOperands(instruction); i++) {
        LLVMValueRef operand = LLVMGetOperand(instruction, (unsigned)i);
        hash = mix(hash, is_variable(operand) ? 0 : constant_hash(program, operand, 0));
    }
    hash = mix(hash, sim_licence_hash(function, instruction));
    return mix_details(hash, program, instruction) | 1;
}

typedef struct Summary {
    LLVMValueRef source;
    uint64_t shape;
    uint64_t value;
} Summary;

/* Parameters come first, then each block before its instructions. */
typedef struct Listing {
    Function *function;
    Summary *items;
    size_t count;
    size_t capacity;
    Table positions; /* plus one */
    Table values;    /* the set of them */
    uint64_t identity;
    uint64_t *signatures; /* by block */
    Table signature_counts;
} Listing;

static void add_item(Listing *listing, LLVMValueRef source, uint64_t shape)
{
    listing->items =
        sim_reserve(listing->items, &listing->capacity, listing->count, sizeof(Summary));
    listing->items[listing->count++] = (Summary){source, shape, shape};
    sim_table_at(&listing->positions, key_of(source))->number = listing->count;
}

static void list_items(Listing *listing)
{
    Function *function = listing->function;
    for (unsigned i = 0; i < LLVMCountParams(function->source); i++)
        add_item(listing, LLVMGetParam(function->source, i), mix(0, i) | 1);
    for (unsigned i = 0; i < function->block_count; i++) {
        LLVMBasicBlockRef block = function->blocks[i].source;
        if (!block)
            continue;
        size_t start = listing->count;
        uint64_t contents = 0;
        add_item(listing, LLVMBasicBlockAsValue(block), 1);
        for (LLVMValueRef at = LLVMGetFirstInstruction(block); at;
             at = LLVMGetNextInstruction(at)) {
            add_item(listing, at, shape_of(function, at));
            contents = mix(contents, listing->items[listing->count - 1].shape);
        }
        listing->items[start].value = contents | 1;
    }
}

static uint64_t position_of(const Listing *listing, LLVMValueRef value)
{
    return sim_table_get(&listing->positions, key_of(value)).number;
}

static void hash_values(Listing *listing)
{
    Program *program = listing->function->program;
    LLVMValueRef source = listing->function->source;
    uint64_t identity = mix(module_hash(program), LLVMGetFunctionCallConv(source));
    identity = mix_attributes(identity, program, source);
    for (size_t i = 0; i < listing->count; i++) {
        Summary *item = &listing->items[i];
        bool is_phi = LLVMIsAPHINode(item->source);
        int operands = LLVMIsAInstruction(item->source) ? LLVMGetNumOperands(item->source) : 0;
        uint64_t value = item->value;
        identity = mix(identity, item->shape);
        for (unsigned k = 0; k < (unsigned)operands; k++) {
            LLVMValueRef operand = LLVMGetOperand(item->source, k);
            uint64_t position = position_of(listing, operand);
            uint64_t part = is_variable(operand) ? 0 : constant_hash(program, operand, 0);
            identity = mix(identity, position + part);
            if (is_phi)
                identity =
                    mix(identity, position_of(listing, LLVMBasicBlockAsValue(
                                                           LLVMGetIncomingBlock(item->source, k))));
            value = mix(value, position ? listing->items[position - 1].value : part);
        }
        item->value = value | 1;
        sim_table_at(&listing->values, item->value)->number = 1;
    }
    listing->identity = identity;
}

/* A value that both versions compute stands for itself. One that only lies downstream of a
 * change stands for its shape, so that a change reaches its users and no further. */
static uint64_t operand_signature(const Listing *listing, const Listing *other,
                                  LLVMValueRef operand)
{
    uint64_t position = position_of(listing, operand);
    if (!position)
        return is_variable(operand) ? 0 : constant_hash(listing->function->program, operand, 0);
    const Summary *item = &listing->items[position - 1];
    return sim_table_get(&other->values, item->value).number ? item->value : ~item->shape;
}

static uint64_t block_signature(const Listing *listing, const Listing *other,
                                LLVMBasicBlockRef block)
{
    uint64_t hash = 0;
    for (LLVMValueRef at = LLVMGetFirstInstruction(block); at; at = LLVMGetNextInstruction(at)) {
        hash = mix(hash, listing->items[position_of(listing, at) - 1].shape);
        for (int i = 0; !LLVMIsAPHINode(at) && i < LLVMGetNumOperands(at); i++)
            hash = mix(hash, operand_signature(listing, other, LLVMGetOperand(at, (unsigned)i)));
    }
    /* What a block hands to a phi is the block's own doing. */
    LLVMValueRef terminator = LLVMGetBasicBlockTerminator(block);
    for (unsigned i = 0; i < LLVMGetNumSuccessors(terminator); i++)
        for (LLVMValueRef phi = LLVMGetFirstInstruction(LLVMGetSuccessor(terminator, i));
             LLVMIsAPHINode(phi); phi = LLVMGetNextInstruction(phi))
            hash = mix(hash, operand_signature(listing, other, sim_incoming_value(phi, block)));
    return hash | 1;
}

static void sign_blocks(Listing *listing, const Listing *other)
{
    const Function *function = listing->function;
    listing->signatures = sim_allocate(function->block_count, sizeof(uint64_t));
    for (unsigned i = 0; i < function->block_count; i++) {
        if (!function->blocks[i].source)
            continue;
        listing->signatures[i] = block_signature(listing, other, function->blocks[i].source);
        sim_table_at(&listing->signature_counts, listing->signatures[i])->number++;
    }
}

static void mark_blocks(const Listing *listing, const Listing *other)
{
    for (unsigned i = 0; i < listing->function->block_count; i++) {
        uint64_t signature = listing->signatures[i];
        listing->function->blocks[i].is_changed =
            signature && sim_table_get(&listing->signature_counts, signature).number !=
                             sim_table_get(&other->signature_counts, signature).number;
    }
}

/* True if the functions are identical but for their callees' bodies. */
static bool mark_changes(Function *before, Function *after)
{
    Listing listings[2] = {{.function = before}, {.function = after}};
    for (int i = 0; i < 2; i++) {
        list_items(&listings[i]);
        hash_values(&listings[i]);
    }
    bool is_identical = listings[0].identity == listings[1].identity;
    if (!is_identical) {
        sign_blocks(&listings[0], &listings[1]);
        sign_blocks(&listings[1], &listings[0]);
        mark_blocks(&listings[0], &listings[1]);
        mark_blocks(&listings[1], &listings[0]);
    }
    for (int i = 0; i < 2; i++) {
        free(listings[i].items);
        free(listings[i].signatures);
        sim_table_free(&listings[i].positions);
        sim_table_free(&listings[i].values);
        sim_table_free(&listings[i].signature_counts);
    }
    return is_identical;
}

static bool is_identical_in(Function *function, Program *other)
{
    LLVMValueRef twin = sim_comparable(function->program, function->source, other);
    if (!twin)
        return false;
    Function *now = sim_function(other, twin);
    if (!now->is_decoded)
        sim_decode_function(now);
    return mark_changes(function, now);
}

typedef struct Caller {
    Function *function;
    struct Caller *next;
} Caller;

void sim_find_changed_functions(const Closure *functions, Program *other, Table *changed)
{
    Pool pool = {0};
    Table callers = {0};
    Function **pending = sim_pool_allocate(&pool, functions->count + 1, sizeof(Function *));
    size_t count = 0;
    for (size_t i = 0; i < functions->count; i++) {
        Function *function = functions->at[i];
        for (size_t k = 0; k < function->callee_count; k++) {
            Caller *caller = sim_pool_allocate(&pool, 1, sizeof *caller);
            TableValue *first = sim_table_at(&callers, key_of(function->callees[k]));
            *caller = (Caller){function, first->pointer};
            first->pointer = caller;
        }
        if (!is_identical_in(function, other)) {
            sim_table_at(changed, key_of(function))->number = 1;
            pending[count++] = function;
        }
    }
    while (count)
        for (const Caller *caller = sim_table_get(&callers, key_of(pending[--count])).pointer;
             caller; caller = caller->next)
            if (!sim_table_at(changed, key_of(caller->function))->number++)
                pending[count++] = caller->function;
    sim_table_free(&callers);
    sim_pool_free(&pool);
}
