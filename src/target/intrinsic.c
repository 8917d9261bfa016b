#include "target/intrinsic.h"

#include "ir/version.h"

_Static_assert(FAMILY_COUNT <= 64, "a set of families is one word");

enum {
    LONGEST_NAME = 96,
    INDEX_SIZE = 4096
};

const uint8_t role_layouts[][ROLE_COUNT] = {
#define AT(role, position) [ROLE_##role] = ((position) + 1)
#define LAYOUT(...) {__VA_ARGS__},
#include "target/layouts.def"
#undef LAYOUT
#undef AT
};

const Intrinsic intrinsic_table[INTR_COUNT] = {
    {.name = ""},
#define INTRINSIC(id, name, family, traits, layout, in_19, in_22, ...)                             \
    {name,   INTR_##id,     FAMILY_##family, traits, sizeof(name) - 1,                             \
     layout, {__VA_ARGS__}, in_19,           in_22},
#include "target/intrinsics.def"
#undef INTRINSIC
    {.name = "genx.GenISA.ldmcsptr", .id = INTR_INTEL_LDMCS, .family = FAMILY_INTEL_MCS},
    {.name = "genx.GenISA.ldmsptr", .id = INTR_INTEL_LDMS, .family = FAMILY_INTEL_SAMPLE},
    {.name = "genx.GenISA.ldmsptr16bit",
     .id = INTR_INTEL_LDMS_16BIT,
     .family = FAMILY_INTEL_SAMPLE},
    {.name = "", .id = INTR_VOLATILE_SAMPLE, .family = FAMILY_VOLATILE_SAMPLE},
};

static const uint16_t name_index[INDEX_SIZE] = {
#define SLOT(place, id) [place] = INTR_##id,
#include "target/name_index.def"
#undef SLOT
};

uint32_t overloads_of(const Intrinsic *intrinsic)
{
    if (intrinsic->family == FAMILY_PERMLANE_GROUP && llvm_overloads_permlane_groups())
        return 1;
    return llvm_overloads_descriptors() ? intrinsic->overloads : intrinsic->overloads_in_19;
}

static const Intrinsic *find_exactly(const char *name, size_t length, unsigned hash)
{
    for (; name_index[hash % INDEX_SIZE] != INTR_NONE; hash++) {
        const Intrinsic *intrinsic = &intrinsic_table[name_index[hash % INDEX_SIZE]];
        if (intrinsic->name_length == length && memcmp(intrinsic->name, name, length) == 0)
            return intrinsic;
    }
    return NULL;
}

static bool starts_like_a_type(const char *word)
{
    switch (word[0]) {
    case 'f':
    case 'i':
    case 'p':
    case 'v':
        return word[1] >= '0' && word[1] <= '9';
    case 'b':
        return word[1] == 'f';
    case 's':
        return word[1] == 'l';
    default:
        return false;
    }
}

static const Intrinsic *find_intel_intrinsic(Text name)
{
    for (unsigned id = INTR_INTEL_LDMCS; id <= INTR_INTEL_LDMS_16BIT; id++) {
        Text suffix = name;
        if (text_skip(&suffix, intrinsic_table[id].name) &&
            (suffix.length == 0 || suffix.start[0] == '.'))
            return &intrinsic_table[id];
    }
    return NULL;
}

const Intrinsic *find_intrinsic(Text name)
{
    if (!text_skip(&name, "llvm."))
        return NULL;
    if (text_starts_with(name, "genx."))
        return find_intel_intrinsic(name);

    Text rest = name;
    text_skip(&rest, "amdgcn.");
    const char *end = name.start + name.length;
    unsigned hash = 0;
    for (const char *at = rest.start; at < end; at++) {
        /* Some names hold words like "i16" themselves, so try each place where types may start. */
        if (*at == '.' && end - at > 2 && starts_like_a_type(at + 1)) {
            const Intrinsic *found = find_exactly(name.start, (size_t)(at - name.start), hash);
            if (found && overloads_of(found))
                return found;
        }
        hash = hash * 33 + (unsigned char)*at;
    }
    return find_exactly(name.start, name.length, hash);
}

const Intrinsic *describe_callee(LLVMValueRef callee)
{
    if (!LLVMIsAFunction(callee))
        return NULL;
    Text name;
    name.start = LLVMGetValueName2(callee, &name.length);
    const Intrinsic *intrinsic = find_intrinsic(name);
    if (intrinsic && intrinsic->id < INTR_INTEL_LDMCS && LLVMGetIntrinsicID(callee) == 0)
        return NULL;
    return intrinsic;
}

unsigned llvm_intrinsic_id(const Intrinsic *intrinsic)
{
    char name[LONGEST_NAME + sizeof "llvm."] = "llvm.";
    size_t length = strlen(intrinsic->name);
    memcpy(name + strlen("llvm."), intrinsic->name, length + 1);
    unsigned id = LLVMLookupIntrinsicID(name, strlen("llvm.") + length);

    /* The lookup also accepts any overloaded intrinsic whose name is a prefix of this one. */
    char *last_dot = strrchr(name, '.');
    if (id != 0 && last_dot && LLVMIntrinsicIsOverloaded(id) &&
        LLVMLookupIntrinsicID(name, (size_t)(last_dot - name)) == id)
        return 0;
    return id;
}
