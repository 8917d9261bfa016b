#include "support/graph.h"

#include <stdlib.h>
#include <string.h>

bool graph_build(Memory *memory, Graph *graph, uint32_t count, const EdgeList *edges,
                 Direction direction)
{
    /* Counts go two places up, so that filling the lists moves each start into its place. */
    uint32_t *first = memory_allocate(memory, (size_t)count + 2 + edges->count, sizeof *first);
    if (!first)
        return false;
    *graph = (Graph){count, first, first + count + 2};
    for (size_t i = 0; i < edges->count; i++)
        first[(direction == FORWARD ? edges->items[i].from : edges->items[i].to) + 2]++;
    for (uint32_t node = 0; node < count; node++)
        first[node + 2] += first[node + 1];
    for (size_t i = 0; i < edges->count; i++) {
        Edge edge = edges->items[i];
        if (direction == FORWARD)
            graph->targets[first[edge.from + 1]++] = edge.to;
        else
            graph->targets[first[edge.to + 1]++] = edge.from;
    }
    return true;
}

void graph_free(Graph *graph)
{
    free(graph->first);
    *graph = (Graph){0};
}

bool search_graph(Memory *memory, Search *search, const Graph *graph, uint32_t root)
{
    size_t count = graph->count;
    uint32_t *space = memory_allocate(memory, 5 * count, sizeof *space);
    if (!space)
        return false;
    *search = (Search){0, space, space + count, space + 2 * count, space + 3 * count};
    memset(search->number, 0xFF, 2 * count * sizeof *space);
    uint32_t *edges_taken = space + 4 * count;

    uint32_t finished = 0;
    for (uint32_t node = root; node != NO_NODE;) {
        if (search->number[node] == NO_NODE) {
            search->number[node] = search->reached;
            search->preorder[search->reached++] = node;
        }
        if (edges_taken[node] == degree(graph, node)) {
            search->postorder[finished++] = node;
            node = search->parent[node];
            continue;
        }
        uint32_t target = graph->targets[graph->first[node] + edges_taken[node]++];
        if (search->number[target] == NO_NODE) {
            search->parent[target] = node;
            node = target;
        }
    }
    return true;
}

void search_free(Search *search)
{
    free(search->preorder);
    *search = (Search){0};
}

void number_tree(TreeNode *tree, const uint32_t *order, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        tree[i].size = 1;
    /* Children first: each notes its offset within its parent's run. */
    uint32_t next_root = 0;
    for (uint32_t i = count; i-- > 0;) {
        TreeNode *node = &tree[order ? order[i] : i];
        uint32_t *used = node->parent == NO_NODE ? &next_root : &tree[node->parent].size;
        node->enter = *used;
        *used += node->size;
    }
    for (uint32_t i = 0; i < count; i++) {
        TreeNode *node = &tree[order ? order[i] : i];
        if (node->parent != NO_NODE)
            node->enter += tree[node->parent].enter;
    }
}

/* Lengauer and Tarjan's algorithm, with path compression alone. It names nodes by their
 * preorder numbers. */
typedef struct Vertex {
    uint32_t semidominator;
    uint32_t dominator;
    uint32_t ancestor; /* in the forest of finished vertices */
    uint32_t lowest;   /* the vertex with the lowest semidominator on the way to `ancestor` */
    uint32_t waiting;  /* heads the list of vertices that this one semidominates */
    uint32_t next_waiting;
    uint32_t came_from; /* while a path is compressed */
} Vertex;

static uint32_t lowest_on_path(Vertex *vertices, uint32_t start)
{
    if (vertices[start].ancestor == NO_NODE)
        return start;
    uint32_t at = start;
    while (vertices[vertices[at].ancestor].ancestor != NO_NODE) {
        vertices[vertices[at].ancestor].came_from = at;
        at = vertices[at].ancestor;
    }
    while (at != start) {
        const Vertex *above = &vertices[at];
        at = above->came_from;
        if (vertices[above->lowest].semidominator < vertices[vertices[at].lowest].semidominator)
            vertices[at].lowest = above->lowest;
        vertices[at].ancestor = above->ancestor;
    }
    return vertices[start].lowest;
}

static void find_dominators(Vertex *vertices, const Search *search, const Graph *backward)
{
    for (uint32_t i = 0; i < search->reached; i++)
        vertices[i] = (Vertex){i, 0, NO_NODE, i, NO_NODE, NO_NODE, NO_NODE};
    for (uint32_t i = search->reached; i-- > 1;) {
        Vertex *vertex = &vertices[i];
        FOR_EACH_TARGET(source, backward, search->preorder[i]) {
            const Vertex *lowest = &vertices[lowest_on_path(vertices, search->number[*source])];
            if (lowest->semidominator < vertex->semidominator)
                vertex->semidominator = lowest->semidominator;
        }
        vertex->next_waiting = vertices[vertex->semidominator].waiting;
        vertices[vertex->semidominator].waiting = i;

        uint32_t parent = search->number[search->parent[search->preorder[i]]];
        vertex->ancestor = parent;
        for (uint32_t at = vertices[parent].waiting; at != NO_NODE;
             at = vertices[at].next_waiting) {
            uint32_t lowest = lowest_on_path(vertices, at);
            vertices[at].dominator = vertices[lowest].semidominator < parent ? lowest : parent;
        }
        vertices[parent].waiting = NO_NODE;
    }
    for (uint32_t i = 1; i < search->reached; i++)
        if (vertices[i].dominator != vertices[i].semidominator)
            vertices[i].dominator = vertices[vertices[i].dominator].dominator;
}

TreeNode *dominator_tree(Memory *memory, const Graph *forward, const Graph *backward, uint32_t root)
{
    Search search = {0};
    Vertex *vertices = memory_allocate(memory, forward->count, sizeof *vertices);
    TreeNode *tree = vertices && search_graph(memory, &search, forward, root)
                         ? memory_allocate(memory, forward->count, sizeof *tree)
                         : NULL;
    if (tree) {
        find_dominators(vertices, &search, backward);
        for (uint32_t i = 0; i < search.reached; i++)
            tree[search.preorder[i]].parent = i ? search.preorder[vertices[i].dominator] : NO_NODE;
        number_tree(tree, search.preorder, search.reached);
    }
    free(vertices);
    search_free(&search);
    return tree;
}
