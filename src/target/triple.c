#include "target/triple.h"

#include <stdio.h>

bool is_amdgpu_triple(Text triple)
{
    return text_starts_with(triple, "amdgcn") || text_starts_with(triple, "amdgpu");
}

/* "11.00" is gfx1100. "11" and "10.3" are the generic processors of those families. */
const Processor *processor_of_triple(Text triple)
{
    uint64_t generation;
    if (!text_skip(&triple, "amdgpu") || !text_take_number(&triple, &generation))
        return NULL;
    bool has_dot = text_skip(&triple, ".");
    int digits = 0;
    while ((size_t)digits < triple.length && triple.start[digits] != '-' && digits < 3)
        digits++;
    if (has_dot != (digits > 0))
        return NULL;
    char name[48];
    (void)snprintf(name, sizeof name, "gfx%llu%s%.*s%s", (unsigned long long)generation,
                   digits == 1 ? "-" : "", digits, triple.start, digits < 2 ? "-generic" : "");
    return find_processor(text_of(name));
}
