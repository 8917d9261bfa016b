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

/* We do not rest on what row_bcast gives the rows that have no row to read. */
static bool is_doubtful(const Move *move, unsigned lane)
{
    return move->kind == MOVE_DPP &&
           ((move->control == DPP_ROW_BCAST15 && lane < 16) ||
            (move->control == DPP_ROW_BCAST31 && lane < 32)) &&
           has_bit(lanes_in_masks(move->row_mask, move->bank_mask), lane);
}

/* Follows the value backwards. Only the last move that leaves its lane reads the source lane. */
static Path trace_path(const Request *request, const Sequence *sequence, unsigned lane)
{
    Path path = {.source = (int)lane, .if_inactive = GETS_ZERO};
    unsigned from = sequence->result;
    while (from >= FROM_STEP) {
        const Step *step = &sequence->steps[from - FROM_STEP];
        int source = move_source(&step->move, (unsigned)path.source, request->wave_size);
        if (source == GETS_ZERO || is_doubtful(&step->move, (unsigned)path.source)) {
            path.through |= bit((unsigned)path.source);
            path.source =
                is_doubtful(&step->move, (unsigned)path.source) ? GETS_ANYTHING : GETS_ZERO;
            return path;
        }
        /* What a swap does to a lane whose partner is inactive is not documented. */
        if (step->move.kind == MOVE_SWAP && source == path.source)
            path.through |= bit((unsigned)source ^ swap_distance(&step->move));
        from = source == GETS_FILL ? step->fill : step->input;
        if (source == GETS_FILL || source == path.source)
            continue;
        path.through |= bit((unsigned)path.source);
        path.source = source;
        path.if_inactive = move_if_inactive(&step->move);
        if (path.if_inactive == GETS_FILL)
            path.if_inactive = plain_operand(request, step->fill);
    }
    if (from != FROM_SOURCE) {
        path.through |= bit((unsigned)path.source);
        path.source = plain_operand(request, from);
    }
    return path;
}

int source_in_sequence(const Request *request, const Sequence *sequence, unsigned lane)
{
    return trace_path(request, sequence, lane).source;
}

bool confirm_sequence(const Request *request, const Sequence *sequence, bool *gives_zeros)
{
    *gives_zeros = true;
    if ((!request->may_test_lanes || request->repeats > 2) &&
        uses_move(sequence, MOVE_READLANE_OR_ZERO))
        return false;
    for (unsigned lane = 0; lane < request->wave_size; lane++) {
        int wanted = (int)request->source[lane];
        if (wanted == GETS_ANYTHING)
            continue;
        Path got = trace_path(request, sequence, lane);
        Lanes active = request->active | bit(lane);
        bool is_right = wanted < 0 || got.source < 0
                            ? wanted == got.source
                            : has_bit(request->equal_at, (unsigned)(wanted ^ got.source));
        if (!is_right || (got.through & ~active))
            return false;
        if (wanted < 0 || has_bit(active, (unsigned)got.source))
            continue;
        if (request->if_inactive != GETS_ANYTHING && got.if_inactive != request->if_inactive)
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
