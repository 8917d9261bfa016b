/* Integer instructions, casts between integers and pointers, and address arithmetic. */
#include "check/decode/decoder.h"
#include "ir/version.h"

__extension__ typedef __int128 Wide;
__extension__ typedef unsigned __int128 UnsignedWide;

static Scalar wrapped(const Op *op, UnsignedWide as_unsigned, Wide with_sign)
{
    Scalar result = exactly((uint64_t)as_unsigned & ones(op->width));
    result.poison =
        (op->flags & OP_NO_UNSIGNED_WRAP && as_unsigned != result.bits) ||
        (op->flags & OP_NO_SIGNED_WRAP && with_sign != as_signed(result.bits, op->width));
    return result;
}

static Scalar unless(bool is_broken, const Op *op, uint64_t bits)
{
    return (Scalar){bits & ones(op->width), 0, is_broken && op->flags & OP_EXACT};
}

/* `detail` is the opcode. */
static Scalar arithmetic(Wave *wave, const Op *op, const uint64_t *x)
{
    (void)wave;
    Wide a = as_signed(x[0], op->width);
    Wide b = as_signed(x[1], op->width);
    switch (op->detail) {
    case LLVMAdd:
        return wrapped(op, (UnsignedWide)x[0] + x[1], a + b);
    case LLVMSub:
        return wrapped(op, (UnsignedWide)x[0] - x[1], a - b);
    default:
        return wrapped(op, (UnsignedWide)x[0] * x[1], a * b);
    }
}

static Scalar logic(Wave *wave, const Op *op, const uint64_t *x)
{
    (void)wave;
    if (op->detail == LLVMOr)
        return unless(x[0] & x[1], op, x[0] | x[1]);
    return exactly(op->detail == LLVMAnd ? x[0] & x[1] : x[0] ^ x[1]);
}

static Scalar shift(Wave *wave, const Op *op, const uint64_t *x)
{
    (void)wave;
    if (x[1] >= op->width)
        return (Scalar){.poison = true};
    unsigned amount = x[1] & 63;
    int64_t value = as_signed(x[0], op->width);
    if (op->detail == LLVMShl)
        return wrapped(op, (UnsignedWide)x[0] << amount, value * ((Wide)1 << amount));
    return unless(x[0] & ones(amount), op,
                  op->detail == LLVMLShr ? x[0] >> amount : (uint64_t)(value >> amount));
}

static bool is_signed_division(const Op *op)
{
    return op->detail == LLVMSDiv || op->detail == LLVMSRem;
}

static Scalar divide(Wave *wave, const Op *op, const uint64_t *x)
{
    (void)wave;
    if (!x[1])
        return exactly(0);
    Wide a = is_signed_division(op) ? (Wide)as_signed(x[0], op->width) : (Wide)x[0];
    Wide b = is_signed_division(op) ? (Wide)as_signed(x[1], op->width) : (Wide)x[1];
    if (op->detail == LLVMURem || op->detail == LLVMSRem)
        return unless(false, op, (uint64_t)(a % b));
    return unless(a % b != 0, op, (uint64_t)(a / b));
}

static bool may_equal(Scalar value, uint64_t bits)
{
    return value.poison || !((value.bits ^ bits) & ~value.unknown);
}

static void run_division(Wave *wave, const Op *op)
{
    FOR_EACH_LANE(lane, wave->exec) {
        Scalar a = lane_value(input(wave, op, 0), lane);
        Scalar b = lane_value(input(wave, op, 1), lane);
        if (!wave->run->is_loose)
            a.unknown = b.unknown = 0;
        if (may_equal(b, 0))
            sim_fault(wave, op, bit_at((unsigned)lane), "division by zero or poison");
        else if (is_signed_division(op) && may_equal(b, ones(op->width)) &&
                 may_equal(a, bit_at(op->width - 1U)))
            sim_fault(wave, op, bit_at((unsigned)lane), "overflow in a signed division");
    }
    sim_run_lanes(wave, op);
}

static Scalar compare(Wave *wave, const Op *op, const uint64_t *x)
{
    (void)wave;
    uint64_t sign = bit_at(op->in_width - 1U);
    uint64_t bias = op->detail >= LLVMIntSGT ? sign : 0;
    uint64_t a = x[0] ^ bias;
    uint64_t b = x[1] ^ bias;
    bool answers[] = {a == b, a != b, a > b, a >= b, a<b, a <= b, a> b, a >= b, a < b, a <= b};
    return unless((a ^ b) & sign, op, answers[op->detail - LLVMIntEQ]);
}

Op sim_integer_comparison(unsigned predicate)
{
    return (Op){.lane = compare, .detail = predicate};
}

/* Truncates or extends with zeros. */
static Scalar resize(Wave *wave, const Op *op, const uint64_t *x)
{
    (void)wave;
    Scalar result = wrapped(op, x[0], as_signed(x[0], op->in_width));
    result.poison |= op->flags & OP_EXACT && has_bit(x[0], op->in_width - 1U);
    return result;
}

static Scalar extend_sign(Wave *wave, const Op *op, const uint64_t *x)
{
    (void)wave;
    return exactly((uint64_t)as_signed(x[0], op->in_width) & ones(op->width));
}

static Scalar cast_address(Wave *wave, const Op *op, const uint64_t *x)
{
    (void)wave;
    return exactly(sim_cast_address(x[0], (unsigned)(op->detail >> 8), op->detail & 255) &
                   ones(op->width));
}

static bool points_into_alloca(const Op *op, uint64_t pointer)
{
    uint64_t offset = op->width > 32 ? pointer - PRIVATE_APERTURE : pointer;
    return offset >> LOCAL_SLOT_SHIFT && offset < LOCAL_ARGUMENT_BASE;
}

/* pointer + index * detail. A short step out of an alloca is caught at the access, but a long one
 * might land in another. OP_PARTIAL forbids that, and OP_NO_SIGNED_WRAP also one that wraps or
 * that starts at the flat null pointer. */
static Scalar advance(Wave *wave, const Op *op, const uint64_t *x)
{
    (void)wave;
    Wide step = (Wide)as_signed(x[1], op->in_width) * (int64_t)op->detail;
    Scalar result = exactly((x[0] + (uint64_t)step) & ones(op->width));
    if (op->flags & OP_PARTIAL && points_into_alloca(op, x[0])) {
        Wide longest = 1 << (LOCAL_SLOT_SHIFT - 1);
        step = op->flags & OP_NO_SIGNED_WRAP ? step : as_signed((uint64_t)step, op->width);
        result.poison = step > longest || step < -longest;
    }
    result.poison |= op->flags & OP_NO_SIGNED_WRAP && op->width == 64 && !x[0] && step;
    return result;
}

/* Without `inbounds` a pointer may leave its object, as long as it returns before an access. */
static uint16_t address_flags(Decoder *decoder, const Operation *gep)
{
    unsigned space = sim_operand_usage(decoder, gep, 0).address_space;
    if (space != ADDRESS_PRIVATE && space != ADDRESS_FLAT)
        return 0;
    if (LLVMIsInBounds(gep->source))
        return OP_PARTIAL | OP_NO_SIGNED_WRAP;
    for (LLVMUseRef use = LLVMGetFirstUse(gep->source); use; use = LLVMGetNextUse(use)) {
        LLVMValueRef user = LLVMGetUser(use);
        if (!LLVMIsALoadInst(user) &&
            !(LLVMIsAStoreInst(user) && LLVMGetOperand(user, 0) != gep->source))
            return 0;
    }
    unsigned steps = 0;
    for (unsigned i = 1; i < gep->operand_count; i++)
        steps += !sim_is_immediate(gep, i) || sim_immediate(gep, i);
    return steps == 1 && LLVMIsAAllocaInst(LLVMGetOperand(gep->source, 0)) ? OP_PARTIAL : 0;
}

static Cell emit_advance(Decoder *decoder, Cell pointer, Cell index, uint64_t stride,
                         uint16_t flags)
{
    Op model = {.lane = advance,
                .detail = stride,
                .flags = flags,
                .width = (uint8_t)sim_cell_width(decoder, pointer),
                .in_width = (uint8_t)sim_cell_width(decoder, index)};
    return sim_emit_cell(decoder, model, (Cell[]){pointer, index}, 2);
}

static void decode_address(Decoder *decoder, Operation *gep)
{
    Cell *cells = sim_cell_array(decoder, gep->layout->count);
    uint16_t flags = address_flags(decoder, gep);
    for (unsigned element = 0; element < gep->layout->count; element++) {
        Cell pointer = gep->operands[0].at[element % gep->operands[0].count];
        LLVMTypeRef type = NULL;
        uint64_t offset = 0;
        for (unsigned i = 1; i < gep->operand_count; i++) {
            uint64_t stride = sim_index_stride(decoder->program, gep->source, i, &type, &offset);
            Cell index = gep->operands[i].at[element % gep->operands[i].count];
            if (sim_is_immediate(gep, i))
                offset += stride * (uint64_t)as_signed(sim_immediate(gep, i),
                                                       sim_cell_width(decoder, index));
            else
                pointer = emit_advance(decoder, pointer, index, stride, flags);
        }
        cells[element] =
            offset ? emit_advance(decoder, pointer, sim_constant_cell(decoder, exactly(1), 64),
                                  offset, flags)
                   : pointer;
    }
    gep->result = (Cells){cells, gep->layout->count};
    sim_emit_address_claims(decoder, gep);
}

uint16_t sim_integer_flags(LLVMValueRef source)
{
    switch (LLVMGetInstructionOpcode(source)) {
    case LLVMAdd:
    case LLVMSub:
    case LLVMMul:
    case LLVMShl:
    case LLVMTrunc:
        return (uint16_t)((LLVMGetNSW(source) ? OP_NO_SIGNED_WRAP : 0) |
                          (LLVMGetNUW(source) ? OP_NO_UNSIGNED_WRAP : 0));
    case LLVMUDiv:
    case LLVMSDiv:
    case LLVMLShr:
    case LLVMAShr:
        return LLVMGetExact(source) ? OP_EXACT : 0;
    case LLVMOr:
        return LLVMGetIsDisjoint(source) ? OP_EXACT : 0;
    case LLVMZExt:
    case LLVMUIToFP:
        return LLVMGetNNeg(source) ? OP_EXACT : 0;
    case LLVMICmp:
        return icmp_has_same_sign(source) ? OP_EXACT : 0;
    default:
        return 0;
    }
}

static bool find_model(Decoder *decoder, const Operation *operation, Op *model)
{
    *model = (Op){.detail = operation->opcode, .spread = SPREAD_BITWISE};
    switch (operation->opcode) {
    case LLVMAdd:
    case LLVMSub:
    case LLVMMul:
        model->lane = arithmetic;
        model->spread = SPREAD_UPWARD;
        return true;
    case LLVMAnd:
    case LLVMOr:
    case LLVMXor:
        model->lane = logic;
        return true;
    case LLVMShl:
    case LLVMLShr:
    case LLVMAShr:
        model->lane = shift;
        model->spread = SPREAD_SHIFT;
        model->flags = OP_PARTIAL;
        return true;
    case LLVMUDiv:
    case LLVMSDiv:
    case LLVMURem:
    case LLVMSRem:
        *model = (Op){.run = run_division, .lane = divide, .detail = operation->opcode};
        return true;
    case LLVMICmp:
        *model = sim_integer_comparison(LLVMGetICmpPredicate(operation->source));
        return true;
    case LLVMTrunc:
    case LLVMZExt:
    case LLVMPtrToInt:
    case LLVMIntToPtr:
        model->lane = resize;
        return true;
    case LLVMSExt:
        model->lane = extend_sign;
        return true;
    case LLVMAddrSpaceCast:
        *model =
            (Op){.lane = cast_address,
                 .detail = (uint64_t)sim_operand_usage(decoder, operation, 0).address_space << 8 |
                           operation->layout->fields[0].usage.address_space};
        return true;
    default:
        return false;
    }
}

static bool is_wide(Decoder *decoder, LLVMValueRef value)
{
    LLVMTypeRef type = LLVMTypeOf(value);
    unsigned elements = LLVMGetTypeKind(type) == LLVMVectorTypeKind ? LLVMGetVectorSize(type) : 1;
    return sim_layout(decoder->program, type)->count > elements;
}

/* Integers of more than 64 bits, as descriptors are, can be taken apart and put together. */
static bool decode_wide(Decoder *decoder, Operation *operation, Op model)
{
    bool is_scalar = LLVMGetTypeKind(LLVMTypeOf(operation->source)) != LLVMVectorTypeKind;
    int64_t offset = 0;
    if (model.lane == logic) {
        sim_emit_elementwise(decoder, operation, model, 2);
        return true;
    }
    if (is_scalar && (operation->opcode == LLVMShl || operation->opcode == LLVMLShr) &&
        LLVMIsAConstantInt(LLVMGetOperand(operation->source, 1))) {
        Cell amount = operation->operands[1].at[0] & ~CELL_CONSTANT;
        offset = (int64_t)(decoder->constants[amount].value.bits & UINT32_MAX);
        offset = operation->opcode == LLVMShl ? -offset : offset;
    } else if (!is_scalar || model.lane != resize) {
        return sim_unmodelled(decoder, operation, "arithmetic on more than 64 bits");
    }
    operation->result = sim_regroup(decoder, operation->operands[0], offset, operation->layout);
    return true;
}

bool sim_decode_integer(Decoder *decoder, Operation *operation)
{
    Op model = {0};
    bool is_address = operation->opcode == LLVMGetElementPtr;
    if (!is_address && !find_model(decoder, operation, &model))
        return false;
    model.flags |= sim_integer_flags(operation->source);
    if (is_wide(decoder, operation->source) ||
        is_wide(decoder, LLVMGetOperand(operation->source, 0)))
        return decode_wide(decoder, operation, model);
    if (is_address)
        decode_address(decoder, operation);
    else
        sim_emit_elementwise(decoder, operation, model, operation->operand_count);
    return true;
}

/* Intrinsics */

typedef enum IntegerCall {
    CALL_SMIN,
    CALL_SMAX,
    CALL_UMIN,
    CALL_UMAX,
    CALL_ABS,
    CALL_CTPOP,
    CALL_CTLZ,
    CALL_CTTZ,
    CALL_BSWAP,
    CALL_BITREVERSE,
    CALL_FSHL,
    CALL_FSHR,
    CALL_UADD_SAT,
    CALL_USUB_SAT,
    CALL_SADD_SAT,
    CALL_SSUB_SAT,
    CALL_UCMP,
    CALL_SCMP,
    CALL_PTRMASK,
    INTEGER_CALLS
} IntegerCall;

static const char *const integer_call_names[INTEGER_CALLS] = {
    "smin",     "smax",     "umin",       "umax", "abs",     "ctpop",    "ctlz",
    "cttz",     "bswap",    "bitreverse", "fshl", "fshr",    "uadd.sat", "usub.sat",
    "sadd.sat", "ssub.sat", "ucmp",       "scmp", "ptrmask",
};

static uint64_t reverse_groups(uint64_t bits, unsigned width, unsigned group)
{
    uint64_t reversed = 0;
    for (unsigned at = 0; at < width; at += group)
        reversed = reversed << group | ((bits >> at) & ones(group));
    return reversed;
}

static uint64_t saturated(Wide value, Wide low, Wide high)
{
    if (value < low)
        return (uint64_t)low;
    return (uint64_t)(value > high ? high : value);
}

static uint64_t integer_call_bits(IntegerCall call, unsigned width, const uint64_t *x)
{
    Wide a = as_signed(x[0], width);
    Wide b = as_signed(x[1], width);
    Wide largest = ones(width - 1);
    UnsignedWide pair = (UnsignedWide)x[0] << width | x[1];
    switch (call) {
    case CALL_SMIN:
        return a < b ? x[0] : x[1];
    case CALL_SMAX:
        return a > b ? x[0] : x[1];
    case CALL_UMIN:
        return x[0] < x[1] ? x[0] : x[1];
    case CALL_UMAX:
        return x[0] > x[1] ? x[0] : x[1];
    case CALL_ABS:
        return (uint64_t)(a < 0 ? -a : a);
    case CALL_CTPOP:
        return count_bits(x[0]);
    case CALL_CTLZ:
        return x[0] ? (unsigned)__builtin_clzll(x[0]) - (64 - width) : width;
    case CALL_CTTZ:
        return x[0] ? lowest_bit(x[0]) : width;
    case CALL_BSWAP:
        return reverse_groups(x[0], width, 8);
    case CALL_BITREVERSE:
        return reverse_groups(x[0], width, 1);
    case CALL_FSHL:
        return (uint64_t)(pair >> (width - (x[2] % width)));
    case CALL_FSHR:
        return (uint64_t)(pair >> (x[2] % width));
    case CALL_UADD_SAT:
        return saturated((Wide)x[0] + x[1], 0, ones(width));
    case CALL_USUB_SAT:
        return saturated((Wide)x[0] - x[1], 0, ones(width));
    case CALL_SADD_SAT:
        return saturated(a + b, -largest - 1, largest);
    case CALL_SSUB_SAT:
        return saturated(a - b, -largest - 1, largest);
    case CALL_UCMP:
        return saturated((Wide)x[0] - x[1], -1, 1);
    case CALL_SCMP:
        return saturated(a - b, -1, 1);
    default:
        return x[0] & x[1];
    }
}

static Scalar integer_call(Wave *wave, const Op *op, const uint64_t *x)
{
    (void)wave;
    uint64_t excluded = op->detail == CALL_ABS ? bit_at(op->width - 1U) : 0;
    return unless(x[0] == excluded, op,
                  integer_call_bits((IntegerCall)op->detail, op->in_width, x));
}

/* Whether `arithmetic` would give poison under the op's flags. */
static Scalar overflows(Wave *wave, const Op *op, const uint64_t *x)
{
    Op checked = *op;
    checked.width = op->in_width;
    return exactly(arithmetic(wave, &checked, x).poison);
}

static bool decode_overflow(Decoder *decoder, Operation *call)
{
    static const struct {
        const char *name;
        LLVMOpcode opcode;
    } operations[] = {{"add.with.overflow", LLVMAdd},
                      {"sub.with.overflow", LLVMSub},
                      {"mul.with.overflow", LLVMMul}};
    for (size_t k = 0; k < SIM_COUNT(operations); k++) {
        if (!*call->name || !sim_name_is(call->name + 1, operations[k].name))
            continue;
        unsigned count = call->operands[0].count;
        uint8_t width = sim_operand_usage(decoder, call, 0).width;
        Op value = {.lane = arithmetic, .detail = operations[k].opcode, .width = width};
        Op flag = {.lane = overflows,
                   .detail = operations[k].opcode,
                   .width = 1,
                   .in_width = width,
                   .flags = *call->name == 's' ? OP_NO_SIGNED_WRAP : OP_NO_UNSIGNED_WRAP};
        Cell *cells = sim_cell_array(decoder, 2 * (size_t)count);
        for (unsigned i = 0; i < count; i++) {
            Cell in[] = {call->operands[0].at[i], call->operands[1].at[i]};
            cells[i] = sim_emit_cell(decoder, value, in, 2);
            cells[count + i] = sim_emit_cell(decoder, flag, in, 2);
        }
        call->result = (Cells){cells, 2 * count};
        return true;
    }
    return false;
}

bool sim_integer_combiner(const char *name, Op *model)
{
    static const struct {
        const char *name;
        LaneFunction lane;
        unsigned detail;
    } combiners[] = {
        {"add", arithmetic, LLVMAdd},
        {"sub", arithmetic, LLVMSub},
        {"mul", arithmetic, LLVMMul},
        {"and", logic, LLVMAnd},
        {"or", logic, LLVMOr},
        {"xor", logic, LLVMXor},
        {"smin", integer_call, CALL_SMIN},
        {"smax", integer_call, CALL_SMAX},
        {"min", integer_call, CALL_SMIN},
        {"max", integer_call, CALL_SMAX},
        {"umin", integer_call, CALL_UMIN},
        {"umax", integer_call, CALL_UMAX},
    };
    for (size_t i = 0; i < SIM_COUNT(combiners); i++) {
        if (sim_name_is(name, combiners[i].name)) {
            *model = (Op){.lane = combiners[i].lane, .detail = combiners[i].detail};
            return true;
        }
    }
    return false;
}

bool sim_decode_integer_call(Decoder *decoder, Operation *call)
{
    if (!call->operand_count || !call->operands[0].count ||
        is_wide(decoder, LLVMGetOperand(call->source, 0)))
        return false;
    const char *name = call->name;
    Op model;
    if (sim_skip(&name, "vector.reduce.") && sim_integer_combiner(name, &model)) {
        sim_emit_reduction(decoder, call, model, call->operands[0]);
        return true;
    }
    for (unsigned i = 0; i < INTEGER_CALLS; i++) {
        if (!sim_name_is(call->name, integer_call_names[i]))
            continue;
        bool has_flag = i == CALL_ABS || i == CALL_CTLZ || i == CALL_CTTZ;
        model = (Op){.lane = integer_call,
                     .detail = i,
                     .flags = has_flag && sim_immediate(call, 1) ? OP_EXACT : 0,
                     .spread = i == CALL_BSWAP || i == CALL_BITREVERSE ? SPREAD_BITWISE
                                                                       : SPREAD_ANYWHERE};
        sim_emit_elementwise(decoder, call, model, has_flag ? 1 : call->operand_count);
        return true;
    }
    return decode_overflow(decoder, call);
}
