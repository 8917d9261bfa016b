/* Votes whose answer may be known: in a full wave, on a hidden constant, or from an earlier one. */
#include "shapes/shapes.h"

static Value ballot(Generator *g, Value condition)
{
    Type type = g->target.wave_size == 32 && chance(g, 60) ? I32 : I64;
    return emit_amdgcn(g, type, "ballot(%V)", condition);
}

void shape_active_mask(Generator *g)
{
    Value mask = emit_amdgcn(g, I64, "ballot(i1 true)");
    Value low = emit_amdgcn(g, I32, "mbcnt.lo(%V, i32 0)", emit(g, I32, "trunc %V to i32", mask));
    Value high = emit(g, I32, "trunc %V to i32", emit(g, I64, "lshr %V, 32", mask));
    Value rank = emit_amdgcn(g, I32, "mbcnt.hi(%V, %V)", high, low);
    perhaps_interrupt(g);
    if (chance(g, 70))
        publish(g, shuffle_from(g, any_value(g, I32), emit(g, I32, "xor %V, {1|2|8|16}", rank)));
    publish(g, rank);
}

static Value any_lane_has(Generator *g, Value word)
{
    Value hidden = emit(g, I32, "call i32 asm {sideeffect|} \"\", \"=v,0\"(%V)", word);
    if (chance(g, 10))
        observe(g, hidden);
    Value mask = chance(g, 80) ? ballot(g, emit(g, I1, "icmp {ne|ne|ne|sgt|eq} %V, 0", hidden))
                               : emit_amdgcn(g, integer_of_size(g->target.wave_size),
                                             "icmp(%V, i32 0, i32 33)", hidden);
    return emit(g, I1, "icmp ne %V, 0", mask);
}

/* for (n = start; any(n); n >>= 1), with its test at the top or at the bottom. */
static void write_voting_loop(Generator *g)
{
    Value start = operand_from(g, I32, "{0|1|1|1|3|255}");
    if (chance(g, 15))
        start = emit(g, I32, "and i32 {$uniform(i32)|$input(i32)}, 3");
    unsigned before = g->block;
    unsigned header = new_block(g);
    unsigned latch = chance(g, 50) ? new_block(g) : header;
    unsigned exit = new_block(g);
    bool tests_first = latch != header && chance(g, 50);
    Value next = fresh_name(g, I32);
    emit_void(g, "br label %%b%u", header);
    start_block(g, header);
    Value count = emit(g, I32, "phi i32 [ %v, %%b%u ], [ %v, %%b%u ]", start, before, next, latch);
    if (tests_first)
        emit_void(g, "br %V, label %%b%u, label %%b%u", any_lane_has(g, count), latch, exit);
    else if (latch != header)
        emit_void(g, "br label %%b%u", latch);
    if (latch != header)
        start_block(g, latch);
    emit_void(g, "%v = lshr %V, 1", next, count);
    if (chance(g, 15)) {
        Scope scope = enter_scope(g);
        observe(g, next);
        leave_scope(g, scope);
    }
    if (tests_first)
        emit_void(g, "br label %%b%u", header);
    else
        emit_void(g, "br %V, label %%b%u, label %%b%u", any_lane_has(g, count), header, exit);
    start_block(g, exit);
    publish(g, tests_first ? count : next);
}

void shape_hidden_vote(Generator *g)
{
    /* A loop would need a token of its own. */
    if (!g->token && chance(g, 50)) {
        write_voting_loop(g);
        return;
    }
    Value answer = any_lane_has(g, operand_from(g, I32, "{0|0|1|1|-1|$uniform(i32)|$input(i32)}"));
    if (chance(g, 30)) {
        publish(g, answer);
        return;
    }
    Value otherwise = any_value(g, I32);
    Branch branch = begin_if(g, answer);
    Value inside = chance(g, 60) ? emit(g, I32, "add i32 $const(i32), 1") : any_value(g, I32);
    if (chance(g, 25))
        observe(g, inside);
    end_if(g, &branch);
    publish(g, join(g, &branch, inside, otherwise));
}

/* Recurs until the program is crowded. */
static void vote_again(Generator *g, Value condition)
{
    unsigned form = is_crowded(g) ? 0 : below(g, 6);
    if (form >= 4) {
        Loop loop = begin_loop(g);
        vote_again(g, condition);
        end_loop(g, &loop);
    } else if (form >= 1) {
        Branch branch = begin_if(g, any_condition(g));
        vote_again(g, condition);
        end_if(g, &branch);
    }
    perhaps_interrupt(g);
    if (form == 0 || chance(g, 50))
        publish(g, ballot(g, condition));
}

void shape_repeated_vote(Generator *g)
{
    Value condition = any_condition(g);
    if (chance(g, 80))
        publish(g, ballot(g, condition));
    do
        vote_again(g, condition);
    while (chance(g, 40));
}
