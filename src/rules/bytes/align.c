#include "rules/bytes/align.h"

static bool are_alike(const Step *a, const Step *b)
{
    return a->operation == b->operation && a->is_signed == b->is_signed && a->shift == b->shift &&
           (!is_shift(a->operation) || same_view(a->operands[1], b->operands[1]));
}

/* How likely two bytes are to belong to one word. */
static unsigned kinship(ByteView a, ByteView b)
{
    if (a.value == b.value)
        return 2;
    return a.value && b.value && opcode_of(a.value) == opcode_of(b.value);
}

static void order_like(const Step *first, Step *step)
{
    const ByteView *model = first->operands;
    ByteView a = step->operands[0];
    ByteView b = step->operands[1];
    if (kinship(model[0], b) + kinship(model[1], a) > kinship(model[0], a) + kinship(model[1], b)) {
        step->operands[0] = b;
        step->operands[1] = a;
    }
}

bool find_neutral(const Step *step, uint8_t *neutral)
{
    uint8_t signs = step->is_signed ? SIGN_BIT : 0;
    switch (step->operation) {
    case BYTE_AND:
    case BYTE_MINIMUM:
        *neutral = UINT8_MAX ^ signs;
        return true;
    case BYTE_MAXIMUM:
        *neutral = signs;
        return true;
    case BYTE_OR:
    case BYTE_XOR:
    case BYTE_SUM:
    case BYTE_DIFFERENCE:
    case BYTE_SATURATED_SUM:
    case BYTE_SATURATED_DIFFERENCE:
        *neutral = 0;
        return true;
    default:
        return false;
    }
}

/* A step like the model that gives the viewed byte. */
static bool fill_in(const Step *model, ByteView view, Step *step)
{
    *step = (Step){model->operation, model->is_signed, .shift = model->shift, .flip = view.flip};
    if (!view.value) {
        step->operands[1] = is_shift(model->operation) ? model->operands[1] : constant_view(0);
        return true;
    }
    uint8_t neutral;
    if (model->shift != 0 || !find_neutral(model, &neutral))
        return false;
    /* To add 128 is to flip the sign. */
    uint8_t addend = model->operation == BYTE_SUM ? view.flip & SIGN_BIT : 0;
    view.flip ^= addend;
    step->operands[0] = view;
    step->operands[1] = constant_view(neutral | addend);
    step->mask = UINT8_MAX;
    step->flip = 0;
    return true;
}

/* Then the bytes are better picked from those scalars than computed again. */
static bool lie_in_two_scalars(const ByteView views[BYTES_IN_WORD])
{
    unsigned count = 0;
    for (unsigned i = 0; i < BYTES_IN_WORD; i++) {
        if (!views[i].value)
            continue;
        unsigned first = 0;
        while (views[first].value != views[i].value)
            first++;
        if (is_vector_type(LLVMTypeOf(views[i].value)))
            return false;
        count += first == i;
    }
    return count <= 2;
}

bool align_steps(const ByteView views[BYTES_IN_WORD], const bool is_read[BYTES_IN_WORD],
                 Step steps[BYTES_IN_WORD])
{
    unsigned most = 0;
    Step model = {0};
    for (unsigned i = 0; i < BYTES_IN_WORD && most <= BYTES_IN_WORD / 2; i++) {
        unsigned count = 0;
        for (unsigned other = i; other < BYTES_IN_WORD && is_read[i]; other++)
            count += is_read[other] && are_alike(&steps[i], &steps[other]);
        if (count > most) {
            most = count;
            model = steps[i];
        }
    }
    if (most < 2 || (most < BYTES_IN_WORD && lie_in_two_scalars(views)))
        return false;
    for (unsigned i = 0; i < BYTES_IN_WORD; i++) {
        if (!(is_read[i] && are_alike(&model, &steps[i])) && !fill_in(&model, views[i], &steps[i]))
            return false;
        if (commutes(model.operation))
            order_like(&model, &steps[i]);
    }
    return true;
}
