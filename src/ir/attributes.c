#include "ir/attributes.h"

static const char *const spellings[ATTRIBUTE_NAME_COUNT] = {
    [ATTRIBUTE_CONVERGENT] = "convergent",
    [ATTRIBUTE_DEREFERENCEABLE] = "dereferenceable",
    [ATTRIBUTE_DEREFERENCEABLE_OR_NULL] = "dereferenceable_or_null",
    [ATTRIBUTE_IMMARG] = "immarg",
    [ATTRIBUTE_INREG] = "inreg",
    [ATTRIBUTE_MEMORY] = "memory",
    [ATTRIBUTE_NOALIAS] = "noalias",
    [ATTRIBUTE_NOFPCLASS] = "nofpclass",
    [ATTRIBUTE_NOINLINE] = "noinline",
    [ATTRIBUTE_NOSYNC] = "nosync",
    [ATTRIBUTE_NOUNDEF] = "noundef",
    [ATTRIBUTE_NOUNWIND] = "nounwind",
    [ATTRIBUTE_OPTNONE] = "optnone",
    [ATTRIBUTE_RANGE] = "range",
    [ATTRIBUTE_READONLY] = "readonly",
    [ATTRIBUTE_STRICTFP] = "strictfp",
    [ATTRIBUTE_WILLRETURN] = "willreturn",
};

unsigned attribute_kind(AttributeKinds *kinds, AttributeName name)
{
    if (kinds->kind[name] == 0)
        kinds->kind[name] =
            LLVMGetEnumAttributeKindForName(spellings[name], strlen(spellings[name]));
    return kinds->kind[name];
}

LLVMAttributeRef declared_attribute(AttributeKinds *kinds, LLVMValueRef function,
                                    LLVMAttributeIndex at, AttributeName name)
{
    return LLVMGetEnumAttributeAtIndex(function, at, attribute_kind(kinds, name));
}

LLVMAttributeRef call_site_attribute(AttributeKinds *kinds, LLVMValueRef call,
                                     LLVMAttributeIndex at, AttributeName name)
{
    return LLVMGetCallSiteEnumAttribute(call, at, attribute_kind(kinds, name));
}

LLVMAttributeRef call_attribute(AttributeKinds *kinds, LLVMValueRef call, LLVMAttributeIndex at,
                                AttributeName name)
{
    LLVMAttributeRef attribute = call_site_attribute(kinds, call, at, name);
    if (attribute)
        return attribute;
    LLVMValueRef callee = LLVMGetCalledValue(call);
    return LLVMIsAFunction(callee) ? declared_attribute(kinds, callee, at, name) : NULL;
}

Text string_attribute(LLVMValueRef function, const char *key)
{
    LLVMAttributeRef attribute =
        LLVMGetStringAttributeAtIndex(function, ON_FUNCTION, key, (unsigned)strlen(key));
    if (!attribute)
        return (Text){0};
    unsigned length;
    const char *value = LLVMGetStringAttributeValue(attribute, &length);
    return (Text){length ? value : "", length};
}
