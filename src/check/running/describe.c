/* The text of witnesses, results and traces. */
#include "check/running/describe.h"

#include "check/decode/decoder.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_INSTRUCTION_TEXT = 240
};

/* The shortest decimal that reads back as the same value. */
static void print_real(FILE *out, Format format, uint64_t bits)
{
    if (bits_are_nan(format, bits)) {
        (void)fprintf(out, "nan(0x%" PRIx64 ")", bits);
        return;
    }
    char text[40];
    double value = sim_to_double(format, bits);
    for (int digits = format == FORMAT_DOUBLE ? 15 : 6; digits <= 17; digits++) {
        (void)snprintf(text, sizeof text, "%.*g", digits, value);
        if (rounded_to(format, strtod(text, NULL)) == bits)
            break;
    }
    (void)fputs(text, out);
}

void sim_print_scalar(FILE *out, Scalar value, Usage usage)
{
    int64_t number = as_signed(value.bits, usage.width);
    bool is_nan = usage.format && bits_are_nan(usage.format, value.bits);
    if (value.poison) {
        (void)fputs("poison", out);
        return;
    }
    if (value.unknown == ones(usage.width)) {
        (void)fputs("undef", out);
        return;
    }
    if (usage.format)
        print_real(out, usage.format, value.bits);
    else if (usage.width == 1)
        (void)fputs(value.bits ? "true" : "false", out);
    else if (!usage.is_pointer && number > -(1 << 24) && number < 1 << 24)
        (void)fprintf(out, "%" PRId64, number);
    else
        (void)fprintf(out, "0x%" PRIx64, value.bits);
    if (value.unknown && !is_nan)
        (void)fprintf(out, "(open:0x%" PRIx64 ")", value.unknown);
}

void sim_print_instruction(FILE *out, LLVMValueRef instruction)
{
    char *text = LLVMPrintValueToString(instruction);
    const char *start = text + strspn(text, " ");
    const char *metadata = strstr(start, ", !");
    size_t length = strcspn(start, "\n");
    if (metadata && metadata < start + length)
        length = (size_t)(metadata - start);
    if (length > MAX_INSTRUCTION_TEXT)
        (void)fprintf(out, "%.*s...", MAX_INSTRUCTION_TEXT, start);
    else
        (void)fprintf(out, "%.*s", (int)length, start);
    LLVMDisposeMessage(text);
    if (LLVMIsAInstruction(instruction) && LLVMGetDebugLocLine(instruction)) {
        unsigned file_length = 0;
        const char *file = LLVMGetDebugLocFilename(instruction, &file_length);
        (void)fprintf(out, " (%.*s:%u:%u)", (int)file_length, file ? file : "",
                      LLVMGetDebugLocLine(instruction), LLVMGetDebugLocColumn(instruction));
    }
}

void sim_print_op(FILE *out, const Op *op)
{
    if (op->listing)
        (void)fputs(op->listing, out);
    else
        sim_print_instruction(out, op->source);
}

void sim_print_incident(FILE *out, const Incident *incident)
{
    (void)fputs(incident->what, out);
    if (!incident->op)
        return;
    (void)fputs(", at ", out);
    sim_print_op(out, incident->op);
}

void sim_print_launch(FILE *out, const Trial *trial)
{
    const Function *function = trial->reference->at[0];
    if (sim_processor_of(function->source, function->program->options).version)
        (void)fprintf(out, "gfx%x, ", trial->processor.version);
    else if (sim_targets_amdgpu(function->program->module))
        (void)fprintf(out, "gfx%x (none was named), ", trial->processor.version);
    (void)fprintf(out, "wave%u", trial->processor.wave_size);
    if (trial->is_launched || function->uses_workgroup)
        (void)fprintf(out, ", workgroup (%u,%u,%u) of %ux%ux%u threads", trial->group[0],
                      trial->group[1], trial->group[2], trial->block[0], trial->block[1],
                      trial->block[2]);
    if (trial->is_at_edge)
        (void)fputs(" at the grid's edge", out);
    if (!trial->is_launched || trial->lanes != UINT64_MAX)
        (void)fprintf(out, ", active lanes 0x%" PRIx64, sim_trial_lanes(trial, trial->first_wave));
    if (trial->reverses_waves && trial->wave_count > 1)
        (void)fputs(", last wave first", out);
    if (trial->shares_pointers)
        (void)fputs(", all pointers and descriptors aliased", out);
}

static void print_cells(FILE *out, const Register *const *cells, const Layout *layout,
                        uint64_t lane)
{
    (void)fputs(layout->count > 1 ? "<" : "", out);
    for (unsigned i = 0; i < layout->count; i++) {
        (void)fputs(i ? ", " : "", out);
        sim_print_scalar(out, lane_value(cells[i], lane), layout->fields[i].usage);
    }
    (void)fputs(layout->count > 1 ? ">" : "", out);
}

void sim_print_parameter(FILE *out, LLVMValueRef function, unsigned index)
{
    const char *name = sim_name(LLVMGetParam(function, index));
    if (*name)
        (void)fprintf(out, "%%%s", name);
    else
        (void)fprintf(out, "%%%u", index);
}

void sim_print_arguments(FILE *out, const Trial *trial, unsigned thread)
{
    const Function *function = trial->reference->at[0];
    unsigned size = trial->processor.wave_size;
    Register *registers = sim_allocate(function->parameter_cells, sizeof(Register));
    const Register **cells = sim_allocate(function->parameter_cells, sizeof(Register *));
    for (size_t i = 0; i < function->parameter_cells; i++)
        cells[i] = &registers[i];
    sim_invent_arguments(trial, thread / size, registers);
    for (unsigned i = 0, first = 0; i < LLVMCountParams(function->source); i++) {
        LLVMValueRef parameter = LLVMGetParam(function->source, i);
        const Layout *layout = sim_layout(function->program, LLVMTypeOf(parameter));
        first += layout->count;
        if (!LLVMGetFirstUse(parameter))
            continue;
        (void)fputs("    ", out);
        sim_print_parameter(out, function->source, i);
        (void)fputs(" = ", out);
        print_cells(out, cells + first - layout->count, layout, thread % size);
        (void)fputc('\n', out);
    }
    free(cells);
    free(registers);
}

/* The type of what was written, where the writer knows it. */
static Usage usage_of(const Word *word)
{
    const Op *writer = word->writer;
    if (writer && space_of(word->place) == SPACE_RESULT)
        return ((const Layout *)writer->data)->fields[word->place.object >> 3].usage;
    if (writer && space_of(word->place) == SPACE_TEXEL)
        return (Usage){.width = 32, .format = writer->in_format ? FORMAT_SINGLE : FORMAT_NONE};
    if (writer && space_of(word->place) == SPACE_EVENT)
        return (Usage){.width = 64};
    if (writer && writer->in_width >= 32 && word->set == UINT32_MAX)
        return (Usage){.width = writer->in_width, .format = writer->in_format};
    return (Usage){.width = 32};
}

bool sim_is_upper_half(const Word *word)
{
    return usage_of(word).width > 32 && word->place.address & 4;
}

static void print_address(FILE *out, const Run *run, Place place)
{
    LLVMValueRef function = run->trial->reference->at[0]->source;
    bool is_global = space_of(place) == SPACE_GLOBAL;
    unsigned shift = is_global ? GLOBAL_SLOT_SHIFT : LOCAL_SLOT_SHIFT;
    uint64_t slot = (place.address - (is_global ? VARIABLE_BASE : 0)) >> shift;
    uint64_t parameter =
        (place.address - (is_global ? ARGUMENT_BASE : LOCAL_ARGUMENT_BASE)) >> shift;
    int64_t offset = (int64_t)(place.address & ones(shift));
    if (slot < run->program->variable_count && run->program->variables[slot].source) {
        (void)fprintf(out, "@%s", sim_name(run->program->variables[slot].source));
    } else if (parameter <= LLVMCountParams(function)) {
        offset -= (int64_t)bit_at(shift - 1);
        if (parameter < LLVMCountParams(function))
            sim_print_parameter(out, function, (unsigned)parameter);
        else
            (void)fputs("the aliased pointers", out);
    } else {
        (void)fprintf(out, "address 0x%" PRIx64, place.address);
        return;
    }
    (void)fprintf(out, " + %" PRId64, offset);
}

void sim_print_place(FILE *out, const Run *run, const Word *word)
{
    Place place = word->place;
    uint64_t identity = place.object >> 3;
    place.address -= sim_is_upper_half(word) ? 4 : 0;
    switch (space_of(place)) {
    case SPACE_RESULT:
        (void)fputs("the result", out);
        if (!word->writer || word->writer->in_count > 1)
            (void)fprintf(out, "[%" PRIu64 "]", identity);
        break;
    case SPACE_EVENT:
        (void)fprintf(out, "side effect %" PRIu64, identity + 1);
        if (place.address)
            (void)fprintf(out, ", value %" PRIu64, place.address / 8);
        break;
    case SPACE_BUFFER:
        (void)fprintf(out, "buffer %04" PRIx64 " + %" PRIu64, identity & 0xffff, place.address);
        break;
    case SPACE_TEXEL:
        (void)fprintf(out, "texel %04" PRIx64 ".%c", identity & 0xffff,
                      "rgba"[(place.address / 4) & 3]);
        break;
    default:
        (void)fputs("memory at ", out);
        print_address(out, run, place);
    }
}

void sim_print_word(FILE *out, const Run *run, const Word *word)
{
    if (!word->set) {
        (void)fputs("nothing", out);
        return;
    }
    Usage usage = usage_of(word);
    Scalar value = {word->bits, word->unknown, word->poison != 0};
    Place other = {word->place.object, word->place.address ^ 4};
    const Word *half = sim_word_find(&run->totals, other, 0)
                           ? sim_word_find(&run->memory, other, 0)
                           : sim_word_find(&run->outcome, other, word->thread);
    if (half && usage.width > 32) {
        const Word *low = sim_is_upper_half(word) ? half : word;
        const Word *high = low == word ? half : word;
        value = (Scalar){(uint64_t)high->bits << 32 | low->bits,
                         (uint64_t)high->unknown << 32 | low->unknown, low->poison || high->poison};
    }
    sim_print_scalar(out, value, usage);
}

static bool lanes_agree(const Register *const *cells, unsigned count, uint64_t a, uint64_t b)
{
    for (unsigned i = 0; i < count; i++) {
        Scalar x = lane_value(cells[i], a);
        Scalar y = lane_value(cells[i], b);
        if (x.poison != y.poison || (!x.poison && (x.bits != y.bits || x.unknown != y.unknown)))
            return false;
    }
    return true;
}

void sim_run_trace(Wave *wave, const Op *op)
{
    FILE *out = wave->run->trace;
    const Register **cells = sim_allocate(op->in_count, sizeof(Register *));
    unsigned first = wave->exec ? lowest_bit(wave->exec) : 0;
    bool is_uniform = true;
    for (unsigned i = 0; i < op->in_count; i++)
        cells[i] = input(wave, op, i);
    FOR_EACH_LANE(lane, wave->exec)
        is_uniform = is_uniform && lanes_agree(cells, op->in_count, first, lane);
    (void)fprintf(out, "wave %u [0x%" PRIx64 "] ", wave->first_thread / wave->size, wave->exec);
    sim_print_instruction(out, op->source);
    if (op->in_count && is_uniform) {
        (void)fputs("\n    all: ", out);
        print_cells(out, cells, op->data, first);
    }
    unsigned printed = 0;
    FOR_EACH_LANE(lane, is_uniform ? 0 : wave->exec) {
        (void)fprintf(out, "%s%u: ", printed++ % (op->in_count > 1 ? 2 : 8) ? "  " : "\n    ",
                      (unsigned)lane);
        print_cells(out, cells, op->data, lane);
    }
    (void)fputc('\n', out);
    free(cells);
    wave->run->steps--;
}
