/* The size of the wave, and counts of the lanes below the current one. */
#include "analysis/known_bits.h"
#include "rules/catalogue.h"
#include "support/bits.h"

enum {
    /* A larger range is replaced only by one of half its size. In a loop, ranges could otherwise
     * narrow each other by one value a round. */
    SMALL_RANGE = 256
};

/* wavefrontsize()  =>  32 */
static Outcome fold_wave_size(Rewriter *rw, const Call *call)
{
    unsigned size = target_of(rw)->wave_size;
    if (size == 0)
        return decline(rw, "the wave size is not known; name a processor with -mcpu");
    return fold_to(rw, call, constant_i32(rw, size));
}

const Rule rule_wave_size = {
    .info = {"wave.size", "replace the query for the wave size by its answer",
             "wavefrontsize becomes 32 or 64 when the processor or its features fix the size."},
    .families = FAMILY(WAVE_SIZE),
    .apply = fold_wave_size,
};

/* As HIP's shuffles do, with `lane & -width`. */
static bool has_user_keeping_bit(LLVMValueRef count, uint64_t wanted)
{
    FOR_EACH_USE(use, count) {
        LLVMValueRef user = LLVMGetUser(use);
        uint64_t mask;
        if (opcode_of(user) == LLVMAnd && constant_integer(LLVMGetOperand(user, 1), &mask) &&
            (mask & wanted))
            return true;
    }
    return false;
}

/* No lane is above the wave's last, so that bit of the mask never counts. Saying so lets the back
 * end simplify masks of the lane id. But it also turns additions of it into `or`, which fuses with
 * fewer instructions, so it is said only where there is such a mask. */
static unsigned largest_count(Rewriter *rw, const Call *call)
{
    bool is_high = call->intrinsic->id == INTR_MBCNT_HI;
    bool is_wave32 = target_of(rw)->wave_size == 32;
    if (is_high && is_wave32)
        return 0;
    bool omits_last =
        (is_high || is_wave32) && has_user_keeping_bit(call->value, is_high ? 64 : 32);
    return count_bits(~known_bits(facts_of(rw), operand(call, ROLE_MASK)).zero &
                      low_bits(omits_last ? 31 : 32));
}

/* mbcnt.hi(mask, n)  =>  n, in wave32
 * mbcnt.lo(-1, 0)  =>  range(i32 0, 33) mbcnt.lo(-1, 0) */
static Outcome bound_lane_count(Rewriter *rw, const Call *call)
{
    Facts *facts = facts_of(rw);
    unsigned count = largest_count(rw, call);
    if (count == 0) {
        describe(rw, "drop a count of no lanes");
        return fold_to(rw, call, operand(call, ROLE_ADDEND));
    }
    KnownBits addend = known_bits(facts, operand(call, ROLE_ADDEND));
    Range range = {addend.min, addend.max + count};
    uint64_t old_size = bit(32);
    Range old;
    if (claimed_range(facts, call->value, (Range){range.first, range.last & UINT32_MAX}, &old)) {
        old_size = ((old.last - old.first) & UINT32_MAX) + 1;
        bool overlaps = old.first <= old.last && old.first <= range.last && range.first <= old.last;
        if (overlaps && range.last <= UINT32_MAX)
            range = (Range){old.first > range.first ? old.first : range.first,
                            old.last < range.last ? old.last : range.last};
    }
    uint64_t size = range.last - range.first + 1;
    if (size >= old_size || (old_size > SMALL_RANGE && old_size < bit(32) && size > old_size / 2))
        return UNCHANGED;
    range.last &= UINT32_MAX;
    Edit *edit = begin_edit(rw);
    return edit ? set_range(edit, call->value, range) : UNCHANGED;
}

const Rule rule_wave_mbcnt = {
    .info = {"wave.mbcnt", "state the range of a lane count",
             "In wave32 mbcnt.hi is its addend, as is any mbcnt of an empty mask. Every other "
             "mbcnt gets a range attribute: that of its addend plus 0 to 32, and narrower where "
             "the mask shows it."},
    .families = FAMILY(MBCNT),
    .apply = bound_lane_count,
};
