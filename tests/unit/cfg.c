/* Dominators, post-dominators and loops of random functions, against their definitions. */
#include "analysis/facts.h"
#include "support/bits.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum {
    MAX_BLOCKS = 12,
    FUNCTIONS = 3000
};

typedef struct Shape {
    unsigned count;
    uint64_t successors[MAX_BLOCKS];
    uint64_t returns;
    LLVMBasicBlockRef blocks[MAX_BLOCKS];
} Shape;

static unsigned pick(uint64_t *state, unsigned count)
{
    *state = hash_step(*state, 1);
    return (unsigned)(*state >> 8) % count;
}

static Shape build_shape(LLVMContextRef context, LLVMValueRef function, uint64_t seed)
{
    Shape shape = {.count = 2 + pick(&seed, MAX_BLOCKS - 1)};
    LLVMTypeRef i32 = LLVMInt32TypeInContext(context);
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(context);
    for (unsigned i = 0; i < shape.count; i++)
        shape.blocks[i] = LLVMAppendBasicBlockInContext(context, function, "");
    for (unsigned i = 0; i < shape.count; i++) {
        LLVMPositionBuilderAtEnd(builder, shape.blocks[i]);
        LLVMValueRef branch = NULL;
        for (unsigned edges = (pick(&seed, 6) + 1) / 2; edges > 0; edges--) {
            unsigned target = 1 + pick(&seed, shape.count - 1);
            shape.successors[i] |= bit(target);
            if (branch)
                LLVMAddCase(branch, LLVMConstInt(i32, edges, false), shape.blocks[target]);
            else
                branch = LLVMBuildSwitch(builder, LLVMConstNull(i32), shape.blocks[target], 2);
        }
        if (!branch) {
            LLVMBuildRetVoid(builder);
            shape.returns |= bit(i);
        }
    }
    LLVMDisposeBuilder(builder);
    return shape;
}

static uint64_t reach(const Shape *shape, uint64_t from, uint64_t avoided)
{
    uint64_t reached = from & ~avoided;
    for (unsigned round = 0; round < shape->count; round++)
        for (unsigned i = 0; i < shape->count; i++)
            if (has_bit(reached, i))
                reached |= shape->successors[i] & ~avoided;
    return reached;
}

static void check_pair(Facts *facts, const Shape *shape, unsigned a, unsigned b)
{
    uint64_t live = reach(shape, 1, 0);
    bool both_live = has_bit(live, a) && has_bit(live, b);
    bool is_dominated = both_live && !has_bit(reach(shape, 1, bit(a)), b);
    assert_int_equal(dominates(facts, shape->blocks[a], shape->blocks[b]), is_dominated);

    uint64_t ends = shape->returns;
    for (unsigned i = 0; i < shape->count; i++)
        ends |= reach(shape, bit(i), 0) & shape->returns ? 0 : bit(i);
    assert_int_equal(post_dominates(facts, shape->blocks[a], shape->blocks[b]),
                     both_live && !(reach(shape, bit(b), bit(a)) & ends));
    if (!both_live)
        return;

    /* A loop is what reaches a latch without leaving its header's dominance. */
    const Cfg *cfg = cfg_of(facts);
    uint64_t undominated = reach(shape, 1, bit(a));
    bool in_loop = is_dominated && has_bit(reach(shape, shape->successors[b], undominated), a);
    uint32_t header = block_number(cfg, shape->blocks[a]);
    assert_int_equal(cfg->is_header[header] &&
                         loop_holds(cfg, header, block_number(cfg, shape->blocks[b])),
                     in_loop);
    bool in_cycle = has_bit(reach(shape, shape->successors[b], 0), b);
    if (in_cycle || !cfg->irreducible)
        assert_int_equal(may_repeat(facts, shape->blocks[b]), in_cycle);
}

static void random_functions_match_the_definitions(void **state)
{
    (void)state;
    LLVMContextRef context = LLVMContextCreate();
    LLVMModuleRef module = LLVMModuleCreateWithNameInContext("", context);
    LLVMTypeRef type = LLVMFunctionType(LLVMVoidTypeInContext(context), NULL, 0, false);
    Memory memory = {0};
    Facts facts = {.memory = &memory, .module = module, .context = context};
    unsigned irreducible = 0;
    for (uint64_t seed = 0; seed < FUNCTIONS; seed++) {
        facts.function = LLVMAddFunction(module, "", type);
        Shape shape = build_shape(context, facts.function, seed);
        for (unsigned a = 0; a < shape.count; a++)
            for (unsigned b = 0; b < shape.count; b++)
                check_pair(&facts, &shape, a, b);
        irreducible += cfg_of(&facts)->irreducible;
        facts_end_function(&facts);
    }
    assert_in_range(irreducible, FUNCTIONS / 20, FUNCTIONS / 2);
    LLVMContextDispose(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(random_functions_match_the_definitions)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
