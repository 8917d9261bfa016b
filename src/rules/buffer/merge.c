/* Loads of adjacent dwords of one buffer become one load. */
#include "analysis/base_offset.h"
#include "analysis/placement.h"
#include "engine/elements.h"
#include "rules/buffer/buffer.h"
#include "rules/catalogue.h"
#include "rules/operand_match.h"
#include "support/bits.h"

#include <stdlib.h>

enum {
    MAX_VECTOR_DWORDS = 4,
    MAX_SCALAR_DWORDS = 16,
    /* Counted in loads. Hoisting a load further keeps its registers busy for too long. */
    MAX_DISTANCE = 16
};

/* A load at `start` bytes from a base. */
typedef struct Piece {
    uint64_t hash; /* of all but `start` */
    uint32_t start;
    uint32_t call;  /* in the rule's array */
    uint32_t group; /* the first piece with this hash, so that sorting does not follow addresses */
    uint32_t epoch; /* 0 in unreachable code */
    uint8_t dwords;
    bool never_wraps;
} Piece;

typedef struct Pieces {
    Rewriter *rw;
    const Call *calls;
    VEC(Piece) list;
} Pieces;

static BaseOffset offset_of(Rewriter *rw, const Call *call)
{
    return split_address(facts_of(rw), operand(call, ROLE_OFFSET));
}

static uint64_t offset_bit(const Call *call)
{
    return bit(position_of(call, ROLE_OFFSET));
}

static unsigned max_dwords(const Call *call)
{
    return is_scalar_load(call) ? MAX_SCALAR_DWORDS : MAX_VECTOR_DWORDS;
}

/* The back end copies a scalar that reaches a phi to a vector register once for all its users,
 * but an element of a wider load once for each. */
static bool is_better_alone(const Call *call)
{
    if (!is_scalar_load(call) || is_vector_type(result_type(call)))
        return false;
    FOR_EACH_USE(use, call->value)
        if (LLVMIsAPHINode(LLVMGetUser(use)))
            return true;
    return false;
}

static void add_piece(Pieces *pieces, size_t index)
{
    const Call *call = &pieces->calls[index];
    unsigned dwords = element_count(result_type(call));
    if (dwords >= max_dwords(call) || element_bits(result_type(call)) != 32 ||
        may_be_swizzled(pieces->rw, call) || LLVMGetNumOperandBundles(call->value) > 0 ||
        is_better_alone(call))
        return;
    BaseOffset address = offset_of(pieces->rw, call);
    Piece piece = {.start = (uint32_t)address.offset,
                   .call = (uint32_t)index,
                   .dwords = (uint8_t)dwords,
                   .never_wraps = address.never_wraps};
    piece.hash = hash_step(hash_call(call, offset_bit(call)),
                           (uintptr_t)LLVMGetInstructionParent(call->value));
    piece.hash = hash_step(piece.hash, (uintptr_t)address.base);
    VEC_PUSH(facts_of(pieces->rw)->memory, &pieces->list, piece);
}

/* Groups the pieces, and keeps those that touch another. Most functions are done after this. */
static void keep_adjacent(Pieces *pieces)
{
    Memory *memory = facts_of(pieces->rw)->memory;
    Map edges = {0};
    Map groups = {0};
    const uint64_t starts_here = 1;
    const uint64_t ends_here = 2;
    for (size_t i = 0; i < pieces->list.count; i++) {
        const Piece *piece = &pieces->list.items[i];
        for (uint32_t is_end = 0; is_end < 2; is_end++) {
            uint32_t at = piece->start + is_end * piece->dwords * DWORD_BYTES;
            MapValue *edge = map_insert(memory, &edges, hash_key(hash_step(piece->hash, at)));
            if (edge)
                edge->number |= is_end ? ends_here : starts_here;
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < pieces->list.count && !memory->failed; i++) {
        Piece piece = pieces->list.items[i];
        uint32_t end = piece.start + piece.dwords * DWORD_BYTES;
        if (!(map_find(&edges, hash_key(hash_step(piece.hash, piece.start)))->number & ends_here) &&
            !(map_find(&edges, hash_key(hash_step(piece.hash, end)))->number & starts_here))
            continue;
        MapValue *group = map_insert(memory, &groups, hash_key(piece.hash));
        if (group && group->number == 0)
            group->number = kept + 1;
        piece.group = group ? (uint32_t)group->number : 0;
        pieces->list.items[kept++] = piece;
    }
    pieces->list.count = kept;
    map_clear(&edges);
    map_clear(&groups);
}

static bool find_epochs(Pieces *pieces)
{
    Facts *facts = facts_of(pieces->rw);
    Placement *places = memory_allocate(facts->memory, pieces->list.count, sizeof(Placement));
    if (!places)
        return false;
    for (size_t i = 0; i < pieces->list.count; i++)
        places[i].read = pieces->calls[pieces->list.items[i].call].value;
    bool placed = place_reads(facts, places, pieces->list.count);
    for (size_t i = 0; i < pieces->list.count; i++)
        pieces->list.items[i].epoch = places[i].order ? places[i].epoch : 0;
    free(places);
    return placed;
}

static int compare_pieces(const void *first, const void *second)
{
    const Piece *a = first;
    const Piece *b = second;
    const uint32_t left[] = {a->group, a->epoch, a->start, a->call};
    const uint32_t right[] = {b->group, b->epoch, b->start, b->call};
    for (size_t i = 0; i < COUNT_OF(left); i++)
        if (left[i] != right[i])
            return left[i] < right[i] ? -1 : 1;
    return 0;
}

/* An offset is looked at anew, since an earlier merge may have replaced its base. */
static bool continues(Pieces *pieces, const Piece *before, Piece *piece)
{
    if (piece->group != before->group || piece->epoch != before->epoch ||
        piece->start != (uint64_t)before->start + (uint64_t)before->dwords * DWORD_BYTES ||
        is_erased(pieces->rw, piece->call))
        return false;
    const Call *call = &pieces->calls[piece->call];
    const Call *previous = &pieces->calls[before->call];
    return offset_of(pieces->rw, previous).base == offset_of(pieces->rw, call).base &&
           same_call(call, previous, offset_bit(call)) &&
           LLVMGetInstructionParent(call->value) == LLVMGetInstructionParent(previous->value);
}

static bool is_loadable(Rewriter *rw, const Call *call, unsigned dwords)
{
    /* Before gfx12 three scalar dwords are loaded as four. */
    if (dwords == 3 && is_scalar_load(call))
        return target_of(rw)->generation >= 12;
    return loadable_count(rw, call, dwords) == dwords;
}

/* How many pieces from `run` on make the widest load. */
static size_t longest_run(Pieces *pieces, Piece *run, size_t available)
{
    const Call *call = &pieces->calls[run->call];
    unsigned dwords = run->dwords;
    uint32_t earliest = run->call;
    uint32_t latest = run->call;
    size_t best = 1;
    for (size_t i = 1; i < available && continues(pieces, &run[i - 1], &run[i]); i++) {
        dwords += run[i].dwords;
        earliest = run[i].call < earliest ? run[i].call : earliest;
        latest = run[i].call > latest ? run[i].call : latest;
        if (dwords > max_dwords(call) || latest - earliest > MAX_DISTANCE)
            break;
        if (is_loadable(pieces->rw, call, dwords))
            best = i + 1;
    }
    return best;
}

static bool all_say_no_wrap(const Piece *run, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!run[i].never_wraps)
            return false;
    return true;
}

/* The back end folds the constant into a scalar load only if the sum cannot wrap. */
static LLVMValueRef build_offset(Edit *edit, LLVMValueRef base, LLVMValueRef start,
                                 bool never_wraps)
{
    if (!base || LLVMIsNull(start))
        return base ? base : start;
    return (never_wraps ? LLVMBuildNUWAdd : LLVMBuildAdd)(builder_of(edit), base, start, "");
}

/* A piece past a wrap would be in bounds alone, and out of bounds in the merged load. */
static bool cannot_wrap(Rewriter *rw, LLVMValueRef base, const Piece *run, size_t count)
{
    return !base || all_say_no_wrap(run + 1, count - 1) ||
           wrap_together(facts_of(rw), base, run->start, run[count - 1].start);
}

/* load(offset), load(offset + 4)  =>  <2 x float> load(offset) */
static void merge_run(Pieces *pieces, const Piece *run, size_t count)
{
    Rewriter *rw = pieces->rw;
    const Piece *earliest = run;
    unsigned dwords = 0;
    for (size_t i = 0; i < count; i++) {
        earliest = run[i].call < earliest->call ? &run[i] : earliest;
        dwords += run[i].dwords;
    }
    const Call *leader = &pieces->calls[earliest->call];
    BaseOffset offset = offset_of(rw, leader);
    focus_on(rw, leader->value);
    if (!cannot_wrap(rw, offset.base, run, count))
        rely_on(rw, ASSUME_NO_OFFSET_WRAP);
    describe(rw, "merge %zu loads into one of %u dwords", count, dwords);
    Edit *edit = begin_edit(rw);
    if (!edit)
        return;

    CallPlan plan = plan_copy(leader);
    plan.result_type = LLVMVectorType(element_type(result_type(leader)), dwords);
    plan.new_result = true;
    LLVMValueRef start = constant_i32(rw, run->start);
    if (earliest != run || offset.has_flags)
        plan_replace(&plan, ROLE_OFFSET,
                     build_offset(edit, offset.base, start, all_say_no_wrap(run, count)));
    LLVMValueRef merged = emit_plan(edit, &plan);
    for (unsigned i = 0, next = 0; i < count; i++) {
        Element elements[MAX_SCALAR_DWORDS];
        for (unsigned e = 0; e < run[i].dwords; e++)
            elements[e] = (Element){merged, next++};
        if (&run[i] != earliest)
            keep_shared_claims(edit, merged, pieces->calls[run[i].call].value);
        replace_with_elements(edit, pieces->calls[run[i].call].value, elements);
    }
    end_edit(edit);
}

static void merge_adjacent_loads(Rewriter *rw, const Call *calls, size_t count)
{
    Pieces pieces = {.rw = rw, .calls = calls};
    for (size_t i = 0; count > 1 && i < count; i++)
        add_piece(&pieces, i);
    if (pieces.list.count > 1)
        keep_adjacent(&pieces);
    if (pieces.list.count > 1 && find_epochs(&pieces)) {
        Piece *list = pieces.list.items;
        qsort(list, pieces.list.count, sizeof(Piece), compare_pieces);
        for (size_t i = 0, length; i < pieces.list.count; i += length) {
            bool is_usable = list[i].epoch != 0 && !is_erased(rw, list[i].call);
            length = is_usable ? longest_run(&pieces, &list[i], pieces.list.count - i) : 1;
            if (length > 1)
                merge_run(&pieces, &list[i], length);
        }
    }
    VEC_FREE(&pieces.list);
}

const Rule rule_buffer_merge = {
    .info = {"buffer.merge", "load adjacent dwords at once",
             "Plain or scalar loads of 32-bit elements, close together in one block, become one "
             "load when their offsets are adjacent, all other operands agree, the buffer is not "
             "swizzled, and nothing between them may write global memory or order memory. The "
             "offset must be known not to wrap between them, or no-offset-wrap must be assumed."},
    .phase = PHASE_MERGE,
    .families = FAMILY(BUFFER_LOAD) | FAMILY(SCALAR_LOAD),
    .may_assume = ASSUME_NO_OFFSET_WRAP,
    .apply_to_function = merge_adjacent_loads,
};
