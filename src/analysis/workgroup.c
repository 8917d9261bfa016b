#include "analysis/workgroup.h"

#include "analysis/facts.h"

enum {
    MAX_WORKGROUP_SIZE = 1024
};

static LLVMValueRef function_metadata(Facts *facts, const char *name)
{
    size_t count;
    LLVMValueMetadataEntry *entries = LLVMGlobalCopyAllMetadata(facts->function, &count);
    unsigned kind =
        count ? LLVMGetMDKindIDInContext(facts->context, name, (unsigned)strlen(name)) : 0;
    LLVMValueRef node = NULL;
    for (unsigned i = 0; i < count; i++)
        if (LLVMValueMetadataEntriesGetKind(entries, i) == kind)
            node = LLVMMetadataAsValue(facts->context,
                                       LLVMValueMetadataEntriesGetMetadata(entries, i));
    LLVMDisposeValueMetadataEntries(entries);
    return node;
}

static void read_required_size(Facts *facts, Workgroup *workgroup)
{
    LLVMValueRef node = function_metadata(facts, "reqd_work_group_size");
    if (!node || LLVMGetMDNodeNumOperands(node) != DIMENSIONS)
        return;
    LLVMValueRef operands[DIMENSIONS];
    LLVMGetMDNodeOperands(node, operands);
    uint64_t sizes[DIMENSIONS];
    for (unsigned i = 0; i < DIMENSIONS; i++)
        if (!operands[i] || !constant_integer(operands[i], &sizes[i]) || sizes[i] == 0 ||
            sizes[i] > MAX_WORKGROUP_SIZE)
            return;
    for (unsigned i = 0; i < DIMENSIONS; i++)
        workgroup->required_size[i] = (uint32_t)sizes[i];
}

static uint32_t largest_flat_size(Facts *facts)
{
    Text text = string_attribute(facts->function, "amdgpu-flat-work-group-size");
    uint64_t min;
    uint64_t max;
    /* The back end ignores bounds that make no sense. */
    bool is_valid = text_take_number(&text, &min) && text_skip(&text, ",") &&
                    text_take_number(&text, &max) && text.length == 0 && min >= 1 && min <= max &&
                    max <= MAX_WORKGROUP_SIZE;
    return is_valid ? (uint32_t)max : MAX_WORKGROUP_SIZE;
}

const Workgroup *workgroup_of(Facts *facts)
{
    Workgroup *workgroup = &facts->workgroup;
    if (workgroup->read)
        return workgroup;
    *workgroup = (Workgroup){.read = true};
    read_required_size(facts, workgroup);
    uint32_t flat_size = largest_flat_size(facts);
    for (unsigned i = 0; i < DIMENSIONS; i++)
        workgroup->largest_id[i] =
            (workgroup->required_size[i] ? workgroup->required_size[i] : flat_size) - 1;
    return workgroup;
}
