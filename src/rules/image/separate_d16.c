/* A guard against a fault in LLVM 19 to 23. Their back end merges two reads of one texel whose
 * channels follow each other, and expects a register for each channel. D16 packs two channels into
 * one, so the second read gets the wrong half, or a register that nothing wrote.
 *
 * It merges only reads with the same address registers. So a read whose first channel is n gets n
 * guards on its first coordinate: two that could merge then differ, even after equal guards have
 * been shared. Addresses are not compared, since LLVM may find more of them equal than we do. */
#include "ir/assembly.h"
#include "rules/catalogue.h"
#include "support/bits.h"

enum {
    CHANNELS = 4
};

/* 0 unless the read returns 16-bit channels, and no status word. */
static unsigned d16_channels(const Call *read)
{
    return element_bits(result_type(read)) == 16
               ? (unsigned)(immediate(read, ROLE_DMASK) & low_bits(CHANNELS))
               : 0;
}

static unsigned count_guards(LLVMValueRef value)
{
    unsigned count = 0;
    for (; count < CHANNELS && is_guard(value); count++)
        value = LLVMGetOperand(value, 0);
    return count;
}

/* load.f16(r, x, y), load.f16(g, x, y)  =>  load.f16(r, x, y), load.f16(g, guard(x), y) */
static void separate_reads(Rewriter *rw, const Call *reads, size_t count)
{
    unsigned earliest_end = CHANNELS;
    for (size_t i = 0; i < count; i++) {
        unsigned channels = d16_channels(&reads[i]);
        if (channels && bit_length(channels) < earliest_end)
            earliest_end = bit_length(channels);
    }
    if (earliest_end == CHANNELS ||
        (target_of(rw)->generation != 0 && !target_has(target_of(rw), FEATURE_PACKED_D16)))
        return;
    for (size_t i = 0; i < count; i++) {
        unsigned first = trailing_zeros(d16_channels(&reads[i]));
        LLVMValueRef coordinate = operand(&reads[i], ROLE_COORDINATES);
        if (first >= CHANNELS || first < earliest_end || count_guards(coordinate) >= first)
            continue;
        focus_on(rw, reads[i].value);
        Edit *edit = begin_edit(rw);
        if (!edit)
            return;
        for (unsigned guards = count_guards(coordinate); guards < first; guards++)
            coordinate = emit_guard(edit, coordinate);
        set_operand(edit, reads[i].value, position_of(&reads[i], ROLE_COORDINATES), coordinate);
    }
}

const Rule rule_image_separate = {
    .info = {"image.separate", "keep the back end from merging 16-bit reads",
             "The back end of LLVM 19 to 23 merges two D16 loads or samples of one texel as if "
             "each channel took a register, and so returns a wrong value. Where the channels of "
             "one such read follow those of another in the function, its first coordinate gets "
             "guards: empty pieces of inline assembly, which cost at most a copy. Disabling this "
             "rule can expose the fault."},
    .phase = PHASE_FINISH,
    .families = FAMILY(IMAGE_LOAD) | FAMILY(IMAGE_SAMPLE),
    .apply_to_function = separate_reads,
};
