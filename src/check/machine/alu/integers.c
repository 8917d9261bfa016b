/* The tables of integer instructions, and the functions that their rows use. */
#include "check/machine/alu/rows.h"

#include <stdlib.h>

static bool is_signed(const Lane *lane)
{
    return lane->formula->sources[0].kind == 'i';
}

/* `exact` is an unsigned sum or difference of 32-bit values. */
static uint64_t with_carry(Lane *lane, uint64_t exact)
{
    FLAG = exact > UINT32_MAX;
    return exact;
}

static uint64_t with_overflow(Lane *lane, uint64_t exact)
{
    FLAG = as_signed(exact, 32) != (int64_t)exact;
    return exact;
}

/* The flag is bit 64 of the signed sum. */
static uint64_t with_sign_of_sum(Lane *lane, uint64_t a, uint64_t b)
{
    FLAG = has_bit(a ^ b, 63) ? has_bit(a + b, 63) : has_bit(a, 63);
    return a + b;
}

static bool is_less(const Lane *lane, uint64_t a, uint64_t b)
{
    return is_signed(lane) ? (int64_t)a < (int64_t)b : a < b;
}

static uint64_t lesser(const Lane *lane, uint64_t a, uint64_t b)
{
    return is_less(lane, a, b) ? a : b;
}

static uint64_t greater(const Lane *lane, uint64_t a, uint64_t b)
{
    return is_less(lane, a, b) ? b : a;
}

static bool compare(Lane *lane)
{
    unsigned relation = A == B                ? RELATION_EQUAL
                        : is_less(lane, A, B) ? RELATION_LESS
                                              : RELATION_GREATER;
    return FLAG = lane->formula->detail & relation;
}

static uint64_t by_truth_table(const Lane *lane)
{
    uint64_t bits = 0;
    for (unsigned entry = 0; entry < 8; entry++)
        if (has_bit(lane->formula->detail, entry))
            bits |= (entry & 4 ? A : ~A) & (entry & 2 ? B : ~B) & (entry & 1 ? C : ~C);
    return bits;
}

static uint64_t bit_field(const Lane *lane, uint64_t offset, uint64_t width)
{
    if (!is_signed(lane) || !width)
        return (A >> offset) & ones((unsigned)width);
    return (uint64_t)as_signed((uint64_t)(SA >> offset), width < 64 ? (unsigned)width : 64);
}

static uint64_t picked_bytes(uint64_t bytes, uint64_t selectors)
{
    uint64_t result = 0;
    for (unsigned i = 0; i < 4; i++) {
        unsigned selector = (selectors >> (8 * i)) & 255;
        uint64_t byte = selector > 12 ? 255 : 0;
        if (selector < 8)
            byte = (bytes >> (8 * selector)) & 255;
        else if (selector < 12 && has_bit(bytes, (16 * (selector - 8)) + 15))
            byte = 255;
        result |= byte << (8 * i);
    }
    return result;
}

static uint64_t reversed(uint64_t bits, unsigned width)
{
    uint64_t result = 0;
    for (unsigned i = 0; i < width; i++)
        result = result << 1 | has_bit(bits, i);
    return result;
}

/* -1 if no bit is set. */
static uint64_t leading_zeros(uint64_t bits, unsigned width)
{
    return bits ? (uint64_t)__builtin_clzll(bits) - (64 - width) : UINT64_MAX;
}

/* Gives `to` set bits for each group of `from` bits that has any set. */
static uint64_t regrouped(uint64_t bits, unsigned from, unsigned to)
{
    uint64_t result = 0;
    for (unsigned group = 0; group * from < 64 && group * to < 64; group++)
        if ((bits >> (group * from)) & ones(from))
            result |= ones(to) << (group * to);
    return result;
}

/* The bits of the nearest value that a narrow type has. */
static uint64_t limited(int64_t value, unsigned width, bool has_sign)
{
    int64_t highest = (int64_t)ones(width - has_sign);
    int64_t lowest = has_sign ? -highest - 1 : 0;
    return (uint64_t)(value < lowest ? lowest : value > highest ? highest : value) & ones(width);
}

static uint64_t byte_means(uint64_t a, uint64_t b, uint64_t rounds_up)
{
    uint64_t result = 0;
    for (unsigned at = 0; at < 32; at += 8)
        result |= (((a >> at) & 255) + ((b >> at) & 255) + has_bit(rounds_up, at)) / 2 << at;
    return result;
}

static uint64_t distance(uint64_t a, uint64_t b, unsigned width, bool skips_zeros)
{
    uint64_t sum = 0;
    for (unsigned at = 0; at < 32; at += width) {
        uint64_t x = (a >> at) & ones(width);
        uint64_t y = (b >> at) & ones(width);
        if (y || !skips_zeros)
            sum += x > y ? x - y : y - x;
    }
    return sum;
}

static uint64_t element(uint64_t bits, unsigned width, bool has_sign)
{
    return has_sign ? (uint64_t)as_signed(bits, width) : bits & ones(width);
}

static uint64_t dot(uint64_t a, uint64_t b, unsigned width, unsigned signs)
{
    uint64_t sum = 0;
    for (unsigned at = 0; at < 32; at += width)
        sum += element(a >> at, width, signs & 1) * element(b >> at, width, signs & 2);
    return sum;
}

#define ROW_PREFIX vector_row_
#define ROW INTEGER_FUNCTION
#include "check/machine/alu/vector.def"
#undef ROW
#define ROW INTEGER_ENTRY
const Row machine_vector_rows[] = {
#include "check/machine/alu/vector.def"
    {0}};
#undef ROW
#undef ROW_PREFIX

#define ROW_PREFIX scalar_row_
#define ROW INTEGER_FUNCTION
#include "check/machine/alu/scalar.def"
#undef ROW
#define ROW INTEGER_ENTRY
const Row machine_scalar_rows[] = {
#include "check/machine/alu/scalar.def"
    {0}};
#undef ROW
#undef ROW_PREFIX

#define ROW_PREFIX atomic_row_
#define ROW INTEGER_FUNCTION
#include "check/machine/alu/atomic.def"
#undef ROW
#define ROW INTEGER_ENTRY
const Row machine_atomic_rows[] = {
#include "check/machine/alu/atomic.def"
    {0}};
