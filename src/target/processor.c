#include "target/processor.h"

#include "support/bits.h"
#include "support/memory.h"

#include <stdlib.h>

static const Processor processors[] = {
#define PROCESSOR(name, generation, features) {name, generation, features},
#include "target/processors.def"
#undef PROCESSOR
};

enum {
    LONGEST_NAME = 31,
    EVERY_DPP_FORM = FEATURE_DPP | FEATURE_DPP_WAVE_SHIFTS | FEATURE_DPP_ROW_BCAST |
                     FEATURE_DPP_ROW_SHARE | FEATURE_DPP_ROW_XMASK | FEATURE_DPP8
};

/* What "-name" in a feature list takes away. "+name" only undoes that: it cannot give a
 * processor an instruction that it lacks. */
static const struct {
    const char *name;
    Features features;
} switches[] = {
    {"16-bit-insts", FEATURE_D16 | FEATURE_A16 | FEATURE_G16 | FEATURE_MED3_16},
    {"a16", FEATURE_A16},
    {"bf16-cvt-insts", FEATURE_BFLOAT_ROUNDING},
    {"dot1-insts", FEATURE_DOT},
    {"dot6-insts", FEATURE_DOT_IN_PLACE},
    {"dot7-insts", FEATURE_DOT},
    {"dot8-insts", FEATURE_DOT},
    {"dot10-insts", FEATURE_HALF_DOT},
    {"dpp", EVERY_DPP_FORM},
    {"dpp8", FEATURE_DPP8},
    {"g16", FEATURE_G16},
    {"permlane16-swap", FEATURE_PERMLANE16_SWAP},
    {"permlane32-swap", FEATURE_PERMLANE32_SWAP},
    {"r128-a16", FEATURE_A16},
};

typedef enum Choice {
    UNSTATED,
    SWITCHED_ON,
    SWITCHED_OFF
} Choice;

typedef struct Choices {
    Features removed;
    Choice wave32;
    Choice wave64;
    Choice msaa_bug;
} Choices;

static int compare_name(const void *name, const void *processor)
{
    return strcmp(name, ((const Processor *)processor)->name);
}

const Processor *find_processor(Text name)
{
    char terminated[LONGEST_NAME + 1] = "";
    if (name.length == 0 || name.length > LONGEST_NAME || memchr(name.start, '\0', name.length))
        return NULL;
    memcpy(terminated, name.start, name.length);
    return bsearch(terminated, processors, COUNT_OF(processors), sizeof(Processor), compare_name);
}

const Processor *processor_at(size_t index)
{
    return index < COUNT_OF(processors) ? &processors[index] : NULL;
}

static void read_choices(Text list, Choices *choices)
{
    for (Text name; text_next_item(&list, &name);) {
        Choice choice = text_skip(&name, "-") ? SWITCHED_OFF : SWITCHED_ON;
        text_skip(&name, "+");
        /* Clang lists dozens of features that the processor has anyway. */
        bool is_read_below = text_starts_with(name, "w") || text_starts_with(name, "ms");
        if (choice == SWITCHED_ON && choices->removed == 0 && !is_read_below)
            continue;
        if (text_is(name, "wavefrontsize32"))
            choices->wave32 = choice;
        else if (text_is(name, "wavefrontsize64"))
            choices->wave64 = choice;
        else if (text_is(name, "msaa-load-dst-sel-bug"))
            choices->msaa_bug = choice;
        for (size_t i = 0; i < COUNT_OF(switches) && !is_read_below; i++)
            if (text_is(name, switches[i].name))
                choices->removed = choice == SWITCHED_OFF
                                       ? choices->removed | switches[i].features
                                       : choices->removed & ~switches[i].features;
    }
}

/* Contradictory or impossible requests leave the size unknown. */
static unsigned wave_size(const Target *target, const Choices *choices)
{
    bool wants32 = choices->wave32 == SWITCHED_ON;
    bool wants64 = choices->wave64 == SWITCHED_ON;
    if (target->generation == 0)
        return wants32 == wants64 ? 0 : wants32 ? 32 : 64;
    if (!target_has(target, FEATURE_WAVE32))
        return wants32 || choices->wave64 == SWITCHED_OFF ? 0 : 64;
    if (wants64)
        return wants32 ? 0 : 64;
    return choices->wave32 == SWITCHED_OFF ? 0 : 32;
}

/* A target machine drops its own features for a function that has a list, while llc's -mattr
 * adds to that list. Unless the list names a size, both must give the same one. */
static unsigned wave_size_under_own_list(const Target *target, Text list)
{
    Choices own = {0};
    read_choices(list, &own);
    unsigned size = wave_size(target, &own);
    bool is_named = own.wave32 == SWITCHED_ON || own.wave64 == SWITCHED_ON;
    return is_named || size == target->wave_size ? size : 0;
}

Target make_target(const Processor *processor, Text defaults, Text overrides)
{
    Choices choices = {0};
    read_choices(defaults, &choices);
    read_choices(overrides, &choices);
    if (choices.msaa_bug == SWITCHED_ON)
        choices.removed |= FEATURE_MSAA_MERGE;

    Target target = {.processor = processor};
    if (processor) {
        target.generation = processor->generation;
        target.features = processor->features & ~choices.removed;
    }
    target.wave_size = wave_size(&target, &choices);
    if (defaults.length && overrides.start)
        target.wave_size = wave_size_under_own_list(&target, overrides);
    return target;
}

const char *feature_name(Features features)
{
    static const char *const names[] = {"image instructions",
                                        "16-bit image data",
                                        "packed 16-bit image data",
                                        "16-bit image addresses",
                                        "16-bit gradients",
                                        "image_msaa_load",
                                        "an image_msaa_load that is right for every format",
                                        "ds_bpermute",
                                        "ds_swizzle rotation",
                                        "DPP",
                                        "DPP wave shifts",
                                        "DPP row_bcast",
                                        "DPP row_share",
                                        "DPP row_xmask",
                                        "DPP8",
                                        "permlane16",
                                        "permlane16.var",
                                        "permlane64",
                                        "permlane16.swap",
                                        "permlane32.swap",
                                        "a 16-bit med3",
                                        "a legacy multiply",
                                        "a legacy fma",
                                        "wave32",
                                        "DPP with a scalar second source",
                                        "min_num",
                                        "integer dot products",
                                        "v_dot4c",
                                        "a dot product of halves",
                                        "a conversion to bfloat"};
    _Static_assert(FEATURE_BFLOAT_ROUNDING == 1 << (COUNT_OF(names) - 1),
                   "every feature needs a name");
    return names[trailing_zeros(features) % COUNT_OF(names)];
}
