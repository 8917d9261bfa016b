/* A thread that reads a flag in global memory again and again waits for the host, as printf does,
 * or for another workgroup. Neither runs here, so the answer is invented. So is the write that
 * makes a compare-and-swap fail. */
#include "check/decode/decoder.h"

enum {
    READS_BEFORE_AN_ANSWER = 4,
    CONTENDED_EXCHANGES = 32 /* of each thread, so that its retries end */
};

static bool others_may_write(const Program *program, uint64_t address)
{
    uint64_t slot = (address - VARIABLE_BASE) >> GLOBAL_SLOT_SHIFT;
    if (slot < program->variable_count)
        return program->variables[slot].may_be_written && !program->variables[slot].is_constant;
    return address >> 32 != LDS_APERTURE >> 32 && address >> 32 != PRIVATE_APERTURE >> 32;
}

static uint64_t answer(const Wave *wave, const Op *op, uint64_t address, uint64_t old,
                       uint64_t number)
{
    uint64_t state = mix(mix(wave->trial->seed, address), number);
    uint64_t usual[] = {0, 1, old + 1, UINT64_MAX};
    if (draw(&state, 2))
        return usual[draw(&state, SIM_COUNT(usual))];
    return sim_invent(wave->trial, state, (Usage){.width = op->width});
}

/* The operands are the address and the value that was read there. */
static void run_poll(Wave *wave, const Op *op)
{
    Run *run = wave->run;
    FOR_EACH_LANE(lane, wave->exec) {
        uint64_t address = input(wave, op, 0)->bits[lane];
        uint64_t value = input(wave, op, 1)->bits[lane];
        Poll *poll = &run->threads[thread_of(wave, lane)].poll;
        uint64_t sight = mix(address, value);
        poll->repeats = poll->sight == sight ? poll->repeats + 1 : 1;
        poll->sight = sight;
        if (poll->repeats < READS_BEFORE_AN_ANSWER || !others_may_write(run->program, address))
            continue;
        uint64_t bits = answer(wave, op, address, value, poll->answers++) & ones(op->width);
        sim_words_write(&run->memory, place_in(SPACE_GLOBAL, 0, address), 0, (op->width + 7U) / 8,
                        exactly(bits), op);
    }
}

void sim_decode_poll(Decoder *decoder, const Operation *load)
{
    unsigned space = sim_operand_usage(decoder, load, 0).address_space;
    bool may_change = LLVMGetVolatile(load->source) || sim_ordering_of(load->source);
    if (!may_change || space >= ADDRESS_REGION || load->result.count != 1 ||
        decoder->program->matches_machine)
        return;
    Cell in[] = {load->operands[0].at[0], load->result.at[0]};
    sim_emit(decoder, (Op){.run = run_poll, .width = load->layout->fields[0].usage.width}, in, 2);
}

/* The operand is the address. */
static void run_intrusion(Wave *wave, const Op *op)
{
    Run *run = wave->run;
    FOR_EACH_LANE(lane, wave->trial->is_contended ? wave->exec : 0) {
        uint64_t address = input(wave, op, 0)->bits[lane];
        uint32_t number = run->threads[thread_of(wave, lane)].poll.exchanges++;
        uint64_t state = mix(wave->trial->seed, number);
        if (number >= CONTENDED_EXCHANGES || draw(&state, 2) ||
            !others_may_write(run->program, address))
            continue;
        run->intrusions += mix(address, number);
        sim_words_write(&run->memory, place_in(SPACE_GLOBAL, 0, address), 0, (op->width + 7U) / 8,
                        exactly(answer(wave, op, address, 1, number) & ones(op->width)), op);
    }
}

void sim_decode_intrusion(Decoder *decoder, const Operation *exchange)
{
    Usage value = sim_operand_usage(decoder, exchange, 1);
    if (sim_operand_usage(decoder, exchange, 0).address_space < ADDRESS_REGION &&
        !value.is_pointer && !decoder->program->matches_machine)
        sim_emit(decoder, (Op){.run = run_intrusion, .width = value.width},
                 exchange->operands[0].at, 1);
}
