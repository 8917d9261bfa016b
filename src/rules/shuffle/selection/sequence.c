#include "rules/shuffle/selection/sequence.h"

#include <string.h>

/* An LDS round trip takes as long as dozens of instructions, but other waves can hide it. */
enum {
    SWIZZLE_LATENCY = 3 * INSTRUCTION,
    BPERMUTE_LATENCY = 4 * INSTRUCTION,
    MAY_FUSE = INSTRUCTION - 1
};

_Static_assert(sizeof(Request) == MAX_LANES + 40, "a request has no padding");

Request empty_request(const Target *target)
{
    Request request = {.twins = 1,
                       .features = target->features,
                       .generation = (uint8_t)target->generation,
                       .wave_size = (uint8_t)target->wave_size,
                       .if_inactive = GETS_ANYTHING,
                       .max_size = MAX_SIZE,
                       .max_steps = MAX_STEPS,
                       .repeats = 1,
                       .may_use_lds = true};
    memset(request.source, GETS_ANYTHING, sizeof request.source);
    return request;
}

static int plain_operand(const Request *request, unsigned from)
{
    if (from == FROM_FILL)
        return request->fill == FILL_ZERO ? GETS_ZERO : GETS_FILL;
    return GETS_ANYTHING;
}

/* We do not rest on what row_bcast gives the rows that have no row to read. */
static bool is_doubtful(const Move *move, unsigned lane)
{
    return move->kind == MOVE_DPP &&
           ((move->control == DPP_ROW_BCAST15 && lane < 16) ||
            (move->control == DPP_ROW_BCAST31 && lane < 32)) &&
           has_bit(lanes_in_masks(move->row_mask, move->bank_mask), lane);
}

/* Follows the value backwards. Only the last move that leaves its lane reads the source lane. */
Delivery trace_delivery(const Request *request, const Sequence *sequence, unsigned lane)
{
    Delivery delivery = {.source = (int)lane, .if_inactive = GETS_ZERO};
    unsigned from = sequence->result;
    while (from >= FROM_STEP) {
        const Step *step = &sequence->steps[from - FROM_STEP];
        int source = move_source(&step->move, (unsigned)delivery.source, request->wave_size);
        if (source == GETS_ZERO || is_doubtful(&step->move, (unsigned)delivery.source)) {
            delivery.relays |= bit((unsigned)delivery.source);
            delivery.source =
                is_doubtful(&step->move, (unsigned)delivery.source) ? GETS_ANYTHING : GETS_ZERO;
            return delivery;
        }
        /* What a swap does to a lane whose partner is inactive is not documented. */
        if (step->move.kind == MOVE_SWAP && source == delivery.source)
            delivery.relays |= bit((unsigned)source ^ swap_distance(&step->move));
        from = source == GETS_FILL ? step->fill : step->input;
        if (source == GETS_FILL || source == delivery.source)
            continue;
        delivery.relays |= bit((unsigned)delivery.source);
        delivery.source = source;
        delivery.if_inactive = move_if_inactive(&step->move);
        if (delivery.if_inactive == GETS_FILL)
            delivery.if_inactive = plain_operand(request, step->fill);
    }
    if (from != FROM_SOURCE) {
        delivery.relays |= bit((unsigned)delivery.source);
        delivery.source = plain_operand(request, from);
    }
    return delivery;
}

Fidelity confirm_sequence(const Request *request, const Sequence *sequence)
{
    Fidelity fidelity = ZERO_FILLING;
    if ((!request->may_test_lanes || request->repeats > 2) &&
        uses_move(sequence, MOVE_READLANE_OR_ZERO))
        return WRONG;
    for (unsigned lane = 0; lane < request->wave_size; lane++) {
        int wanted = (int)request->source[lane];
        if (wanted == GETS_ANYTHING)
            continue;
        Delivery got = trace_delivery(request, sequence, lane);
        Lanes active = request->active | bit(lane);
        bool is_right = wanted < 0 || got.source < 0
                            ? wanted == got.source
                            : has_bit(request->twins, (unsigned)(wanted ^ got.source));
        if (!is_right || (got.relays & ~active))
            return WRONG;
        if (wanted < 0 || has_bit(active, (unsigned)got.source))
            continue;
        if (request->if_inactive != GETS_ANYTHING && got.if_inactive != request->if_inactive)
            return WRONG;
        if (got.if_inactive != GETS_ZERO)
            fidelity = FAITHFUL;
    }
    return fidelity;
}

static unsigned shared(const Request *request, unsigned size)
{
    return size / request->repeats;
}

static bool is_inline_constant(uint32_t word)
{
    return word + 16 <= 64 + 16;
}

/* An instruction holds one literal, so a second selector takes a scalar move. */
static unsigned selector_size(uint64_t selectors)
{
    uint32_t low = (uint32_t)selectors;
    uint32_t high = (uint32_t)(selectors >> 32);
    return low == high || is_inline_constant(low) || is_inline_constant(high) ? 0 : INSTRUCTION;
}

static unsigned mask_size(const Request *request, Lanes mask)
{
    bool takes_one_move = request->wave_size == 32 || mask <= INT32_MAX;
    return takes_one_move ? INSTRUCTION : 2 * INSTRUCTION;
}

Cost cost_of_move(const Request *request, const Move *move)
{
    switch ((MoveKind)move->kind) {
    case MOVE_PERMLANE16:
    case MOVE_PERMLANEX16:
        return cost_of_size(INSTRUCTION + shared(request, selector_size(move->control)));
    case MOVE_SWAP: /* it overwrites both operands, so one is a copy, which it waits for */
        return cost_of_size(2 * INSTRUCTION + shared(request, INSTRUCTION));
    case MOVE_READLANE_OR_ZERO: /* with a test of the lane's bit in EXEC */
        return cost_of_size(3 * INSTRUCTION);
    case MOVE_SELECT:
        return cost_of_size(INSTRUCTION + shared(request, mask_size(request, move->control)));
    case MOVE_SWIZZLE: {
        unsigned size = INSTRUCTION + shared(request, INSTRUCTION);
        return (Cost){size, size + SWIZZLE_LATENCY};
    }
    default:
        return cost_of_size(INSTRUCTION);
    }
}

Cost cost_of_bpermute(const Request *request, unsigned address_size)
{
    unsigned delays = request->generation >= 11 ? address_size / 4 : 0;
    unsigned size = INSTRUCTION + shared(request, INSTRUCTION) + address_size + delays;
    return (Cost){size, size + BPERMUTE_LATENCY};
}

static bool is_scalar(const Sequence *sequence, unsigned from)
{
    if (from < FROM_STEP)
        return false;
    MoveKind kind = (MoveKind)sequence->steps[from - FROM_STEP].move.kind;
    return kind == MOVE_READLANE || kind == MOVE_READLANE_OR_ZERO;
}

/* The back end folds these into the instruction that uses them. */
static bool may_fuse(const Request *request, const Step *step)
{
    const Move *move = &step->move;
    if (move->kind != MOVE_DPP || (step->fill != FROM_NOWHERE && step->fill != FROM_FILL))
        return false;
    if (step->fill == FROM_FILL && request->fill_fuses)
        return true;
    return (move->row_mask & move->bank_mask) == FULL_MASK &&
           (move->zero_fills || (step->fill == FROM_FILL && request->fill == FILL_ZERO));
}

/* Moves that bring a step's operands into the registers where it needs them. */
static unsigned copies_for(const Request *request, const Sequence *sequence, const Step *step)
{
    bool is_select = step->move.kind == MOVE_SELECT;
    if (is_select && request->generation >= 10)
        return 0;
    unsigned copies = is_scalar(sequence, step->input) + is_scalar(sequence, step->fill);
    if (is_select)
        return copies;
    copies += step->input == FROM_SOURCE && has_bit(request->pinned_kinds, step->move.kind);
    return copies + (step->fill == FROM_SOURCE ||
                     (step->fill == FROM_FILL && request->fill != FILL_REGISTER));
}

unsigned first_of_swap(const Sequence *sequence, unsigned index)
{
    const Step *step = &sequence->steps[index];
    for (unsigned i = 0; i < index && step->move.kind == MOVE_SWAP; i++) {
        const Step *earlier = &sequence->steps[i];
        if (earlier->move.kind == MOVE_SWAP && earlier->input == step->input &&
            swap_distance(&earlier->move) == swap_distance(&step->move))
            return i;
    }
    return index;
}

/* What a lone move adds is no more than the ds.bpermute's address did. */
static unsigned delays_in(const Request *request, const Sequence *sequence)
{
    /* A wide scalar result on gfx12 also takes a wait, and mostly a copy back. */
    if (request->generation >= 12 && request->repeats == 2 && is_scalar(sequence, sequence->result))
        return 2 * INSTRUCTION;
    if (sequence->count < 2)
        return 0;
    /* Before gfx10 a move that reads the one before takes an s_nop. One is as the address's was. */
    if (request->generation < 10)
        return shared(request, (sequence->count - 2u) * INSTRUCTION);
    unsigned waiting =
        uses_move(sequence, MOVE_SWIZZLE) ? sequence->count - 1u : sequence->count + 1u;
    return waiting * delay_of_step(request);
}

Cost cost_of_sequence(const Request *request, const Sequence *sequence)
{
    Cost cost = cost_of_size(delays_in(request, sequence));
    /* The copy waits for the read, on gfx12 twice. */
    if (request->guards_scalar && is_scalar(sequence, sequence->result))
        cost = add_costs(cost, cost_of_size(INSTRUCTION + (request->generation >= 12 ? 4 : 2) *
                                                              delay_of_step(request)));
    for (unsigned i = 0; i < sequence->count; i++) {
        const Step *step = &sequence->steps[i];
        bool is_fusing_form = i + 1 == sequence->count && may_fuse(request, step);
        if (is_fusing_form && request->user_fuses)
            return add_costs(cost, cost_of_size(MAY_FUSE));
        if (is_fusing_form)
            cost = add_costs(cost, cost_of_size(request->guard_size));
        if (first_of_swap(sequence, i) == i)
            cost = add_costs(cost, cost_of_move(request, &step->move));
        cost = add_costs(cost, cost_of_size(INSTRUCTION * copies_for(request, sequence, step)));
    }
    return cost;
}

Cost cost_when_fused(const Request *request, const Sequence *sequence)
{
    bool fuses = sequence->count > 0 && may_fuse(request, &sequence->steps[sequence->count - 1]);
    unsigned saved = fuses && request->user_fuses && request->repeats == 1 ? MAY_FUSE : 0;
    return (Cost){sequence->cost.size - saved, sequence->cost.total - saved};
}

bool uses_move(const Sequence *sequence, MoveKind kind)
{
    for (unsigned i = 0; i < sequence->count; i++)
        if (sequence->steps[i].move.kind == kind)
            return true;
    return false;
}

bool uses_fill(const Sequence *sequence)
{
    for (unsigned i = 0; i < sequence->count; i++)
        if (sequence->steps[i].input == FROM_FILL || sequence->steps[i].fill == FROM_FILL)
            return true;
    return sequence->result == FROM_FILL;
}
