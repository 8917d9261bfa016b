#include "rules/shuffle/selection/candidates.h"

#include <string.h>

#define FIRST_OF_QUADS 0x1111111111111111u
#define FIRST_OF_EIGHTS 0x0101010101010101u
#define FIRST_OF_ROWS 0x0001000100010001u
#define FIRST_OF_HALVES 0x0000000100000001u

/* For moves such as quad_perm and permlane16: the wave falls into groups of 2^bits lanes, which all
 * use the same selectors. A group reads the one whose lane numbers are its own xor `flip`. */
typedef struct Group {
    unsigned bits;
    unsigned flip;
    Lanes firsts;
} Group;

static const Group groups[GROUP_KINDS] = {[OWN_QUAD] = {2, 0, FIRST_OF_QUADS},
                                          [OWN_EIGHT] = {3, 0, FIRST_OF_EIGHTS},
                                          [OWN_ROW] = {4, 0, FIRST_OF_ROWS},
                                          [OTHER_ROW] = {4, ROW_LANES, FIRST_OF_ROWS}};

/* The lanes that accept the one `amount` above them, counted round their group of `span`. */
static Lanes hits_of_rotation(const Candidates *candidates, unsigned amount, unsigned span,
                              Lanes firsts)
{
    Lanes unwrapped = low_bits(span - amount) * firsts;
    return (candidates->by_offset[amount % MAX_LANES] & unwrapped) |
           (candidates->by_offset[(amount - span) % MAX_LANES] & ~unwrapped);
}

/* The lanes that accept lane `first` + 16 * i, for their row i. */
static Lanes hits_by_row(const Candidates *candidates, int first)
{
    Lanes hits = 0;
    for (int row = first < 0 ? ROW_LANES : 0; row < MAX_LANES; row += ROW_LANES)
        hits |= candidates->by_source[row + first] & low_bits(ROW_LANES) << row;
    return hits;
}

static inline void add_control(Candidates *candidates, unsigned control, Lanes hits,
                               Lanes out_of_range)
{
    if (hits)
        candidates->dpp[candidates->dpp_count++] = (DppCandidate){control, hits, out_of_range};
}

static bool has_control(const Candidates *candidates, unsigned control)
{
    Move move = plain_move(MOVE_DPP, control);
    return has_move(&candidates->target, &move);
}

static void add_row_shifts(Candidates *candidates)
{
    const Lanes *by_offset = candidates->by_offset;
    for (unsigned amount = 1; amount < ROW_LANES; amount++) {
        Lanes outside = by_offset[amount] ? ~(low_bits(ROW_LANES - amount) * FIRST_OF_ROWS) : 0;
        add_control(candidates, DPP_ROW_SHL + amount, by_offset[amount] & ~outside, outside);
    }
    for (unsigned amount = 1; amount < ROW_LANES; amount++) {
        Lanes hits = by_offset[MAX_LANES - amount];
        Lanes outside = hits ? low_bits(amount) * FIRST_OF_ROWS : 0;
        add_control(candidates, DPP_ROW_SHR + amount, hits & ~outside, outside);
    }
    for (unsigned amount = 1; amount < ROW_LANES; amount++)
        if (by_offset[ROW_LANES - amount] | by_offset[MAX_LANES - amount])
            add_control(candidates, DPP_ROW_ROR + amount,
                        hits_of_rotation(candidates, ROW_LANES - amount, ROW_LANES, FIRST_OF_ROWS),
                        0);
}

static void add_wave_shifts(Candidates *candidates)
{
    unsigned size = candidates->target.wave_size;
    Lanes last = bit(size - 1);
    add_control(candidates, DPP_WAVE_SHL, candidates->by_offset[1] & ~last, last);
    add_control(candidates, DPP_WAVE_ROL, hits_of_rotation(candidates, 1, size, 1), 0);
    add_control(candidates, DPP_WAVE_SHR, candidates->by_offset[MAX_LANES - 1] & ~(Lanes)1, 1);
    add_control(candidates, DPP_WAVE_ROR, hits_of_rotation(candidates, size - 1, size, 1), 0);
}

/* In order of preference. */
static void list_fixed_controls(Candidates *candidates)
{
    if (!has_control(candidates, DPP_ROW_MIRROR))
        return;
    add_control(candidates, DPP_ROW_MIRROR, candidates->by_xor[15], 0);
    add_control(candidates, DPP_ROW_HALF_MIRROR, candidates->by_xor[7], 0);
    if (has_control(candidates, DPP_ROW_BCAST15)) {
        add_control(candidates, DPP_ROW_BCAST15, hits_by_row(candidates, -1), 0);
        add_control(candidates, DPP_ROW_BCAST31, candidates->by_source[31] & ~low_bits(32), 0);
    }
    add_row_shifts(candidates);
    if (has_control(candidates, DPP_ROW_SHARE))
        for (unsigned column = 0; column < ROW_LANES; column++)
            add_control(candidates, DPP_ROW_SHARE + column, hits_by_row(candidates, (int)column),
                        0);
    if (has_control(candidates, DPP_ROW_XMASK))
        for (unsigned mask = 0; mask < ROW_LANES; mask++)
            add_control(candidates, DPP_ROW_XMASK + mask, candidates->by_xor[mask], 0);
    if (has_control(candidates, DPP_WAVE_SHL))
        add_wave_shifts(candidates);
}

static inline void accept(Candidates *candidates, size_t lane, size_t source)
{
    Lanes own = (Lanes)1 << lane;
    candidates->accepts[lane] |= (Lanes)1 << source;
    candidates->by_source[source] |= own;
    candidates->by_xor[lane ^ source] |= own;
    candidates->by_offset[(source - lane) % MAX_LANES] |= own;
}

/* Lets each reader accept every lane that holds the value it wants. There may be several, or
 * another than at first, if lanes hold equal values or `first` has moved them. */
static void accept_holders(const Request *request, const Move *first, Lanes readers,
                           Candidates *candidates)
{
    Lanes holders[MAX_LANES] = {0}; /* of each lane's value */
    signed char moved[MAX_LANES];
    if (first)
        list_move_sources(first, request->wave_size, moved);
    for (unsigned lane = 0; lane < request->wave_size; lane++)
        if (!first || moved[lane] >= 0)
            holders[first ? (unsigned)moved[lane] : lane] |= bit(lane);
    FOR_EACH_LANE(lane, readers)
        FOR_EACH_LANE(distance, request->equal_at)
            FOR_EACH_LANE(holder, holders[(unsigned)request->source[lane] ^ distance])
                accept(candidates, lane, holder);
}

static void list_groups(Candidates *candidates)
{
    const Lanes *by_xor = candidates->by_xor;
    Lanes quads[2 * ROW_LANES / BANK_LANES];
    for (size_t i = 0; i < COUNT_OF(quads); i++, by_xor += BANK_LANES)
        quads[i] = by_xor[0] | by_xor[1] | by_xor[2] | by_xor[3];
    candidates->in_group[OWN_QUAD] = quads[0];
    candidates->in_group[OWN_EIGHT] = quads[0] | quads[1];
    candidates->in_group[OWN_ROW] = quads[0] | quads[1] | quads[2] | quads[3];
    candidates->in_group[OTHER_ROW] = quads[4] | quads[5] | quads[6] | quads[7];
}

void list_candidates(const Request *request, const Move *first, Candidates *candidates)
{
    memset(candidates, 0, offsetof(Candidates, dpp));
    candidates->target = (Target){.wave_size = request->wave_size, .features = request->features};
    Lanes wave = low_bits(request->wave_size);
    Lanes readers = wave & lanes_with_source(request->source);
    if (readers != wave) {
        candidates->zero = wave & lanes_getting(request->source, GETS_ZERO);
        candidates->fill = wave & lanes_getting(request->source, GETS_FILL);
    }
    candidates->needed = readers | candidates->zero | candidates->fill;
    if (first || request->equal_at != 1)
        accept_holders(request, first, readers, candidates);
    else
        FOR_EACH_LANE(lane, readers)
            accept(candidates, lane, (size_t)request->source[lane]);
    candidates->staying = candidates->by_xor[0];
    list_groups(candidates);
    list_fixed_controls(candidates);
    candidates->fixed_count = candidates->dpp_count;
}

/* The lanes that a fit may try. Each fit takes them in order, and skips any that conflicts. */
typedef struct Fit {
    const Candidates *candidates;
    Lanes need;
    bool in_full;
    Candidate *moves;
    unsigned count;
} Fit;

static inline bool is_enough(const Fit *fit, Lanes served)
{
    return fit->in_full ? served == fit->need : served != 0;
}

static inline void propose(Fit *fit, MoveKind kind, uint64_t control, Lanes served)
{
    if (!is_enough(fit, served))
        return;
    Move move = plain_move(kind, control);
    if (has_move(&fit->candidates->target, &move))
        fit->moves[fit->count++] = (Candidate){move, served};
}

static inline bool is_one_lane(Lanes lanes)
{
    return (lanes & (lanes - 1)) == 0;
}

static Lanes fit_selectors(const Fit *fit, GroupKind kind, uint64_t *selectors)
{
    const Candidates *candidates = fit->candidates;
    const Group group = groups[kind];
    const unsigned size = 1u << group.bits;
    Lanes served = fit->need & candidates->in_group[kind];
    *selectors = 0;
    for (unsigned position = 0; position < size; position++) {
        Lanes options = low_bits(size);
        Lanes rest = served & group.firsts << position;
        for (; rest && !is_one_lane(options); rest &= rest - 1) {
            unsigned lane = trailing_zeros(rest);
            Lanes left = options & candidates->accepts[lane] >> ((lane - position) ^ group.flip);
            if (left)
                options = left;
            else
                served &= ~bit(lane);
        }
        /* Where there is a choice, a lane of a quad reads itself. Other moves take the lowest
         * selector, since a smaller constant may be cheaper. */
        bool stays = kind == OWN_QUAD && has_bit(options, position);
        unsigned selector = stays ? position : trailing_zeros(options);
        served &= ~rest | candidates->by_xor[position ^ selector ^ group.flip];
        if (fit->in_full && served != fit->need)
            return 0;
        *selectors |= (uint64_t)selector << position * group.bits;
    }
    return served;
}

static inline void fit_group(Fit *fit, MoveKind kind, uint64_t base, GroupKind group)
{
    uint64_t selectors;
    if (!is_enough(fit, fit->need & fit->candidates->in_group[group]))
        return;
    Lanes served = fit_selectors(fit, group, &selectors);
    propose(fit, kind, base | selectors, served);
}

static void fit_listed_dpp(Fit *fit, unsigned count)
{
    const Candidates *candidates = fit->candidates;
    const DppCandidate *dpp = candidates->dpp;
    const DppCandidate *end = dpp + count;
    if (fit->in_full) {
        while (dpp < end && (fit->need & ~served_with_zero_fill(candidates, dpp)))
            dpp++;
        if (dpp < end)
            propose(fit, MOVE_DPP, dpp->control, fit->need);
        return;
    }
    Lanes most = 0;
    unsigned control = 0;
    for (unsigned size = 0; dpp < end; dpp++) {
        Lanes served = served_with_zero_fill(candidates, dpp) & fit->need;
        if ((served & ~most) && count_bits(served) > size) {
            most = served;
            size = count_bits(served);
            control = dpp->control;
        }
    }
    propose(fit, MOVE_DPP, control, most);
}

static void fit_readlane(Fit *fit)
{
    const Candidates *candidates = fit->candidates;
    Lanes common = UINT64_MAX;
    Lanes served = 0;
    Lanes rest = fit->need;
    for (; rest && !is_one_lane(common); rest &= rest - 1) {
        unsigned lane = trailing_zeros(rest);
        if (common & candidates->accepts[lane]) {
            common &= candidates->accepts[lane];
            served |= bit(lane);
        } else if (fit->in_full) {
            return;
        }
    }
    unsigned source = trailing_zeros(common) % MAX_LANES;
    served |= rest & candidates->by_source[source];
    propose(fit, MOVE_READLANE, source, served);
    if (fit->in_full)
        propose(fit, MOVE_READLANE_OR_ZERO, source, served);
}

/* Each lane reads the lower lane of its pair, or the upper. */
static inline void fit_swaps(Fit *fit, unsigned distance, Lanes lower)
{
    Lanes staying = fit->need & fit->candidates->staying;
    Lanes crossing = fit->need & fit->candidates->by_xor[distance];
    propose(fit, MOVE_SWAP, swap_control(distance, false), (staying & lower) | (crossing & ~lower));
    propose(fit, MOVE_SWAP, swap_control(distance, true), (staying & ~lower) | (crossing & lower));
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
    const Candidates *candidates = fit->candidates;
    Lanes moving = fit->need & ~candidates->staying & ~candidates->fill & ~candidates->zero;
    if (!moving)
        return;
    unsigned lane = trailing_zeros(moving);
    unsigned amount = (source_in_half(fit, lane) - lane) % 32;
    propose(fit, MOVE_SWIZZLE, SWIZZLE_ROTATE | amount << SWIZZLE_ROTATE_SHIFT,
            fit->need & hits_of_rotation(candidates, amount, 32, FIRST_OF_HALVES));
}

unsigned fit_moves(const Candidates *candidates, Demands demands, Candidate moves[MAX_FITTED_MOVES])
{
    const Target *target = &candidates->target;
    Fit fit = {candidates, demands.need, demands.in_full, moves, 0};
    fit_group(&fit, MOVE_DPP, 0, OWN_QUAD);
    fit_listed_dpp(&fit, demands.dpp_count);
    if (fit.in_full && fit.count > 0)
        return fit.count; /* nothing is cheaper, or more exact */
    if (target_has(target, FEATURE_DPP8))
        fit_group(&fit, MOVE_DPP8, 0, OWN_EIGHT);
    if (target_has(target, FEATURE_PERMLANE16)) {
        fit_group(&fit, MOVE_PERMLANE16, 0, OWN_ROW);
        fit_group(&fit, MOVE_PERMLANEX16, 0, OTHER_ROW);
    }
    propose(&fit, MOVE_PERMLANE64, 0, fit.need & candidates->by_xor[32]);
    fit_readlane(&fit);
    if (target_has(target, FEATURE_PERMLANE16_SWAP))
        fit_swaps(&fit, 16, low_bits(16) * FIRST_OF_HALVES);
    if (target_has(target, FEATURE_PERMLANE32_SWAP) && target->wave_size == 64)
        fit_swaps(&fit, 32, low_bits(32));
    if (!demands.with_lds)
        return fit.count;
    if (!target_has(target, FEATURE_DPP))
        fit_group(&fit, MOVE_SWIZZLE, SWIZZLE_QUAD, OWN_QUAD);
    fit_swizzle_masks(&fit);
    fit_swizzle_rotation(&fit);
    return fit.count;
}

static void add_quad_candidate(Candidates *candidates, unsigned control)
{
    for (unsigned i = candidates->fixed_count; i < candidates->dpp_count; i++)
        if (candidates->dpp[i].control == control)
            return;
    Lanes hits = 0;
    for (unsigned position = 0; position < BANK_LANES; position++)
        hits |= candidates->by_xor[position ^ (control >> 2 * position & 3)] & FIRST_OF_QUADS
                                                                                   << position;
    add_control(candidates, control, hits, 0);
}

void add_bank_candidates(Candidates *candidates)
{
    if (candidates->has_banks || !target_has(&candidates->target, FEATURE_DPP))
        return;
    candidates->has_banks = true;
    if (candidates->staying)
        add_quad_candidate(candidates, DPP_IDENTITY);
    Lanes unserved = candidates->needed & ~candidates->in_group[OWN_QUAD];
    FOR_EACH_LANE(first, banks_holding(candidates->needed) & ~banks_holding(unserved)) {
        Fit fit = {candidates, candidates->needed & low_bits(BANK_LANES) << first, true, NULL, 0};
        uint64_t control;
        fit_selectors(&fit, OWN_QUAD, &control);
        add_quad_candidate(candidates, (unsigned)control);
    }
}

/* Bit i stands for the lane at i * `stride`, of four. */
static inline unsigned gather_four(Lanes lanes, unsigned stride)
{
    lanes |= lanes >> (stride - 1);
    return (unsigned)(lanes | lanes >> 2 * (stride - 1)) & FULL_MASK;
}

Candidate fit_masks(unsigned control, Lanes need, Lanes good, Lanes spared)
{
    const Lanes banks_of_row = FIRST_OF_QUADS & low_bits(ROW_LANES);
    Lanes written = need & ~spared;
    Lanes barred = banks_holding(written & ~good);
    Lanes useful = banks_holding(written) & ~barred;
    Lanes best_banks = 0;
    Lanes best_rows = 0;
    Lanes most = 0;
    for (Lanes rest = barred; useful; useful >>= ROW_LANES, rest >>= ROW_LANES) {
        Lanes banks = ~rest & banks_of_row;
        if (!(useful & banks_of_row) || banks == best_banks)
            continue;
        /* Tests all rows at once: adding 0x7FFF to a row sets its top bit if these banks hold a
         * barred lane. */
        Lanes clashes = (barred & banks * FIRST_OF_ROWS) + low_bits(ROW_LANES - 1) * FIRST_OF_ROWS;
        Lanes rows = ~clashes >> (ROW_LANES - 1) & FIRST_OF_ROWS;
        Lanes served = written & rows * banks * low_bits(BANK_LANES);
        if (!most || count_bits(served) > count_bits(most)) {
            most = served;
            best_banks = banks;
            best_rows = rows;
        }
    }
    return (Candidate){{control, MOVE_DPP, (uint8_t)gather_four(best_rows, ROW_LANES),
                        (uint8_t)gather_four(best_banks, BANK_LANES), !spared},
                       most};
}
