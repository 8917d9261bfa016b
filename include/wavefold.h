/* wavefold: rewrites GPU intrinsic calls in LLVM IR into cheaper ones.
 *
 * The library has no mutable globals and never exits or aborts. Threads may
 * optimize modules of separate LLVM contexts at once, and may share options
 * that nobody is changing.
 */
#ifndef WAVEFOLD_H
#define WAVEFOLD_H

#include <llvm-c/Types.h>
#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(__GNUC__)
#define WAVEFOLD_API __attribute__((visibility("default")))
#else
#define WAVEFOLD_API
#endif

#define WAVEFOLD_VERSION "0.1.0"

typedef enum wavefold_status {
    WAVEFOLD_OK = 0,
    WAVEFOLD_INVALID_ARGUMENT = 1,
    WAVEFOLD_OUT_OF_MEMORY = 2,
    WAVEFOLD_UNKNOWN_LLVM = 3
} wavefold_status;

/* The version of the library in use, which may be newer than this header. */
WAVEFOLD_API const char *wavefold_version(void);

/* The major version of the LLVM that the library runs on. */
WAVEFOLD_API unsigned wavefold_llvm_major(void);

/* Whether the library knows that version, which it does from 19 to 23. */
WAVEFOLD_API bool wavefold_llvm_is_known(void);

WAVEFOLD_API const char *wavefold_status_text(wavefold_status status);

/* Options */

typedef struct wavefold_options wavefold_options;

/* Every rule on, the default assumptions, no processor. NULL when out of memory. */
WAVEFOLD_API wavefold_options *wavefold_options_create(void);

/* An independent copy, remark handler included. NULL when out of memory. */
WAVEFOLD_API wavefold_options *wavefold_options_copy(const wavefold_options *options);

WAVEFOLD_API void wavefold_options_destroy(wavefold_options *options);

/* Sets an option by the name of its command-line flag, without the dashes:
 * ("mcpu", "gfx1100"), ("assume", "full-waves,reassoc"), ("strict", NULL).
 * Calls take effect in order, and lists add up. After a failure the options are
 * as they were and wavefold_options_error names the cause. */
WAVEFOLD_API wavefold_status wavefold_options_set(wavefold_options *options, const char *name,
                                                  const char *value);

/* Why the last wavefold_options_set failed, or "" if it did not. */
WAVEFOLD_API const char *wavefold_options_error(const wavefold_options *options);

/* The text that an option was given, the values of a list joined by commas, or
 * NULL if it was never set. Valid until the next wavefold_options_set. */
WAVEFOLD_API const char *wavefold_options_get(const wavefold_options *options, const char *name);

/* Whether the named assumption holds after all "assume", "no-assume" and "strict" settings. */
WAVEFOLD_API bool wavefold_options_assumes(const wavefold_options *options, const char *assumption);

/* Remarks */

typedef enum wavefold_remark_kind {
    WAVEFOLD_REMARK_APPLIED = 1,  /* a rewrite, reported just before it is made */
    WAVEFOLD_REMARK_DECLINED = 2, /* a call that a rule left in the output, and why */
    WAVEFOLD_REMARK_NOTE = 4      /* about a whole function, such as an unknown processor */
} wavefold_remark_kind;

/* Valid only during the handler's call. Later versions may add members at the end. */
typedef struct wavefold_remark {
    wavefold_remark_kind kind;
    const char *rule; /* "" in a note */
    const char *message;
    LLVMValueRef function;
    LLVMValueRef call; /* NULL in a note */
    const char *file;  /* not NUL-terminated; empty without debug information */
    size_t file_length;
    unsigned line; /* 0 without debug information */
    unsigned column;
    /* For a shuffle with a known lane map: lane i reads lane_sources[i], or -1 where
     * its result is unused. Otherwise NULL and 0. */
    const signed char *lane_sources;
    unsigned lane_count;
} wavefold_remark;

/* A handler may read the module but must not change it. */
typedef void (*wavefold_remark_handler)(const wavefold_remark *remark, void *context);

/* `kinds` is a sum of wavefold_remark_kind values. Declined remarks cost one more pass. */
WAVEFOLD_API void wavefold_options_set_remark_handler(wavefold_options *options, unsigned kinds,
                                                      wavefold_remark_handler handler,
                                                      void *context);

/* Optimizing */

/* Rewrites `module`, which must verify, in place. `options` may be NULL for the
 * defaults. If `rewrites` is not NULL it receives the number of rewrites made.
 * After WAVEFOLD_OUT_OF_MEMORY the module is valid and partly optimized. On an LLVM
 * that is not known it returns WAVEFOLD_UNKNOWN_LLVM and changes nothing, unless the
 * option "try-unknown-llvm" is set. */
WAVEFOLD_API wavefold_status wavefold_optimize(LLVMModuleRef module,
                                               const wavefold_options *options, size_t *rewrites);

/* A function of `module` with an image call whose !wavefold.format names no format,
 * or NULL. `complaint` then says what is wrong, in at most `size` bytes.
 * wavefold_optimize treats such a call as one without a format. */
WAVEFOLD_API LLVMValueRef wavefold_find_bad_format(LLVMModuleRef module, char *complaint,
                                                   size_t size);

/* The catalogue. Each *_at function returns NULL past the last entry. Later
 * versions may add members at the end of these structures. */

typedef struct wavefold_rule_info {
    const char *name;
    const char *summary;     /* one line */
    const char *description; /* the conditions under which it fires */
} wavefold_rule_info;

typedef struct wavefold_assumption_info {
    const char *name;
    const char *promise;
    bool on_by_default;
} wavefold_assumption_info;

typedef struct wavefold_option_info {
    const char *name;
    const char *value_name; /* such as "LIST"; NULL if the option takes no value */
    const char *summary;
} wavefold_option_info;

WAVEFOLD_API const wavefold_rule_info *wavefold_rule_at(size_t index);
WAVEFOLD_API const wavefold_assumption_info *wavefold_assumption_at(size_t index);
WAVEFOLD_API const wavefold_option_info *wavefold_option_at(size_t index);
WAVEFOLD_API const char *wavefold_processor_at(size_t index);

typedef enum wavefold_reliance {
    WAVEFOLD_RELIES_NEVER = 0,
    WAVEFOLD_RELIES_SOMETIMES = 1, /* some of the rule's rewrites need the assumption */
    WAVEFOLD_RELIES_ALWAYS = 2
} wavefold_reliance;

/* How the rule at index `rule` depends on the assumption at index `assumption`. */
WAVEFOLD_API wavefold_reliance wavefold_rule_reliance(size_t rule, size_t assumption);

#ifdef __cplusplus
}
#endif

#endif
