/* Intel's multisample loads. A pixel's control value (MCS) says which slice holds each sample.
 * On a compressed surface an MCS of zero puts them all in one. */
#include "check/model/storage.h"

#include <stdlib.h>

enum {
    LISTED_TEXTURES = 128,
    PIXEL_OPERANDS = 8, /* x, y, z, lod, texture, three offsets */
    TEXTURE_OPERAND = 4,
    TEXTURE_INDEX_BITS = 13,
    BUFFER_TYPE_SHIFT = 16,
    BUFFER_TYPE_BITS = 5,
    SHADER_RESOURCE_VIEW = 3,
    TEXTURE_INDIRECT_BIT = 21
};

typedef struct Load {
    unsigned pixel;         /* the first of the operands that name the pixel */
    unsigned address_space; /* of a texture that is a pointer, else 0 */
    uint64_t compressed[LISTED_TEXTURES / 64];
    const Layout *result;
} Load;

static LLVMValueRef child_named(LLVMValueRef node, const char *name)
{
    unsigned count = node && LLVMIsAMDNode(node) ? LLVMGetMDNodeNumOperands(node) : 0;
    for (unsigned i = 1; i < count; i++)
        if (sim_node_is(sim_node_operand(node, i), name))
            return sim_node_operand(node, i);
    return NULL;
}

static void read_listed_in_module(const Program *program, uint64_t *compressed)
{
    LLVMValueRef root = sim_named_node(program->reference->module, "IGCMetadata", 0, "ModuleMD");
    LLVMValueRef mask = child_named(root, "m_ShaderResourceViewMcsMask");
    compressed[0] = sim_node_number(child_named(mask, "m_ShaderResourceViewMcsMaskVec[0]"), 1, 0);
    compressed[1] = sim_node_number(child_named(mask, "m_ShaderResourceViewMcsMaskVec[1]"), 1, 0);
}

/* The option replaces the module's list. */
static void find_compressed(const Program *program, uint64_t *compressed)
{
    const char *list = sim_option(program->options, "mcs-textures");
    if (!list)
        read_listed_in_module(program, compressed);
    for (ListItem item; sim_next_item(&list, &item);) {
        if (sim_item_is(item, "none"))
            continue;
        char *end;
        unsigned long first = strtoul(item.text, &end, 10);
        unsigned long last = *end == '-' ? strtoul(end + 1, NULL, 10) : first;
        for (; first <= last && first < LISTED_TEXTURES; first++)
            compressed[first / 64] |= bit_at((unsigned)first);
    }
}

/* A direct texture's index, whichever way it is named, or else a number past all of those. */
static Scalar texture_of(const Wave *wave, const Op *op, uint64_t lane)
{
    const Load *load = op->data;
    Scalar texture = lane_value(input(wave, op, load->pixel + TEXTURE_OPERAND), lane);
    if (!load->address_space)
        return texture;
    if (!has_bit(load->address_space, TEXTURE_INDIRECT_BIT)) {
        uint64_t index = load->address_space & ones(TEXTURE_INDEX_BITS);
        uint64_t type = (load->address_space >> BUFFER_TYPE_SHIFT) & ones(BUFFER_TYPE_BITS);
        return exactly(type == SHADER_RESOURCE_VIEW ? index : mix(type, index) | bit_at(63));
    }
    texture.bits = mix(texture.bits, load->address_space) | bit_at(63);
    return texture;
}

static Key pixel_key(const Wave *wave, const Op *op, uint64_t lane)
{
    const Load *load = op->data;
    Key key = {0};
    for (unsigned i = 0; i < PIXEL_OPERANDS; i++)
        key_add(&key, i == TEXTURE_OPERAND ? texture_of(wave, op, lane)
                                           : lane_value(input(wave, op, load->pixel + i), lane));
    return key;
}

/* Half of all pixels are uniform. Many of the rest differ from zero in one word only. */
static uint64_t control_word(const Wave *wave, Key pixel, unsigned word, unsigned words)
{
    uint64_t choice = mix(wave->trial->seed, pixel.hash);
    if (choice & 1 || (choice & 2 && (choice >> 2) % words != word))
        return 0;
    return mix(choice, word) | bit_at((choice >> 8) % 16);
}

static void run_load_control(Wave *wave, const Op *op)
{
    sim_count(wave, COUNT_MCS_LOADS);
    FOR_EACH_LANE(lane, wave->exec) {
        Key pixel = pixel_key(wave, op, lane);
        for (unsigned i = 0; i < op->out_count; i++) {
            uint64_t word = control_word(wave, pixel, i, op->out_count) & ones(op->width);
            set_lane(output(wave, op, i), lane, keyed(pixel, exactly(word), op->width));
        }
    }
}

/* Operands: the sample, the MCS words, the pixel. */
static void run_load_sample(Wave *wave, const Op *op)
{
    const Load *load = op->data;
    sim_count(wave, COUNT_SAMPLE_LOADS);
    FOR_EACH_LANE(lane, wave->exec) {
        uint64_t texture = texture_of(wave, op, lane).bits;
        bool is_one_slice =
            texture < LISTED_TEXTURES && has_bit(load->compressed[texture / 64], (unsigned)texture);
        for (unsigned i = 1; i < load->pixel; i++)
            is_one_slice &= input(wave, op, i)->bits[lane] == 0;
        Key slice = {0};
        key_add_slice(&slice, wave, op, (Slice){0, (uint16_t)load->pixel}, lane);
        Texel texel = {.key = pixel_key(wave, op, lane), .resource = texture, .is_sampled = true};
        key_add(&texel.key, keyed(slice, exactly(is_one_slice ? 0 : slice.hash), 64));
        texel.changes = sim_outside_changes(wave, op, lane, SPACE_EVENT);
        for (unsigned i = 0; i < op->out_count; i++)
            set_lane(output(wave, op, i), lane,
                     sim_read_channel(wave, op, lane, &texel, i, load->result->fields[i].usage));
    }
}

/* Nothing has verified these calls, since LLVM does not know them. */
static bool has_scalar_operands(const Operation *call, unsigned count)
{
    for (unsigned i = 0; i < call->operand_count; i++)
        if (call->operands[i].count != 1)
            return false;
    return call->operand_count == count && call->layout->count;
}

bool sim_decode_intel(Decoder *decoder, Operation *call)
{
    Load found = {.result = call->layout};
    if (sim_name_is(call->name, "ldmsptr"))
        found.pixel = 3;
    else if (sim_name_is(call->name, "ldmsptr16bit"))
        found.pixel = 5;
    else if (!sim_name_is(call->name, "ldmcsptr"))
        return false;
    if (!has_scalar_operands(call, found.pixel + PIXEL_OPERANDS))
        return false;
    LLVMTypeRef texture = LLVMTypeOf(LLVMGetOperand(call->source, found.pixel + TEXTURE_OPERAND));
    if (LLVMGetTypeKind(texture) == LLVMPointerTypeKind)
        found.address_space = LLVMGetPointerAddressSpace(texture);
    find_compressed(decoder->program, found.compressed);
    Load *load = sim_pool_allocate(&decoder->program->pool, 1, sizeof *load);
    *load = found;
    sim_emit_call(decoder, call,
                  (Op){.run = found.pixel ? run_load_sample : run_load_control, .data = load});
    return true;
}
