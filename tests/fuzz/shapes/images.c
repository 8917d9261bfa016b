/* Single image reads and writes. */
#include "shapes/image_call.h"

static const Intrinsic *any_read(Generator *g)
{
    switch (below(g, 16)) {
    case 0:
    case 1:
        return any_image_intrinsic(g, FAMILY(IMAGE_GATHER));
    case 2:
        return any_image_intrinsic(g, FAMILY(IMAGE_QUERY) | FAMILY(IMAGE_MSAA));
    case 3:
    case 4:
    case 5:
    case 6:
    case 7:
        return any_image_intrinsic(g, FAMILY(IMAGE_LOAD));
    default:
        return any_image_intrinsic(g, FAMILY(IMAGE_SAMPLE));
    }
}

void shape_image_read(Generator *g)
{
    ImageCall call = plan_image_call(g, any_read(g));
    Value texels = write_image_call(g, &call);
    if (call.intrinsic->family == FAMILY_IMAGE_LOAD && chance(g, 10)) {
        overwrite_texel(g, &call);
        use_channels(g, write_image_call(g, &call));
    } else if (chance(g, 15)) {
        use_channels(g, write_image_call(g, &call)); /* other channels of the same texel */
    }
    use_channels(g, texels);
}

static Value another_read(Generator *g, Type type)
{
    ImageCall call = plan_image_call(
        g, intrinsic_by_id(chance(g, 50) ? INTR_IMAGE_LOAD_1D : INTR_IMAGE_SAMPLE_LZ_1D));
    call.result = scalar_or_vector(element_of(type), length_of(type));
    if (call.result != type || length_of(type) > 4)
        return any_constant(g, type);
    *operand_of(&call, ROLE_DMASK) = number(g, I32, low_bits(length_of(type)));
    return write_image_call(g, &call);
}

void shape_image_read_to_half(Generator *g)
{
    ImageCall call = plan_image_call(g, any_read(g));
    use_at_16_bits(g, write_image_call(g, &call), another_read);
    if (chance(g, 25))
        use_at_16_bits(g, write_image_call(g, &call), another_read);
}

void shape_image_write(Generator *g)
{
    Families families = FAMILY(IMAGE_STORE);
    if (chance(g, 10))
        families = FAMILY(IMAGE_ATOMIC);
    else if (g->target.generation >= 10 && chance(g, 12))
        families = FAMILY(IMAGE_PREFETCH);
    ImageCall call = plan_image_call(g, any_image_intrinsic(g, families));
    Value old = write_image_call(g, &call);
    if (old.type != OTHER_TYPE)
        publish(g, old);
}
