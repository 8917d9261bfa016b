/* The users of loaded vectors, and the data of stores. */
#include "shapes/shapes.h"

#include "ir/version.h"

Type texel_type(Generator *g, unsigned channels)
{
    bool narrow = target_has(&g->target, FEATURE_D16) && chance(g, 15);
    return scalar_or_vector(narrow ? HALF : PICK(g, FLOAT, FLOAT, FLOAT, FLOAT, I32), channels);
}

const char *result_promises(Generator *g, Type type)
{
    if (chance(g, 85) || holds_pointers(type))
        return "";
    if (holds_floats(type))
        return spell(
            g, "{$flags|nnan|ninf|nsz|noundef|nofpclass({nan|snan|inf|zero|sub|nzero|norm})}");
    return spell(g, "{noundef|range(%t {0, 100|1, 0|-8, 70})}", element_of(type));
}

static Value rearrange(Generator *g, Value vector)
{
    unsigned length = length_of(vector.type);
    unsigned count = chance(g, 50) ? length : between(g, 1, 4);
    bool is_slice = chance(g, 40);
    unsigned start = below(g, length);
    bool two_sources = chance(g, 35);
    const char *mask = "";
    for (unsigned i = 0; i < count; i++) {
        unsigned source = is_slice ? (start + i) % length : below(g, length << two_sources);
        mask =
            spell(g, chance(g, 93) ? "%s%si32 %u" : "%s%si32 poison", mask, i ? ", " : "", source);
    }
    Value other = two_sources ? any_value(g, vector.type) : (Value){vector.type, "poison"};
    bool swapped = two_sources && chance(g, 50);
    return emit(g, vector_of(element_of(vector.type), count),
                "shufflevector %V, %V, <%u x i32> <%s>", swapped ? other : vector,
                swapped ? vector : other, count, mask);
}

static Value recast(Generator *g, Value value)
{
    Type element = PICK(g, I8, I8, I16, HALF, I32, I32, FLOAT, I64, DOUBLE);
    unsigned bits = bits_of(value.type);
    if (bits % bits_of(element) != 0 || bits / bits_of(element) > 32)
        return value;
    return reinterpret(g, value, scalar_or_vector(element, bits / bits_of(element)));
}

/* As RADV writes it: to bytes, then to words. */
static Value through_bytes(Generator *g, Value value)
{
    unsigned bits = bits_of(value.type);
    if (bits % 32 != 0 || bits > 256)
        return value;
    Value bytes = reinterpret(g, value, vector_of(I8, bits / 8));
    return reinterpret(g, bytes, scalar_or_vector(I32, bits / 32));
}

/* A loop whose phi moves elements about, so that demand must go round more than once. */
static Value through_loop(Generator *g, Value value)
{
    Loop loop = begin_loop(g);
    Value phi = fresh_name(g, value.type);
    Value next = chance(g, 50) ? rearrange(g, phi) : phi;
    bool accumulates = chance(g, 50);
    if (next.type != value.type)
        next = phi;
    if (accumulates)
        next = emit(g, value.type, "%s %V, %v", holds_floats(value.type) ? "fadd" : "add", next,
                    value);
    else
        next = elementwise(g, next);
    carry(g, &loop, phi, accumulates ? (Value){value.type, "zeroinitializer"} : value, next);
    end_loop(g, &loop);
    return chance(g, 50) ? phi : next;
}

static Value stir(Generator *g, Value carried, void *context)
{
    (void)context;
    Value next = chance(g, 40)   ? rearrange(g, carried)
                 : chance(g, 30) ? elementwise(g, carried)
                                 : carried;
    return next.type == carried.type ? next : carried;
}

static Value convert(Generator *g, Value value)
{
    Type type = value.type;
    if (chance(g, 40)) {
        Value test = emit(g, with_element(type, I1), "%s %V, $any(%t)",
                          holds_floats(type) ? "fcmp {olt|une}" : "icmp {ult|ne}", value, type);
        return emit(g, type, "select %V, %t $any(%t), {%V|%t $const(%t)}", test, type, type, value,
                    type, type);
    }
    Type result = with_element(type, element_of(type) == FLOAT ? DOUBLE : FLOAT);
    const char *cast = holds_integers(type)         ? "{uitofp|sitofp}"
                       : element_of(type) == DOUBLE ? "fptrunc"
                                                    : "fpext";
    return emit(g, result, "%s %V to %t", cast, value, result);
}

/* An unused quotient may still trap on an element that has become poison. */
static Value divide_by(Generator *g, Value value)
{
    if (!holds_integers(value.type))
        return elementwise(g, value);
    if (chance(g, 50))
        return emit(g, value.type, "{udiv|sdiv|srem} %V, splat (%t {3|-1|-7})", value,
                    element_of(value.type));
    Value divisor = emit(g, value.type, "or %V, splat (%t 1)", value, element_of(value.type));
    return emit(g, value.type, "{udiv|urem} %t $input(%t), %v", value.type, value.type, divisor);
}

/* As unoptimized code keeps a variable. */
static Value through_memory(Generator *g, Value value)
{
    if (g->stage == STAGE_INTEL)
        return value;
    Value cell = fresh_name(g, PRIVATE_POINTER);
    add_line(&g->prologue, spell(g, "  %v = alloca %t, addrspace(5)", cell, value.type));
    if (chance(g, 30))
        emit_void(g, "call void @llvm.lifetime.start(%s%V)", llvm_major() < 22 ? "i64 -1, " : "",
                  cell);
    emit_void(g, "store {|||||volatile} %V, %V", value, cell);
    if (chance(g, 30)) {
        Branch branch = begin_if(g, any_condition(g));
        emit_void(g, "store %t $any(%t), %V", value.type, value.type, cell);
        end_if(g, &branch);
    }
    if (chance(g, 15)) {
        Type element = element_of(value.type);
        Value part = emit(g, PRIVATE_POINTER, "getelementptr %t, %V, i32 %u", element, cell,
                          below(g, length_of(value.type)));
        observe(g, emit(g, element, "load %t, %V", element, part));
    }
    return emit(g, value.type, "load %t, %V{||||, !noundef !{}}", value.type, cell);
}

static Value pass_on(Generator *g, Value value)
{
    Type type = value.type;
    switch (is_vector(type) ? below(g, 16) : below(g, 5)) {
    case 12:
        return through_memory(g, value);
    case 13:
        return emit(g, type, "call %t @llvm.%s(%t noundef %v)", type,
                    holds_floats(type) ? "fabs" : "ctpop", type, value);
    case 0:
    case 1:
        return recast(g, value);
    case 2:
        return through_bytes(g, value);
    case 3:
        return elementwise(g, value);
    case 4:
        return mix_with(g, value, any_value);
    case 5:
    case 6:
        return rearrange(g, value);
    case 7:
        return emit(g, type, "insertelement %V, %t $any(%t), i32 %u", value, element_of(type),
                    element_of(type), below(g, length_of(type)));
    case 8:
        return chance(g, 75) ? through_loop(g, value) : write_tangle(g, value, stir, NULL);
    case 9:
        return convert(g, value);
    case 10:
        if (bits_of(element_of(type)) < 16 || bits_of(type) % 32 != 0 || g->stage == STAGE_INTEL)
            return value;
        return emit_amdgcn(g, type, "readfirstlane(%V)", value);
    case 11:
        return chance(g, 50) ? divide_by(g, value) : emit(g, type, "freeze %V", value);
    default: {
        Value elements[4];
        unsigned count = between(g, 1, 4);
        for (unsigned i = 0; i < count; i++)
            elements[i] = element_at(g, value, below(g, length_of(type)));
        return gather_elements(g, elements, count);
    }
    }
}

void use_channels(Generator *g, Value value)
{
    while (!is_crowded(g) && chance(g, 45)) {
        if (chance(g, 12))
            use_channels(g, value);
        value = pass_on(g, value);
    }
    unsigned length = length_of(value.type);
    unsigned roll = below(g, 100);
    if (roll < 4)
        return;
    if (roll < 16 || !is_vector(value.type)) {
        publish(g, value);
    } else if (roll < 19) {
        publish(g, emit(g, element_of(value.type), "call %t @llvm.vector.reduce.%s(%V)",
                        element_of(value.type), holds_floats(value.type) ? "fmaximum" : "{add|xor}",
                        value));
    } else if (roll < 23) {
        Value index = emit(g, I32, "urem i32 $input(i32), %u", between(g, 1, length));
        publish(g, emit(g, element_of(value.type), "extractelement %V, %V", value, index));
    } else {
        for (unsigned count = PICK(g, 1, 1, 2, 2, 3); count > 0; count--)
            publish(g, element_at(g, value, below(g, length)));
    }
}

/* An operand that survives the trip to 16 bits, or nearly. */
static Value narrow_companion(Generator *g, Type type)
{
    if (chance(g, 15) || !holds_floats(type))
        return any_constant(g, type);
    if (chance(g, 50))
        return emit(g, type, "fpext %V to %t", any_value(g, with_element(type, HALF)), type);
    Value constant = half_sized_constant(g, FLOAT);
    return is_vector(type) ? operand_from(g, type, "splat (%V)", constant) : constant;
}

/* Operations that rounding commutes with, and a few that it does not. */
static Value pass_on_narrowly(Generator *g, Value value, Maker another)
{
    Type type = value.type;
    Maker other = chance(g, 50) ? another : narrow_companion;
    switch (holds_floats(type) ? below(g, 9) : 0) {
    case 1:
        return emit(g, type, "{fneg $flags %V|call %t @llvm.fabs(%V)}", value, type, value);
    case 2:
    case 3:
        return emit(g, type,
                    "call $flags %t @llvm.{minnum|maxnum|minnum|maxnum|minimum|maximum}(%V, %V)",
                    type, value, other(g, type));
    case 4:
        return reinterpret(g, through_bytes(g, value), type);
    case 5:
        return chance(g, 50) ? elementwise(g, value) : value;
    case 6:
        return is_vector(type) ? rearrange(g, value) : value;
    default:
        return mix_with(g, value, other);
    }
}

static void narrow(Generator *g, Value value)
{
    bool floats = holds_floats(value.type);
    Type type = with_element(value.type, !floats ? I16 : chance(g, 95) ? HALF : BFLOAT);
    use_channels(g, emit(g, type, "%s %V to %t", floats ? "fptrunc" : "trunc", value, type));
}

/* Two channels take the same turns on their way to one cvt.pkrtz, as in a pixel shader. */
static void pack_in_step(Generator *g, Value value, Maker another)
{
    Value pair[2];
    for (unsigned i = 0; i < 2; i++)
        pair[i] = element_at(g, value, i % length_of(value.type));
    do {
        Value condition = any_condition(g);
        bool branches = chance(g, 50);
        Branch branch = branches ? begin_if(g, condition) : (Branch){0};
        Value other = (chance(g, 50) ? another : narrow_companion)(g, vector_of(FLOAT, 2));
        Value others[2];
        for (unsigned i = 0; i < 2; i++)
            others[i] = other.name[0] == '%' ? element_at(g, other, i) : narrow_companion(g, FLOAT);
        if (branches)
            end_if(g, &branch);
        for (unsigned i = 0; i < 2; i++)
            pair[i] = branches ? join(g, &branch, others[i], pair[i])
                               : emit(g, FLOAT, "select %V, %V, %V", condition, others[i], pair[i]);
    } while (!is_crowded(g) && chance(g, 30));
    publish(g, emit_amdgcn(g, vector_of(HALF, 2), "cvt.pkrtz(%V, %V)", pair[0], pair[1]));
    if (chance(g, 15))
        narrow(g, pair[0]);
}

void use_at_16_bits(Generator *g, Value value, Maker another)
{
    if (bits_of(element_of(value.type)) != 32) {
        use_channels(g, value);
        return;
    }
    if (holds_integers(value.type) && chance(g, 40))
        value = reinterpret(g, value, with_element(value.type, FLOAT));
    while (!is_crowded(g) && chance(g, 30))
        value = pass_on_narrowly(g, value, another);
    if (chance(g, 8))
        use_channels(g, value);
    if (chance(g, 30)) {
        narrow(g, value);
        return;
    }

    bool packs = holds_floats(value.type) && chance(g, 50);
    if (packs && chance(g, 35)) {
        pack_in_step(g, value, another);
        return;
    }
    Value previous = any_constant(g, FLOAT);
    for (unsigned i = 0, count = between(g, 1, length_of(value.type)); i < count; i++) {
        Value element = element_at(g, value, i);
        if (!is_crowded(g) && chance(g, 25))
            element = pass_on_narrowly(g, element, another);
        if (!packs)
            narrow(g, element);
        else if (i % 2 == 1 || i + 1 == count)
            publish(g, emit_amdgcn(g, vector_of(HALF, 2), "cvt.pkrtz({%V, %V|%V, %V|%V, %V})",
                                   previous, element, previous, element, element, previous));
        previous = element;
    }
}

static Value trailing_element(Generator *g, Value first)
{
    if (chance(g, 15))
        return likely_zero(g, first.type);
    if (chance(g, g->target.generation >= 12 ? 60 : 15))
        return first;
    return operand_from(g, first.type,
                        "{zeroinitializer|zeroinitializer|zeroinitializer|undef|poison}");
}

static Value any_texels(Generator *g)
{
    Type type = texel_type(g, PICK(g, 1, 2, 3, 4, 4, 4));
    Type element = element_of(type);
    bool extended = element != HALF && chance(g, 35);
    const char *extension = element == FLOAT ? "fpext" : spell(g, "{zext|sext}");
    Type narrow_type = element == FLOAT ? HALF : I16;
    if (extended && chance(g, 40))
        return emit(g, type, "%s %V to %t", extension,
                    any_value(g, with_element(type, narrow_type)), type);
    if (chance(g, 12))
        return odd_operand(g, type);

    Value elements[4];
    unsigned given = between(g, chance(g, 90), length_of(type));
    for (unsigned i = 0; i < length_of(type); i++) {
        if (i >= given)
            elements[i] = trailing_element(g, i ? elements[0] : any_constant(g, element));
        else if (extended && chance(g, 90))
            elements[i] =
                emit(g, element, "%s %V to %t", extension, any_value(g, narrow_type), element);
        else
            elements[i] = any_value(g, element);
    }
    Value data = gather_elements(g, elements, length_of(type));
    if (chance(g, 20))
        data = reinterpret(g, through_bytes(g, data), type);
    if (chance(g, 10) && is_vector(type)) {
        Value moved = rearrange(g, data);
        return length_of(moved.type) > 1 ? moved : data;
    }
    return data;
}

Value store_data(Generator *g)
{
    Value data = any_texels(g);
    return holds_floats(data.type) ? data : reinterpret(g, data, with_element(data.type, FLOAT));
}
