/* A decoded module's functions and types. */
#include "check/running/program.h"

#include "check/decode/decoder.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_FIELDS = 1024,
    MAX_TYPE_DEPTH = 32
};

const char *sim_name(LLVMValueRef value)
{
    size_t length = 0;
    const char *name = LLVMGetValueName2(value, &length);
    return length ? name : "";
}

LLVMValueRef sim_next_instruction(LLVMValueRef instruction)
{
    LLVMValueRef next = LLVMGetNextInstruction(instruction);
    LLVMBasicBlockRef block =
        next ? NULL : LLVMGetNextBasicBlock(LLVMGetInstructionParent(instruction));
    return block ? LLVMGetFirstInstruction(block) : next;
}

/* A module that states no layout gets its target's, as it does in opt and llc. */
static LLVMTargetDataRef data_layout_of(LLVMModuleRef module)
{
    static const char amdgcn[] = "e-p2:32:32-p3:32:32-p5:32:32-p6:32:32-p7:160:256:256:32-"
                                 "p8:128:128-p9:192:256:256:32-i64:64-v24:32-v48:64-v96:128";
    const char *layout = LLVMGetDataLayoutStr(module);
    return LLVMCreateTargetData(!strstr(layout, "p3:") && sim_targets_amdgpu(module) ? amdgcn
                                                                                     : layout);
}

void sim_program_init(Program *program, LLVMModuleRef module, const Program *reference,
                      const wavefold_options *options)
{
    *program = (Program){
        .module = module,
        .reference = reference ? reference : program,
        .options = options,
        .is_loose = !reference,
        .data_layout = data_layout_of(module),
    };
    sim_place_variables(program);
}

void sim_program_free(Program *program)
{
    for (size_t i = 0; i < program->function_count; i++) {
        Function *function = program->functions[i];
        free(function->ops);
        free(function->cells);
        free(function->constants);
        free(function->callees);
        free(function->landmarks);
    }
    free(program->functions);
    free(program->variables);
    LLVMDisposeTargetData(program->data_layout);
    if (program->scratch)
        LLVMDisposeModule(program->scratch);
    sim_table_free(&program->layouts);
    sim_table_free(&program->ranges);
    sim_table_free(&program->hashes);
    sim_table_free(&program->function_table);
    sim_table_free(&program->variable_slots);
    sim_words_free(&program->initializers);
    sim_pool_free(&program->pool);
}

Function *sim_function(Program *program, LLVMValueRef source)
{
    TableValue *entry = sim_table_at(&program->function_table, key_of(source));
    if (!entry->pointer) {
        Function *function = sim_pool_allocate(&program->pool, 1, sizeof *function);
        *function = (Function){.program = program, .source = source};
        program->functions = sim_reserve(program->functions, &program->function_capacity,
                                         program->function_count, sizeof(Function *));
        entry->pointer = program->functions[program->function_count++] = function;
    }
    return entry->pointer;
}

static LLVMValueRef next_nameless(LLVMValueRef function)
{
    while (function && *sim_name(function))
        function = LLVMGetNextFunction(function);
    return function;
}

LLVMValueRef sim_counterpart(LLVMValueRef function, LLVMModuleRef other)
{
    LLVMValueRef found;
    if (*sim_name(function)) {
        found = LLVMGetNamedFunction(other, sim_name(function));
    } else {
        LLVMValueRef own = next_nameless(LLVMGetFirstFunction(LLVMGetGlobalParent(function)));
        found = next_nameless(LLVMGetFirstFunction(other));
        for (; found && own != function; own = next_nameless(LLVMGetNextFunction(own)))
            found = next_nameless(LLVMGetNextFunction(found));
    }
    return found && !LLVMIsDeclaration(found) ? found : NULL;
}

Closure sim_closure(Program *program, LLVMValueRef source)
{
    return sim_closure_within(program, source, SIZE_MAX);
}

Closure sim_closure_within(Program *program, LLVMValueRef source, size_t depth)
{
    size_t capacity = 0;
    Closure closure = {sim_reserve(NULL, &capacity, 0, sizeof(Function *)), 1};
    Table seen = {0};
    closure.at[0] = sim_function(program, source);
    sim_table_at(&seen, key_of(closure.at[0]))->number = 1;
    for (size_t i = 0, level_end = 1; i < closure.count; i++) {
        if (i == level_end) {
            level_end = closure.count;
            depth--;
        }
        Function *function = closure.at[i];
        if (!function->is_decoded)
            sim_decode_function(function);
        for (size_t k = 0; depth > 1 && k < function->callee_count; k++) {
            if (sim_table_at(&seen, key_of(function->callees[k]))->number++)
                continue;
            closure.at = sim_reserve(closure.at, &capacity, closure.count, sizeof(Function *));
            closure.at[closure.count++] = function->callees[k];
        }
    }
    sim_table_free(&seen);
    return closure;
}

Closure sim_all_functions(Program *program)
{
    Closure all = {0};
    size_t capacity = 0;
    for (LLVMValueRef source = LLVMGetFirstFunction(program->module); source;
         source = LLVMGetNextFunction(source)) {
        if (LLVMIsDeclaration(source))
            continue;
        Function *function = sim_function(program, source);
        if (!function->is_decoded)
            sim_decode_function(function);
        all.at = sim_reserve(all.at, &capacity, all.count, sizeof(Function *));
        all.at[all.count++] = function;
    }
    return all;
}

typedef struct Flattener {
    LLVMTargetDataRef data_layout;
    Field fields[MAX_FIELDS];
    unsigned count;
    bool is_addressable;
} Flattener;

static Format format_of(LLVMTypeKind kind)
{
    switch (kind) {
    case LLVMHalfTypeKind:
        return FORMAT_HALF;
    case LLVMBFloatTypeKind:
        return FORMAT_BFLOAT;
    case LLVMFloatTypeKind:
        return FORMAT_SINGLE;
    case LLVMDoubleTypeKind:
        return FORMAT_DOUBLE;
    default:
        return FORMAT_NONE;
    }
}

static bool flatten_scalar(Flattener *flat, LLVMTypeRef type, uint64_t offset)
{
    uint64_t width = LLVMSizeOfTypeInBits(flat->data_layout, type);
    Usage usage = {.format = (uint8_t)format_of(LLVMGetTypeKind(type))};
    if (LLVMGetTypeKind(type) == LLVMPointerTypeKind && width <= 64) {
        unsigned space = LLVMGetPointerAddressSpace(type);
        usage.is_pointer = true;
        usage.address_space = (uint8_t)(space < UINT8_MAX ? space : UINT8_MAX);
    }
    for (uint64_t low = 0; low < width; low += 64) {
        if (flat->count == MAX_FIELDS)
            return false;
        usage.width = (uint8_t)(width - low < 64 ? width - low : 64);
        flat->fields[flat->count++] = (Field){usage, (uint32_t)(offset + (low / 8))};
    }
    return true;
}

static bool flatten(Flattener *flat, LLVMTypeRef type, uint64_t offset, unsigned depth);

static bool flatten_elements(Flattener *flat, LLVMTypeRef element, uint64_t count, uint64_t stride,
                             uint64_t offset, unsigned depth)
{
    for (uint64_t i = 0; i < count; i++)
        if (i == MAX_FIELDS || !flatten(flat, element, offset + (i * stride), depth + 1))
            return false;
    return true;
}

static bool flatten(Flattener *flat, LLVMTypeRef type, uint64_t offset, unsigned depth)
{
    LLVMTypeKind kind = LLVMGetTypeKind(type);
    if (kind == LLVMVoidTypeKind || kind == LLVMTokenTypeKind || kind == LLVMMetadataTypeKind ||
        kind == LLVMLabelTypeKind)
        return true;
    if (depth > MAX_TYPE_DEPTH || kind == LLVMScalableVectorTypeKind ||
        kind == LLVMTargetExtTypeKind || !LLVMTypeIsSized(type))
        return false;
    if (kind == LLVMStructTypeKind) {
        for (unsigned i = 0; i < LLVMCountStructElementTypes(type); i++)
            if (LLVMGetTypeKind(LLVMStructGetTypeAtIndex(type, i)) == LLVMScalableVectorTypeKind ||
                !flatten(flat, LLVMStructGetTypeAtIndex(type, i),
                         offset + LLVMOffsetOfElement(flat->data_layout, type, i), depth + 1))
                return false;
        return true;
    }
    if (kind == LLVMArrayTypeKind) {
        LLVMTypeRef element = LLVMGetElementType(type);
        return flatten_elements(flat, element, LLVMGetArrayLength2(type),
                                LLVMABISizeOfType(flat->data_layout, element), offset, depth);
    }
    if (kind != LLVMVectorTypeKind)
        return flatten_scalar(flat, type, offset);
    uint64_t width = LLVMSizeOfTypeInBits(flat->data_layout, LLVMGetElementType(type));
    flat->is_addressable &= width % 8 == 0;
    return flatten_elements(flat, LLVMGetElementType(type), LLVMGetVectorSize(type), width / 8,
                            offset, depth);
}

const Layout *sim_layout(Program *program, LLVMTypeRef type)
{
    TableValue *entry = sim_table_at(&program->layouts, key_of(type));
    if (entry->pointer)
        return entry->pointer;
    Flattener flat;
    flat.data_layout = program->data_layout;
    flat.count = 0;
    flat.is_addressable = true;
    if (!flatten(&flat, type, 0, 0))
        return NULL;
    /* One spare field lets callers look at the first without counting. */
    Field *fields = sim_pool_allocate(&program->pool, flat.count + 1, sizeof *fields);
    for (unsigned i = 0; i < flat.count; i++)
        fields[i] = flat.fields[i];
    Layout *layout = sim_pool_allocate(&program->pool, 1, sizeof *layout);
    *layout = (Layout){fields, flat.count, flat.is_addressable};
    entry->pointer = layout;
    return layout;
}
