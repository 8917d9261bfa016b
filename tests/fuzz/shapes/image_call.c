/* Chooses image intrinsics and makes their operands. */
#include "shapes/image_call.h"

/* How the 32-bit address operands of one call are made. */
typedef enum AddressStyle {
    ADDRESS_WIDE,
    ADDRESS_EXTENDED, /* from 16 bits, with the odd exception */
    ADDRESS_NARROW    /* they are 16-bit already */
} AddressStyle;

static bool target_compiles(const Generator *g, const Intrinsic *intrinsic)
{
    const char *name = intrinsic->name;
    unsigned generation = g->target.generation;
    switch (intrinsic->family) {
    case FAMILY_IMAGE_PREFETCH:
        return generation >= 10 && (generation == 10 || !strstr(name, ".cd."));
    case FAMILY_IMAGE_MSAA:
        return target_has(&g->target, FEATURE_MSAA_LOAD) &&
               (generation == 10) == (strstr(name, ".x.") != NULL);
    case FAMILY_IMAGE_ATOMIC:
        return strstr(name, "c.add.") ? !strstr(name, "flt")
                                      : strstr(name, ".umax.") || strstr(name, ".swap.");
    default:
        return generation <= 10 || !strstr(name, ".cd.");
    }
}

const Intrinsic *any_image_intrinsic(Generator *g, Families families)
{
    for (;;) {
        const Intrinsic *intrinsic = intrinsic_by_id((IntrinsicId)below(g, INTR_COUNT));
        if (in_families(intrinsic, families) && target_compiles(g, intrinsic) &&
            llvm_has((IntrinsicId)intrinsic->id))
            return intrinsic;
    }
}

static Value extended_from_16_bits(Generator *g, Type type)
{
    unsigned roll = below(g, 100);
    bool is_float = type == FLOAT;
    if (roll < 4)
        return is_float ? emit(g, type, "fpext bfloat $bfloat to float") : odd_operand(g, type);
    if (roll < 10)
        return chance(g, 50) ? any_constant(g, type) : partly_known_value(g, type);
    if (roll < 25)
        return is_float ? half_sized_constant(g, type)
                        : operand_from(g, type, "{0|1|7|32768|65535}");
    if (roll < 30 && is_float)
        return emit(g, type, "{uitofp|sitofp} i8 $i8 to float");
    if (roll < 30)
        return emit(g, type, "{zext i8 $i8 to i32|and i32 $i32, 65535|lshr i32 $i32, 16}");
    if (roll < 34 && !is_crowded(g))
        return either(g, type, extended_from_16_bits);

    Type wide = scalar_or_vector(type, PICK(g, 1, 1, 1, 2, 4));
    Value source = any_value(g, with_element(wide, is_float ? HALF : I16));
    Value value =
        emit(g, wide, "%s %V to %t", is_float ? "fpext" : "{zext|zext|zext|sext}", source, wide);
    value = element_at(g, value, below(g, length_of(wide)));
    return chance(g, 10) ? reinterpret(g, reinterpret(g, value, is_float ? I32 : FLOAT), type)
                         : value;
}

static Type address_type(Type wide, AddressStyle style)
{
    return style != ADDRESS_NARROW ? wide : wide == FLOAT ? HALF : I16;
}

static Value address_operand(Generator *g, Type wide, AddressStyle style)
{
    if (style == ADDRESS_EXTENDED)
        return extended_from_16_bits(g, wide);
    Type type = address_type(wide, style);
    return chance(g, 85) ? input_value(g, type) : any_value(g, type);
}

/* A lod, mip level or bias. */
static Value level_operand(Generator *g, Type wide, AddressStyle style)
{
    return chance(g, 60) ? likely_zero(g, address_type(wide, style))
                         : address_operand(g, wide, style);
}

Value cache_policy(Generator *g, bool may_swizzle)
{
    unsigned swizzled = g->target.generation >= 12 ? 64 : 8;
    unsigned policy = chance(g, 80) ? 0 : PICK(g, 1, 1, 2, 3, 1u << 31, may_swizzle ? swizzled : 0);
    return number(g, I32, policy);
}

static Role role_at(const Intrinsic *intrinsic, unsigned position, Role previous)
{
    for (Role role = 0; role < ROLE_COUNT; role++)
        if (has_role(intrinsic, role) && role_position(intrinsic, role) == position)
            return role;
    return previous;
}

static unsigned choose_dmask(Generator *g, const ImageCall *call)
{
    if (in_families(call->intrinsic, FAMILY(IMAGE_GATHER) | FAMILY(IMAGE_MSAA)))
        return 1u << below(g, 4);
    if (chance(g, 15))
        return below(g, 16);
    unsigned length =
        length_of(has_role(call->intrinsic, ROLE_DATA) ? call->operands[0].type : call->result);
    unsigned dmask = (unsigned)low_bits(length);
    if (chance(g, 30))
        do
            dmask = below(g, 16);
        while (count_bits(dmask) != length);
    return dmask;
}

typedef struct Styles {
    AddressStyle address;
    AddressStyle gradients;
    bool zero_gradients;
} Styles;

static Value make_operand(Generator *g, const ImageCall *call, Role role, Styles styles)
{
    Type coordinate = has_role(call->intrinsic, ROLE_SAMPLER) ? FLOAT : I32;
    switch (role) {
    case ROLE_DATA:
        return call->intrinsic->family == FAMILY_IMAGE_ATOMIC ? input_value(g, I32) : store_data(g);
    case ROLE_DMASK:
        return number(g, I32, choose_dmask(g, call));
    case ROLE_OFFSET:
        return chance(g, 60) ? likely_zero(g, I32) : any_value(g, I32);
    case ROLE_COMPARE:
        return address_operand(g, FLOAT, chance(g, 30) ? ADDRESS_EXTENDED : ADDRESS_WIDE);
    case ROLE_GRADIENTS:
        if (!styles.zero_gradients)
            return address_operand(g, FLOAT, styles.gradients);
        if (chance(g, 20))
            return likely_zero(g, address_type(FLOAT, styles.gradients));
        return operand_from(g, address_type(FLOAT, styles.gradients), "{0.0|0.0|-0.0}");
    case ROLE_BIAS:
    case ROLE_LOD:
    case ROLE_MIP:
    case ROLE_CLAMP:
        return level_operand(g, coordinate, styles.address);
    case ROLE_RESOURCE:
        return parameter(g, vector_of(I32, 8), call->image ? "image1" : "image0");
    case ROLE_SAMPLER:
        return parameter(g, vector_of(I32, 4), "sampler");
    case ROLE_UNORM:
        return number(g, I1, chance(g, 15));
    case ROLE_TEXFAIL:
        return number(g, I32, call->has_status ? PICK(g, 1, 1, 2, 3) : 0);
    case ROLE_CACHE:
        return cache_policy(g, false);
    default:
        return address_operand(g, coordinate, styles.address);
    }
}

static Styles choose_styles(Generator *g)
{
    Styles styles = {.address = chance(g, 35) ? ADDRESS_EXTENDED : ADDRESS_WIDE};
    if (target_has(&g->target, FEATURE_A16) && chance(g, 10))
        styles.address = ADDRESS_NARROW;
    styles.gradients = styles.address;
    if (styles.address != ADDRESS_NARROW && chance(g, 40))
        styles.gradients = chance(g, 70) ? ADDRESS_EXTENDED : ADDRESS_WIDE;
    if (target_has(&g->target, FEATURE_G16) && chance(g, 15))
        styles.gradients = (AddressStyle)below(g, 3);
    styles.zero_gradients = chance(g, 30);
    return styles;
}

static Type choose_result(Generator *g, const Intrinsic *intrinsic)
{
    switch (intrinsic->family) {
    case FAMILY_IMAGE_STORE:
    case FAMILY_IMAGE_PREFETCH:
        return OTHER_TYPE;
    case FAMILY_IMAGE_ATOMIC:
        return I32;
    case FAMILY_IMAGE_QUERY:
        return scalar_or_vector(FLOAT, PICK(g, 1, 2, 4, 4));
    case FAMILY_IMAGE_GATHER:
    case FAMILY_IMAGE_MSAA:
        return texel_type(g, 4);
    default:
        return texel_type(g, PICK(g, 1, 2, 3, 4, 4, 4, 4));
    }
}

ImageCall plan_image_call(Generator *g, const Intrinsic *intrinsic)
{
    ImageCall call = {.intrinsic = intrinsic, .result = choose_result(g, intrinsic)};
    call.image = chance(g, 25);
    call.has_status =
        in_families(intrinsic, FAMILY(IMAGE_LOAD) | FAMILY(IMAGE_SAMPLE) | FAMILY(IMAGE_GATHER)) &&
        chance(g, 12);
    Styles styles = choose_styles(g);
    Role role = ROLE_DATA;
    for (unsigned i = 0; i <= role_position(intrinsic, ROLE_CACHE); i++) {
        role = role_at(intrinsic, i, role);
        call.operands[i] = make_operand(g, &call, role, styles);
    }
    return call;
}

/* An attribute that moves to a neighbour's place can make a defined call undefined. */
static const char *list_operands(Generator *g, const ImageCall *call)
{
    bool has_attributes = chance(g, 15);
    const char *list = "";
    for (unsigned i = 0; i <= role_position(call->intrinsic, ROLE_CACHE); i++) {
        Value operand = call->operands[i];
        bool is_defined = strcmp(operand.name, "zeroinitializer") == 0;
        for (unsigned k = 0; k < g->inputs.count; k++)
            is_defined |= g->inputs.items[k].name == operand.name;
        const char *attribute = "";
        if (has_attributes && is_defined)
            attribute = "{|noundef}";
        if (has_attributes && operand.name[0] == 'z' && holds_floats(operand.type))
            attribute = "{|noundef nofpclass(nan inf norm)}";
        else if (has_attributes && !is_defined && holds_floats(operand.type))
            attribute = "{|nofpclass({nan|inf|sub|norm|zero})}";
        list = spell(g, "%s%s%t %s %v", list, i ? ", " : "", operand.type, attribute, operand);
    }
    return list;
}

Value write_image_call(Generator *g, const ImageCall *call)
{
    const char *callee = spell(g, "@llvm.%s(%s)%s", call->intrinsic->name, list_operands(g, call),
                               g->image_notes[call->image]);
    Type type = call->result;
    if (type == OTHER_TYPE) {
        emit_void(g, "call void %s", callee);
        return (Value){OTHER_TYPE, ""};
    }
    if (!call->has_status)
        return emit(g, type, "call %s %t %s", result_promises(g, type), type, callee);
    Value pair = emit(g, OTHER_TYPE, "call { %t, i32 } %s", type, callee);
    if (chance(g, 8))
        pair = emit(g, OTHER_TYPE, "select i1 $cond, { %t, i32 } %v, { %t, i32 } zeroinitializer",
                    type, pair, type);
    if (chance(g, 65))
        publish(g, emit(g, I32, "extractvalue { %t, i32 } %v, 1", type, pair));
    return emit(g, type, "extractvalue { %t, i32 } %v, 0", type, pair);
}

void overwrite_texel(Generator *g, const ImageCall *load)
{
    const char *name = spell(g, "llvm.amdgcn.image.store%s",
                             strstr(load->intrinsic->name, ".load") + strlen(".load"));
    ImageCall store = {
        .intrinsic = find_intrinsic(text_of(name)), .result = OTHER_TYPE, .image = load->image};
    memcpy(store.operands + 1, load->operands, sizeof store.operands - sizeof(Value));
    *operand_of(&store, ROLE_DATA) = input_value(g, vector_of(FLOAT, 4));
    *operand_of(&store, ROLE_DMASK) = number(g, I32, 15);
    *operand_of(&store, ROLE_TEXFAIL) = number(g, I32, 0);
    write_image_call(g, &store);
}
