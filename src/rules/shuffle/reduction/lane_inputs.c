#include "rules/shuffle/reduction/lane_inputs.h"

static void run_exchange(LaneInputs *inputs, const Exchange *exchange)
{
    const LaneInputs before = *inputs;
    FOR_EACH_LANE(lane, exchange->combining) {
        if (exchange->source[lane] < 0)
            continue;
        unsigned source = (unsigned)exchange->source[lane];
        Lanes own = exchange->form == EXCHANGE_MOVE ? 0 : before.combined[lane];
        if ((own & before.combined[source]) || has_bit(before.repeating, source))
            inputs->repeating |= (Lanes)1 << lane;
        inputs->combined[lane] = own | before.combined[source];
        inputs->touched[lane] |= before.touched[source];
    }
}

void trace_inputs(const Reduction *reduction, LaneInputs *inputs)
{
    for (unsigned lane = 0; lane < reduction->request.wave_size; lane++)
        inputs->combined[lane] = inputs->touched[lane] = bit(lane);
    inputs->repeating = 0;
    for (unsigned i = 0; i < reduction->count; i++)
        run_exchange(inputs, &reduction->exchanges[i]);
}

bool computes_the_same(const Reduction *reduction, const LaneInputs *wanted)
{
    LaneInputs got;
    trace_inputs(reduction, &got);
    FOR_EACH_LANE(lane, reduction->used)
        if (got.combined[lane] != wanted->combined[lane] ||
            (got.touched[lane] & ~wanted->touched[lane] & ~reduction->request.active))
            return false;
    return !reduction->reorders || reduction->op->is_idempotent ||
           !((got.repeating | wanted->repeating) & reduction->used);
}

unsigned differing_lane_bits(const LaneInputs *inputs, Lanes used)
{
    static const Lanes with_bit[] = {0xAAAAAAAAAAAAAAAAu, 0xCCCCCCCCCCCCCCCCu, 0xF0F0F0F0F0F0F0F0u,
                                     0xFF00FF00FF00FF00u, 0xFFFF0000FFFF0000u, 0xFFFFFFFF00000000u};
    unsigned bits = 0;
    for (unsigned place = 0; place < COUNT_OF(with_bit); place++) {
        FOR_EACH_LANE(lane, used) {
            Lanes unlike = has_bit(lane, place) ? ~with_bit[place] : with_bit[place];
            if (inputs->combined[lane] & unlike) {
                bits |= 1u << place;
                break;
            }
        }
    }
    return bits;
}
