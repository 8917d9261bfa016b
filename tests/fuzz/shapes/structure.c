/* The choice of statements, and the control flow around them. */
#include "generator/program.h"
#include "shapes/shapes.h"

#define ONLY(stage) (1u << STAGE_##stage)
#define AMD_STAGES (ONLY(INTEL) - 1)
#define ANY_STAGE (AMD_STAGES | ONLY(INTEL))

const Shape shape_table[] = {
#define SHAPE(name, weight, needs, stages) {#name, shape_##name, weight, needs, stages},
#include "shapes/shapes.def"
#undef SHAPE
};

const char *shape_name_at(size_t index)
{
    return index < COUNT_OF(shape_table) ? shape_table[index].name : NULL;
}

static unsigned weighted_shape(Generator *g)
{
    unsigned total = 0;
    for (size_t i = 0; i < COUNT_OF(shape_table); i++)
        total += shape_table[i].weight;
    unsigned index = 0;
    for (unsigned roll = below(g, total); roll >= shape_table[index].weight; index++)
        roll -= shape_table[index].weight;
    return index;
}

unsigned choose_topic(Generator *g, const char *name)
{
    for (unsigned i = 0; name && i < COUNT_OF(shape_table); i++)
        if (strcmp(name, shape_table[i].name) == 0)
            return i;
    return weighted_shape(g);
}

/* The topic, or any shape that the target allows. */
static void write_shape(Generator *g)
{
    const Shape *shape = &shape_table[chance(g, 50) ? g->topic : weighted_shape(g)];
    if (!target_has(&g->target, shape->needs) || !has_bit(shape->stages, g->stage))
        shape = &shape_table[g->topic];
    shape->write(g);
}

static void write_statement(Generator *g)
{
    unsigned roll = below(g, 100);
    if (is_crowded(g) || roll < 15)
        shape_arithmetic(g);
    else if (roll < 30)
        shape_branch(g);
    else if (roll < 38)
        shape_loop(g);
    else if (roll < 44)
        shape_odd_flow(g);
    else if (roll < 48)
        shape_side_effect(g);
    else
        write_shape(g);
}

void perhaps_interrupt(Generator *g)
{
    if (chance(g, 12))
        shape_side_effect(g);
    else if (chance(g, 10))
        shape_arithmetic(g);
}

/* A statement, then a value that is likely to come from it. */
static Value statement_result(Generator *g, Type type)
{
    write_statement(g);
    return any_value(g, type);
}

void shape_branch(Generator *g)
{
    Type type = PICK(g, I32, FLOAT);
    Value if_false = any_value(g, type);
    Branch branch = begin_if(g, any_condition(g));
    Value if_true = statement_result(g, type);
    if (chance(g, 35)) {
        begin_else(g, &branch);
        if_false = statement_result(g, type);
    }
    end_if(g, &branch);
    publish(g, join(g, &branch, if_true, if_false));
}

void shape_loop(Generator *g)
{
    Value first = any_value(g, PICK(g, I32, FLOAT));
    Loop loop = begin_loop(g);
    Value phi = fresh_name(g, first.type);
    add_value(&g->shared, phi);
    add_value(&g->shared, loop.counter);
    Value next = statement_result(g, first.type);
    carry(g, &loop, phi, first, next);
    end_loop(g, &loop);
    publish(g, next);
}

static void write_return(Generator *g)
{
    store_observed(g, 0);
    if (g->result_type == OTHER_TYPE)
        emit_void(g, "ret void");
    else
        emit_void(g, "ret %V", any_value(g, g->result_type));
}

static void early_return(Generator *g)
{
    unsigned leave = new_block(g);
    unsigned stay = new_block(g);
    emit_void(g, "br i1 $cond, label %%b%u, label %%b%u", leave, stay);
    start_block(g, leave);
    emit_void(g, g->result_type == OTHER_TYPE ? "ret void" : "ret %t zeroinitializer",
              g->result_type);
    start_block(g, stay);
}

/* Writes a block with a statement in it, up to its terminator. Returns a value from it. */
static Value open_case(Generator *g, unsigned block)
{
    start_block(g, block);
    Scope scope = enter_scope(g);
    Value value = statement_result(g, I32);
    leave_scope(g, scope);
    return value;
}

/* Two cases share an edge, and the first may fall through to the second. */
static void write_switch(Generator *g)
{
    unsigned first = new_block(g);
    unsigned second = new_block(g);
    unsigned merge = new_block(g);
    Value selector = emit(g, I32, "and %V, 3",
                          chance(g, 50) ? fresh_input(g, I32) : parameter(g, I32, "selector"));
    unsigned head = g->block;
    emit_void(g,
              "switch %V, label %%b%u [ i32 0, label %%b%u i32 1, label %%b%u i32 2, label %%b%u ]",
              selector, merge, first, second, merge);
    Value from_first = open_case(g, first);
    bool falls = chance(g, 40);
    emit_void(g, "br label %%b%u", falls ? second : merge);
    const char *edge = falls ? "" : spell(g, ", [ %v, %%b%u ]", from_first, g->block);
    Value from_second = open_case(g, second);
    emit_void(g, "br label %%b%u", merge);
    unsigned end = g->block;
    start_block(g, merge);
    publish(g, emit(g, I32, "phi i32 [ 7, %%b%u ], [ 7, %%b%u ], [ %v, %%b%u ]%s", head, head,
                    from_second, end, edge));
}

/* A block that nothing reaches, whose instructions use themselves, feeds a phi. */
static void unreachable_cycle(Generator *g)
{
    Value reached = any_value(g, PICK(g, I32, FLOAT, vector_of(FLOAT, 4)));
    unsigned head = g->block;
    unsigned dead = new_block(g);
    unsigned merge = new_block(g);
    emit_void(g, "br label %%b%u", merge);
    start_block(g, dead);
    Value cycle = fresh_name(g, reached.type);
    add_value(&g->shared, cycle);
    Scope scope = enter_scope(g);
    write_shape(g);
    Value next = elementwise(g, chance(g, 50) ? cycle : any_value(g, cycle.type));
    leave_scope(g, scope);
    g->shared.count--;
    add_line(&g->body, spell(g, "  %v = select i1 true, %V, %V", cycle, next, cycle));
    emit_void(g, "br label %%b%u", merge);
    unsigned end = g->block;
    start_block(g, merge);
    publish(g, emit(g, reached.type, "phi %t [ %v, %%b%u ], [ %v, %%b%u ]", reached.type, reached,
                    head, cycle, end));
}

static Value perhaps_statement(Generator *g, Value carried, void *context)
{
    (void)context;
    if (chance(g, 70))
        return carried;
    add_value(&g->shared, carried);
    return statement_result(g, carried.type);
}

void shape_odd_flow(Generator *g)
{
    unsigned form = below(g, g->token ? 3 : 4);
    if (form == 0)
        early_return(g);
    else if (form == 1)
        write_switch(g);
    else if (form == 2)
        publish(g, write_tangle(g, any_value(g, PICK(g, I32, FLOAT)), perhaps_statement, NULL));
    else
        unreachable_cycle(g);
}

void write_body(Generator *g)
{
    for (unsigned count = PICK(g, 0, 0, 1, 1, 2); count > 0; count--)
        write_statement(g);
    shape_table[g->topic].write(g);
    if (chance(g, 25))
        write_statement(g);
    write_return(g);
}
