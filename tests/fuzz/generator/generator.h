/* The state of one program while it is generated, and the means to write its text.
 *
 * Instructions are written as templates. First these are filled from the arguments:
 *
 *     %t  a Type       %v  a Value       %V  a Value with its type in front
 *     %u  an unsigned  %w  a uint64_t    %s  a string               %%  a percent sign
 *
 * Then, from left to right:
 *
 *     {a|b|c}     one of the alternatives, which may nest or be empty
 *     $i32        any_value of a scalar type; $any(TYPE) for every type
 *     $lane       a call of a function of operands.h or lanes.h: see the table in template.c
 *
 * A placeholder may write instructions of its own, which come before the current one.
 * Intrinsics need neither a declaration nor type suffixes, since LLVM's parser adds both. */
#ifndef WAVEFOLD_FUZZ_GENERATOR_H
#define WAVEFOLD_FUZZ_GENERATOR_H

#include "generator/types.h"
#include "support/bits.h"
#include "support/memory.h"
#include "target/intrinsic.h"
#include "target/processor.h"

#include <stdarg.h>

typedef struct Value {
    Type type;
    const char *name; /* "%v7", or a constant */
} Value;

typedef struct Values {
    Value items[512];
    unsigned count;
} Values;

typedef struct Lines {
    const char *items[4096];
    unsigned count;
} Lines;

typedef enum Stage {
    STAGE_KERNEL,
    STAGE_PIXEL_SHADER,
    STAGE_COMPUTE_SHADER,
    STAGE_FUNCTION,
    STAGE_INTEL
} Stage;

typedef struct Generator {
    uint64_t random;
    unsigned topic; /* the shape that most statements take */

    Target target;
    Stage stage;
    Type result_type; /* OTHER_TYPE for void */
    bool full_waves;  /* promised, so divergent branches should be rare */
    bool strict_floats;
    bool debug_info;
    const char *token;          /* the convergence token in force, or NULL */
    const char *image_notes[2]; /* the metadata of calls on each image */

    Lines flags;      /* wavefold's options */
    Lines globals;    /* declarations and metadata */
    Lines functions;  /* those that are finished */
    Lines parameters; /* of the current one */
    Lines prologue;   /* the start of its entry block */
    Lines body;

    unsigned names;   /* values and blocks named so far */
    unsigned block;   /* the current one */
    unsigned nesting; /* of branches and loops */
    unsigned output_bytes;
    unsigned input_bytes;
    Values inputs;     /* one per lane, never poison */
    Values shared;     /* results that later statements may use */
    Values unobserved; /* results still to be stored */

    size_t text_used;
    char text[1 << 20];
} Generator;

/* Chance */

uint64_t random_word(Generator *g);

static inline unsigned below(Generator *g, unsigned limit)
{
    return (unsigned)((random_word(g) >> 32) * limit >> 32);
}

/* Both ends included. */
static inline unsigned between(Generator *g, unsigned low, unsigned high)
{
    return low + below(g, high - low + 1);
}

static inline bool chance(Generator *g, unsigned percent)
{
    return below(g, 100) < percent;
}

#define PICK_FROM(g, array) ((array)[below(g, COUNT_OF(array))])
#define PICK(g, ...) PICK_FROM(g, ((const unsigned[]){__VA_ARGS__}))

/* Recursive shapes stop growing once this is true. */
static inline bool is_crowded(const Generator *g)
{
    return g->body.count > 120 || g->nesting > 2;
}

/* Text. Every string lives as long as the generator. */

_Noreturn void generator_fault(const char *problem, const char *subject);

const char *expand_template(Generator *g, const char *template, va_list arguments);
const char *spell(Generator *g, const char *template, ...);

void add_line(Lines *lines, const char *line);
void add_value(Values *values, Value value);

/* Adds the line unless it is there already, and says whether it did. */
bool add_line_once(Lines *lines, const char *line);

/* Instructions */

Value fresh_name(Generator *g, Type type);

/* An instruction with a result, and one without. */
Value emit(Generator *g, Type type, const char *template, ...);
void emit_void(Generator *g, const char *template, ...);

/* A call of llvm.amdgcn.NAME(OPERANDS), given as a template for "NAME(OPERANDS)". It may get
 * noundef and fast-math flags. */
Value emit_amdgcn(Generator *g, Type type, const char *template, ...);

/* A value that is written in place: a constant, or a template's choice of operand. */
Value operand_from(Generator *g, Type type, const char *template, ...);

static inline bool llvm_has(IntrinsicId id)
{
    return llvm_intrinsic_id(intrinsic_by_id(id)) != 0;
}

#endif
