/* Finds instructions that are valid, but that the hardware does not execute as LLVM believes. */
#include "report/faults/instructions.h"

#include "report/faults/mir.h"

static bool is_gfx11_or_later(const char *processor)
{
    Text rest = text_of(processor);
    return text_skip(&rest, "gfx1") && !text_starts_with(rest, "0");
}

/* The hardware swaps the sources of these before it applies DPP. AMD's guides do not say so;
 * see https://github.com/llvm/llvm-project/pull/216835. */
static bool applies_dpp_to_second_source(Text mnemonic, const char *processor)
{
    if (find_in_text(mnemonic, "v_subrev_") || find_in_text(mnemonic, "v_subbrev_"))
        return !find_in_text(mnemonic, "_f16") && !find_in_text(mnemonic, "_f32");
    return !is_gfx11_or_later(processor) &&
           (find_in_text(mnemonic, "shlrev_") || find_in_text(mnemonic, "shrrev_"));
}

/* LLVM takes an old value of 1 for the identity of a 24-bit product. A lane without a source then
 * keeps the other factor, with the high bits that the product would have ignored. */
static bool skips_24_bit_product(Text line)
{
    return (text_starts_with(line, "v_mul_u32_u24") || text_starts_with(line, "v_mul_i32_i24")) &&
           !find_in_text(line, "bound_ctrl:");
}

void find_misread_instructions(const MachineFunction *function, const char *processor,
                               json_t *faults)
{
    for (const char *line = function->listing; *line; line += strcspn(line, "\n") + 1) {
        line += strspn(line, " ");
        Text mnemonic = {line, strcspn(line, " \n")}, whole = {line, strcspn(line, "\n")};
        if (!find_in_text(mnemonic, "_dpp"))
            continue;
        if (applies_dpp_to_second_source(mnemonic, processor))
            add_fault(faults, function->name, FAULT_REVERSED,
                      "the hardware applies DPP to the second source of '%.*s'", (int)whole.length,
                      line);
        if (skips_24_bit_product(whole))
            add_fault(faults, function->name, FAULT_IDENTITY,
                      "lanes without a source keep all 32 bits of a factor of '%.*s'",
                      (int)whole.length, line);
    }
}
