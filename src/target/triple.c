#include "target/triple.h"

#include <stdio.h>

bool is_amdgpu_triple(Text triple)
{
    return text_starts_with(triple, "amdgcn") || text_starts_with(triple, "amdgpu");
}

const Processor *processor_of_triple(Text triple)
{
    uint64_t generation;
    if (!text_skip(&triple, "amdgpu") || !text_take_number(&triple, &generation) ||
        !text_skip(&triple, ".") || triple.length < 2 ||
        (triple.length > 2 && triple.start[2] != '-'))
        return NULL;
    char name[32];
    (void)snprintf(name, sizeof name, "gfx%llu%.2s", (unsigned long long)generation, triple.start);
    return find_processor(text_of(name));
}
