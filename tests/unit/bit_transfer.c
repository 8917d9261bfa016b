/* The transfer functions. Whatever is known of the operands, each result that such operands give
 * must agree with what is said of it, and constants must give a constant. */
#include "reference_integers.h"

#include "analysis/bits/bounds.h"
#include "support/memory.h"

enum {
    MAX_SETS = 256,
    SAMPLES = 4000
};

/* What is known of an operand, and all or some of the numbers that it may then be. */
typedef struct NumberSet {
    KnownBits known;
    unsigned count;
    uint64_t members[16];
} NumberSet;

typedef struct NumberSets {
    unsigned count;
    NumberSet sets[MAX_SETS];
} NumberSets;

static bool admits(KnownBits known, uint64_t number)
{
    return !(number & known.zero) && !(known.one & ~number) && known.min <= number &&
           number <= known.max;
}

static void add_set(NumberSets *all, KnownBits known, unsigned width)
{
    for (unsigned i = 0; i < all->count; i++)
        if (memcmp(&all->sets[i].known, &known, sizeof known) == 0)
            return;
    assert_true(all->count < MAX_SETS);
    NumberSet *set = &all->sets[all->count++];
    *set = (NumberSet){.known = known};
    for (uint64_t number = 0; number < bit(width); number++)
        if (admits(known, number))
            set->members[set->count++] = number;
}

/* Every pattern of known bits. Up to three bits, each with every range that it can have. */
static void list_sets(NumberSets *all, unsigned width)
{
    all->count = 0;
    for (uint64_t one = 0; one < bit(width); one++)
        for (uint64_t possible = one; possible < bit(width); possible = (possible + 1) | one)
            add_set(all, (KnownBits){~possible, one, one, possible}, width);
    for (uint64_t members = 1; width <= 3 && members < bit((unsigned)bit(width)); members++) {
        KnownBits known = known_number(trailing_zeros(members));
        for (unsigned number = 0; number < bit(width); number++)
            known = has_bit(members, number) ? known_either(known, known_number(number)) : known;
        add_set(all, known, width);
    }
}

static void check_sets(const IntegerOperation *operation, const NumberSet *const sets[3])
{
    Transfer transfer = transfer_of((LLVMOpcode)operation->opcode, operation->detail);
    KnownBits known = known_result(operation, transfer,
                                   (KnownBits[]){sets[0]->known, sets[1]->known, sets[2]->known});
    bool are_constant = operation->opcode != LLVMPHI;
    for (unsigned i = 0; i < 3; i++)
        are_constant &= is_known_constant(sets[i]->known);
    for (unsigned choice = sets[0]->count * sets[1]->count * sets[2]->count; choice-- > 0;) {
        uint64_t in[3];
        for (unsigned i = 0, rest = choice; i < 3; rest /= sets[i++]->count)
            in[i] = sets[i]->members[rest % sets[i]->count];
        if (!is_defined(operation, in))
            continue;
        if (!admits(known, reference_result(operation, in)) ||
            (operation->opcode == LLVMPHI && !admits(known, in[1])) ||
            (are_constant && !is_known_constant(known)))
            fail_msg("opcode %u (%u) from %u to %u bits, on %llx, %llx and %llx", operation->opcode,
                     operation->detail, operation->operand_width, operation->width,
                     (unsigned long long)in[0], (unsigned long long)in[1],
                     (unsigned long long)in[2]);
    }
}

static const NumberSet absent = {{UINT64_MAX, 0, 0, 0}, 1, {0}};

static unsigned operand_count(const IntegerOperation *operation)
{
    return transfer_of((LLVMOpcode)operation->opcode, operation->detail).operand_count;
}

static void check_exhaustively(const IntegerOperation *operation)
{
    static NumberSets first;
    static NumberSets others;
    unsigned count = operand_count(operation);
    if (count == 3 && operation->width > (operation->opcode == LLVMSelect ? 3 : 2))
        return;
    list_sets(&first, operation->operand_width);
    list_sets(&others,
              operation->opcode == LLVMSelect ? operation->width : operation->operand_width);
    for (unsigned a = 0; a < first.count; a++)
        for (unsigned b = 0; b < (count > 1 ? others.count : 1); b++)
            for (unsigned c = 0; c < (count > 2 ? others.count : 1); c++)
                check_sets(operation, (const NumberSet *[]){&first.sets[a],
                                                            count > 1 ? &others.sets[b] : &absent,
                                                            count > 2 ? &others.sets[c] : &absent});
}

/* Near the edges, small, or with small bytes as perm's selectors have. */
static uint64_t random_number(uint64_t *state, unsigned width)
{
    uint64_t number = next_random(state);
    const uint64_t kinds[] = {number,
                              number % 4,
                              number % width,
                              ~(number % 4),
                              bit(width - 1) + number % 4 - 2,
                              number & 0x0F0F0F0F,
                              number >> number % 64};
    return kinds[next_random(state) % COUNT_OF(kinds)] & low_bits(width);
}

static NumberSet random_set(uint64_t *state, unsigned width)
{
    NumberSet set = {.count = 1 + next_random(state) % 3, .members = {random_number(state, width)}};
    set.known = known_number(set.members[0]);
    for (unsigned i = 1; i < set.count; i++) {
        set.members[i] = set.members[0] ^ (random_number(state, width) & next_random(state));
        set.known = known_either(set.known, known_number(set.members[i]));
    }
    return set;
}

static void check_samples(const IntegerOperation *operation)
{
    uint64_t state = 0;
    for (unsigned sample = 0; sample < SAMPLES; sample++) {
        NumberSet sets[] = {random_set(&state, operation->operand_width), absent, absent};
        for (unsigned i = 1; i < operand_count(operation); i++)
            sets[i] =
                random_set(&state, operation->opcode == LLVMSelect ? operation->width
                                                                   : operation->operand_width);
        check_sets(operation, (const NumberSet *[]){&sets[0], &sets[1], &sets[2]});
    }
}

static bool has_width(IntrinsicId id, unsigned width)
{
    if (id == INTR_UBFE || id == INTR_SBFE)
        return count_bits(width) == 1;
    return id == INTR_PERM ? width == 32 : id != INTR_LLVM_BSWAP || width % 16 == 0;
}

/* The operations are found by asking for them, so that a new one cannot go untested. */
static void for_each_operation(uint8_t width, void (*check)(const IntegerOperation *))
{
    for (unsigned id = 0; id < INTR_COUNT; id++)
        if (transfer_of(LLVMCall, id).function && has_width((IntrinsicId)id, width))
            check(&(IntegerOperation){LLVMCall, (uint16_t)id, width, width});
    for (unsigned predicate = LLVMIntEQ; predicate <= LLVMIntSLE; predicate++)
        check(&(IntegerOperation){LLVMICmp, (uint16_t)predicate, 1, width});
    check(&(IntegerOperation){LLVMSelect, 0, width, 1});
    for (uint8_t narrow = width - 1; narrow > 0; narrow /= 2) {
        check(&(IntegerOperation){LLVMTrunc, 0, narrow, width});
        check(&(IntegerOperation){LLVMZExt, 0, width, narrow});
        check(&(IntegerOperation){LLVMSExt, 0, width, narrow});
    }
    for (unsigned opcode = 0; opcode <= LLVMFreeze; opcode++)
        if (transfer_of((LLVMOpcode)opcode, 0).operand_count == 2 && opcode != LLVMICmp)
            check(&(IntegerOperation){(uint16_t)opcode, 0, width, width});
}

static void holds_for_all_small_operands(void **state)
{
    (void)state;
    for (uint8_t width = 1; width <= 4; width++)
        for_each_operation(width, check_exhaustively);
}

static void holds_for_samples_of_wide_operands(void **state)
{
    (void)state;
    static const uint8_t widths[] = {3, 4, 8, 16, 24, 32, 63, 64};
    for (size_t i = 0; i < COUNT_OF(widths); i++)
        for_each_operation(widths[i], check_samples);
}

static void check_combinations(const NumberSet *a, const NumberSet *b, unsigned width)
{
    KnownBits both = known_both(a->known, b->known);
    KnownBits pair = known_pair(a->known, width, b->known);
    for (const uint64_t *x = a->members; x < a->members + a->count; x++) {
        assert_true(!admits(b->known, *x) || admits(both, *x));
        for (const uint64_t *y = b->members; y < b->members + b->count; y++) {
            uint64_t joined = *y << width | *x;
            assert_true(admits(pair, joined));
            for (unsigned offset = 0; offset <= width; offset++)
                assert_true(
                    admits(known_field(pair, offset, width), joined >> offset & low_bits(width)));
        }
    }
}

static void facts_combine(void **state)
{
    (void)state;
    static NumberSets all;
    list_sets(&all, 3);
    for (unsigned a = 0; a < all.count; a++)
        for (unsigned b = 0; b < all.count; b++)
            check_combinations(&all.sets[a], &all.sets[b], 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(holds_for_all_small_operands),
                                       cmocka_unit_test(holds_for_samples_of_wide_operands),
                                       cmocka_unit_test(facts_combine)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
