/* Runs of multisample loads of one pixel, as in a resolve. */
#include "shapes/image_call.h"

static void set_channels(Generator *g, ImageCall *call)
{
    unsigned dmask = chance(g, 60) ? PICK(g, 1, 1, 1, 2, 3, 3, 7, 15) : below(g, 16);
    unsigned length = dmask && chance(g, 80) ? count_bits(dmask) : between(g, 1, 4);
    *operand_of(call, ROLE_DMASK) = number(g, I32, dmask);
    call->result = scalar_or_vector(element_of(call->result), length);
}

/* Makes one load differ from its group. */
static void spoil(Generator *g, ImageCall *call)
{
    Value *coordinate = operand_of(call, ROLE_COORDINATES);
    switch (below(g, 6)) {
    case 0:
        *coordinate = input_value(g, coordinate->type);
        break;
    case 1:
        *operand_of(call, ROLE_SAMPLE) = partly_known_value(g, coordinate->type);
        break;
    case 2:
        *operand_of(call, ROLE_CACHE) = operand_from(g, I32, "{1|2|2147483648}");
        break;
    case 3:
        call->image ^= 1;
        *operand_of(call, ROLE_RESOURCE) =
            parameter(g, vector_of(I32, 8), call->image ? "image1" : "image0");
        break;
    case 4:
        call->result = texel_type(g, length_of(call->result));
        break;
    default:
        overwrite_texel(g, call);
    }
}

static void use_sample(Generator *g, Value texels, bool as_half)
{
    if (as_half && element_of(texels.type) == FLOAT) {
        Type type = with_element(texels.type, HALF);
        publish(g, emit(g, type, "fptrunc %V to %t", texels, type));
    } else if (chance(g, 70)) {
        publish(g, chance(g, 70) ? texels : element_at(g, texels, 0));
    } else {
        use_channels(g, texels);
    }
}

/* Writes a load in the current block, in a branch or a loop, or after one. */
static void place_load(Generator *g, const ImageCall *call, bool spread, bool as_half)
{
    unsigned place = spread && !is_crowded(g) ? below(g, 8) : 7;
    if (place == 0) {
        Loop loop = begin_loop(g);
        use_sample(g, write_image_call(g, call), as_half);
        perhaps_interrupt(g);
        end_loop(g, &loop);
        return;
    }
    if (place <= 4) {
        Branch branch = begin_if(g, any_condition(g));
        if (place <= 2)
            use_sample(g, write_image_call(g, call), as_half);
        else if (chance(g, 25))
            overwrite_texel(g, call);
        if (place == 2) {
            begin_else(g, &branch);
            use_sample(g, write_image_call(g, call), as_half);
        }
        end_if(g, &branch);
    }
    if (place > 2)
        use_sample(g, write_image_call(g, call), as_half);
}

static Value load_in_knot(Generator *g, Value carried, void *context)
{
    ImageCall call = *(const ImageCall *)context;
    Value *sample = operand_of(&call, ROLE_SAMPLE);
    for (unsigned count = PICK(g, 0, 1, 1, 2); count > 0; count--) {
        *sample = number(g, sample->type, below(g, 4));
        if (chance(g, 12))
            overwrite_texel(g, &call);
        else
            use_sample(g, write_image_call(g, &call), false);
    }
    return carried;
}

void shape_msaa_loads(Generator *g)
{
    IntrinsicId id = chance(g, 70) ? INTR_IMAGE_LOAD_2DMSAA : INTR_IMAGE_LOAD_2DARRAYMSAA;
    ImageCall group = plan_image_call(g, intrinsic_by_id(id));
    set_channels(g, &group);
    if (!is_crowded(g) && chance(g, 12)) {
        observe(g, write_tangle(g, number(g, I32, 0), load_in_knot, &group));
        return;
    }
    /* Values that stay live across the loads bring the function near a limit of occupancy. */
    for (unsigned count = chance(g, 6) ? between(g, 2, 12) : 0; count > 0; count--)
        observe(g, fresh_input(g, vector_of(FLOAT, 8)));
    bool mixes_dmasks = chance(g, 25);
    bool spread = chance(g, 25);
    bool as_half = chance(g, 10);
    bool in_order = chance(g, 70);
    unsigned first = PICK(g, 0, 0, 0, 0, 1, 2, 4, 12);
    for (unsigned i = 0, count = PICK(g, 2, 3, 4, 4, 4, 5, 8); i < count; i++) {
        ImageCall call = group;
        Value *sample = operand_of(&call, ROLE_SAMPLE);
        *sample = number(g, sample->type, first + (in_order ? i : below(g, 5)));
        if (mixes_dmasks)
            set_channels(g, &call);
        if (chance(g, 6))
            spoil(g, &call);
        place_load(g, &call, spread, as_half);
        if (chance(g, 50))
            perhaps_interrupt(g);
    }
}
