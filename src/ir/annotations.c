#include "ir/annotations.h"

#include <llvm-c/Core.h>
#include <stdlib.h>

/* The table's pointers have one address space, so its entries may be casts. */
static LLVMValueRef pointer_field(LLVMValueRef entry, unsigned index)
{
    LLVMValueRef pointer = LLVMGetOperand(entry, index);
    while (LLVMIsAConstantExpr(pointer) && LLVMGetConstOpcode(pointer) == LLVMAddrSpaceCast)
        pointer = LLVMGetOperand(pointer, 0);
    return pointer;
}

static LLVMValueRef initializer_of(LLVMValueRef global)
{
    return global && LLVMIsAGlobalVariable(global) ? LLVMGetInitializer(global) : NULL;
}

static bool read_string(LLVMValueRef global, Text *text)
{
    LLVMValueRef bytes = initializer_of(global);
    if (!bytes || !LLVMIsAConstantDataArray(bytes) || !LLVMIsConstantString(bytes))
        return false;
    text->start = LLVMGetAsString(bytes, &text->length);
    const char *end = memchr(text->start, '\0', text->length);
    if (end)
        text->length = (size_t)(end - text->start);
    return true;
}

static void read_table(Memory *memory, Annotations *annotations, LLVMModuleRef module)
{
    LLVMValueRef table = initializer_of(LLVMGetNamedGlobal(module, "llvm.global.annotations"));
    if (!table || !LLVMIsAConstantArray(table))
        return;
    unsigned count = (unsigned)LLVMGetNumOperands(table);
    annotations->entries = memory_allocate(memory, count, sizeof(Annotation));
    /* Backwards, so that each function's list is in the table's order. */
    for (unsigned i = count; annotations->entries && i-- > 0;) {
        LLVMValueRef entry = LLVMGetOperand(table, i);
        Annotation *annotation = &annotations->entries[i];
        if (!LLVMIsAConstantStruct(entry) || LLVMGetNumOperands(entry) < 2 ||
            !read_string(pointer_field(entry, 1), &annotation->text))
            continue;
        MapValue *first = map_insert(memory, &annotations->first, pointer_field(entry, 0));
        if (!first)
            return;
        annotation->next = first->constant;
        first->constant = annotation;
    }
}

const Annotation *first_annotation(Memory *memory, Annotations *annotations, LLVMValueRef function)
{
    if (!annotations->read)
        read_table(memory, annotations, LLVMGetGlobalParent(function));
    annotations->read = true;
    const MapValue *first = map_find(&annotations->first, function);
    return first ? first->constant : NULL;
}

void annotations_free(Annotations *annotations)
{
    map_clear(&annotations->first);
    free(annotations->entries);
    *annotations = (Annotations){0};
}
