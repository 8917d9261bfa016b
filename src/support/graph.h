/* Directed graphs and trees over numbered nodes. Nothing here recurses. */
#ifndef WAVEFOLD_SUPPORT_GRAPH_H
#define WAVEFOLD_SUPPORT_GRAPH_H

#include "support/memory.h"

#include <stdint.h>

#define NO_NODE UINT32_MAX

typedef struct Edge {
    uint32_t from;
    uint32_t to;
} Edge;

typedef VEC(Edge) EdgeList;

/* Node n's edges lead to targets[first[n]] up to, not including, targets[first[n + 1]]. */
typedef struct Graph {
    uint32_t count;
    uint32_t *first;
    uint32_t *targets;
} Graph;

#define FOR_EACH_TARGET(target, graph, node)                                                       \
    for (const uint32_t *(target) = (graph)->targets + (graph)->first[node];                       \
         (target) < (graph)->targets + (graph)->first[(node) + 1]; (target)++)

static inline uint32_t degree(const Graph *graph, uint32_t node)
{
    return graph->first[node + 1] - graph->first[node];
}

typedef enum Direction {
    FORWARD,
    BACKWARD
} Direction;

/* Functions that return bool give false when memory runs out; free their output all the same. */
bool graph_build(Memory *memory, Graph *graph, uint32_t count, const EdgeList *edges,
                 Direction direction);
void graph_free(Graph *graph);

/* A depth-first search. Arrays by node hold NO_NODE for a node that the root does not reach. */
typedef struct Search {
    uint32_t reached;
    uint32_t *preorder;  /* the reached nodes */
    uint32_t *postorder; /* the same */
    uint32_t *number;    /* by node: its place in `preorder` */
    uint32_t *parent;    /* by node */
} Search;

bool search_graph(Memory *memory, Search *search, const Graph *graph, uint32_t root);
void search_free(Search *search);

/* A node's descendants, itself included, have `size` consecutive values of `enter`. */
typedef struct TreeNode {
    uint32_t parent; /* NO_NODE for a root */
    uint32_t enter;
    uint32_t size;
} TreeNode;

/* Fills in `enter` and `size`. `order` lists every node after its parent; NULL means 0, 1, ... */
void number_tree(TreeNode *tree, const uint32_t *order, uint32_t count);

/* A node is its own ancestor. */
static inline bool is_ancestor(const TreeNode *tree, uint32_t ancestor, uint32_t node)
{
    return tree[node].enter - tree[ancestor].enter < tree[ancestor].size;
}

/* The dominator tree of a graph whose root reaches every node, or NULL. Release it with free. */
TreeNode *dominator_tree(Memory *memory, const Graph *forward, const Graph *backward,
                         uint32_t root);

#endif
