/* Reading metadata that the verifier has not checked. Nodes are taken as values. */
#ifndef WAVEFOLD_IR_METADATA_H
#define WAVEFOLD_IR_METADATA_H

#include "ir/values.h"

/* Replaces the list's contents by the operands, of which some may be NULL. Anything but a node,
 * NULL included, has none. */
void list_node_operands(Memory *memory, LLVMValueRef node, ValueList *operands);

/* The same for a module's named metadata. */
void list_named_nodes(Memory *memory, LLVMModuleRef module, const char *name, ValueList *nodes);

/* Whether the value, which may be NULL, is this metadata string. */
bool is_metadata_string(LLVMValueRef value, const char *string);

#endif
