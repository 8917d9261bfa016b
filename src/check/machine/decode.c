/* Finds the family that an instruction belongs to, and tells those that do not exist from those
 * that are not modelled. */
#include "check/machine/state.h"

#include <string.h>

static void run_invalid(MachineWave *wave, Instruction *instruction)
{
    machine_stop(wave, instruction, "the processor has no such instruction");
}

static void run_unmodelled(MachineWave *wave, Instruction *instruction)
{
    machine_stop(wave, instruction, instruction->data);
}

/* The disassembler prints words that it cannot decode as data, and bad operands as comments. */
static bool is_undecodable(const char *text)
{
    return *text == '.' || *text == '<' || strstr(text, "/*") || strstr(text, "invalid");
}

void machine_decode(Object *object, Processor processor, Instruction *instruction)
{
    if (instruction->run)
        return;
    machine_parse(object, instruction);
    instruction->is_invalid = is_undecodable(instruction->op.listing);
    Decoding decoding = {object, processor, instruction};
    bool is_modelled = machine_decode_control(&decoding) ||
                       (instruction->is_understood &&
                        (machine_decode_shuffle(&decoding) || machine_decode_access(&decoding) ||
                         machine_decode_matrix(&decoding) || machine_decode_alu(&decoding)));
    if (instruction->is_invalid) {
        instruction->run = run_invalid;
    } else if (!is_modelled) {
        instruction->run = run_unmodelled;
        instruction->data =
            sim_pool_format(&object->pool, "%s%s is not modelled",
                            instruction->is_understood ? "" : "this form of ", instruction->name);
    }
}
