/* The engine with rules made for the purpose: on ordinary instructions, and against each other. */
#include "engine/engine.h"
#include "engine/emit.h"

#include <llvm-c/IRReader.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>

typedef struct Result {
    size_t rewrites;
    bool gave_up;
    char text[2048];
} Result;

static uint64_t right_constant(LLVMValueRef instruction)
{
    uint64_t number = 0;
    return constant_integer(LLVMGetOperand(instruction, 1), &number) ? number : 0;
}

static bool has_right_constant(Facts *facts, LLVMValueRef instruction)
{
    (void)facts;
    return right_constant(instruction) != 0;
}

static Outcome rebuild(Rewriter *rw, LLVMValueRef old, LLVMOpcode opcode, uint64_t right)
{
    Edit *edit = begin_edit(rw);
    return edit ? replace(edit, old,
                          LLVMBuildBinOp(builder_of(edit), opcode, LLVMGetOperand(old, 0),
                                         constant_i32(rw, (uint32_t)right), ""))
                : UNCHANGED;
}

/* x + n  =>  x + (n - 1), which is not meant to be right. */
static Outcome count_down(Rewriter *rw, LLVMValueRef sum)
{
    return rebuild(rw, sum, LLVMAdd, right_constant(sum) - 1);
}

static Outcome add_as_sub(Rewriter *rw, LLVMValueRef sum)
{
    return rebuild(rw, sum, LLVMSub, 0 - right_constant(sum));
}

static Outcome sub_as_add(Rewriter *rw, LLVMValueRef difference)
{
    return rebuild(rw, difference, LLVMAdd, 0 - right_constant(difference));
}

static Outcome form_field(Rewriter *rw, LLVMValueRef mask)
{
    Edit *edit = begin_edit(rw);
    if (!edit)
        return UNCHANGED;
    LLVMValueRef operands[] = {LLVMGetOperand(mask, 0), constant_i32(rw, 0), constant_i32(rw, 8)};
    return replace(edit, mask, emit_intrinsic(edit, INTR_UBFE, LLVMTypeOf(mask), operands, 3));
}

static bool is_saturating_sum(Facts *facts, LLVMValueRef call)
{
    (void)facts;
    size_t length;
    return strstr(LLVMGetValueName2(LLVMGetCalledValue(call), &length), "add.sat") != NULL;
}

static Outcome take_first_operand(Rewriter *rw, LLVMValueRef instruction)
{
    Edit *edit = begin_edit(rw);
    return edit ? replace(edit, instruction, LLVMGetOperand(instruction, 0)) : UNCHANGED;
}

static Rule rule_on(Opcodes opcodes, Phase phase, Outcome (*apply)(Rewriter *, LLVMValueRef))
{
    return (Rule){.info = {"test", "", ""},
                  .phase = phase,
                  .opcodes = opcodes,
                  .is_candidate = has_right_constant,
                  .apply_to_instruction = apply};
}

static void note_giving_up(const wavefold_remark *remark, void *context)
{
    ((Result *)context)->gave_up |= strstr(remark->message, "did not settle") != NULL;
}

static Result run(const char *body, const Rule *const *rules, size_t count)
{
    Result result = {0};
    (void)snprintf(result.text, sizeof result.text,
                   "define i32 @f(i32 %%x) \"target-cpu\"=\"gfx1100\" {\n%s\nret i32 %%r\n}\n",
                   body);
    LLVMContextRef context = LLVMContextCreate();
    LLVMModuleRef module = NULL;
    char *error = NULL;
    assert_false(LLVMParseIRInContext(
        context,
        LLVMCreateMemoryBufferWithMemoryRangeCopy(result.text, strlen(result.text), "test"),
        &module, &error));
    Settings settings = {.rules = rules,
                         .rule_count = count,
                         .limit = UINT64_MAX,
                         .remark_kinds = WAVEFOLD_REMARK_NOTE,
                         .remark_handler = note_giving_up,
                         .remark_context = &result};
    assert_int_equal(run_engine(module, &settings, &result.rewrites), WAVEFOLD_OK);
    char *text = LLVMPrintValueToString(LLVMGetNamedFunction(module, "f"));
    (void)snprintf(result.text, sizeof result.text, "%s", text);
    LLVMDisposeMessage(text);
    LLVMContextDispose(context);
    return result;
}

/* If each step took a round, the cap would stop it. */
static void built_instructions_are_requeued(void **state)
{
    (void)state;
    Rule rule = rule_on(OPCODE(Add), PHASE_FOLD, count_down);
    Result result = run("%r = add i32 %x, 1000", (const Rule *[]){&rule}, 1);
    assert_int_equal(result.rewrites, 1000);
    assert_false(result.gave_up);
    assert_non_null(strstr(result.text, "%r = add i32 %x, 0"));
}

static void other_opcodes_and_other_operands_are_left(void **state)
{
    (void)state;
    Rule rule = rule_on(OPCODE(Add), PHASE_FOLD, count_down);
    Result result = run("%a = add i32 %x, %x\n%r = sub i32 %a, 5", (const Rule *[]){&rule}, 1);
    assert_int_equal(result.rewrites, 0);
}

static void calls_without_a_family_are_sites(void **state)
{
    (void)state;
    Rule rule = rule_on(OPCODE(Call), PHASE_FOLD, take_first_operand);
    rule.is_candidate = is_saturating_sum;
    Result result =
        run("%r = call i32 @llvm.uadd.sat.i32(i32 %x, i32 0)", (const Rule *[]){&rule}, 1);
    assert_non_null(strstr(result.text, "ret i32 %x"));
}

static void a_formed_call_is_not_expanded_again(void **state)
{
    (void)state;
    extern const Rule rule_math_bfe;
    Rule rule = rule_on(OPCODE(And), PHASE_FORM, form_field);
    Result result = run("%r = and i32 %x, 255", (const Rule *[]){&rule_math_bfe, &rule}, 2);
    assert_int_equal(result.rewrites, 1);
    assert_non_null(strstr(result.text, "ubfe"));
}

static void a_fight_ends_and_the_last_phase_still_runs(void **state)
{
    (void)state;
    Rule there = rule_on(OPCODE(Add), PHASE_FOLD, add_as_sub);
    Rule back = rule_on(OPCODE(Sub), PHASE_FORM, sub_as_add);
    Rule last = rule_on(OPCODE(Xor), PHASE_FINISH, take_first_operand);
    Result result =
        run("%a = add i32 %x, 5\n%r = xor i32 %a, 1", (const Rule *[]){&there, &back, &last}, 3);
    assert_true(result.gave_up);
    assert_int_equal(result.rewrites, (2 * MAX_ROUNDS) + 1);
    assert_null(strstr(result.text, "xor"));
}

/* The index tells tests apart by their addresses, so each needs a body of its own. */
#define EACH_AMOUNT(X) X(1) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9) X(10) X(11) X(12) X(13) X(14)
#define DEFINE_TEST(amount)                                                                        \
    static bool adds_##amount(Facts *facts, LLVMValueRef sum)                                      \
    {                                                                                              \
        (void)facts;                                                                               \
        return right_constant(sum) == (amount);                                                    \
    }
EACH_AMOUNT(DEFINE_TEST)
#define NAME_TEST(amount) adds_##amount,

static void more_tests_than_the_index_holds_all_count(void **state)
{
    (void)state;
    bool (*const tests[])(Facts *, LLVMValueRef) = {EACH_AMOUNT(NAME_TEST)};
    _Static_assert(COUNT_OF(tests) > MAX_TESTS_ON_OPCODE, "the index must overflow");
    Rule rules[COUNT_OF(tests)];
    const Rule *catalogue[COUNT_OF(tests)];
    for (size_t i = 0; i < COUNT_OF(tests); i++) {
        rules[i] = rule_on(OPCODE(Add), PHASE_FOLD, take_first_operand);
        rules[i].is_candidate = tests[i];
        catalogue[i] = &rules[i];
    }
    Result result = run("%a = add i32 %x, 12\n%b = add i32 %a, 14\n%r = add i32 %b, 15", catalogue,
                        COUNT_OF(tests));
    assert_int_equal(result.rewrites, 2);
    assert_non_null(strstr(result.text, "%r = add i32 %x, 15"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(built_instructions_are_requeued),
        cmocka_unit_test(other_opcodes_and_other_operands_are_left),
        cmocka_unit_test(calls_without_a_family_are_sites),
        cmocka_unit_test(a_formed_call_is_not_expanded_again),
        cmocka_unit_test(more_tests_than_the_index_holds_all_count),
        cmocka_unit_test(a_fight_ends_and_the_last_phase_still_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
