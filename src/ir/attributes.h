/* Attributes of functions and calls. */
#ifndef WAVEFOLD_IR_ATTRIBUTES_H
#define WAVEFOLD_IR_ATTRIBUTES_H

#include "support/text.h"

#include <llvm-c/Core.h>

/* Positions in an attribute list. */
#define ON_FUNCTION ((LLVMAttributeIndex)LLVMAttributeFunctionIndex)
#define ON_RESULT ((LLVMAttributeIndex)LLVMAttributeReturnIndex)
#define ON_ARGUMENT(index) ((LLVMAttributeIndex)(index) + 1)

typedef enum AttributeName {
    ATTRIBUTE_CONVERGENT,
    ATTRIBUTE_DEREFERENCEABLE,
    ATTRIBUTE_DEREFERENCEABLE_OR_NULL,
    ATTRIBUTE_IMMARG,
    ATTRIBUTE_INREG,
    ATTRIBUTE_MEMORY,
    ATTRIBUTE_NOALIAS,
    ATTRIBUTE_NOFPCLASS,
    ATTRIBUTE_NOINLINE,
    ATTRIBUTE_NOSYNC,
    ATTRIBUTE_NOUNDEF,
    ATTRIBUTE_NOUNWIND,
    ATTRIBUTE_OPTNONE,
    ATTRIBUTE_RANGE,
    ATTRIBUTE_READONLY,
    ATTRIBUTE_STRICTFP,
    ATTRIBUTE_WILLRETURN,
    ATTRIBUTE_NAME_COUNT
} AttributeName;

/* LLVM's numbers for the names, each looked up on first use. Zero-initialize it. */
typedef struct AttributeKinds {
    unsigned kind[ATTRIBUTE_NAME_COUNT];
} AttributeKinds;

unsigned attribute_kind(AttributeKinds *kinds, AttributeName name);

/* Each returns NULL if the attribute is absent. */
LLVMAttributeRef declared_attribute(AttributeKinds *kinds, LLVMValueRef function,
                                    LLVMAttributeIndex at, AttributeName name);
LLVMAttributeRef call_site_attribute(AttributeKinds *kinds, LLVMValueRef call,
                                     LLVMAttributeIndex at, AttributeName name);
/* Looks at the call, then at the function that it calls directly. */
LLVMAttributeRef call_attribute(AttributeKinds *kinds, LLVMValueRef call, LLVMAttributeIndex at,
                                AttributeName name);

/* The value of a function's string attribute. `start` is NULL if it is absent. */
Text string_attribute(LLVMValueRef function, const char *key);

#endif
