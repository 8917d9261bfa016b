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

void find_misread_instructions(const MachineFunction *function, const char *processor,
                               json_t *faults)
{
    for (const char *line = function->listing; *line; line += strcspn(line, "\n") + 1) {
        line += strspn(line, " ");
        Text mnemonic = {line, strcspn(line, " \n")};
        if (find_in_text(mnemonic, "_dpp") && applies_dpp_to_second_source(mnemonic, processor))
            add_fault(faults, function->name, FAULT_REVERSED,
                      "the hardware applies DPP to the second source of '%.*s'",
                      (int)strcspn(line, "\n"), line);
    }
}
