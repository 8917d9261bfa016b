/* Branches and loops. */
#include "generator/control.h"

#include "generator/operands.h"

enum {
    MOST_LOOP_PHIS = 4
};

unsigned new_block(Generator *g)
{
    return ++g->names;
}

void start_block(Generator *g, unsigned block)
{
    g->block = block;
    add_line(&g->body, spell(g, "b%u:", block));
}

Scope enter_scope(Generator *g)
{
    g->nesting++;
    return (Scope){g->shared.count, g->unobserved.count};
}

void leave_scope(Generator *g, Scope scope)
{
    store_observed(g, scope.unobserved);
    g->shared.count = scope.shared;
    g->nesting--;
}

Branch begin_if(Generator *g, Value condition)
{
    Branch branch = {.scope = enter_scope(g), .ends = {0, g->block}};
    unsigned taken = new_block(g);
    branch.other = branch.merge = new_block(g);
    emit_void(g, "br %V, label %%b%u, label %%b%u", condition, taken, branch.other);
    start_block(g, taken);
    return branch;
}

static unsigned end_side(Generator *g, const Branch *branch)
{
    leave_scope(g, branch->scope);
    emit_void(g, "br label %%b%u", branch->merge);
    return g->block;
}

void begin_else(Generator *g, Branch *branch)
{
    branch->merge = new_block(g);
    branch->ends[0] = end_side(g, branch);
    branch->scope = enter_scope(g);
    start_block(g, branch->other);
}

void end_if(Generator *g, Branch *branch)
{
    branch->ends[branch->merge != branch->other] = end_side(g, branch);
    start_block(g, branch->merge);
}

Value join(Generator *g, const Branch *branch, Value if_true, Value if_false)
{
    const char *first = spell(g, "[ %v, %%b%u ]", if_true, branch->ends[0]);
    const char *second = spell(g, "[ %v, %%b%u ]", if_false, branch->ends[1]);
    bool swapped = chance(g, 15);
    return emit(g, if_true.type, "phi %t %s, %s", if_true.type, swapped ? second : first,
                swapped ? first : second);
}

Loop begin_loop(Generator *g)
{
    Loop loop = {.outer_token = g->token};
    bool uniform = chance(g, g->full_waves ? 90 : 45);
    loop.last =
        emit(g, I32, "and %V, {1|3}", uniform ? uniform_value(g, I32) : input_value(g, I32));
    loop.scope = enter_scope(g);
    loop.before = g->block;
    loop.header = new_block(g);
    loop.latch = new_block(g);
    loop.exit = new_block(g);
    loop.counter = fresh_name(g, I32);
    emit_void(g, "br label %%b%u", loop.header);
    start_block(g, loop.header);
    loop.first_phi = g->body.count;
    for (unsigned i = 0; i < MOST_LOOP_PHIS; i++)
        add_line(&g->body, "");
    if (g->token)
        g->token = emit(g, OTHER_TYPE,
                        "call token @llvm.experimental.convergence.loop() "
                        "[ \"convergencectrl\"(token %s) ]",
                        g->token)
                       .name;
    return loop;
}

void carry(Generator *g, Loop *loop, Value phi, Value first, Value next)
{
    if (loop->phi_count == MOST_LOOP_PHIS)
        generator_fault("too many phis in a loop", phi.name);
    g->body.items[loop->first_phi + loop->phi_count++] =
        spell(g, "  %v = phi %t [ %v, %%b%u ], [ %v, %%b%u ]", phi, phi.type, first, loop->before,
              next, loop->latch);
}

void end_loop(Generator *g, Loop *loop)
{
    /* The body dominates the exit, so its values stay in scope. */
    store_observed(g, loop->scope.unobserved);
    g->nesting--;
    if (chance(g, 20))
        emit_void(g, "br i1 $cond, label %%b%u, label %%b%u", loop->latch, loop->exit);
    else
        emit_void(g, "br label %%b%u", loop->latch);
    start_block(g, loop->latch);
    carry(g, loop, loop->counter, (Value){I32, "0"},
          emit(g, I32, "add {|nuw nsw} %V, 1", loop->counter));
    Value again = emit(g, I1, "icmp {ult|ne} %V, %v", loop->counter, loop->last);
    emit_void(g, "br %V, label %%b%u, label %%b%u", again, loop->header, loop->exit);
    start_block(g, loop->exit);
    g->token = loop->outer_token;
}

Value either(Generator *g, Type type, Maker make)
{
    if (chance(g, 60))
        return mix_with(g, make(g, type), make);
    Branch branch = begin_if(g, any_condition(g));
    Value if_true = make(g, type);
    begin_else(g, &branch);
    Value if_false = make(g, type);
    end_if(g, &branch);
    return join(g, &branch, if_true, if_false);
}

Value mix_with(Generator *g, Value value, Maker make)
{
    unsigned form = below(g, 10);
    if (form < 5) {
        Value other = make(g, value.type);
        return emit(g, value.type, "select i1 $cond, {%V, %V|%V, %V}", value, other, other, value);
    }
    if (form < 8) {
        Branch branch = begin_if(g, any_condition(g));
        Value other = make(g, value.type);
        end_if(g, &branch);
        return join(g, &branch, other, value);
    }
    Loop loop = begin_loop(g);
    Value phi = fresh_name(g, value.type);
    Value next = make(g, value.type);
    if (chance(g, 50))
        next = emit(g, value.type, "select i1 $cond, %V, %V", phi, next);
    carry(g, &loop, phi, value, next);
    end_loop(g, &loop);
    return chance(g, 70) ? phi : next;
}
