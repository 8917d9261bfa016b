#include "ir/metadata.h"

#include "support/text.h"

void list_node_operands(Memory *memory, LLVMValueRef node, ValueList *operands)
{
    operands->count = 0;
    unsigned count = node && LLVMIsAMDNode(node) ? LLVMGetMDNodeNumOperands(node) : 0;
    if (count > 0 && VEC_RESERVE(memory, operands, count)) {
        LLVMGetMDNodeOperands(node, operands->items);
        operands->count = count;
    }
}

void list_named_nodes(Memory *memory, LLVMModuleRef module, const char *name, ValueList *nodes)
{
    nodes->count = 0;
    unsigned count = LLVMGetNamedMetadataNumOperands(module, name);
    if (count > 0 && VEC_RESERVE(memory, nodes, count)) {
        LLVMGetNamedMetadataOperands(module, name, nodes->items);
        nodes->count = count;
    }
}

bool is_metadata_string(LLVMValueRef value, const char *string)
{
    unsigned length = 0;
    const char *start = value && LLVMIsAMDString(value) ? LLVMGetMDString(value, &length) : NULL;
    return start && text_is((Text){start, length}, string);
}
