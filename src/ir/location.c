#include "ir/location.h"

#include <llvm-c/DebugInfo.h>

Text location_file(LLVMMetadataRef location)
{
    LLVMMetadataRef file = LLVMDIScopeGetFile(LLVMDILocationGetScope(location));
    unsigned length = 0;
    const char *name = file ? LLVMDIFileGetFilename(file, &length) : NULL;
    return (Text){length ? name : "", length};
}

LLVMMetadataRef users_location(LLVMValueRef instruction)
{
    LLVMMetadataRef location = LLVMInstructionGetDebugLoc(instruction);
    if (!location)
        return NULL;
    LLVMMetadataRef outermost = location;
    while (LLVMDILocationGetInlinedAt(outermost))
        outermost = LLVMDILocationGetInlinedAt(outermost);
    Text wanted = location_file(outermost);
    for (; location != outermost; location = LLVMDILocationGetInlinedAt(location)) {
        Text file = location_file(location);
        if (file.length == wanted.length && memcmp(file.start, wanted.start, file.length) == 0)
            break;
    }
    return location;
}
