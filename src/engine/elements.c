#include "engine/elements.h"

#include "engine/state.h"

enum {
    MAX_STEPS = 2 * MAX_ELEMENTS
};

static bool step_back(Element *element)
{
    LLVMValueRef value = element->value;
    unsigned index;
    switch (opcode_of(value)) {
    case LLVMInsertElement:
        if (!constant_element_index(value, &index))
            return false;
        *element = index == element->index ? (Element){LLVMGetOperand(value, 1), 0}
                                           : (Element){LLVMGetOperand(value, 0), element->index};
        return true;
    case LLVMShuffleVector: {
        int picked = LLVMGetMaskValue(value, element->index);
        unsigned count = element_count(LLVMTypeOf(LLVMGetOperand(value, 0)));
        *element = picked < 0 ? (Element){0}
                              : (Element){LLVMGetOperand(value, (unsigned)picked / count),
                                          (unsigned)picked % count};
        return picked >= 0;
    }
    default:
        return false;
    }
}

Element element_of(LLVMValueRef vector, unsigned index)
{
    Element element = {vector, index};
    for (unsigned steps = 0; steps < MAX_STEPS && step_back(&element); steps++)
        continue;
    return element;
}

static LLVMValueRef build_element(Edit *edit, LLVMTypeRef type, Element element)
{
    LLVMValueRef value = element.value;
    if (!value)
        return LLVMGetPoison(type);
    if (is_vector_type(LLVMTypeOf(value)))
        value = LLVMBuildExtractElement(builder_of(edit), value,
                                        constant_i32(edit->rw, element.index), "");
    return LLVMTypeOf(value) == type ? value : LLVMBuildBitCast(builder_of(edit), value, type, "");
}

/* The one vector that all defined elements come from, or NULL. */
static LLVMValueRef common_source(const Element *elements, unsigned count)
{
    LLVMValueRef source = NULL;
    for (unsigned i = 0; i < count; i++) {
        if (source && elements[i].value && elements[i].value != source)
            return NULL;
        source = elements[i].value ? elements[i].value : source;
    }
    return source && is_vector_type(LLVMTypeOf(source)) ? source : NULL;
}

static LLVMValueRef build_shuffle(Edit *edit, LLVMValueRef source, const Element *elements,
                                  unsigned count)
{
    bool is_identity = count == element_count(LLVMTypeOf(source));
    for (unsigned i = 0; i < count && is_identity; i++)
        is_identity = !elements[i].value || elements[i].index == i;
    if (is_identity)
        return source;

    LLVMTypeRef i32 = LLVMInt32TypeInContext(facts_of(edit->rw)->context);
    LLVMValueRef mask[MAX_ELEMENTS];
    for (unsigned i = 0; i < count; i++)
        mask[i] =
            elements[i].value ? LLVMConstInt(i32, elements[i].index, false) : LLVMGetPoison(i32);
    return LLVMBuildShuffleVector(builder_of(edit), source, LLVMGetPoison(LLVMTypeOf(source)),
                                  LLVMConstVector(mask, count), "");
}

LLVMValueRef build_from_elements(Edit *edit, LLVMTypeRef type, const Element *elements)
{
    if (!is_vector_type(type))
        return build_element(edit, type, elements[0]);
    unsigned count = element_count(type);
    LLVMValueRef source = common_source(elements, count);
    if (source) {
        LLVMValueRef shuffled = build_shuffle(edit, source, elements, count);
        return LLVMBuildBitCast(builder_of(edit), shuffled, type, "");
    }
    /* Constants go in first, where the builder folds them into one vector. */
    LLVMValueRef vector = LLVMGetPoison(type);
    for (unsigned pass = 0; pass < 2; pass++)
        for (unsigned i = 0; i < count; i++) {
            if (!elements[i].value || (LLVMIsConstant(elements[i].value) != 0) != (pass == 0))
                continue;
            LLVMValueRef scalar = build_element(edit, element_type(type), elements[i]);
            vector = LLVMBuildInsertElement(builder_of(edit), vector, scalar,
                                            constant_i32(edit->rw, i), "");
        }
    return vector;
}

static void redirect_extract(Edit *edit, LLVMValueRef extract, Element element)
{
    LLVMTypeRef type = LLVMTypeOf(extract);
    LLVMValueRef value = element.value ? element.value : LLVMGetPoison(type);
    if (LLVMTypeOf(value) == type) {
        /* Not `replace`: which of several extracts named the value would depend on use order. */
        LLVMReplaceAllUsesWith(extract, value);
        erase(edit, extract);
    } else if (element_type(LLVMTypeOf(value)) == type && !LLVMIsConstant(value)) {
        LLVMSetOperand(extract, 0, value);
        LLVMSetOperand(extract, 1, constant_i32(edit->rw, element.index));
    } else {
        build_before(edit, extract);
        LLVMValueRef cast = build_element(edit, type, element);
        hand_over_name(extract, cast);
        LLVMReplaceAllUsesWith(extract, cast);
        erase(edit, extract);
    }
}

Outcome replace_with_elements(Edit *edit, LLVMValueRef old, const Element *elements)
{
    for (LLVMUseRef use = LLVMGetFirstUse(old); use;) {
        LLVMValueRef user = LLVMGetUser(use);
        use = LLVMGetNextUse(use);
        unsigned index;
        if (LLVMIsAExtractElementInst(user) && constant_element_index(user, &index))
            redirect_extract(edit, user, elements[index]);
    }
    if (is_unused(old))
        return erase(edit, old);
    build_before(edit, old);
    return replace(edit, old, build_from_elements(edit, LLVMTypeOf(old), elements));
}
