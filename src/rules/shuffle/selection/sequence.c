#include "rules/shuffle/selection/sequence.h"

/* Where one lane's result comes from. */
typedef struct Path {
    int source;      /* a lane, or a GETS_ value */
    int if_inactive; /* what comes instead if that lane is inactive */
    Lanes through;   /* lanes on the way, which must be active */
} Path;

static int plain_operand(const Request *request, unsigned from)
{
    if (from == FROM_FILL)
        return request->fill == FILL_ZERO ? GETS_ZERO : GETS_FILL;
    return GETS_ANYTHING;
}

/* A step, lane by lane. */
typedef struct ListedStep {
    signed char source[MAX_LANES]; /* GETS_ANYTHING where we do not rest on the move */
    int if_inactive;
    unsigned partner; /* of a swap, as a xor distance; else 0 */
    unsigned input;
    unsigned fill;
} ListedStep;

/* We do not rest on what row_bcast gives the rows that have no row to read. */
static Lanes doubtful_lanes(const Move *move)
{
    if (move->kind != MOVE_DPP ||
        (move->control != DPP_ROW_BCAST15 && move->control != DPP_ROW_BCAST31))
        return 0;
    return low_bits(move->control == DPP_ROW_BCAST15 ? 16 : 32) &
           lanes_in_masks(move->row_mask, move->bank_mask);
}

static void list_steps(const Request *request, const Sequence *sequence, ListedStep *listed)
{
    for (const Step *step = sequence->steps; step < sequence->steps + sequence->count;
         step++, listed++) {
        list_move_sources(&step->move, request->wave_size, listed->source);
        FOR_EACH_LANE(lane, doubtful_lanes(&step->move))
            listed->source[lane] = GETS_ANYTHING;
        listed->if_inactive = move_if_inactive(&step->move);
        if (listed->if_inactive == GETS_FILL)
            listed->if_inactive = plain_operand(request, step->fill);
        listed->partner = step->move.kind == MOVE_SWAP ? swap_distance(&step->move) : 0;
        listed->input = step->input;
        listed->fill = step->fill;
    }
}

/* Follows the value backwards. Only the last move that leaves its lane reads the source lane. */
static inline Path trace_path(const Request *request, const ListedStep *steps, unsigned from,
                              unsigned lane)
{
    Path path = {.source = (int)lane, .if_inactive = GETS_ZERO};
    while (from >= FROM_STEP) {
        const ListedStep *step = &steps[from - FROM_STEP];
        int source = (int)step->source[path.source];
        from = source == GETS_FILL ? step->fill : step->input;
        if (source == path.source) {
            /* What a swap does to a lane whose partner is inactive is not documented. */
            if (step->partner)
                path.through |= (Lanes)1 << ((unsigned)source ^ step->partner);
        } else if (source != GETS_FILL) {
            path.through |= (Lanes)1 << path.source;
            path.source = source;
            if (source < 0)
                return path;
            path.if_inactive = step->if_inactive;
        }
    }
    if (from != FROM_SOURCE) {
        path.through |= (Lanes)1 << path.source;
        path.source = plain_operand(request, from);
    }
    return path;
}

void trace_sequence(const Request *request, const Sequence *sequence, Lanes lanes,
                    signed char sources[MAX_LANES])
{
    ListedStep steps[MAX_STEPS];
    list_steps(request, sequence, steps);
    FOR_EACH_LANE(lane, lanes)
        sources[lane] =
            (signed char)trace_path(request, steps, sequence->result, (unsigned)lane).source;
}

bool confirm_sequence(const Request *request, const Sequence *sequence, bool *gives_zeros)
{
    *gives_zeros = true;
    if ((!request->may_test_lanes || request->repeats > 2) &&
        uses_move(sequence, MOVE_READLANE_OR_ZERO))
        return false;
    ListedStep steps[MAX_STEPS];
    list_steps(request, sequence, steps);
    const unsigned result = sequence->result;
    for (unsigned lane = 0, end = request->wave_size; lane < end; lane++) {
        int wanted = (int)request->source[lane];
        if (wanted == GETS_ANYTHING)
            continue;
        Path got = trace_path(request, steps, result, lane);
        Lanes active = request->active | (Lanes)1 << lane;
        bool is_right =
            wanted == got.source || (wanted >= 0 && got.source >= 0 &&
                                     has_bit(request->equal_at, (unsigned)(wanted ^ got.source)));
        if (!is_right || (got.through & ~active))
            return false;
        if (got.source < 0 || (active >> got.source & 1))
            continue;
        if (got.if_inactive != request->if_inactive && request->if_inactive != GETS_ANYTHING)
            return false;
        if (got.if_inactive != GETS_ZERO)
            *gives_zeros = false;
    }
    return true;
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

static bool is_same_step(const Step *a, const Step *b)
{
    return a->input == b->input && a->fill == b->fill && a->move.kind == b->move.kind &&
           a->move.control == b->move.control && a->move.row_mask == b->move.row_mask &&
           a->move.bank_mask == b->move.bank_mask && a->move.zero_fills == b->move.zero_fills;
}

bool has_same_steps(const Sequence *a, const Sequence *b)
{
    if (a->count != b->count || a->result != b->result)
        return false;
    for (unsigned i = 0; i < a->count; i++)
        if (!is_same_step(&a->steps[i], &b->steps[i]))
            return false;
    return true;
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
