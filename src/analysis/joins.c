/* Each way out of a fork gets a label, and the labels flow forward through the fork's loop, in
 * which inner loops count as single blocks. A block that two labels reach is a join, and passes
 * on a label of its own. Tracing ends when one path is left. */
#include "analysis/joins.h"

#include "analysis/facts.h"

#include <stdlib.h>

enum {
    STEPS_PER_EDGE = 32,
    SPARE_STEPS = 20000
};

typedef struct Mark {
    uint32_t fork; /* plus one: the trace in which the rest was set */
    uint32_t label;
    bool is_join;
} Mark;

typedef struct Tracer {
    Memory *memory;
    const Cfg *cfg;
    int64_t steps_left;
    Graph exits; /* header -> where the edges that leave its loop lead */
    Mark *marks;
    uint32_t *queue; /* a heap of labelled blocks, the lowest number first */
    EdgeList merged;
    EdgeList broken;

    /* For one fork. */
    uint32_t fork;
    uint32_t loop;
    uint32_t queued;
    bool repeats; /* a label has reached the loop's header */
    bool leaves;
} Tracer;

static void enqueue(Tracer *tracer, uint32_t block)
{
    uint32_t at = tracer->queued++;
    for (; at > 0 && tracer->queue[(at - 1) / 2] > block; at = (at - 1) / 2)
        tracer->queue[at] = tracer->queue[(at - 1) / 2];
    tracer->queue[at] = block;
}

static uint32_t dequeue(Tracer *tracer)
{
    uint32_t *queue = tracer->queue;
    uint32_t lowest = queue[0];
    uint32_t last = queue[--tracer->queued];
    uint32_t at = 0;
    for (uint32_t child = 1; child < tracer->queued; at = child, child = 2 * at + 1) {
        if (child + 1 < tracer->queued && queue[child + 1] < queue[child])
            child++;
        if (queue[child] > last)
            break;
        queue[at] = queue[child];
    }
    queue[at] = last;
    return lowest;
}

/* An early exit has nothing to merge, so the lanes that stay need not be followed for it. */
static bool is_dead_end(const Cfg *cfg, uint32_t block)
{
    return degree(&cfg->successors, block) == 0 &&
           !LLVMIsAPHINode(LLVMGetFirstInstruction(cfg->blocks[block]));
}

static void reach(Tracer *tracer, uint32_t block, uint32_t label)
{
    tracer->steps_left--;
    if (!loop_holds(tracer->cfg, tracer->loop, block)) {
        tracer->leaves = true;
        return;
    }
    if (is_dead_end(tracer->cfg, block))
        return;
    Mark *mark = &tracer->marks[block];
    if (mark->fork != tracer->fork + 1) {
        *mark = (Mark){tracer->fork + 1, label, false};
        if (block == tracer->loop)
            tracer->repeats = true;
        else
            enqueue(tracer, block);
    } else if (mark->label != label && !mark->is_join) {
        *mark = (Mark){tracer->fork + 1, block, true};
        VEC_PUSH(tracer->memory, &tracer->merged, (Edge){block, tracer->fork});
    }
}

static void trace(Tracer *tracer, uint32_t fork)
{
    const Cfg *cfg = tracer->cfg;
    uint32_t start = fork_block(fork);
    tracer->fork = fork;
    tracer->loop = is_loop_fork(fork) ? outer_loop(cfg, start) : loop_of(cfg, start);
    tracer->queued = 0;
    tracer->repeats = tracer->leaves = false;

    /* Edges of a branch that lead to one block share a label. A loop's exits each get their own,
     * since lanes take them from different blocks. */
    uint32_t unused_label = cfg->count;
    const Graph *ways = is_loop_fork(fork) ? &tracer->exits : &cfg->successors;
    FOR_EACH_TARGET(target, ways, start)
        reach(tracer, *target, is_loop_fork(fork) ? unused_label++ : cfg->count + *target);

    while (tracer->queued + tracer->repeats > 1 && tracer->steps_left > 0) {
        uint32_t block = dequeue(tracer);
        ways = cfg->is_header[block] ? &tracer->exits : &cfg->successors;
        FOR_EACH_TARGET(target, ways, block)
            reach(tracer, *target, tracer->marks[block].label);
    }
    if (tracer->leaves)
        VEC_PUSH(tracer->memory, &tracer->broken, (Edge){tracer->loop, fork});
}

static bool find_exits(Tracer *tracer)
{
    const Cfg *cfg = tracer->cfg;
    EdgeList exits = {0};
    for (uint32_t block = 0; block < cfg->count; block++)
        FOR_EACH_TARGET(target, &cfg->successors, block)
            for (uint32_t loop = loop_of(cfg, block);
                 !loop_holds(cfg, loop, *target) && tracer->steps_left-- > 0;
                 loop = outer_loop(cfg, loop))
                VEC_PUSH(tracer->memory, &exits, (Edge){loop, *target});
    bool done = graph_build(tracer->memory, &tracer->exits, cfg->count, &exits, FORWARD);
    VEC_FREE(&exits);
    return done;
}

static bool trace_all(Tracer *tracer)
{
    const Cfg *cfg = tracer->cfg;
    tracer->steps_left = SPARE_STEPS + (int64_t)STEPS_PER_EDGE * cfg->successors.first[cfg->count];
    tracer->marks = memory_allocate(tracer->memory, cfg->count, sizeof *tracer->marks);
    tracer->queue = memory_allocate(tracer->memory, cfg->count, sizeof *tracer->queue);
    if (!tracer->marks || !tracer->queue || !find_exits(tracer))
        return false;
    for (uint32_t block = 0; block < cfg->count && tracer->steps_left > 0; block++) {
        if (degree(&cfg->successors, block) > 1)
            trace(tracer, branch_fork(block));
        if (degree(&tracer->exits, block) > 1)
            trace(tracer, loop_fork(block));
    }
    return tracer->steps_left > 0;
}

const Joins *joins_of(Facts *facts)
{
    Joins *joins = &facts->joins;
    if (joins->built)
        return joins;
    const Cfg *cfg = cfg_of(facts);
    Tracer tracer = {.memory = facts->memory, .cfg = cfg};
    joins->built = true;
    joins->traced =
        cfg->count > 0 && !cfg->irreducible && trace_all(&tracer) &&
        graph_build(facts->memory, &joins->merged, cfg->count, &tracer.merged, FORWARD) &&
        graph_build(facts->memory, &joins->broken, cfg->count, &tracer.broken, FORWARD);
    graph_free(&tracer.exits);
    free(tracer.marks);
    free(tracer.queue);
    VEC_FREE(&tracer.merged);
    VEC_FREE(&tracer.broken);
    return joins;
}

void joins_reset(Joins *joins)
{
    if (!joins->built)
        return;
    graph_free(&joins->merged);
    graph_free(&joins->broken);
    *joins = (Joins){0};
}
