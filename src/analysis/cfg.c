#include "analysis/cfg.h"

#include "analysis/facts.h"

#include <stdlib.h>

typedef VEC(LLVMBasicBlockRef) BlockList;

/* Numbers the reachable blocks in the order found, and lists their edges. */
static void discover_blocks(Facts *facts, BlockList *found, EdgeList *edges)
{
    Map *numbers = &facts->cfg.numbers;
    LLVMBasicBlockRef entry = LLVMGetEntryBasicBlock(facts->function);
    map_add(facts->memory, numbers, entry);
    VEC_PUSH(facts->memory, found, entry);
    for (uint32_t from = 0; from < found->count; from++) {
        LLVMValueRef terminator = LLVMGetBasicBlockTerminator(found->items[from]);
        for (unsigned i = 0, count = LLVMGetNumSuccessors(terminator); i < count; i++) {
            LLVMBasicBlockRef successor = LLVMGetSuccessor(terminator, i);
            MapValue *number = map_insert(facts->memory, numbers, successor);
            if (!number || facts->memory->failed)
                return;
            if (number->number == 0) { /* nothing branches to the entry */
                number->number = found->count;
                VEC_PUSH(facts->memory, found, successor);
            }
            VEC_PUSH(facts->memory, edges, (Edge){from, (uint32_t)number->number});
        }
    }
}

static bool renumber_blocks(Facts *facts, const BlockList *found, EdgeList *edges)
{
    Cfg *cfg = &facts->cfg;
    uint32_t count = (uint32_t)found->count;
    Graph graph = {0};
    Search search = {0};
    cfg->blocks = memory_allocate(facts->memory, count, sizeof(LLVMBasicBlockRef));
    bool done = cfg->blocks && graph_build(facts->memory, &graph, count, edges, FORWARD) &&
                search_graph(facts->memory, &search, &graph, 0);
    if (done) {
        uint32_t *new_number = search.number;
        for (uint32_t number = 0; number < count; number++) {
            uint32_t old = search.postorder[count - 1 - number];
            new_number[old] = number;
            cfg->blocks[number] = found->items[old];
            map_find(&cfg->numbers, found->items[old])->number = number;
        }
        for (size_t i = 0; i < edges->count; i++)
            edges->items[i] =
                (Edge){new_number[edges->items[i].from], new_number[edges->items[i].to]};
    }
    graph_free(&graph);
    search_free(&search);
    return done;
}

/* The header of the outermost loop found so far that holds the block, or the block itself. */
static uint32_t outermost(uint32_t *merged_into, uint32_t block)
{
    while (merged_into[block] != block) {
        merged_into[block] = merged_into[merged_into[block]];
        block = merged_into[block];
    }
    return block;
}

/* Walks back from the header's latches, stepping over inner loops. */
static void collect_loop(Cfg *cfg, uint32_t header, uint32_t *merged_into, uint32_t *pending)
{
    uint32_t pending_count = 0;
    pending[pending_count++] = header;
    while (pending_count > 0) {
        uint32_t block = pending[--pending_count];
        FOR_EACH_TARGET(source, &cfg->predecessors, block) {
            if (!is_ancestor(cfg->dominators, header, *source)) {
                cfg->irreducible |= *source > header;
                continue;
            }
            cfg->is_header[header] = true;
            uint32_t member = outermost(merged_into, *source);
            if (member != header) {
                merged_into[member] = header;
                cfg->loops[member].parent = header;
                pending[pending_count++] = member;
            }
        }
    }
}

static bool find_loops(Memory *memory, Cfg *cfg, uint32_t count)
{
    cfg->loops = memory_allocate(memory, count, sizeof *cfg->loops);
    cfg->is_header = memory_allocate(memory, count, sizeof *cfg->is_header);
    uint32_t *merged_into = memory_allocate(memory, 2 * (size_t)count, sizeof *merged_into);
    bool done = cfg->loops && cfg->is_header && merged_into;
    if (done) {
        for (uint32_t block = count; block-- > 0;) {
            merged_into[block] = block;
            cfg->loops[block].parent = NO_NODE;
            collect_loop(cfg, block, merged_into, merged_into + count);
        }
        number_tree(cfg->loops, NULL, count);
    }
    free(merged_into);
    return done;
}

const Cfg *cfg_of(Facts *facts)
{
    Cfg *cfg = &facts->cfg;
    if (cfg->built)
        return cfg;
    cfg->built = true;
    Memory *memory = facts->memory;
    BlockList found = {0};
    EdgeList edges = {0};
    discover_blocks(facts, &found, &edges);
    uint32_t count = (uint32_t)found.count;
    if (!memory->failed && renumber_blocks(facts, &found, &edges) &&
        graph_build(memory, &cfg->successors, count, &edges, FORWARD) &&
        graph_build(memory, &cfg->predecessors, count, &edges, BACKWARD))
        cfg->dominators = dominator_tree(memory, &cfg->successors, &cfg->predecessors, 0);
    if (cfg->dominators && find_loops(memory, cfg, count))
        cfg->count = count;
    VEC_FREE(&found);
    VEC_FREE(&edges);
    return cfg;
}

/* The function's edges, and one to its end from each block that has none or never gets there. */
static void list_edges_to_end(Memory *memory, const Cfg *cfg, EdgeList *edges)
{
    uint32_t end = cfg->count;
    for (uint32_t block = 0; block < end; block++) {
        FOR_EACH_TARGET(successor, &cfg->successors, block)
            VEC_PUSH(memory, edges, (Edge){block, *successor});
        if (degree(&cfg->successors, block) == 0)
            VEC_PUSH(memory, edges, (Edge){block, end});
    }
    Graph backward = {0};
    Search search = {0};
    if (graph_build(memory, &backward, end + 1, edges, BACKWARD) &&
        search_graph(memory, &search, &backward, end))
        for (uint32_t block = 0; block < end; block++)
            if (search.number[block] == NO_NODE)
                VEC_PUSH(memory, edges, (Edge){block, end});
    graph_free(&backward);
    search_free(&search);
}

static void find_post_dominators(Memory *memory, Cfg *cfg)
{
    EdgeList edges = {0};
    Graph from_end = {0};
    Graph to_end = {0};
    list_edges_to_end(memory, cfg, &edges);
    if (!memory->failed && graph_build(memory, &from_end, cfg->count + 1, &edges, BACKWARD) &&
        graph_build(memory, &to_end, cfg->count + 1, &edges, FORWARD))
        cfg->post_dominators = dominator_tree(memory, &from_end, &to_end, cfg->count);
    graph_free(&from_end);
    graph_free(&to_end);
    VEC_FREE(&edges);
}

bool is_reachable(Facts *facts, LLVMBasicBlockRef block)
{
    return block == LLVMGetEntryBasicBlock(facts->function) ||
           block_number(cfg_of(facts), block) != NO_NODE;
}

static bool is_above(const Cfg *cfg, const TreeNode *tree, LLVMBasicBlockRef upper,
                     LLVMBasicBlockRef lower)
{
    uint32_t above = block_number(cfg, upper);
    uint32_t below = block_number(cfg, lower);
    return tree && above != NO_NODE && below != NO_NODE && is_ancestor(tree, above, below);
}

bool dominates(Facts *facts, LLVMBasicBlockRef dominator, LLVMBasicBlockRef block)
{
    const Cfg *cfg = cfg_of(facts);
    return is_above(cfg, cfg->dominators, dominator, block);
}

const TreeNode *post_dominator_tree(Facts *facts)
{
    if (!cfg_of(facts)->post_dominators && !facts->memory->failed)
        find_post_dominators(facts->memory, &facts->cfg);
    return facts->cfg.post_dominators;
}

bool post_dominates(Facts *facts, LLVMBasicBlockRef dominator, LLVMBasicBlockRef block)
{
    return is_above(cfg_of(facts), post_dominator_tree(facts), dominator, block);
}

LLVMBasicBlockRef immediate_dominator(Facts *facts, LLVMBasicBlockRef block)
{
    const Cfg *cfg = cfg_of(facts);
    uint32_t number = block_number(cfg, block);
    return number == NO_NODE || number == 0 ? NULL : cfg->blocks[cfg->dominators[number].parent];
}

bool may_repeat(Facts *facts, LLVMBasicBlockRef block)
{
    if (block == LLVMGetEntryBasicBlock(facts->function))
        return false;
    const Cfg *cfg = cfg_of(facts);
    uint32_t number = block_number(cfg, block);
    return number == NO_NODE || cfg->irreducible || loop_of(cfg, number) != NO_NODE;
}

bool in_same_loop(Facts *facts, LLVMBasicBlockRef a, LLVMBasicBlockRef b)
{
    if (a == b)
        return true;
    const Cfg *cfg = cfg_of(facts);
    uint32_t first = block_number(cfg, a);
    uint32_t second = block_number(cfg, b);
    return first != NO_NODE && second != NO_NODE && !cfg->irreducible &&
           loop_of(cfg, first) == loop_of(cfg, second);
}

void cfg_reset(Cfg *cfg)
{
    if (!cfg->built)
        return;
    free(cfg->blocks);
    map_clear(&cfg->numbers);
    graph_free(&cfg->successors);
    graph_free(&cfg->predecessors);
    free(cfg->dominators);
    free(cfg->post_dominators);
    free(cfg->loops);
    free(cfg->is_header);
    *cfg = (Cfg){0};
}
