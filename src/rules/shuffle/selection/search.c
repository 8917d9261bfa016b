/* A sequence is a base move under at most two layers. A layer gives some lanes their final value:
 * it is a DPP move that leaves the other lanes as they are, or a select under a constant mask.
 * The search peels layers off from the top until one move serves the lanes that are left. Where
 * lanes are known to be active, it tries again behind each of a few first moves. */
#include "rules/shuffle/selection/search.h"

#include "rules/shuffle/selection/candidates.h"

#include <string.h>

enum {
    MAX_LAYERS = 2,
    MAX_BRANCHES = 4, /* of each kind of layer */
    CHEAPEST_MOVE = INSTRUCTION - FUSION_BONUS
};

typedef enum LayerKind {
    LAYER_OVERLAY,
    LAYER_SELECT_MOVE,
    LAYER_SELECT_SOURCE,
    LAYER_SELECT_FILL
} LayerKind;

typedef struct Layer {
    LayerKind kind;
    Candidate candidate;
} Layer;

typedef struct SequenceSearch {
    const Request *request;
    Candidates *candidates;
    unsigned dpp_count; /* of those that are in use */
    Lanes fill;         /* these want the fill, be it 0 or not */
    Sequence prefix;    /* the first moves, whose result the candidates are about */
    Layer layers[MAX_LAYERS];
    Sequence *best;
    bool found;
} SequenceSearch;

/* What candidates depend on. Many requests differ only in their costs. It has no padding. */
typedef struct MapKey {
    signed char source[MAX_LANES];
    uint64_t equal_at;
    uint64_t features;
    uint64_t wave_size;
} MapKey;

typedef struct RememberedCandidates {
    MapKey key;
    Candidates candidates;
} RememberedCandidates;

typedef struct RememberedSequence {
    Request request;
    Sequence sequence;
    bool found;
} RememberedSequence;

/* Past MAX_STEPS only the count grows, and `consider` then refuses the sequence. */
static uint8_t append(Sequence *sequence, Move move, uint8_t input, uint8_t fill)
{
    if (sequence->count < MAX_STEPS)
        sequence->steps[sequence->count] = (Step){move, input, fill};
    return (uint8_t)(FROM_STEP + sequence->count++);
}

static void add_layer(const Request *request, Sequence *sequence, const Layer *layer,
                      uint8_t source)
{
    uint8_t below = sequence->result;
    if (layer->kind == LAYER_OVERLAY) {
        Move move = layer->candidate.move;
        /* With bound_ctrl the move fills with 0, so the back end could not fuse it into an
         * operation that has another identity. */
        if (below == FROM_FILL && request->fill_fuses && request->fill != FILL_ZERO)
            move.zero_fills = false;
        sequence->result = append(sequence, move, source, below);
        return;
    }
    uint8_t above = layer->kind == LAYER_SELECT_FILL ? FROM_FILL : source;
    if (layer->kind == LAYER_SELECT_MOVE)
        above = append(sequence, layer->candidate.move, source, FROM_NOWHERE);
    sequence->result =
        append(sequence, plain_move(MOVE_SELECT, layer->candidate.served), above, below);
}

/* `base` is the prefix and the move, if any, that goes under the layers. */
static void consider(SequenceSearch *search, Sequence *base, unsigned layer_count)
{
    const Request *request = search->request;
    while (layer_count-- > 0)
        add_layer(request, base, &search->layers[layer_count], search->prefix.result);
    if (base->count > request->max_steps)
        return;
    base->cost = cost_of_sequence(request, base);
    if (base->cost.size > request->max_size ||
        (search->found && base->cost.total >= search->best->cost.total))
        return;
    bool gives_zeros;
    if (!confirm_sequence(request, base, &gives_zeros))
        return;
    /* Of two that cost the same, the one that is more like ds.bpermute wins. */
    base->cost.total += !gives_zeros;
    if (search->found && base->cost.total >= search->best->cost.total)
        return;
    *search->best = *base;
    search->found = true;
}

static bool can_afford(const SequenceSearch *search, Cost cost)
{
    return cost.size <= search->request->max_size &&
           (!search->found || cost.total < search->best->cost.total);
}

static void try_bases(SequenceSearch *search, Lanes need, unsigned depth, Cost spent)
{
    const Candidates *candidates = search->candidates;
    Sequence base;
    if (!(need & ~candidates->staying) || !(need & ~search->fill)) {
        base = search->prefix;
        if (need & ~candidates->staying)
            base.result = FROM_FILL;
        consider(search, &base, depth);
    }
    /* Every layer waits for a move below it. */
    spent = add_costs(spent, cost_of_size(depth * search->request->costs->delay_slot));
    if (depth >= search->request->max_steps ||
        !can_afford(search, add_costs(spent, cost_of_size(CHEAPEST_MOVE))))
        return;
    Candidate moves[MAX_FITTED_MOVES];
    Move swizzle = plain_move(MOVE_SWIZZLE, 0);
    bool with_lds = search->request->may_use_lds &&
                    can_afford(search, add_costs(spent, cost_of_move(search->request, &swizzle)));
    unsigned count =
        fit_moves(candidates, (Demands){need, search->dpp_count, true, with_lds}, moves);
    for (unsigned i = 0; i < count; i++) {
        base = search->prefix;
        base.result = append(&base, moves[i].move, base.result, FROM_NOWHERE);
        consider(search, &base, depth);
        /* Without bound_ctrl it cannot fuse, and so needs no guard. */
        if (moves[i].move.kind == MOVE_DPP && depth == 0 && search->request->guard_size) {
            base.steps[base.count - 1].move.zero_fills = false;
            consider(search, &base, depth);
        }
    }
}

/* The layers that serve the most lanes, best first. */
typedef struct Shortlist {
    Candidate layers[MAX_BRANCHES];
    unsigned sizes[MAX_BRANCHES];
    unsigned count;
} Shortlist;

static void shortlist(Shortlist *list, const Candidate *candidate, Lanes need)
{
    if (candidate->served == need)
        return;
    unsigned size = count_bits(candidate->served);
    unsigned at = 0;
    for (; at < list->count && list->sizes[at] >= size; at++)
        if (list->layers[at].served == candidate->served &&
            list->layers[at].move.zero_fills >= candidate->move.zero_fills)
            return;
    if (at == MAX_BRANCHES)
        return;
    list->count += list->count < MAX_BRANCHES;
    for (unsigned i = list->count - 1; i > at; i--) {
        list->layers[i] = list->layers[i - 1];
        list->sizes[i] = list->sizes[i - 1];
    }
    list->layers[at] = *candidate;
    list->sizes[at] = size;
}

static inline void list_overlay(Shortlist *list, unsigned control, Lanes need, Lanes good,
                                Lanes spared)
{
    if (!has_good_bank(need & ~spared, good))
        return;
    Candidate overlay = fit_masks(control, need, good, spared);
    shortlist(list, &overlay, need);
}

static void list_overlays(const SequenceSearch *search, Lanes need, Shortlist *list)
{
    const Candidates *candidates = search->candidates;
    const DppCandidate *end = candidates->dpp + search->dpp_count;
    list->count = 0;
    for (const DppCandidate *dpp = candidates->dpp; dpp < end; dpp++) {
        if (!(dpp->hits & need))
            continue;
        list_overlay(list, dpp->control, need, served_with_zero_fill(candidates, dpp), 0);
        if (dpp->out_of_range & need)
            list_overlay(list, dpp->control, need, dpp->hits, dpp->out_of_range);
    }
}

static void list_selected_moves(const SequenceSearch *search, Lanes need, Shortlist *list)
{
    Candidate moves[MAX_FITTED_MOVES];
    Demands demands = {need, search->dpp_count, false, search->request->may_use_lds};
    unsigned count = fit_moves(search->candidates, demands, moves);
    list->count = 0;
    for (unsigned i = 0; i < count; i++)
        shortlist(list, &moves[i], need);
}

static void solve(SequenceSearch *search, Lanes need, unsigned depth, Cost spent);

static void try_layer(SequenceSearch *search, Layer layer, Lanes need, unsigned depth, Cost spent)
{
    const Request *request = search->request;
    if (!layer.candidate.served || layer.candidate.served == need)
        return;
    Move select = plain_move(MOVE_SELECT, layer.candidate.served);
    if (layer.kind == LAYER_OVERLAY)
        spent = add_costs(spent, cost_of_size(CHEAPEST_MOVE));
    else
        spent = add_costs(spent, cost_of_move(request, &select));
    if (layer.kind == LAYER_SELECT_MOVE && layer.candidate.move.kind != MOVE_SWAP)
        spent = add_costs(spent, cost_of_move(request, &layer.candidate.move));
    if (!can_afford(search, spent))
        return;
    search->layers[depth] = layer;
    solve(search, need & ~layer.candidate.served, depth + 1, spent);
}

/* Recurs through try_layer, at most MAX_LAYERS deep. */
static void solve(SequenceSearch *search, Lanes need, unsigned depth, Cost spent)
{
    const Request *request = search->request;
    Candidates *candidates = search->candidates;
    try_bases(search, need, depth, spent);
    if (depth == MAX_LAYERS || depth >= request->max_steps ||
        !can_afford(search, add_costs(spent, cost_of_size(INSTRUCTION))))
        return;
    /* Without room for a move below it, a layer can only lie on the source or the fill. */
    if (depth + 1 == request->max_steps && !(need & (candidates->staying | search->fill)))
        return;
    if (depth == 0 && request->max_steps > 1) {
        add_bank_candidates(candidates);
        search->dpp_count = candidates->dpp_count;
    }
    Shortlist list;
    list_overlays(search, need, &list);
    for (unsigned i = 0; i < list.count; i++)
        try_layer(search, (Layer){LAYER_OVERLAY, list.layers[i]}, need, depth, spent);
    try_layer(search, (Layer){LAYER_SELECT_SOURCE, {.served = need & candidates->staying}}, need,
              depth, spent);
    try_layer(search, (Layer){LAYER_SELECT_FILL, {.served = need & search->fill}}, need, depth,
              spent);

    Move select = plain_move(MOVE_SELECT, 0);
    Cost least = add_costs(cost_of_move(request, &select), cost_of_size(2 * INSTRUCTION));
    if (!can_afford(search, add_costs(spent, least)))
        return;
    list_selected_moves(search, need, &list);
    for (unsigned i = 0; i < list.count; i++)
        try_layer(search, (Layer){LAYER_SELECT_MOVE, list.layers[i]}, need, depth, spent);
}

static void solve_with(SequenceSearch *search, Candidates *candidates, Cost spent)
{
    search->candidates = candidates;
    search->dpp_count = candidates->fixed_count;
    search->fill = search->request->fill == FILL_ZERO ? candidates->zero : candidates->fill;
    solve(search, candidates->needed, 0, spent);
}

static void try_first_moves(SequenceSearch *search)
{
    static const struct {
        MoveKind kind;
        uint64_t control;
    } firsts[] = {
        {MOVE_PERMLANE64, 0},
        {MOVE_PERMLANEX16, 0xFEDCBA9876543210u},
        {MOVE_DPP, DPP_ROW_HALF_MIRROR},
        {MOVE_DPP, DPP_ROW_MIRROR},
        {MOVE_DPP, DPP_ROW_ROR + 8},
        {MOVE_DPP, DPP_WAVE_ROL},
        {MOVE_DPP, DPP_WAVE_ROR},
    };
    const Target target = search->candidates->target;
    Candidates candidates;
    for (size_t i = 0; i < COUNT_OF(firsts); i++) {
        Move first = plain_move(firsts[i].kind, firsts[i].control);
        if (!has_move(&target, &first) ||
            !can_afford(search, cost_of_size(INSTRUCTION + CHEAPEST_MOVE)))
            continue;
        search->prefix = (Sequence){0};
        search->prefix.result = append(&search->prefix, first, FROM_SOURCE, FROM_NOWHERE);
        Cost spent = cost_of_sequence(search->request, &search->prefix);
        if (!can_afford(search, spent))
            continue;
        list_candidates(search->request, &first, &candidates);
        solve_with(search, &candidates, spent);
    }
}

/* NULL when out of memory. */
static Candidates *candidates_of(Facts *facts, const Request *request)
{
    MapKey key = {.equal_at = request->equal_at,
                  .features = request->features,
                  .wave_size = request->wave_size};
    memcpy(key.source, request->source, sizeof key.source);
    bool is_new;
    RememberedCandidates *entry = memo_find(facts->memory, &facts->lanes.candidates, &key,
                                            sizeof key, sizeof *entry, &is_new);
    if (is_new)
        list_candidates(request, NULL, &entry->candidates);
    return entry ? &entry->candidates : NULL;
}

static bool search_for(Facts *facts, const Request *request, Sequence *best)
{
    Candidates *candidates = candidates_of(facts, request);
    if (!candidates)
        return false;
    SequenceSearch search; /* too large to clear */
    search.request = request;
    search.prefix = (Sequence){.result = FROM_SOURCE};
    search.best = best;
    search.found = false;
    solve_with(&search, candidates, (Cost){0});
    if (request->active && request->max_steps > 1)
        try_first_moves(&search);
    return search.found;
}

static const Sequence *search_once(Facts *facts, const Request *request)
{
    bool is_new;
    RememberedSequence *entry = memo_find(facts->memory, &facts->lanes.sequences, request,
                                          sizeof *request, sizeof *entry, &is_new);
    if (is_new)
        entry->found = search_for(facts, request, &entry->sequence);
    return entry && entry->found ? &entry->sequence : NULL;
}

const Sequence *find_sequence(Facts *facts, const Request *request)
{
    /* Most maps take one instruction. Ask for that first, in a request without the details, so that
     * many calls share the cached answer. */
    Request short_request = *request;
    short_request.max_size = INSTRUCTION;
    short_request.repeats = 1;
    short_request.may_use_lds = false;
    short_request.max_steps = 1;
    if ((request->fill != FILL_ZERO || request->fill_fuses) && request->if_inactive != GETS_FILL &&
        !memchr(request->source, GETS_FILL, MAX_LANES) &&
        !memchr(request->source, GETS_ZERO, MAX_LANES)) {
        short_request.fill = FILL_ZERO;
        short_request.fill_fuses = false;
    }
    const Sequence *sequence = search_once(facts, &short_request);
    if (sequence && sequence->cost.size <= request->max_size && !uses_move(sequence, MOVE_READLANE))
        return sequence;
    return search_once(facts, request);
}

static bool reads_one_lane(const Sequence *sequence)
{
    return uses_move(sequence, MOVE_READLANE) || uses_move(sequence, MOVE_READLANE_OR_ZERO);
}

/* If a readlane turns out to need a guard, other moves may be chosen. So ask of both sequences
 * whether they can fuse. */
static bool may_fuse_either_way(Facts *facts, Request request, const Sequence *unguarded)
{
    request.guards_scalar = true;
    const Sequence *guarded = find_sequence(facts, &request);
    return ends_in_fusing_form(&request, unguarded) ||
           (guarded && ends_in_fusing_form(&request, guarded));
}

bool presume_fusion(Rewriter *rw, const Call *call, Sharing sharing, Request *request)
{
    /* The cost of any other call depends on whether it fuses itself, so nothing can be presumed. */
    if (!in_families(call->intrinsic, INDEXED_SHUFFLES | FAMILY(SWIZZLE)))
        return false;
    limit_size(request, cost_of_call(rw, call, request, sharing));
    request->may_use_lds = call->intrinsic->family != FAMILY_SWIZZLE;
    request->user_fuses = true;
    request->guard_size = 0;
    const Sequence *at_best = find_sequence(facts_of(rw), request);
    if (at_best && reads_one_lane(at_best))
        return !may_fuse_either_way(facts_of(rw), *request, at_best);
    if (!at_best || !ends_in_fusing_form(request, at_best))
        return true;
    request->user_fuses = false;
    request->guard_size = request->costs->guard_wait;
    const Sequence *at_worst = find_sequence(facts_of(rw), request);
    /* Without a swizzle, what is no longer than the call is also cheaper. */
    return at_worst && has_same_steps(at_best, at_worst) && !uses_move(at_worst, MOVE_SWIZZLE);
}
