/* Intel's multisample loads. */
#include "shapes/shapes.h"

enum {
    TEXTURE_0_ADDRESS_SPACE = 196608,
    DIMENSION_SHIFT = 13,
    NEXT_BUFFER_TYPE = 1 << 16,
    INDIRECT_TEXTURE = 1 << 21,
    CACHE_CONTROL = 1 << 22,
    HAS_DIMENSION = 1 << 23
};

typedef struct Pixel {
    Type word; /* i16 for ldmsptr16bit */
    const char *texture_type;
    const char *texture_suffix;
    const char *texture;
    Value x;
    Value y;
    const char *offsets;
    const char *mcs; /* the words, as a list of operands */
    Type result;
} Pixel;

/* Once for each module. */
static void list_compressed_textures(Generator *g)
{
    if (!add_line_once(&g->globals, "; compressed textures"))
        return;
    if (chance(g, 60))
        add_line(&g->globals,
                 spell(g, "!IGCMetadata = !{!10}\n!10 = !{!\"ModuleMD\", !11}\n"
                          "!11 = !{!\"m_ShaderResourceViewMcsMask\", !12, !13}\n"
                          "!12 = !{!\"m_ShaderResourceViewMcsMaskVec[0]\", i64 {-1|-1|3|1|0}}\n"
                          "!13 = !{!\"m_ShaderResourceViewMcsMaskVec[1]\", i64 {-1|64|0}}"));
    else if (chance(g, 90))
        add_line(&g->flags, spell(g, "--mcs-textures={0-127|0-127|0,1|0,70|none}"));
    if (chance(g, 50))
        add_line(&g->flags, spell(g, "--mcs-group={1|2|4|8}"));
}

static void choose_texture(Generator *g, Pixel *pixel)
{
    unsigned index = PICK(g, 0, 0, 0, 0, 1, 1, 70, 128);
    if (chance(g, 25)) {
        pixel->texture_type = pixel->texture_suffix = "i32";
        pixel->texture = chance(g, 90) ? spell(g, "%u", index) : uniform_value(g, I32).name;
        return;
    }
    unsigned space = TEXTURE_0_ADDRESS_SPACE + index + (chance(g, 6) ? INDIRECT_TEXTURE : 0);
    space += chance(g, 40) ? HAS_DIMENSION + (below(g, 8) << DIMENSION_SHIFT) : 0;
    space += chance(g, 10) ? CACHE_CONTROL : 0;
    space -= chance(g, 4) ? NEXT_BUFFER_TYPE : 0;
    pixel->texture_type = spell(g, "ptr addrspace(%u)", space);
    pixel->texture_suffix = spell(g, "p%u", space);
    pixel->texture = chance(g, 40) ? "null" : spell(g, "%%texture%u", space);
    if (pixel->texture[0] == '%')
        add_line_once(&g->parameters, spell(g, "%s %s", pixel->texture_type, pixel->texture));
}

/* Calls NAME with `leading` operands, as many as `count` says, before the pixel's own. */
static Value call_sampler(Generator *g, const Pixel *pixel, Type result, const char *name,
                          const char *leading, unsigned count)
{
    Type word = pixel->word;
    const char *callee = spell(g, "@llvm.genx.GenISA.%s.v%u%s%u.%t.%s", name, length_of(result),
                               holds_floats(result) ? "f" : "i", bits_of(element_of(result)), word,
                               pixel->texture_suffix);
    const char *types = "";
    for (unsigned i = 0; i < count + 4; i++)
        types = spell(g, "%s%t, ", types, word);
    add_line_once(&g->globals,
                  spell(g, "declare %t %s(%s%s, i32, i32, i32) nounwind memory(%s)", result, callee,
                        types, pixel->texture_type, g->debug_info ? "none" : "read"));
    return emit(g, result, "call %s %t %s(%s%V, %V, %t 0, %t 0, %s %s, %s)",
                count && chance(g, 40) ? result_promises(g, result) : "", result, callee, leading,
                pixel->x, pixel->y, word, word, pixel->texture_type, pixel->texture,
                pixel->offsets);
}

/* A word of the MCS, taken from it directly or cut out of a wider one. */
static Value mcs_word(Generator *g, Value mcs, unsigned index)
{
    Type word = element_of(mcs.type);
    if (bits_of(mcs.type) > 64 || chance(g, 85))
        return element_at(g, mcs, index);
    Value whole = emit(g, I64, "lshr %V, %u", reinterpret(g, mcs, I64), index * bits_of(word));
    Value cut = emit(g, word, "trunc %V to %t", whole, word);
    return chance(g, 80) ? cut : emit(g, word, "and %V, {255|240|32767}", cut);
}

static void load_mcs(Generator *g, Pixel *pixel)
{
    unsigned words = pixel->word == I16 ? 4 : 2;
    Type type = vector_of(pixel->word, pixel->word == I16 ? 4 : PICK(g, 2, 2, 4));
    Value mcs = call_sampler(g, pixel, type, "ldmcsptr", "", 0);
    pixel->mcs = "";
    for (unsigned i = 0; i < words; i++) {
        Value word = chance(g, 96)
                         ? mcs_word(g, mcs, chance(g, 97) ? i : 0)
                         : operand_from(g, pixel->word, "{0|0|1|$input(%t)}", pixel->word);
        pixel->mcs = spell(g, "%s%V, ", pixel->mcs, word);
    }
}

static void spoil(Generator *g, Pixel *pixel)
{
    switch (below(g, 5)) {
    case 0:
        pixel->x = input_value(g, pixel->word);
        break;
    case 1:
        choose_texture(g, pixel);
        break;
    case 2:
        pixel->offsets = "i32 0, i32 1, i32 0";
        break;
    case 3:
        pixel->result = vector_of(PICK(g, I32, HALF), 4);
        break;
    default:
        load_mcs(g, pixel);
    }
}

static void load_sample(Generator *g, Pixel pixel, unsigned sample)
{
    if (chance(g, 6))
        spoil(g, &pixel);
    if (chance(g, 8))
        pixel.x =
            reinterpret(g, reinterpret(g, pixel.x, pixel.word == I16 ? HALF : FLOAT), pixel.word);
    bool narrow = pixel.word == I16;
    Value index = chance(g, 95) ? number(g, pixel.word, sample)
                                : emit(g, pixel.word, "and %V, 3", input_value(g, pixel.word));
    Value texels = call_sampler(g, &pixel, pixel.result, narrow ? "ldmsptr16bit" : "ldmsptr",
                                spell(g, "%V, %s", index, pixel.mcs), narrow ? 5 : 3);
    (chance(g, 75) ? publish : use_channels)(g, texels);
}

static Value load_in_knot(Generator *g, Value carried, void *context)
{
    for (unsigned count = PICK(g, 0, 1, 1, 2); count > 0; count--)
        load_sample(g, *(const Pixel *)context, below(g, 4));
    perhaps_interrupt(g);
    return carried;
}

void shape_intel_resolve(Generator *g)
{
    list_compressed_textures(g);
    Pixel pixel = {.word = chance(g, 70) ? I32 : I16};
    choose_texture(g, &pixel);
    pixel.x = input_value(g, pixel.word);
    pixel.y = input_value(g, pixel.word);
    pixel.offsets = spell(g, "i32 {0|0|0|1}, i32 0, i32 0");
    pixel.result = vector_of(PICK(g, FLOAT, FLOAT, FLOAT, I32, HALF), 4);
    load_mcs(g, &pixel);
    if (chance(g, 4))
        spoil(g, &pixel);

    if (!is_crowded(g) && chance(g, 12)) {
        observe(g, write_tangle(g, number(g, I32, 0), load_in_knot, &pixel));
        return;
    }
    bool spread = chance(g, 35);
    for (unsigned i = 0, count = PICK(g, 1, 2, 3, 4, 4, 4, 8); i < count; i++) {
        unsigned sample = chance(g, 90) ? i : below(g, 8);
        unsigned place = spread && !is_crowded(g) ? below(g, 4) : 3;
        if (place == 0) {
            Branch branch = begin_if(g, any_condition(g));
            load_sample(g, pixel, sample);
            end_if(g, &branch);
        } else if (place == 1) {
            Loop loop = begin_loop(g);
            load_sample(g, pixel, sample);
            perhaps_interrupt(g);
            end_loop(g, &loop);
        } else {
            load_sample(g, pixel, sample);
        }
        if (chance(g, 50))
            perhaps_interrupt(g);
    }
}
