/* Catches slips in -mtriple. */
#include "triple_slips.h"

#include "messages.h"
#include "support/suggest.h"

#include <ctype.h>
#include <llvm-c/Core.h>
#include <llvm-c/TargetMachine.h>
#include <stdlib.h>
#include <string.h>

#define USUAL_TRIPLE "amdgcn-amd-amdhsa"

/* These lists end with NULL. */
static const char *const architectures[] = {"amdgcn", "amdgpu", "spir64", "spirv64", NULL};
static const char *const amd_vendors[] = {"amd", "mesa", "unknown", "none", NULL};
static const char *const amd_systems[] = {"amdhsa", "amdpal", "mesa3d", "unknown", "none", NULL};

static const char *architecture_at(size_t index)
{
    return architectures[index];
}

static const char *vendor_at(size_t index)
{
    return amd_vendors[index];
}

static const char *system_at(size_t index)
{
    return amd_systems[index];
}

static size_t length_of_part(const char *part)
{
    return strcspn(part, "-");
}

static const char *next_part(const char *part)
{
    part += length_of_part(part);
    return part + (*part == '-');
}

static bool part_is(const char *part, const char *name)
{
    return length_of_part(part) == strlen(name) && strncmp(part, name, strlen(name)) == 0;
}

static bool is_listed(const char *part, const char *const *names)
{
    while (*names && !part_is(part, *names))
        names++;
    return *names || length_of_part(part) == 0;
}

/* The C API tells which names LLVM knows only by sorting them: it moves an architecture that it
 * knows to the front. */
static bool llvm_knows_architecture(const char *triple)
{
    char *probe = format_text("pc-%.*s", (int)length_of_part(triple), triple);
    char *sorted = LLVMNormalizeTargetTriple(probe);
    bool is_known = length_of_part(sorted) == length_of_part(triple) &&
                    strncmp(sorted, triple, length_of_part(triple)) == 0;
    LLVMDisposeMessage(sorted);
    free(probe);
    return is_known;
}

/* Also as LLVM 23 spells it, since the output may be meant for that. */
static bool is_amd_architecture(const char *triple)
{
    size_t stem = strlen("amdgpu");
    return part_is(triple, "amdgcn") || part_is(triple, "amdgpu") ||
           (strncmp(triple, "amdgpu", stem) == 0 && isdigit((unsigned char)triple[stem]) &&
            stem + strspn(triple + stem, "0123456789abcdef.") == length_of_part(triple));
}

static bool reject_part(const char *triple, const char *part, const char *what,
                        const char *(*name_at)(size_t index))
{
    int length = (int)length_of_part(part);
    const char *meant = closest_name(part, (size_t)length, name_at);
    if (!meant)
        return print_error("-mtriple: unknown %s '%.*s'; a triple is such as '" USUAL_TRIPLE "'",
                           what, length, part);
    return print_error("-mtriple: unknown %s '%.*s'; did you mean '%.*s%s%s'?", what, length, part,
                       (int)(part - triple), triple, meant, part + length);
}

bool is_sound_triple(const char *triple)
{
    if (!triple || !triple[0])
        return true;
    if (strncmp(triple, "gfx", strlen("gfx")) == 0)
        return print_error("-mtriple: '%s' is a processor; did you mean '-mcpu=%s'?", triple,
                           triple);
    if (!is_amd_architecture(triple))
        return llvm_knows_architecture(triple) ||
               reject_part(triple, triple, "architecture", architecture_at);
    const char *vendor = next_part(triple), *system = next_part(vendor);
    if (!is_listed(vendor, amd_vendors) && is_listed(vendor, amd_systems))
        return print_error("-mtriple: the vendor is missing; did you mean '%.*samd-%s'?",
                           (int)(vendor - triple), triple, vendor);
    if (!is_listed(vendor, amd_vendors))
        return reject_part(triple, vendor, "vendor", vendor_at);
    return is_listed(system, amd_systems) || reject_part(triple, system, "system", system_at);
}
