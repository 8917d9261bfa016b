/* Orders blocks so that running the first one with waiting lanes reconverges them: forward
 * edges go forward, and a loop's blocks stay together, ahead of all that follows the loop. */
#include "check/decode/decoder.h"
#include "ir/version.h"

#include <stdlib.h>

#define NO_NODE UINT32_MAX

/* Nodes are numbered in reverse postorder. */
typedef struct Node {
    LLVMBasicBlockRef block;
    unsigned first_predecessor; /* a list of Links */
    unsigned loop;              /* the header of the innermost loop around it, itself excepted */
    unsigned visitor;           /* the last header whose body was searched through it */
    unsigned first_member;      /* of the loop that it heads */
    unsigned next_member;
    unsigned position;
    bool is_header;
} Node;

typedef struct Link {
    unsigned from;
    unsigned next;
} Link;

typedef struct Graph {
    Node *nodes;
    unsigned count;
    Link *links;
    unsigned *stack;
} Graph;

LLVMValueRef sim_case_value(LLVMValueRef terminator, unsigned index)
{
    return switch_case_value(terminator, index);
}

bool sim_edge_is_live(LLVMValueRef terminator, unsigned index)
{
    if (!is_conditional_branch(terminator))
        return true;
    LLVMValueRef condition = LLVMGetCondition(terminator);
    if (sim_is_never_null_test(condition))
        return (LLVMGetICmpPredicate(condition) == LLVMIntEQ) == (index == 1);
    return !LLVMIsAConstantInt(condition) || (bool)LLVMIsNull(condition) == (index == 1);
}

static void number_nodes(Graph *graph, LLVMValueRef function, Table *numbers)
{
    unsigned limit = LLVMCountBasicBlocks(function);
    struct {
        LLVMBasicBlockRef block;
        unsigned unvisited;
    } *path = sim_allocate(limit, sizeof *path);
    LLVMBasicBlockRef *postorder = sim_allocate(limit, sizeof(LLVMBasicBlockRef));
    unsigned depth = 0;
    for (LLVMBasicBlockRef found = LLVMGetEntryBasicBlock(function); found || depth;) {
        if (found && !sim_table_at(numbers, key_of(found))->number++) {
            path[depth].block = found;
            path[depth++].unvisited = LLVMGetNumSuccessors(LLVMGetBasicBlockTerminator(found));
        }
        found = NULL;
        LLVMValueRef terminator = LLVMGetBasicBlockTerminator(path[depth - 1].block);
        if (!path[depth - 1].unvisited)
            postorder[graph->count++] = path[--depth].block;
        else if (sim_edge_is_live(terminator, --path[depth - 1].unvisited))
            found = LLVMGetSuccessor(terminator, path[depth - 1].unvisited);
    }
    graph->nodes = sim_allocate(graph->count, sizeof(Node));
    for (unsigned i = 0; i < graph->count; i++) {
        LLVMBasicBlockRef block = postorder[graph->count - 1 - i];
        graph->nodes[i] = (Node){block, NO_NODE, NO_NODE, NO_NODE, NO_NODE, NO_NODE, 0, false};
        sim_table_at(numbers, key_of(block))->number = i;
    }
    free(postorder);
    free(path);
}

static void link_nodes(Graph *graph, const Table *numbers)
{
    size_t capacity = 0;
    unsigned count = 0;
    graph->links = sim_reserve(NULL, &capacity, 0, sizeof(Link));
    for (unsigned from = 0; from < graph->count; from++) {
        LLVMValueRef terminator = LLVMGetBasicBlockTerminator(graph->nodes[from].block);
        for (unsigned i = 0; i < LLVMGetNumSuccessors(terminator); i++) {
            if (!sim_edge_is_live(terminator, i))
                continue;
            uint64_t to = sim_table_get(numbers, key_of(LLVMGetSuccessor(terminator, i))).number;
            graph->links = sim_reserve(graph->links, &capacity, count, sizeof(Link));
            graph->links[count] = (Link){from, graph->nodes[to].first_predecessor};
            graph->nodes[to].first_predecessor = count++;
            graph->nodes[to].is_header |= to <= from;
        }
    }
}

/* Claims the nodes that lead back to a header. Inner loops come later and claim theirs again. */
static void claim_body(Graph *graph, unsigned header)
{
    unsigned depth = 0;
    graph->stack[depth++] = header;
    while (depth) {
        unsigned link = graph->nodes[graph->stack[--depth]].first_predecessor;
        for (; link != NO_NODE; link = graph->links[link].next) {
            unsigned from = graph->links[link].from;
            if (from <= header || graph->nodes[from].visitor == header)
                continue;
            graph->nodes[from].visitor = graph->nodes[from].loop = header;
            graph->stack[depth++] = from;
        }
    }
}

static void list_members(Graph *graph)
{
    unsigned outermost = NO_NODE;
    for (unsigned i = graph->count; i-- > 0;) {
        Node *node = &graph->nodes[i];
        unsigned *list =
            node->loop == NO_NODE ? &outermost : &graph->nodes[node->loop].first_member;
        node->next_member = *list;
        *list = i;
    }
}

static void place_blocks(Graph *graph, Function *function, unsigned *latches)
{
    unsigned depth = 0;
    for (unsigned at = 0; at != NO_NODE || depth;) {
        unsigned position = function->block_count++;
        if (at == NO_NODE) {
            const Node *header = &graph->nodes[graph->stack[--depth]];
            function->blocks[position].first_op = header->position;
            latches[header->position] = position;
            at = header->next_member;
            continue;
        }
        Node *node = &graph->nodes[at];
        node->position = position;
        function->blocks[position].source = node->block;
        if (node->is_header)
            graph->stack[depth++] = at;
        at = node->is_header ? node->first_member : node->next_member;
    }
}

unsigned *sim_order_blocks(Function *function, Table *numbers, unsigned **latches, unsigned *count)
{
    Graph graph = {0};
    number_nodes(&graph, function->source, numbers);
    link_nodes(&graph, numbers);
    graph.stack = sim_allocate(graph.count, sizeof(unsigned));
    for (unsigned i = 0; i < graph.count; i++)
        if (graph.nodes[i].is_header)
            claim_body(&graph, i);
    list_members(&graph);

    size_t limit = 2 * (size_t)graph.count;
    function->blocks = sim_pool_allocate(&function->program->pool, limit, sizeof(Block));
    *latches = sim_allocate(limit, sizeof(unsigned));
    place_blocks(&graph, function, *latches);

    unsigned *order = graph.stack;
    for (unsigned i = 0; i < graph.count; i++) {
        order[i] = graph.nodes[i].position;
        sim_table_at(numbers, key_of(graph.nodes[i].block))->number = order[i] + 1;
    }
    *count = graph.count;
    free(graph.nodes);
    free(graph.links);
    return order;
}
