/* Fails each allocation of the library in turn, alone and with all that follow. The linker
 * routes the library's calls to the wrappers here; LLVM's own allocations do not fail. */
#include "check/check.h"
#include "samples.h"

#include <string.h>

void *real_malloc(size_t size) __asm__("__real_malloc");
void *real_calloc(size_t count, size_t size) __asm__("__real_calloc");
void *real_realloc(void *block, size_t size) __asm__("__real_realloc");
void real_free(void *block) __asm__("__real_free");
void *wrap_malloc(size_t size) __asm__("__wrap_malloc");
void *wrap_calloc(size_t count, size_t size) __asm__("__wrap_calloc");
void *wrap_realloc(void *block, size_t size) __asm__("__wrap_realloc");
void wrap_free(void *block) __asm__("__wrap_free");

static struct {
    size_t first_failing;
    size_t last_failing;
    size_t attempts;
    long live_blocks;
} heap = {.first_failing = SIZE_MAX};

static bool next_one_fails(void)
{
    size_t attempt = heap.attempts++;
    return attempt >= heap.first_failing && attempt <= heap.last_failing;
}

static void *counted(void *block)
{
    heap.live_blocks += block != NULL;
    return block;
}

void *wrap_malloc(size_t size)
{
    return next_one_fails() ? NULL : counted(real_malloc(size));
}

void *wrap_calloc(size_t count, size_t size)
{
    return next_one_fails() ? NULL : counted(real_calloc(count, size));
}

void *wrap_realloc(void *block, size_t size)
{
    if (!block)
        return wrap_malloc(size);
    return next_one_fails() ? NULL : real_realloc(block, size);
}

void wrap_free(void *block)
{
    heap.live_blocks -= block != NULL;
    real_free(block);
}

static void fail_at(size_t attempt, bool for_good)
{
    heap.first_failing = attempt;
    heap.last_failing = for_good ? SIZE_MAX : attempt;
    heap.attempts = 0;
}

/* Returns whether the chosen allocation was reached. */
static bool stop_failing(void)
{
    bool failed = heap.attempts > heap.first_failing;
    heap.first_failing = SIZE_MAX;
    return failed;
}

static bool differs_from_input(const Sample *sample, LLVMModuleRef module)
{
    LLVMModuleRef input = parse_sample(sample);
    CheckSettings settings = {.options = sample->options, .trials = 2};
    CheckVerdict verdict = check_modules(input, module, &settings, NULL, NULL);
    dispose_with_context(input);
    return verdict == CHECK_DIFFERS;
}

/* Returns whether an allocation failed. */
static bool optimize_failing_at(const Sample *sample, size_t attempt, bool for_good)
{
    LLVMModuleRef module = parse_sample(sample);
    long live_before = heap.live_blocks;
    fail_at(attempt, for_good);
    wavefold_status status = wavefold_optimize(module, sample->options, NULL);
    bool failed = stop_failing();

    const char *fault = NULL;
    if (status != (failed ? WAVEFOLD_OUT_OF_MEMORY : WAVEFOLD_OK))
        fault = "the status is wrong";
    else if (heap.live_blocks != live_before)
        fault = "memory leaked";
    else if (!module_verifies(module))
        fault = "the module is invalid";
    else if (differs_from_input(sample, module))
        fault = "the module computes something else";
    else if (wavefold_optimize(module, sample->options, NULL) || !module_verifies(module))
        fault = "a second try fails";
    dispose_with_context(module);
    if (fault)
        fail_msg("%s, allocation %zu: %s", sample->path, attempt, fault);
    return failed;
}

static void optimizing_survives(void **state)
{
    (void)state;
    size_t failures = 0;
    for (size_t i = 0; i < sample_count; i++) {
        for (size_t attempt = 0; optimize_failing_at(&samples[i], attempt, false); attempt++) {
            optimize_failing_at(&samples[i], attempt, true);
            failures++;
        }
    }
    assert_true(failures > sample_count);
}

static void creating_options_survives(void **state)
{
    (void)state;
    fail_at(0, true);
    wavefold_options *options = wavefold_options_create();
    assert_true(stop_failing());
    assert_null(options);
}

static void a_failed_setting_changes_nothing(void **state)
{
    (void)state;
    long live_before = heap.live_blocks;
    wavefold_options *options = wavefold_options_create();
    assert_int_equal(wavefold_options_set(options, "mcpu", "gfx1100"), WAVEFOLD_OK);
    assert_int_equal(wavefold_options_set(options, "assume", "reassoc"), WAVEFOLD_OK);
    for (size_t attempt = 0;; attempt++) {
        fail_at(attempt, false);
        wavefold_status status = wavefold_options_set(options, "assume", "full-waves");
        if (!stop_failing()) {
            assert_true(attempt > 0);
            break;
        }
        assert_int_equal(status, WAVEFOLD_OUT_OF_MEMORY);
        assert_non_null(strstr(wavefold_options_error(options), "memory"));
        assert_string_equal(wavefold_options_get(options, "assume"), "reassoc");
        assert_false(wavefold_options_assumes(options, "full-waves"));
    }
    assert_true(wavefold_options_assumes(options, "full-waves"));
    wavefold_options_destroy(options);
    assert_int_equal(heap.live_blocks, live_before);
}

int main(int argc, char **argv)
{
    load_samples(argc, argv);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(optimizing_survives),
        cmocka_unit_test(creating_options_survives),
        cmocka_unit_test(a_failed_setting_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
