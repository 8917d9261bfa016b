/* Bisection names the rewrite to blame. The optimizer here is the real one, made to go wrong
 * from a chosen rewrite on. */
#include "check/verdicts/bisect.h"

#include <llvm-c/Core.h>
#include <llvm-c/IRReader.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static const char source[] = "target triple = \"amdgcn-amd-amdhsa\"\n"
                             "define float @f() \"target-cpu\"=\"gfx1100\" {\n"
                             "  %a = call float @llvm.amdgcn.rcp.f32(float 2.0)\n"
                             "  %b = call float @llvm.amdgcn.frexp.mant.f32(float %a)\n"
                             "  %c = call float @llvm.amdgcn.rcp.f32(float %b)\n"
                             "  ret float %c\n"
                             "}\n";

static size_t first_wrong;

static wavefold_status optimize_wrongly(LLVMModuleRef module, const wavefold_options *options,
                                        size_t *rewrites)
{
    wavefold_status status = wavefold_optimize(module, options, rewrites);
    LLVMValueRef end =
        LLVMGetBasicBlockTerminator(LLVMGetEntryBasicBlock(LLVMGetNamedFunction(module, "f")));
    if (*rewrites >= first_wrong)
        LLVMSetOperand(end, 0, LLVMConstReal(LLVMTypeOf(LLVMGetOperand(end, 0)), 7));
    return status;
}

static void expect_blame(size_t wrong, size_t blamed, const char *rule, const char *call)
{
    LLVMContextRef context = LLVMContextCreate();
    LLVMModuleRef module = NULL;
    char *error = NULL;
    assert_false(LLVMParseIRInContext(
        context, LLVMCreateMemoryBufferWithMemoryRangeCopy(source, strlen(source), "test"), &module,
        &error));
    char text[1024] = "";
    FILE *out = fmemopen(text, sizeof text - 1, "w");
    first_wrong = wrong;
    size_t found = check_bisect(module, &(CheckSettings){.function = "f"}, optimize_wrongly, out);
    assert_int_equal(fclose(out), 0);
    assert_int_equal(found, blamed);
    assert_non_null(strstr(text, rule));
    assert_non_null(strstr(text, call));
    LLVMContextDispose(context);
}

static void blames_each_rewrite(void **state)
{
    (void)state;
    expect_blame(1, 1, "rewrite 1, by math.rcp", "%a = call");
    expect_blame(2, 2, "rewrite 2, by math.frexp", "%b = call");
    expect_blame(3, 3, "rewrite 3, by math.rcp", "%c = call");
}

static void blames_nothing_if_all_is_well(void **state)
{
    (void)state;
    expect_blame(4, 0, "", "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blames_each_rewrite),
        cmocka_unit_test(blames_nothing_if_all_is_well),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
