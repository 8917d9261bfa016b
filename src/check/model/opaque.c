/* Calls whose insides do not matter: an arbitrary function of their operands, an event that the
 * outside world sees, or else a reason to stop as undecided. */
#include "check/model/storage.h"

#include <string.h>

static Key operand_key(const Wave *wave, const Op *op, uint64_t lane)
{
    Key key = {.hash = op->detail};
    key_add_slice(&key, wave, op, (Slice){0, op->in_count}, lane);
    return key;
}

static void give_arbitrary(Wave *wave, const Op *op, uint64_t lane, Key key)
{
    for (unsigned i = 0; i < op->out_count; i++) {
        Usage usage = ((const Layout *)op->data)->fields[i].usage;
        Scalar value = exactly(sim_invent(wave->trial, mix(key.hash, i), usage));
        set_lane(output(wave, op, i), lane, keyed(key, value, usage.width));
    }
}

static void run_per_lane(Wave *wave, const Op *op)
{
    FOR_EACH_LANE(lane, wave->exec)
        give_arbitrary(wave, op, lane, operand_key(wave, op, lane));
}

/* Each lane's result depends on the operands of all active lanes. */
static void run_across_lanes(Wave *wave, const Op *op)
{
    Key all = {.hash = wave->exec};
    FOR_EACH_LANE(lane, wave->exec) {
        Key own = operand_key(wave, op, lane);
        key_add(&all, keyed(own, exactly(own.hash), 64));
    }
    FOR_EACH_LANE(lane, wave->exec)
        give_arbitrary(wave, op, lane, (Key){mix(all.hash, lane), all.poison, all.is_hazy});
    wave->run->steps += op->in_count;
}

/* Each reading gives another value, the same in all lanes. */
static void run_clock(Wave *wave, const Op *op)
{
    Key key = {.hash = mix(op->detail, wave->run->clock_readings++)};
    FOR_EACH_LANE(lane, wave->exec)
        give_arbitrary(wave, op, lane, key);
}

/* LLVM knows more about such an intrinsic than the model does, and may fold it away or commute
 * its operands. */
static void run_note_opaque(Wave *wave, const Op *op)
{
    wave->run->opaque_calls += op->detail * count_bits(wave->exec);
    wave->run->opaque_call = op;
    FOR_EACH_LANE(lane, wave->exec) {
        uint64_t in_any_order = 0;
        for (unsigned i = 0; i < op->in_count; i++)
            in_any_order += mix(op->detail, input(wave, op, i)->bits[lane]);
        wave->run->opaque_operands += mix(0, in_any_order);
        wave->run->opaque_order += mix(operand_key(wave, op, lane).hash, thread_of(wave, lane));
    }
}

static void run_event(Wave *wave, const Op *op)
{
    FOR_EACH_LANE(lane, wave->exec & ~wave->helpers) {
        Place event = sim_begin_event(wave, op, lane, op->detail);
        for (unsigned i = 0; i < op->in_count; i++)
            sim_add_to_event(wave, op, lane, &event, lane_value(input(wave, op, i), lane));
    }
}

static void run_clobber(Wave *wave, const Op *op)
{
    (void)op;
    FOR_EACH_LANE(lane, wave->exec)
        wave->run->threads[thread_of(wave, lane)].calls++;
}

static void emit_arbitrary(Decoder *decoder, Operation *call, OpFunction run)
{
    sim_emit_call(decoder, call,
                  (Op){.run = run, .data = call->layout, .detail = sim_callee_hash(call)});
}

void sim_emit_opaque(Decoder *decoder, Operation *call, Cells operands, uint64_t identity,
                     bool crosses_lanes)
{
    sim_emit(decoder, (Op){.run = run_note_opaque, .detail = identity}, operands.at,
             operands.count);
    if (!call->layout->count)
        return;
    Op model = {.run = crosses_lanes ? run_across_lanes : run_per_lane,
                .data = call->layout,
                .detail = identity};
    sim_emit_result(decoder, call, model, operands.at, operands.count);
}

void sim_emit_event_of_kind(Decoder *decoder, uint64_t kind, Cells operands)
{
    sim_emit(decoder, (Op){.run = run_event, .detail = kind}, operands.at, operands.count);
}

void sim_emit_event(Decoder *decoder, const Operation *call, Cells operands)
{
    sim_emit_event_of_kind(decoder, sim_callee_hash(call), operands);
}

static bool has_prefix_among(const char *name, const char *const *prefixes)
{
    while (*prefixes && !sim_skip(&name, *prefixes))
        prefixes++;
    return *prefixes != NULL;
}

/* Reads of the shader's inputs, of which nothing is known to anyone. */
static const char *const inputs[] = {
    "llvm.amdgcn.interp.",  "llvm.amdgcn.lds.param.load",   "llvm.amdgcn.lds.direct.load",
    "llvm.amdgcn.s.getreg", "llvm.amdgcn.make.buffer.rsrc", NULL,
};

static const char *const clocks[] = {
    "llvm.readcyclecounter",
    "llvm.readsteadycounter",
    "llvm.amdgcn.s.memtime",
    "llvm.amdgcn.s.memrealtime",
    NULL,
};

/* These run code in lanes that are not active. */
static bool changes_active_lanes(const char *name)
{
    return strstr(name, ".set.inactive") || strstr(name, ".init.") || strstr(name, ".whole.wave");
}

static bool has_flag(LLVMValueRef call, const char *name)
{
    return sim_attribute(call, LLVMAttributeFunctionIndex, name) ||
           sim_attribute(LLVMGetCalledValue(call), LLVMAttributeFunctionIndex, name);
}

/* `memory` has a read bit and a write bit for each kind of location. The first two kinds are
 * what the arguments point to, and what the module cannot reach. */
static bool may_write_visible_memory(LLVMValueRef call)
{
    const uint64_t visible_writes = UINT64_MAX / 3 << 5;
    LLVMValueRef holders[] = {call, LLVMGetCalledValue(call)};
    for (size_t i = 0; i < SIM_COUNT(holders); i++) {
        LLVMAttributeRef memory = sim_attribute(holders[i], LLVMAttributeFunctionIndex, "memory");
        if (memory && !(LLVMGetEnumAttributeValue(memory) & visible_writes))
            return false;
    }
    return true;
}

static bool takes_a_pointer(Decoder *decoder, const Operation *call)
{
    for (unsigned i = 0; i < call->operand_count; i++) {
        Usage usage = sim_operand_usage(decoder, call, i);
        if (usage.is_pointer && usage.address_space < ADDRESS_BUFFER_FAT)
            return true;
    }
    return false;
}

void sim_decode_opaque(Decoder *decoder, Operation *call)
{
    LLVMValueRef callee = LLVMGetCalledValue(call->source);
    const char *name = sim_name(callee);
    bool is_pure = sim_touches_no_memory(call->source);
    bool is_intrinsic = strncmp(name, "llvm.", 5) == 0;
    if (has_prefix_among(name, inputs)) {
        emit_arbitrary(decoder, call, run_per_lane);
    } else if (has_prefix_among(name, clocks)) {
        emit_arbitrary(decoder, call, run_clock);
    } else if (changes_active_lanes(name) || !LLVMIsAFunction(callee) ||
               (!is_pure && (call->layout->count || takes_a_pointer(decoder, call)))) {
        sim_unmodelled(decoder, call,
                       sim_pool_format(&decoder->program->pool, "the call of @%s", name));
    } else if (call->layout->count) {
        Cells operands = sim_join_operands(decoder, call, 0, call->operand_count);
        if (is_intrinsic)
            sim_emit(decoder, (Op){.run = run_note_opaque, .detail = sim_callee_hash(call)},
                     operands.at, operands.count);
        emit_arbitrary(decoder, call,
                       has_flag(call->source, "convergent") ? run_across_lanes : run_per_lane);
    } else if (!is_pure || is_intrinsic) {
        sim_emit_event(decoder, call, sim_join_operands(decoder, call, 0, call->operand_count));
        if (!is_intrinsic && may_write_visible_memory(call->source))
            sim_emit(decoder, (Op){.run = run_clobber}, NULL, 0);
    }
}

/* The registers of a matrix operand that its format does not need are never read. */
static void trim_matrix(Decoder *decoder, Operation *call, unsigned operand,
                        unsigned format_operand, unsigned widest)
{
    uint64_t format = sim_immediate(call, format_operand);
    if (format > 4)
        return;
    unsigned needed = widest * (4 - ((unsigned)format / 2)) / 4;
    Cell *cells = sim_cell_array(decoder, needed);
    for (unsigned i = 0; i < needed; i++)
        cells[i] = i < call->operands[operand].count
                       ? call->operands[operand].at[i]
                       : sim_constant_cell(decoder, (Scalar){0, UINT32_MAX, false}, 32);
    call->operands[operand] = (Cells){cells, needed};
}

bool sim_decode_matrix(Decoder *decoder, Operation *call)
{
    const char *name = call->name;
    if (!strstr(name, "f8f6f4"))
        return false;
    bool is_mfma = sim_skip(&name, "mfma.scale.");
    if (!is_mfma && !sim_skip(&name, "wmma."))
        return false;
    trim_matrix(decoder, call, is_mfma ? 0 : 1, is_mfma ? 3 : 0, is_mfma ? 8 : 16);
    trim_matrix(decoder, call, is_mfma ? 1 : 3, is_mfma ? 4 : 2, is_mfma ? 8 : 16);
    emit_arbitrary(decoder, call, run_across_lanes);
    return true;
}
