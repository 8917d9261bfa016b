/* Finds what machine passes did to cross-lane moves.
 *
 * While machine IR is in SSA form, a move is known by the register that it defines, and passes
 * take an instruction that is not marked convergent to give the same result under any exec mask.
 * Afterwards exec is a register like any other, which no pass carries its readers across. */
#include "report/faults/passes.h"

#include "report/faults/mir.h"

#define TEXT_ARGUMENTS(text) (int)(text).length, (text).start

/* These build, split and join blocks, so their output is only a starting point. */
#define BUILDING_PASSES                                                                            \
    "amdgpu-isel,instruction-select,si-fix-sgpr-copies,finalize-isel,early-tailduplication"

/* What a pass that is not listed does shows in the output of the next one that is. */
const char watched_passes_flag[] =
    "-filter-passes=" BUILDING_PASSES ",dead-mi-elimination,early-machinelicm,machine-cse,"
    "machine-sink,si-fold-operands,gcn-dpp-combine,si-shrink-instructions";

typedef struct Step {
    const MirFunction *before;
    const MirFunction *after;
    const char *function;
    json_t *faults;
} Step;

static bool builds_blocks(Text pass)
{
    for (Text list = text_of(BUILDING_PASSES), item; text_next_item(&list, &item);)
        if (are_equal_texts(item, pass))
            return true;
    return false;
}

static bool has_dpp(const MirInstruction *instruction)
{
    return find_in_text(instruction->opcode, "_dpp") || find_in_text(instruction->opcode, "_DPP");
}

static bool crosses_lanes(const MirInstruction *instruction)
{
    static const char *const prefixes[] = {"V_PERMLANE", "V_READLANE", "DS_SWIZZLE", "DS_BPERMUTE",
                                           "DS_PERMUTE"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (text_starts_with(instruction->opcode, prefixes[i]))
            return true;
    return has_dpp(instruction);
}

/* Whether `source` is `value`, or what `value` is a copy of. */
static bool holds_value_of(const MirFunction *function, Text source, Text value)
{
    for (size_t steps = 0; steps < function->instructions.count; steps++) {
        if (are_equal_texts(source, value))
            return true;
        uint64_t number;
        if (!text_skip(&value, "%") || !text_take_number(&value, &number) || value.length > 0)
            return false;
        const MirInstruction *copy = mir_definition(function, number);
        if (!copy || !text_is(copy->opcode, "COPY"))
            return false;
        Text operands = copy->operands;
        if (!take_mir_source(&operands, &value))
            return false;
    }
    return false;
}

/* DPP applies to the first source, and stays there when the sources change places. */
static bool was_commuted(const Step *step, const MirInstruction *old, const MirInstruction *new)
{
    Text old_operands = old->operands, new_operands = new->operands, moved, source;
    if (!has_dpp(old) || !take_mir_source(&new_operands, &moved) ||
        !take_mir_source(&old_operands, &source) || holds_value_of(step->before, moved, source))
        return false;
    while (take_mir_source(&old_operands, &source))
        if (holds_value_of(step->before, moved, source))
            return true;
    return false;
}

static bool take_immediate(Text *operands, Text *immediate)
{
    while (text_next_item(operands, immediate))
        if (!find_in_text(*immediate, " ") && !find_in_text(*immediate, "%"))
            return true;
    return false;
}

static bool differ_only_in_registers(const MirInstruction *a, const MirInstruction *b)
{
    Text first = a->operands, second = b->operands, x, y;
    bool same = are_equal_texts(a->opcode, b->opcode);
    while (same && take_immediate(&first, &x))
        same = take_immediate(&second, &y) && are_equal_texts(x, y);
    return same;
}

/* For a move that is gone: whether only moves under another exec mask can have replaced it. */
static bool was_merged_across_blocks(const Step *step, const MirInstruction *old)
{
    if (!text_is(step->after->pass, "machine-cse") &&
        !text_is(step->after->pass, "early-machinelicm"))
        return false;
    bool merged = false;
    for (size_t i = 0; i < step->after->instructions.count; i++) {
        const MirInstruction *twin = &step->after->instructions.items[i];
        if (!differ_only_in_registers(old, twin))
            continue;
        if (!active_lanes_may_differ(step->after, old->block, twin->block))
            return false;
        merged = true;
    }
    return merged;
}

static void follow_move(const Step *step, const MirInstruction *old)
{
    Text pass = step->after->pass;
    const MirInstruction *new = mir_definition(step->after, old->result);
    if (!new && was_merged_across_blocks(step, old))
        add_fault(step->faults, step->function, FAULT_MERGED,
                  "%.*s replaced %.*s by one that other lanes run", TEXT_ARGUMENTS(pass),
                  TEXT_ARGUMENTS(old->opcode));
    if (!new || !crosses_lanes(new))
        return;
    if (active_lanes_may_differ(step->after, old->block, new->block))
        add_fault(step->faults, step->function,
                  text_is(pass, "machine-sink") ? FAULT_SUNK : FAULT_HOISTED,
                  "%.*s moved %.*s to a block that other lanes run", TEXT_ARGUMENTS(pass),
                  TEXT_ARGUMENTS(old->opcode));
    if (was_commuted(step, old, new))
        add_fault(step->faults, step->function, FAULT_COMMUTED,
                  "%.*s swapped the sources of %.*s, so that DPP moves the wrong one",
                  TEXT_ARGUMENTS(pass), TEXT_ARGUMENTS(old->opcode));
}

/* To fuse a move that is one half of a wider value, the pass marks that half as undefined, even
 * if something reads the whole; see https://github.com/llvm/llvm-project/pull/217902. */
static void find_dropped_part(const Step *step, const MirInstruction *sequence)
{
    const MirInstruction *old = mir_definition(step->before, sequence->result);
    if (!old || (text_is(old->opcode, "REG_SEQUENCE") &&
                 are_equal_texts(old->operands, sequence->operands)))
        return;
    Text operands = sequence->operands, value, part;
    while (text_next_item(&operands, &value) && text_next_item(&operands, &part)) {
        uint64_t number;
        if (!text_skip(&value, "undef %") || !text_take_number(&value, &number) ||
            !text_skip(&part, "%subreg."))
            continue;
        bool was_moved = has_dpp(old) || mir_definition(step->before, number);
        if (was_moved && !mir_definition(step->after, number) &&
            is_part_read(step->after, sequence->result, part))
            add_fault(
                step->faults, step->function, FAULT_DROPPED,
                "gcn-dpp-combine deleted a DPP move that is still read as part of a wider value");
    }
}

static void compare(const MirFunction *before, const MirFunction *after, json_t *faults)
{
    char *function = must_have(strndup(after->name.start, after->name.length));
    Step step = {before, after, function, faults};
    for (size_t i = 0; i < before->instructions.count; i++)
        if (crosses_lanes(&before->instructions.items[i]) &&
            before->instructions.items[i].result != NO_RESULT)
            follow_move(&step, &before->instructions.items[i]);
    for (size_t i = 0; text_is(after->pass, "gcn-dpp-combine") && i < after->instructions.count;
         i++)
        if (text_is(after->instructions.items[i].opcode, "REG_SEQUENCE"))
            find_dropped_part(&step, &after->instructions.items[i]);
    free(function);
}

void find_faults_of_passes(const char *log, json_t *faults)
{
    MirFunction before = {0};
    for (MirFunction after; read_mir_function(&log, &after); before = after) {
        if (before.is_ssa && after.is_ssa && are_equal_texts(before.name, after.name) &&
            !builds_blocks(after.pass))
            compare(&before, &after, faults);
        free_mir_function(&before);
    }
    free_mir_function(&before);
}
