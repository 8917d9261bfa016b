/* Operations on the wave as a whole: lane masks, counts, votes and reductions. */
#include "check/model/atomics.h"
#include "check/model/reals.h"
#include "check/model/storage.h"

#include <math.h>

static Scalar ballot_of(const Wave *wave, const Register *condition, LaneMask lanes)
{
    lanes &= wave->exec;
    Scalar mask = {0, condition->hazy & lanes, (condition->poison & lanes) != 0};
    FOR_EACH_LANE(lane, lanes)
        mask.bits |= (condition->bits[lane] & 1) << lane;
    return mask;
}

static void run_ballot(Wave *wave, const Op *op)
{
    sim_check_wave_aligned(wave, op);
    Scalar mask = ballot_of(wave, input(wave, op, 0), ones(op->width));
    /* Also from a lane that a 32-bit mask has no room for. */
    mask.poison = (input(wave, op, 0)->poison & wave->exec) != 0;
    sim_broadcast(output(wave, op, 0), wave->exec, mask);
}

static void run_quad_vote(Wave *wave, const Op *op)
{
    FOR_EACH_LANE(lane, wave->exec) {
        Scalar quad = ballot_of(wave, input(wave, op, 0), UINT64_C(15) << (lane & ~UINT64_C(3)));
        bool is_open = quad.unknown && !(quad.bits & ~quad.unknown);
        set_lane(output(wave, op, 0), lane, (Scalar){quad.bits != 0, is_open, quad.poison});
    }
}

static void run_inverse_ballot(Wave *wave, const Op *op)
{
    bool is_uniform = sim_is_uniform(wave, input(wave, op, 0));
    FOR_EACH_LANE(lane, wave->exec) {
        Scalar mask = lane_value(input(wave, op, 0), lane);
        set_lane(output(wave, op, 0), lane,
                 (Scalar){(mask.bits >> lane) & 1, ((mask.unknown >> lane) & 1) | !is_uniform,
                          mask.poison});
    }
}

/* `detail` is the lane that bit 0 of the mask stands for. */
static void run_masked_count(Wave *wave, const Op *op)
{
    FOR_EACH_LANE(lane, wave->exec) {
        Scalar mask = lane_value(input(wave, op, 0), lane);
        Scalar sum = lane_value(input(wave, op, 1), lane);
        uint64_t below = ones((unsigned)lane) >> op->detail;
        sum.bits = (sum.bits + count_bits(mask.bits & below)) & UINT32_MAX;
        sum.unknown = sum.unknown || mask.unknown & below ? UINT32_MAX : 0;
        sum.poison |= mask.poison;
        set_lane(output(wave, op, 0), lane, sum);
    }
}

/* `data` combines two values. With `detail` the result is negated, for a subtraction. */
static void run_reduction(Wave *wave, const Op *op)
{
    const Op *combine = op->data;
    const Register *values = input(wave, op, 0);
    unsigned first = lowest_bit(wave->exec) % MAX_LANES;
    Scalar total = lane_value(values, first);
    double scale = 0;
    sim_check_wave_aligned(wave, op);
    sim_count(wave, COUNT_REGISTER_SHUFFLES);
    FOR_EACH_LANE(lane, wave->exec) {
        Scalar value = lane_value(values, lane);
        scale += op->format ? fabs(sim_to_double(op->format, value.bits)) : 0;
        if (lane != first)
            total = sim_atomic_update(wave, combine, total, value, value);
    }
    if (op->flags & OP_INEXACT) {
        /* Even the sum of one lane is an addition, which may give any NaN for a NaN. */
        if (isnan(sim_to_double(op->format, total.bits)))
            total = sim_atomic_update(wave, combine, total, total, total);
        total.unknown |= magnitude(op->format, total.bits) ? 0 : sign_mask(op->format);
        total = sim_perturb(wave, op, total, 4 * scale);
    }
    if (op->detail && op->format)
        total.bits ^= sign_mask(op->format);
    else if (op->detail)
        total = (Scalar){(0 - total.bits) & ones(op->width), total.unknown ? ones(op->width) : 0,
                         total.poison};
    sim_broadcast(output(wave, op, 0), wave->exec, total);
}

static bool decode_reduction(Decoder *decoder, Operation *call, const char *name)
{
    Usage usage = call->layout->fields[0].usage;
    Op model = {.run = run_reduction,
                .detail = sim_name_is(name, "sub") || sim_name_is(name, "fsub")};
    if (model.detail)
        name = usage.format ? "fadd" : "add";
    Op combine;
    if (call->layout->count != 1 ||
        !(usage.format ? sim_float_combiner(name, &combine) : sim_integer_combiner(name, &combine)))
        return false;
    model.data = sim_atomic_named(decoder, name, usage);
    model.flags = sim_name_is(name, "fadd") ? OP_INEXACT : 0;
    sim_emit_call(decoder, call, model);
    return true;
}

static bool decode_comparison(Decoder *decoder, Operation *call, bool is_float)
{
    uint64_t predicate = sim_immediate(call, 2);
    Usage usage = sim_operand_usage(decoder, call, 0);
    if (call->operands[0].count != 1 || is_float != (usage.format != FORMAT_NONE) ||
        (is_float ? predicate > LLVMRealPredicateTrue
                  : predicate < LLVMIntEQ || predicate > LLVMIntSLE))
        return false;
    Op compare = is_float ? sim_float_comparison((unsigned)predicate, 0)
                          : sim_integer_comparison((unsigned)predicate);
    compare.width = 1;
    compare.in_width = usage.width;
    compare.in_format = usage.format;
    Cell condition = sim_emit_cell(decoder, compare, sim_join_operands(decoder, call, 0, 2).at, 2);
    sim_emit_result(decoder, call, (Op){.run = run_ballot}, &condition, 1);
    return true;
}

bool sim_decode_vote(Decoder *decoder, Operation *call)
{
    static const struct {
        const char *name;
        OpFunction run;
        unsigned detail;
    } votes[] = {
        {"ballot", run_ballot, 0},          {"inverse.ballot", run_inverse_ballot, 0},
        {"wqm.vote", run_quad_vote, 0},     {"mbcnt.lo", run_masked_count, 0},
        {"mbcnt.hi", run_masked_count, 32},
    };
    const char *name = call->name;
    if (!call->layout->count)
        return false;
    if (sim_skip(&name, "wave.reduce."))
        return decode_reduction(decoder, call, name);
    if (call->layout->count != 1)
        return false;
    if (sim_name_is(name, "icmp") || sim_name_is(name, "fcmp"))
        return decode_comparison(decoder, call, name[0] == 'f');
    for (size_t i = 0; i < SIM_COUNT(votes); i++) {
        if (sim_name_is(name, votes[i].name)) {
            sim_emit_call(decoder, call, (Op){.run = votes[i].run, .detail = votes[i].detail});
            return true;
        }
    }
    return false;
}
