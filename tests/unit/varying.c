/* Whether values are sure to be in vector registers. With a cache, the answers must be the same in
 * every order of the questions, also where a cycle first looks varying and then is not. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "analysis/varying.h"
#include "subject.h"

#include <stdio.h>

/* The names of values that vary start with v, and of those that may become constants with c. */
static const char cycles[] =
    "define amdgpu_kernel void @f(ptr addrspace(1) %base, i32 %uniform, i1 %again) {\n"
    "entry:\n"
    "  %v.id = call i32 @llvm.amdgcn.workitem.id.x()\n"
    "  %v.kept = getelementptr i32, ptr addrspace(1) %base, i32 %v.id\n"
    "  %v.spoilt = getelementptr i64, ptr addrspace(1) %base, i32 %v.id\n"
    "  br label %loop\n"
    "loop:\n"
    "  %v.sum = phi i32 [ %v.id, %entry ], [ %v.next, %loop ]\n"
    "  %u.first = phi i32 [ %uniform, %entry ], [ %u.second, %loop ]\n"
    "  %u.second = phi i32 [ %v.id, %entry ], [ %u.step, %loop ]\n"
    "  %c.count = phi i32 [ 0, %entry ], [ %c.next, %loop ]\n"
    "  %v.next = add i32 %v.sum, %u.first\n"
    "  %u.step = add i32 %u.first, 1\n"
    "  %c.next = add i32 %c.count, 1\n"
    "  %v.loaded = load i32, ptr addrspace(1) %v.kept\n"
    "  %v.stored = add i32 %v.loaded, 1\n"
    "  store i32 %v.stored, ptr addrspace(1) %v.kept\n"
    "  %c.loaded = load i32, ptr addrspace(1) %v.spoilt\n"
    "  %c.stored = select i1 %again, i32 undef, i32 %c.loaded\n"
    "  %c.through = add i32 %c.stored, %c.loaded\n"
    "  store i32 %c.through, ptr addrspace(1) %v.spoilt\n"
    "  store i32 %c.stored, ptr addrspace(1) %v.spoilt\n"
    "  br i1 %again, label %loop, label %end\n"
    "end:\n"
    "  ret void\n"
    "}";

static void check_value(Facts *facts, VaryingCache *cache, LLVMValueRef value)
{
    size_t length;
    const char *name = LLVMGetValueName2(value, &length);
    if (may_become_constant(facts, cache, value) != (name[0] == 'c') ||
        is_surely_varying(facts, cache, value) != (name[0] == 'v'))
        fail_msg("%%%s is misjudged", name);
}

static void answers_alike_in_any_order(void **state)
{
    (void)state;
    Subject subject;
    parse_subject(&subject, cycles);
    LLVMValueRef values[32];
    unsigned count = 0;
    FOR_EACH_BLOCK(block, subject.facts.function)
        FOR_EACH_INSTRUCTION(instruction, block)
            if (!is_named(instruction, ""))
                values[count++] = instruction;
    for (unsigned start = 0; start < count * count; start++) {
        VaryingCache cache = {0};
        check_value(&subject.facts, &cache, values[start / count]);
        for (unsigned i = 0; i < count; i++)
            check_value(&subject.facts, &cache, values[(start + i) % count]);
        varying_cache_free(&cache);
    }
    for (unsigned i = 0; i < count; i++)
        check_value(&subject.facts, NULL, values[i]);
    close_subject(&subject);
}

/* Far deeper than a query recurs, so that the start is found only afterwards. */
static bool does_chain_vary(const char *start)
{
    char text[8192];
    int length =
        snprintf(text, sizeof text, "define amdgpu_kernel void @f(i32 %%u) {\n%%x0 = %s\n", start);
    for (unsigned i = 0; i < 100; i++)
        length += snprintf(text + length, sizeof text - (size_t)length,
                           "%%x%u = add i32 %%x%u, %%u\n", i + 1, i);
    snprintf(text + length, sizeof text - (size_t)length, "ret void\n}");
    Subject subject;
    parse_subject(&subject, text);
    VaryingCache cache = {0};
    bool varies = is_surely_varying(&subject.facts, &cache, value_named(&subject, "x100"));
    assert_true(is_surely_varying(&subject.facts, &cache, value_named(&subject, "x50")) == varies);
    varying_cache_free(&cache);
    close_subject(&subject);
    return varies;
}

static void follows_long_chains(void **state)
{
    (void)state;
    assert_true(does_chain_vary("call i32 @llvm.amdgcn.workitem.id.x()"));
    assert_false(does_chain_vary("add i32 %u, 1"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(answers_alike_in_any_order),
                                       cmocka_unit_test(follows_long_chains)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
