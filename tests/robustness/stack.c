/* Optimizes modules on a thread with a 256 KB stack. An overflow ends the program. */
#include "samples.h"

#include <pthread.h>
#include <stdio.h>

enum {
    STACK_SIZE = 256 * 1024
};

typedef struct Task {
    LLVMModuleRef module;
    const wavefold_options *options;
    wavefold_status status;
} Task;

static void *optimize(void *context)
{
    Task *task = context;
    task->status = wavefold_optimize(task->module, task->options, NULL);
    return NULL;
}

static void a_small_stack_is_enough(void **state)
{
    (void)state;
    pthread_attr_t attributes;
    assert_false(pthread_attr_init(&attributes));
    assert_false(pthread_attr_setstacksize(&attributes, STACK_SIZE));
    for (size_t i = 0; i < sample_count; i++) {
        fprintf(stderr, "%s\n", samples[i].path);
        Task task = {parse_sample(&samples[i]), samples[i].options, WAVEFOLD_INVALID_ARGUMENT};
        pthread_t thread;
        assert_false(pthread_create(&thread, &attributes, optimize, &task));
        assert_false(pthread_join(thread, NULL));
        assert_int_equal(task.status, WAVEFOLD_OK);
        assert_true(module_verifies(task.module));
        dispose_with_context(task.module);
    }
    pthread_attr_destroy(&attributes);
}

int main(int argc, char **argv)
{
    load_samples(argc, argv);
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_small_stack_is_enough)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
