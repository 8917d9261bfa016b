/* `wavefold run --machine --trace`. Registers have no types, so values are in hexadecimal. */
#include "check/machine/state.h"

#include <inttypes.h>

enum {
    LANES_PER_LINE = 8
};

static void print_register(MachineWave *wave, Operand operand, LaneMask lanes, FILE *out)
{
    Lanes values;
    machine_read(wave, &operand, values);
    bool is_uniform = true;
    FOR_EACH_LANE(lane, lanes)
        is_uniform &= values[lane] == values[lowest_bit(lanes)];
    if (is_uniform) {
        (void)fprintf(out, "    all: 0x%" PRIx64 "\n", values[lowest_bit(lanes)]);
        return;
    }
    unsigned printed = 0;
    FOR_EACH_LANE(lane, lanes) {
        (void)fprintf(out, "%s%u: 0x%" PRIx64, printed % LANES_PER_LINE ? "  " : "    ",
                      (unsigned)lane, values[lane]);
        if (++printed % LANES_PER_LINE == 0 || printed == count_bits(lanes))
            (void)fputc('\n', out);
    }
}

static void print_result(MachineWave *wave, const Operand *result, LaneMask lanes, FILE *out)
{
    if (result && result->kind == OPERAND_SCALAR)
        lanes = 1;
    for (unsigned i = 0; result && lanes && i < result->count; i++)
        print_register(wave, register_of(*result, i), lanes, out);
}

void machine_trace(MachineWave *wave, const Instruction *instruction, LaneMask lanes)
{
    FILE *out = wave->run->trace;
    (void)fprintf(out, "wave %u [0x%" PRIx64 "] %s\n", wave->first_thread / wave->size, lanes,
                  instruction->op.listing);
    print_result(wave, instruction->result, lanes, out);
    if (instruction->partner)
        print_result(wave, instruction->partner->result, lanes, out);
}
