/* Everything that the options decide, parsed. */
#ifndef WAVEFOLD_ENGINE_SETTINGS_H
#define WAVEFOLD_ENGINE_SETTINGS_H

#include "engine/rule_index.h"
#include "target/format.h"

enum {
    MCS_TEXTURE_WORDS = 2
};

typedef struct TaggedFormat {
    uint32_t tag; /* the number in a call's !wavefold.image */
    ImageFormat format;
} TaggedFormat;

typedef struct Settings {
    const Rule *const *rules; /* the catalogue, in the order of trial */
    size_t rule_count;
    RuleSet disabled;
    uint64_t limit;

    const Processor *processor; /* for functions that name none; may be NULL */
    Text features;
    LlvmVersion backend; /* the LLVM that will compile the output */
    Assumptions assumptions;
    bool strict; /* functions cannot add assumptions either */
    bool asserts_assumptions;

    bool no_16bit_vec3;
    unsigned mcs_group;
    bool has_mcs_textures; /* else the module says which */
    uint64_t mcs_textures[MCS_TEXTURE_WORDS];
    ImageFormat default_format;
    VEC(TaggedFormat) formats; /* a later entry for a tag wins */

    unsigned remark_kinds;
    wavefold_remark_handler remark_handler;
    void *remark_context;
} Settings;

#endif
