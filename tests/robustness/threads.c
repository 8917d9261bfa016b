/* Eight threads optimize at once, on separate contexts and with shared options. */
#include "samples.h"

#include <pthread.h>
#include <stdlib.h>

enum {
    THREAD_COUNT = 8
};

static pthread_barrier_t start_together;

static void *optimize_all(void *outputs)
{
    for (size_t i = 0; i < sample_count; i++) {
        pthread_barrier_wait(&start_together);
        ((char **)outputs)[i] = optimize_sample(&samples[i]);
    }
    return NULL;
}

/* The threads go first, so that they would race to fill any cache. */
static void threads_agree_with_a_lone_run(void **state)
{
    (void)state;
    pthread_t threads[THREAD_COUNT];
    char **outputs = test_calloc(THREAD_COUNT * sample_count, sizeof *outputs);
    pthread_barrier_init(&start_together, NULL, THREAD_COUNT);
    for (size_t t = 0; t < THREAD_COUNT; t++)
        assert_false(pthread_create(&threads[t], NULL, optimize_all, outputs + t * sample_count));
    for (size_t t = 0; t < THREAD_COUNT; t++)
        assert_false(pthread_join(threads[t], NULL));

    for (size_t i = 0; i < sample_count; i++) {
        char *expected = optimize_sample(&samples[i]);
        for (size_t t = 0; t < THREAD_COUNT; t++) {
            assert_string_equal(outputs[t * sample_count + i], expected);
            LLVMDisposeMessage(outputs[t * sample_count + i]);
        }
        LLVMDisposeMessage(expected);
    }
    test_free(outputs);
}

int main(int argc, char **argv)
{
    load_samples(argc, argv);
    const struct CMUnitTest tests[] = {cmocka_unit_test(threads_agree_with_a_lone_run)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
