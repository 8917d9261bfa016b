/* Finds slips in `!wavefold.format`, for which the rules would silently know no format. */
#ifndef WAVEFOLD_API_STATED_FORMATS_H
#define WAVEFOLD_API_STATED_FORMATS_H

#include <llvm-c/Types.h>

enum {
    FORMAT_COMPLAINT_SIZE = 256
};

/* A function with an image call whose `!wavefold.format` names no format, or NULL. Then
 * `complaint` says what is wrong. */
LLVMValueRef find_misstated_format(LLVMModuleRef module, char complaint[FORMAT_COMPLAINT_SIZE]);

#endif
