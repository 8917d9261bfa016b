#include "rules/intel/multisample_calls.h"

#include "analysis/origin.h"
#include "ir/metadata.h"
#include "support/bits.h"

enum {
    TEXTURE_IN_PIXEL = 4,
    MAX_CUTS = 4,
    /* The fields of a texture's address space. The others hold its dimension and a cache control,
     * which do not change which texture it is. */
    INDEX_BITS = 13,
    KIND_SHIFT = 16, /* the buffer type, and above it the bit for an indirect texture */
    KIND_BITS = 6,
    KIND_DIRECT_RESOURCE = 3
};

unsigned word_count(const Intrinsic *intrinsic)
{
    return intrinsic->id == INTR_INTEL_LDMS ? 2 : intrinsic->id == INTR_INTEL_LDMS_16BIT ? 4 : 0;
}

static unsigned first_pixel_operand(const Call *call)
{
    unsigned words = word_count(call->intrinsic);
    return words ? FIRST_WORD_OPERAND + words : 0;
}

static bool is_integer(LLVMValueRef value)
{
    return LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMIntegerTypeKind;
}

bool is_well_formed(const Call *call)
{
    unsigned pixel = first_pixel_operand(call);
    if (LLVMGetNumArgOperands(call->value) != pixel + PIXEL_OPERANDS ||
        element_bits(result_type(call)) == 0)
        return false;
    for (unsigned i = 0; i < pixel + PIXEL_OPERANDS; i++) {
        LLVMTypeRef type = LLVMTypeOf(argument(call, i));
        bool is_pointer = LLVMGetTypeKind(type) == LLVMPointerTypeKind;
        if (!is_integer(argument(call, i)) && !(is_pointer && i == pixel + TEXTURE_IN_PIXEL))
            return false;
        if (i >= FIRST_WORD_OPERAND && i < pixel &&
            (element_bits(type) < 16 || type != LLVMTypeOf(argument(call, FIRST_WORD_OPERAND))))
            return false;
    }
    return true;
}

bool texture_index(const Call *call, uint64_t *index)
{
    LLVMValueRef texture = argument(call, first_pixel_operand(call) + TEXTURE_IN_PIXEL);
    if (is_integer(texture))
        return constant_integer(texture, index);
    unsigned space = LLVMGetPointerAddressSpace(LLVMTypeOf(texture));
    *index = space & low_bits(INDEX_BITS);
    return (space >> KIND_SHIFT & low_bits(KIND_BITS)) == KIND_DIRECT_RESOURCE;
}

LLVMValueRef control_of_word(Facts *facts, LLVMValueRef word)
{
    for (unsigned cuts = 0; cuts <= MAX_CUTS; cuts++) {
        word = origin_of(word).value;
        if (intrinsic_id_of(facts, word) == INTR_INTEL_LDMCS)
            return word;
        LLVMOpcode opcode = opcode_of(word);
        if (opcode != LLVMTrunc && opcode != LLVMZExt && opcode != LLVMLShr && opcode != LLVMAnd)
            break;
        word = LLVMGetOperand(word, 0);
    }
    return NULL;
}

/* Finds the node among `nodes` whose first operand is `name`, and lists its operands instead. */
static void descend(Memory *memory, ValueList *nodes, const char *name)
{
    ValueList operands = {0};
    bool found = false;
    for (size_t i = 0; i < nodes->count && !found; i++) {
        list_node_operands(memory, nodes->items[i], &operands);
        found = operands.count > 0 && is_metadata_string(operands.items[0], name);
    }
    VEC_FREE(nodes);
    *nodes = operands;
    if (!found)
        nodes->count = 0;
}

static uint64_t read_mask_word(Facts *facts, const char *name)
{
    ValueList nodes = {0};
    list_named_nodes(facts->memory, facts->module, "IGCMetadata", &nodes);
    descend(facts->memory, &nodes, "ModuleMD");
    descend(facts->memory, &nodes, "m_ShaderResourceViewMcsMask");
    descend(facts->memory, &nodes, name);
    uint64_t word;
    if (nodes.count != 2 || !nodes.items[1] || !constant_integer(nodes.items[1], &word))
        word = 0;
    VEC_FREE(&nodes);
    return word;
}

void find_compressed_textures(Rewriter *rw, uint64_t mask[MCS_TEXTURE_WORDS])
{
    static const char *const names[MCS_TEXTURE_WORDS] = {"m_ShaderResourceViewMcsMaskVec[0]",
                                                         "m_ShaderResourceViewMcsMaskVec[1]"};
    const Settings *settings = settings_of(rw);
    for (unsigned i = 0; i < MCS_TEXTURE_WORDS; i++)
        mask[i] = settings->has_mcs_textures ? settings->mcs_textures[i]
                                             : read_mask_word(facts_of(rw), names[i]);
}
