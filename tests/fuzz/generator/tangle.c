/* Control flow with no structure: joins of any two paths, and cycles with several entries. */
#include "generator/control.h"
#include "generator/operands.h"

enum {
    MOST_KNOTS = 7,
    /* No edge leads back once a lane has passed this many blocks. */
    MOST_VISITS = 7
};

/* One block of the plan. Its statements may turn it into several. */
typedef struct Knot {
    unsigned onward; /* a later knot */
    unsigned other;  /* any knot but the first, or `onward` again */
    unsigned end;    /* the block that holds its terminator */
    unsigned first_phi;
    Value carried_in;
    Value carried_out;
    Value visits_in;
    Value visits_out;
} Knot;

/* Knot i, from 1 on, starts with the block `labels + i`. */
static void write_knot(Generator *g, Knot *knot, unsigned index, unsigned labels, KnotWriter write,
                       void *context)
{
    Scope scope = enter_scope(g);
    knot->carried_out = write(g, knot->carried_in, context);
    knot->visits_out = emit(g, I32, "add %V, 1", knot->visits_in);
    leave_scope(g, scope);
    if (knot->other == knot->onward) {
        emit_void(g, "br label %%b%u", labels + knot->onward);
    } else {
        Value condition = any_condition(g);
        if (knot->other <= index)
            condition = emit(g, I1, "and %V, %v", condition,
                             emit(g, I1, "icmp ult %V, %u", knot->visits_out, MOST_VISITS));
        emit_void(g, "br %V, label %%b%u, label %%b%u", condition, labels + knot->other,
                  labels + knot->onward);
    }
    knot->end = g->block;
}

static void write_phis(Generator *g, const Knot *knots, unsigned last, unsigned index)
{
    const char *carried = "";
    const char *visits = "";
    for (const Knot *from = knots; from < knots + last; from++) {
        if (from->onward != index && from->other != index)
            continue;
        const char *comma = carried[0] ? "," : "";
        carried = spell(g, "%s%s [ %v, %%b%u ]", carried, comma, from->carried_out, from->end);
        visits = spell(g, "%s%s [ %v, %%b%u ]", visits, comma, from->visits_out, from->end);
    }
    const Knot *knot = &knots[index];
    g->body.items[knot->first_phi] =
        spell(g, "  %v = phi %t%s", knot->carried_in, knot->carried_in.type, carried);
    g->body.items[knot->first_phi + 1] = spell(g, "  %v = phi i32%s", knot->visits_in, visits);
}

Value write_tangle(Generator *g, Value carried, KnotWriter write, void *context)
{
    /* A cycle would need a convergence token of its own. */
    unsigned backward_percent = g->token ? 0 : PICK(g, 0, 25, 50);
    unsigned last = between(g, 3, MOST_KNOTS - 1);
    unsigned labels = g->names;
    g->names += last;
    Knot knots[MOST_KNOTS] = {{.carried_in = carried, .visits_in = {I32, "0"}}};
    for (unsigned i = 0; i < last; i++) {
        bool backward = i > 0 && chance(g, backward_percent);
        bool next_is_reached = i > 0 && knots[i - 1].other == i + 1;
        knots[i].onward = next_is_reached ? between(g, i + 1, last) : i + 1;
        knots[i].other = backward ? between(g, 1, i) : between(g, i + 1, last);
    }
    for (unsigned i = 0; i < last; i++) {
        write_knot(g, &knots[i], i, labels, write, context);
        Knot *next = &knots[i + 1];
        start_block(g, labels + i + 1);
        next->carried_in = fresh_name(g, carried.type);
        next->visits_in = fresh_name(g, I32);
        next->first_phi = g->body.count;
        add_line(&g->body, "");
        add_line(&g->body, "");
    }
    for (unsigned i = 1; i <= last; i++)
        write_phis(g, knots, last, i);
    return knots[last].carried_in;
}
