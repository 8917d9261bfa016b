#include "target/runtime.h"

#include "support/text.h"

enum {
    CODE_OBJECT_5 = 500 /* as the module flag counts */
};

bool is_for_system(LLVMModuleRef module, const char *name)
{
    const char *vendor = strchr(LLVMGetTarget(module), '-');
    const char *system = vendor ? strchr(vendor + 1, '-') : NULL;
    return system && text_starts_with(text_of(system + 1), name);
}

bool has_old_code_object(LLVMModuleRef module)
{
    Text key = text_of("amdhsa_code_object_version");
    LLVMMetadataRef flag = LLVMGetModuleFlag(module, key.start, key.length);
    if (!flag)
        return false;
    /* The C API unwraps a constant only as the operand of a node. */
    LLVMContextRef context = LLVMGetModuleContext(module);
    LLVMValueRef node = LLVMMetadataAsValue(context, LLVMMDNodeInContext2(context, &flag, 1));
    LLVMValueRef constant;
    uint64_t version;
    LLVMGetMDNodeOperands(node, &constant);
    return constant && constant_integer(constant, &version) && version < CODE_OBJECT_5;
}
