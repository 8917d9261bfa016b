/* Where an instruction stands in the user's source. */
#ifndef WAVEFOLD_IR_LOCATION_H
#define WAVEFOLD_IR_LOCATION_H

#include "support/text.h"

#include <llvm-c/Types.h>

/* A shuffle is written in a header and inlined, so its own location is of little use. This is the
 * innermost one that lies in the file of the function itself. NULL without debug information. */
LLVMMetadataRef users_location(LLVMValueRef instruction);

/* Empty for a location without a file. */
Text location_file(LLVMMetadataRef location);

#endif
