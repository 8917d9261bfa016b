#include "rules/shuffle/selection/candidates.h"

#define FIRST_COLUMN 0x0001000100010001u

typedef Lanes HitsByControl[DPP_END - DPP_ROW_SHL];

static void note_hit(HitsByControl hits, unsigned control, unsigned lane)
{
    hits[control - DPP_ROW_SHL] |= bit(lane);
}

/* Notes every control, quad permutations aside, by which `lane` reads `source`. */
static void note_hits(HitsByControl hits, unsigned lane, unsigned source, unsigned wave_size)
{
    unsigned difference = lane ^ source;
    if (difference < ROW_LANES) {
        note_hit(hits, source > lane ? DPP_ROW_SHL + source - lane : DPP_ROW_SHR + lane - source,
                 lane);
        note_hit(hits, DPP_ROW_ROR + (lane - source) % ROW_LANES, lane);
        note_hit(hits, DPP_ROW_SHARE + source % ROW_LANES, lane);
        note_hit(hits, DPP_ROW_XMASK + difference, lane);
        if (difference == 7 || difference == 15)
            note_hit(hits, difference == 7 ? DPP_ROW_HALF_MIRROR : DPP_ROW_MIRROR, lane);
    }
    if (source == lane + 1 || lane == source + 1)
        note_hit(hits, source > lane ? DPP_WAVE_SHL : DPP_WAVE_SHR, lane);
    if (source == ((lane + 1) & (wave_size - 1)))
        note_hit(hits, DPP_WAVE_ROL, lane);
    if (lane == ((source + 1) & (wave_size - 1)))
        note_hit(hits, DPP_WAVE_ROR, lane);
    if (source + 1 == lane - lane % ROW_LANES)
        note_hit(hits, DPP_ROW_BCAST15, lane);
    if (source == 31 && lane > 31)
        note_hit(hits, DPP_ROW_BCAST31, lane);
}

static Lanes lanes_out_of_range(unsigned control, unsigned wave_size)
{
    unsigned amount = control % ROW_LANES;
    if (control - amount == DPP_ROW_SHL)
        return (low_bits(amount) << (ROW_LANES - amount)) * FIRST_COLUMN;
    if (control - amount == DPP_ROW_SHR)
        return low_bits(amount) * FIRST_COLUMN;
    if (control == DPP_WAVE_SHL)
        return bit(wave_size - 1);
    return control == DPP_WAVE_SHR ? 1 : 0;
}

static void list_dpp_candidates(Candidates *candidates)
{
    static const unsigned groups[] = {DPP_ROW_MIRROR, DPP_ROW_SHL,   DPP_ROW_SHR, DPP_ROW_ROR,
                                      DPP_ROW_SHARE,  DPP_ROW_XMASK, DPP_WAVE_SHL};
    unsigned wave_size = candidates->target.wave_size;
    HitsByControl hits = {0};
    FOR_EACH_LANE(lane, candidates->needed)
        FOR_EACH_LANE(source, candidates->accepts[lane])
            note_hits(hits, (unsigned)lane, (unsigned)source, wave_size);
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        for (unsigned control = groups[i]; control < groups[i] + ROW_LANES; control++) {
            Move move = plain_move(MOVE_DPP, control);
            if (hits[control - DPP_ROW_SHL] && has_move(&candidates->target, &move))
                candidates->dpp[candidates->dpp_count++] = (DppCandidate){
                    control, hits[control - DPP_ROW_SHL], lanes_out_of_range(control, wave_size)};
        }
    }
}

void list_candidates(const Request *request, const Move *first, Candidates *candidates)
{
    unsigned wave_size = request->wave_size;
    Lanes holders[MAX_LANES] = {0}; /* of each lane's value */
    for (unsigned lane = 0; lane < wave_size; lane++) {
        int source = first ? move_source(first, lane, wave_size) : (int)lane;
        if (source >= 0)
            holders[source] |= bit(lane);
    }

    candidates->target = (Target){.wave_size = wave_size, .features = request->features};
    candidates->needed = candidates->staying = candidates->zero = candidates->fill = 0;
    candidates->dpp_count = 0;
    for (unsigned lane = 0; lane < wave_size; lane++) {
        int source = (int)request->source[lane];
        Lanes accepts = 0;
        FOR_EACH_LANE(distance, source >= 0 ? request->equal_at : 0)
            accepts |= holders[(unsigned)source ^ distance];
        candidates->accepts[lane] = accepts;
        candidates->staying |= accepts & bit(lane);
        candidates->needed |= source != GETS_ANYTHING ? bit(lane) : 0;
        candidates->zero |= source == GETS_ZERO ? bit(lane) : 0;
        candidates->fill |= source == GETS_FILL ? bit(lane) : 0;
    }
    if (request->fill == FILL_ZERO)
        candidates->fill = candidates->zero;
    list_dpp_candidates(candidates);
}

/* The lanes that a fit may try. Each fit takes them in order, and skips any that conflicts. */
typedef struct Fit {
    const Candidates *candidates;
    Lanes need;
    bool in_full;
    Candidate *moves;
    unsigned count;
} Fit;

static void propose(Fit *fit, MoveKind kind, uint64_t control, Lanes served)
{
    if (fit->in_full ? served == fit->need : served != 0)
        fit->moves[fit->count++] = (Candidate){plain_move(kind, control), served};
}

static bool can_use(const Fit *fit, MoveKind kind, uint64_t control)
{
    Move move = plain_move(kind, control);
    return has_move(&fit->candidates->target, &move);
}

/* Groups of 2^bits lanes share a selector for each position, and read the group at `flip`. */
static Lanes fit_selectors(const Fit *fit, unsigned bits, unsigned flip, uint64_t *selectors)
{
    unsigned size = 1u << bits;
    Lanes options[ROW_LANES];
    for (unsigned position = 0; position < size; position++)
        options[position] = low_bits(size);
    Lanes served = 0;
    FOR_EACH_LANE(lane, fit->need) {
        unsigned position = lane & (size - 1);
        Lanes left =
            options[position] & fit->candidates->accepts[lane] >> ((lane - position) ^ flip);
        if (left) {
            options[position] = left;
            served |= (Lanes)1 << lane;
        } else if (fit->in_full) {
            return 0;
        }
    }
    /* A free lane of a quad keeps its value. Elsewhere a zero makes the constant cheaper. */
    *selectors = 0;
    for (unsigned position = 0; position < size; position++) {
        bool stays = size == BANK_LANES && has_bit(options[position], position);
        *selectors |= (uint64_t)(stays ? position : trailing_zeros(options[position]))
                      << position * bits;
    }
    return served;
}

static void fit_group(Fit *fit, MoveKind kind, uint64_t base, unsigned bits, unsigned flip)
{
    uint64_t selectors = 0;
    if (!can_use(fit, kind, base))
        return;
    Lanes served = fit_selectors(fit, bits, flip, &selectors);
    propose(fit, kind, base | selectors, served);
}

static Lanes lanes_served_by(const Fit *fit, MoveKind kind, uint64_t control)
{
    Move move = plain_move(kind, control);
    Lanes served = 0;
    FOR_EACH_LANE(lane, fit->need) {
        int source = move_source(&move, (unsigned)lane, fit->candidates->target.wave_size);
        if (has_bit(fit->candidates->accepts[lane], (unsigned)source))
            served |= (Lanes)1 << lane;
        else if (fit->in_full)
            return 0;
    }
    return served;
}

static void try_move(Fit *fit, MoveKind kind, uint64_t control)
{
    if (can_use(fit, kind, control))
        propose(fit, kind, control, lanes_served_by(fit, kind, control));
}

static void fit_fixed_dpp(Fit *fit)
{
    const Candidates *candidates = fit->candidates;
    Lanes most = 0;
    unsigned control = 0;
    for (const DppCandidate *dpp = candidates->dpp; dpp < candidates->dpp + candidates->dpp_count;
         dpp++) {
        Lanes served = served_with_zero_fill(candidates, dpp) & fit->need;
        if (fit->in_full ? served == fit->need && !most : count_bits(served) > count_bits(most)) {
            most = served;
            control = dpp->control;
        }
    }
    propose(fit, MOVE_DPP, control, most);
}

static void fit_readlane(Fit *fit)
{
    Lanes common = UINT64_MAX;
    Lanes served = 0;
    FOR_EACH_LANE(lane, fit->need) {
        if (common & fit->candidates->accepts[lane]) {
            common &= fit->candidates->accepts[lane];
            served |= (Lanes)1 << lane;
        } else if (fit->in_full) {
            return;
        }
    }
    propose(fit, MOVE_READLANE, trailing_zeros(common), served);
    if (fit->in_full)
        propose(fit, MOVE_READLANE_OR_ZERO, trailing_zeros(common), served);
}

/* The lowest lane that `lane` accepts in its own 32, counted from their start. */
static unsigned source_in_half(const Fit *fit, unsigned lane)
{
    return trailing_zeros(fit->candidates->accepts[lane] >> (lane & 32));
}

/* Each bit of the source is the lane's own, its inverse, zero or one. */
static void fit_swizzle_masks(Fit *fit)
{
    unsigned own = 31;
    unsigned inverse = 31;
    unsigned zero = 31;
    unsigned one = 31;
    Lanes served = 0;
    FOR_EACH_LANE(lane, fit->need) {
        unsigned source = source_in_half(fit, (unsigned)lane);
        unsigned flipped = source ^ (unsigned)lane;
        if (source > 31 ||
            ((own & ~flipped) | (inverse & flipped) | (zero & ~source) | (one & source)) != 31) {
            if (fit->in_full)
                return;
            continue;
        }
        own &= ~flipped;
        inverse &= flipped;
        zero &= ~source;
        one &= source;
        served |= (Lanes)1 << lane;
    }
    unsigned kept = own | inverse;
    propose(fit, MOVE_SWIZZLE,
            kept | (one & ~kept) << SWIZZLE_OR_SHIFT | (inverse & ~own) << SWIZZLE_XOR_SHIFT,
            served);
}

static void fit_swizzle_rotation(Fit *fit)
{
    Lanes moving =
        fit->need & ~fit->candidates->staying & ~fit->candidates->fill & ~fit->candidates->zero;
    unsigned lane = trailing_zeros(moving);
    if (moving)
        try_move(fit, MOVE_SWIZZLE,
                 SWIZZLE_ROTATE | (source_in_half(fit, lane) - lane) % 32 << SWIZZLE_ROTATE_SHIFT);
}

unsigned fit_moves(const Candidates *candidates, Lanes need, bool in_full, bool with_lds,
                   Candidate moves[MAX_FITTED_MOVES])
{
    Fit fit = {candidates, need, in_full, moves, 0};
    fit_group(&fit, MOVE_DPP, 0, 2, 0);
    fit_fixed_dpp(&fit);
    if (in_full && fit.count > 0)
        return fit.count; /* nothing is cheaper, or more exact */
    fit_group(&fit, MOVE_DPP8, 0, 3, 0);
    fit_group(&fit, MOVE_PERMLANE16, 0, 4, 0);
    fit_group(&fit, MOVE_PERMLANEX16, 0, 4, ROW_LANES);
    try_move(&fit, MOVE_PERMLANE64, 0);
    fit_readlane(&fit);
    for (unsigned distance = 16; distance < candidates->target.wave_size; distance *= 2) {
        try_move(&fit, MOVE_SWAP, swap_control(distance, false));
        try_move(&fit, MOVE_SWAP, swap_control(distance, true));
    }
    if (!with_lds)
        return fit.count;
    if (!target_has(&candidates->target, FEATURE_DPP))
        fit_group(&fit, MOVE_SWIZZLE, SWIZZLE_QUAD, 2, 0);
    fit_swizzle_masks(&fit);
    fit_swizzle_rotation(&fit);
    return fit.count;
}

static void add_quad_candidate(Candidates *candidates, unsigned control)
{
    for (unsigned i = 0; i < candidates->dpp_count; i++)
        if (candidates->dpp[i].control == control)
            return;
    Lanes hits = 0;
    FOR_EACH_LANE(lane, candidates->needed) {
        Lanes source = (lane & ~(Lanes)3) | (control >> lane % 4 * 2 & 3);
        hits |= (candidates->accepts[lane] >> source & 1) << lane;
    }
    candidates->dpp[candidates->dpp_count++] = (DppCandidate){control, hits, 0};
}

void add_bank_candidates(Candidates *candidates)
{
    if (!target_has(&candidates->target, FEATURE_DPP))
        return;
    if (candidates->staying)
        add_quad_candidate(candidates, DPP_IDENTITY);
    for (unsigned first = 0; first < candidates->target.wave_size; first += BANK_LANES) {
        Fit fit = {candidates, candidates->needed & low_bits(BANK_LANES) << first, true, NULL, 0};
        uint64_t control;
        if (fit_selectors(&fit, 2, 0, &control))
            add_quad_candidate(candidates, (unsigned)control);
    }
}

/* Bit 4 * row + bank is set if that bank holds one of the lanes. */
static unsigned banks_holding(Lanes lanes)
{
    lanes = (lanes | lanes >> 1 | lanes >> 2 | lanes >> 3) & 0x1111111111111111u;
    lanes = (lanes | lanes >> 3) & 0x0303030303030303u;
    lanes = (lanes | lanes >> 6) & 0x000F000F000F000Fu;
    lanes = (lanes | lanes >> 12) & 0x000000FF000000FFu;
    return (unsigned)(lanes | lanes >> 24) & 0xFFFF;
}

Candidate fit_masks(unsigned control, Lanes need, Lanes good, Lanes spared)
{
    Lanes written = need & ~spared;
    unsigned barred = banks_holding(written & ~good);
    unsigned useful = banks_holding(written) & ~barred;
    Candidate best = {0};
    for (unsigned row = 0; row < 4; row++) {
        if (!(useful >> 4 * row & FULL_MASK))
            continue;
        unsigned banks = ~barred >> 4 * row & FULL_MASK;
        unsigned rows = 0;
        for (unsigned other = 0; other < 4; other++)
            rows |= barred >> 4 * other & banks ? 0 : 1u << other;
        Lanes served = written & lanes_in_masks(rows, banks);
        if (count_bits(served) > count_bits(best.served))
            best = (Candidate){{control, MOVE_DPP, (uint8_t)rows, (uint8_t)banks, !spared}, served};
    }
    return best;
}
