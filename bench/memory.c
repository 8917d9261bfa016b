/* Measures the heap while wavefold optimizes one module on a 256 KB stack. It replaces glibc's
 * allocator entry points, so it sees LLVM's allocations too.
 *
 * Usage: bench_memory PROCESSOR FILE
 * Prints the bytes that the module holds, and the most that the pass adds to them. */
#include "load.h"

#include <pthread.h>
#include <stddef.h>
#include <stdio.h>
#include <wavefold.h>

/* <stdlib.h> is left out: this file defines its allocation functions. */
#define REPLACEMENT __attribute__((visibility("default")))
REPLACEMENT void *malloc(size_t size);
REPLACEMENT void *calloc(size_t count, size_t size);
REPLACEMENT void *aligned_alloc(size_t alignment, size_t size);
REPLACEMENT void *realloc(void *block, size_t size);
REPLACEMENT void free(void *block);

size_t malloc_usable_size(void *block);
void *glibc_malloc(size_t size) __asm__("__libc_malloc");
void *glibc_calloc(size_t count, size_t size) __asm__("__libc_calloc");
void *glibc_memalign(size_t alignment, size_t size) __asm__("__libc_memalign");
void *glibc_realloc(void *block, size_t size) __asm__("__libc_realloc");
void glibc_free(void *block) __asm__("__libc_free");

enum {
    STACK_SIZE = 256 * 1024
};

static ptrdiff_t in_use, peak;

static void *counted(void *block)
{
    in_use += (ptrdiff_t)malloc_usable_size(block);
    peak = in_use > peak ? in_use : peak;
    return block;
}

static void *discounted(void *block)
{
    in_use -= (ptrdiff_t)malloc_usable_size(block);
    return block;
}

void *malloc(size_t size)
{
    return counted(glibc_malloc(size));
}

void *calloc(size_t count, size_t size)
{
    return counted(glibc_calloc(count, size));
}

void *aligned_alloc(size_t alignment, size_t size)
{
    return counted(glibc_memalign(alignment, size));
}

void *realloc(void *block, size_t size)
{
    return counted(glibc_realloc(discounted(block), size));
}

void free(void *block)
{
    glibc_free(discounted(block));
}

typedef struct Task {
    LLVMModuleRef module;
    wavefold_options *options;
} Task;

static void *optimize(void *context)
{
    const Task *task = context;
    if (wavefold_optimize(task->module, task->options, NULL) != WAVEFOLD_OK)
        exit_with("wavefold failed");
    return NULL;
}

int main(int argc, char **argv)
{
    Task task = {NULL, wavefold_options_create()};
    if (argc != 3 || !task.options || wavefold_options_set(task.options, "mcpu", argv[1]))
        exit_with("usage: bench_memory PROCESSOR FILE");
    ptrdiff_t at_start = in_use;
    task.module = load_or_exit(argv[2]);
    ptrdiff_t loaded = peak = in_use;

    pthread_attr_t attributes;
    pthread_t thread;
    if (pthread_attr_init(&attributes) || pthread_attr_setstacksize(&attributes, STACK_SIZE) ||
        pthread_create(&thread, &attributes, optimize, &task) || pthread_join(thread, NULL))
        exit_with("cannot run a thread");
    printf("%td %td\n", loaded - at_start, peak - loaded);
    return 0;
}
