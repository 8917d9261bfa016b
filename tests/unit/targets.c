/* The library writes no option onto functions, so it must read a function's target as a target
 * machine with those options would. */
#include "wavefold.h"

#include <llvm-c/Core.h>
#include <llvm-c/IRReader.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>

enum {
    UNKNOWN = 0
};

/* What the query for the wave size becomes on gfx1100. */
static unsigned folded_wave_size(const char *mattr, const char *attributes)
{
    char source[256];
    (void)snprintf(source, sizeof source,
                   "define i32 @f() %s {\n"
                   "  %%size = call i32 @llvm.amdgcn.wavefrontsize()\n"
                   "  ret i32 %%size\n"
                   "}\n"
                   "declare i32 @llvm.amdgcn.wavefrontsize()\n",
                   attributes);
    LLVMContextRef context = LLVMContextCreate();
    LLVMMemoryBufferRef text =
        LLVMCreateMemoryBufferWithMemoryRangeCopy(source, strlen(source), "");
    LLVMModuleRef module;
    char *error;
    assert_false(LLVMParseIRInContext(context, text, &module, &error));

    wavefold_options *options = wavefold_options_create();
    assert_int_equal(wavefold_options_set(options, "mcpu", "gfx1100"), WAVEFOLD_OK);
    assert_int_equal(wavefold_options_set(options, "mattr", mattr), WAVEFOLD_OK);
    assert_int_equal(wavefold_optimize(module, options, NULL), WAVEFOLD_OK);
    wavefold_options_destroy(options);

    LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(LLVMGetNamedFunction(module, "f"));
    LLVMValueRef result = LLVMGetOperand(LLVMGetBasicBlockTerminator(block), 0);
    unsigned size =
        LLVMIsAConstantInt(result) ? (unsigned)LLVMConstIntGetZExtValue(result) : UNKNOWN;
    LLVMContextDispose(context);
    return size;
}

static void options_hold_for_a_plain_function(void **state)
{
    (void)state;
    assert_int_equal(folded_wave_size("", ""), 32);
    assert_int_equal(folded_wave_size("+wavefrontsize64", ""), 64);
}

static void a_functions_own_size_wins(void **state)
{
    (void)state;
    assert_int_equal(
        folded_wave_size("+wavefrontsize64", "\"target-features\"=\"+wavefrontsize32\""), 32);
    assert_int_equal(
        folded_wave_size("+wavefrontsize32", "\"target-features\"=\"+wavefrontsize64\""), 64);
}

static void a_silent_list_hides_the_options_size(void **state)
{
    (void)state;
    assert_int_equal(folded_wave_size("+wavefrontsize64", "\"target-features\"=\"+cumode\""),
                     UNKNOWN);
    assert_int_equal(folded_wave_size("+wavefrontsize64", "\"target-features\"=\"\""), UNKNOWN);
    assert_int_equal(folded_wave_size("+wavefrontsize32", "\"target-features\"=\"+cumode\""), 32);
}

static void an_empty_processor_hides_the_options_processor(void **state)
{
    (void)state;
    assert_int_equal(folded_wave_size("", "\"target-cpu\"=\"\""), UNKNOWN);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(options_hold_for_a_plain_function),
        cmocka_unit_test(a_functions_own_size_wins),
        cmocka_unit_test(a_silent_list_hides_the_options_size),
        cmocka_unit_test(an_empty_processor_hides_the_options_processor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
