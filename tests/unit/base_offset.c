/* Addresses taken apart into a base, an index and an offset. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "analysis/base_offset.h"
#include "subject.h"

static const char text[] =
    "define void @f(i32 %x, ptr %p, i64 %i, i64 %j) {\n"
    "  %a = or disjoint i32 %x, 4\n"
    "  %safe = add nuw i32 %a, 16\n"
    "  %back = add i32 %safe, -24\n"
    "  %plain = add i32 %x, 8\n"
    "  %overlap = or i32 %x, 4\n"
    "  %number = add i32 7, 1\n"
    "  %row = getelementptr [4 x i16], ptr %p, i64 1, i64 %i\n"
    "  %before = getelementptr inbounds i32, ptr %row, i32 -3\n"
    "  %field = getelementptr nuw {i8, [2 x i32]}, ptr %p, i32 0, i32 1, i32 1\n"
    "  %twice = getelementptr i8, ptr %row, i64 %j\n"
    "  %scalable = getelementptr <vscale x 2 x i32>, ptr %p, i64 1\n"
    "  %in_vector = getelementptr <4 x i24>, ptr %p, i64 0, i64 1\n"
    "  ret void\n"
    "}";

typedef struct Expectation {
    const char *address;
    const char *base;
    const char *index;
    uint64_t scale;
    uint64_t offset;
    bool never_wraps;
    bool has_flags;
} Expectation;

static const Expectation expectations[] = {
    {"safe", "x", NULL, 0, 20, true, true},
    {"back", "x", NULL, 0, (uint32_t)-4, false, true},
    {"plain", "x", NULL, 0, 8, false, false},
    {"overlap", "overlap", NULL, 0, 0, true, false},
    {"number", NULL, NULL, 0, 8, false, false},
    {"row", "p", "i", 2, 8, false, false},
    {"before", "p", "i", 2, (uint64_t)-4, false, true},
    {"field", "p", NULL, 0, 8, true, true},
    {"twice", "row", "j", 1, 0, false, false},
    {"scalable", "scalable", NULL, 0, 0, true, false},
    {"in_vector", "in_vector", NULL, 0, 0, true, false},
};

static void splits_offsets_and_pointers(void **state)
{
    (void)state;
    Subject subject;
    parse_subject(&subject, text);
    for (const Expectation *e = expectations; e < expectations + COUNT_OF(expectations); e++) {
        BaseOffset parts = split_address(&subject.facts, value_named(&subject, e->address));
        if (parts.base != (e->base ? value_named(&subject, e->base) : NULL) ||
            parts.index != (e->index ? value_named(&subject, e->index) : NULL) ||
            parts.scale != e->scale || parts.offset != e->offset ||
            parts.never_wraps != e->never_wraps || parts.has_flags != e->has_flags)
            fail_msg("%%%s is split wrongly", e->address);
    }
    close_subject(&subject);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(splits_offsets_and_pointers)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
