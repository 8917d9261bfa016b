/* What a wave learns from the machine and tells it: ids, system pointers, barriers, exports,
 * messages and the death of lanes. */
#include "check/decode/decoder.h"

#include <stdlib.h>
#include <string.h>

void sim_check_wave_aligned(Wave *wave, const Op *op)
{
    if (is_assumed(wave, ASSUMED_WAVE_ALIGNED) && wave->trial->block[0] % wave->size != 0)
        sim_excuse(wave, op, wave->exec, "its workgroup's shape breaks wave-aligned");
}

static void run_workitem_id(Wave *wave, const Op *op)
{
    sim_check_wave_aligned(wave, op);
    const unsigned *block = wave->trial->block;
    unsigned stride = (op->detail > 0 ? block[0] : 1) * (op->detail > 1 ? block[1] : 1);
    FOR_EACH_LANE(lane, wave->exec) {
        unsigned id = thread_of(wave, lane) / stride % block[op->detail];
        set_lane(output(wave, op, 0), lane, exactly(id));
        if (op->detail == 0 && id % wave->size != lane && is_assumed(wave, ASSUMED_LINEAR_IDS))
            sim_excuse(wave, op, bit_at((unsigned)lane), "its workgroup's shape breaks linear-ids");
    }
}

static void give(Wave *wave, const Op *op, uint64_t bits)
{
    sim_broadcast(output(wave, op, 0), wave->exec, exactly(bits & ones(op->width)));
}

static void run_workgroup_id(Wave *wave, const Op *op)
{
    give(wave, op, wave->trial->group[op->detail]);
}

static void run_wave_size(Wave *wave, const Op *op)
{
    give(wave, op, wave->size);
}

static void run_wave_id(Wave *wave, const Op *op)
{
    give(wave, op, wave->first_thread / wave->size);
}

static void run_constant(Wave *wave, const Op *op)
{
    give(wave, op, op->detail);
}

static void run_kernarg_segment(Wave *wave, const Op *op)
{
    sim_fill_kernarg_segment(wave->run->trial);
    give(wave, op, KERNARG_BASE);
}

static void run_read_exec(Wave *wave, const Op *op)
{
    give(wave, op, wave->exec >> op->detail);
}

static void run_is_live(Wave *wave, const Op *op)
{
    sim_broadcast(output(wave, op, 0), wave->exec & ~wave->helpers, exactly(1));
    sim_broadcast(output(wave, op, 0), wave->exec & wave->helpers, exactly(0));
}

static void run_barrier(Wave *wave, const Op *op)
{
    sim_run_fence(wave, op);
    /* Few orders of waves are tried, or none, so its absence might change no value. */
    sim_run_ordering(wave, op);
    /* The hardware counts waves, so a copy in each of two divergent arms counts twice. */
    sim_note_ordered(wave, op, WAVE_AT_BARRIER);
    wave->state = WAVE_AT_BARRIER;
}

void sim_emit_barrier(Decoder *decoder)
{
    decoder->function->has_barrier = true;
    sim_emit(decoder, (Op){.run = run_barrier}, NULL, 0);
}

/* Memory is never late here, so a wait can only be noticed. */
static void run_wait(Wave *wave, const Op *op)
{
    Op wait = {.detail = op->detail};
    if (op->in_count)
        wait.detail = mix(op->detail, input(wave, op, 0)->bits[0]); /* a constant */
    else
        sim_run_fence(wave, op);
    sim_run_ordering(wave, &wait);
    wave->run->ordering_op = op;
}

/* The lanes for which the operand, if there is one, is false. Their end is an event. */
static LaneMask dismiss(Wave *wave, const Op *op)
{
    LaneMask lanes = 0;
    if (op->in_count)
        sim_require_defined(wave, op, input(wave, op, 0), "killing on poison");
    FOR_EACH_LANE(lane, wave->exec) {
        if (op->in_count && input(wave, op, 0)->bits[lane])
            continue;
        lanes |= UINT64_C(1) << lane;
        sim_begin_event(wave, op, lane, op->detail);
    }
    return lanes;
}

static void run_kill(Wave *wave, const Op *op)
{
    sim_retire_lanes(wave, dismiss(wave, op));
}

static void run_demote(Wave *wave, const Op *op)
{
    wave->helpers |= dismiss(wave, op);
}

static bool message_reads_m0(uint64_t message, unsigned generation)
{
    uint64_t id = message & (generation >= 11 ? 255 : 15);
    return !((id >= 4 && id <= 8) || id == 10 || id == 11 || id == 15 ||
             (id == 3 && generation >= 11));
}

static void run_message(Wave *wave, const Op *op)
{
    FOR_EACH_LANE(lane, wave->exec) {
        uint64_t message = input(wave, op, 0)->bits[lane];
        Place event = sim_begin_event(wave, op, lane, mix(op->detail, message));
        if (message_reads_m0(message, wave_generation(wave)))
            sim_add_to_event(wave, op, lane, &event, lane_value(input(wave, op, 1), lane));
    }
}

static const struct {
    const char *name;
    OpFunction run; /* NULL if it has no effect on values */
    uint64_t detail;
} intrinsics[] = {
    {"workitem.id.x", run_workitem_id, 0},
    {"workitem.id.y", run_workitem_id, 1},
    {"workitem.id.z", run_workitem_id, 2},
    {"workgroup.id.x", run_workgroup_id, 0},
    {"workgroup.id.y", run_workgroup_id, 1},
    {"workgroup.id.z", run_workgroup_id, 2},
    {"wavefrontsize", run_wave_size, 0},
    {"wave.id", run_wave_id, 0},
    {"dispatch.ptr", run_constant, DISPATCH_BASE},
    {"queue.ptr", run_constant, SYSTEM_BASE},
    {"kernarg.segment.ptr", run_kernarg_segment, 0},
    {"implicit.buffer.ptr", run_constant, SYSTEM_BASE + (UINT64_C(2) << GLOBAL_SLOT_SHIFT)},
    {"s.getpc", run_constant, SYSTEM_BASE + (UINT64_C(3) << GLOBAL_SLOT_SHIFT)},
    {"live.mask", run_is_live, 0},
    {"ps.live", run_is_live, 0},
    {"s.barrier", run_barrier, 0},
    {"s.barrier.wait", run_barrier, 0},
    {"s.barrier.signal", sim_run_fence, 0},
    {"wave.barrier", run_wait, 7},
    {"kill", run_kill, 1},
    {"wqm.demote", run_demote, 2},
    {"endpgm", run_kill, 3},
    {"trap", run_kill, 4},
    {"s.sendmsg", run_message, 5},
    {"s.sendmsghalt", run_message, 6},
    {"unreachable", NULL, 0},
    {"s.waitcnt", run_wait, 0},
    {"s.nop", NULL, 0},
    {"s.sleep", NULL, 0},
    {"s.setprio", NULL, 0},
    {"sched.barrier", NULL, 0},
    {"sched.group.barrier", NULL, 0},
    {"iglp.opt", NULL, 0},
};

/* Operands: target, enable mask, sources, then flags. */
static void decode_export(Decoder *decoder, Operation *call, unsigned sources)
{
    unsigned bits = 4 / sources;
    for (unsigned i = 0; i < sources; i++)
        if (!((sim_immediate(call, 1) >> (i * bits)) & ones(bits)))
            call->operands[2 + i].count = 0;
    sim_emit_event(decoder, call, sim_join_operands(decoder, call, 0, call->operand_count));
}

static uint64_t implicit_bytes(LLVMValueRef function)
{
    LLVMModuleRef module = LLVMGetGlobalParent(function);
    const char *stated = sim_string_attribute(function, "amdgpu-implicitarg-num-bytes");
    if (strstr(LLVMGetTarget(module), "mesa3d"))
        return 16;
    if (stated && *stated)
        return strtoull(stated, NULL, 0);
    return sim_code_object_version(module) < 500 ? 56 : 256;
}

/* `detail` is the size that the call claims. What BEFORE claims is taken as true. */
static void run_implicit_arguments(Wave *wave, const Op *op)
{
    uint64_t size = implicit_bytes(wave->function->source);
    const Closure *reference = wave->trial->reference;
    for (size_t i = 0; i < reference->count; i++)
        if (reference->at[i]->stated_implicit_bytes > size)
            size = reference->at[i]->stated_implicit_bytes;
    if (op->detail > size)
        sim_fault(wave, op, wave->exec, "a 'dereferenceable' larger than the implicit arguments");
    give(wave, op, IMPLICIT_BASE);
}

static void decode_implicit_arguments(Decoder *decoder, Operation *call)
{
    static const char *const claims[] = {"dereferenceable", "dereferenceable_or_null"};
    Function *function = decoder->function;
    if (sim_string_attribute(function->source, "amdgpu-no-implicitarg-ptr")) {
        Scalar poison = {IMPLICIT_BASE, 0, true};
        call->result = sim_one_cell(decoder, sim_constant_cell(decoder, poison, 64));
        return;
    }
    Op model = {.run = run_implicit_arguments};
    for (size_t i = 0; i < SIM_COUNT(claims); i++) {
        LLVMAttributeRef claim = sim_attribute(call->source, LLVMAttributeReturnIndex, claims[i]);
        if (claim && LLVMGetEnumAttributeValue(claim) > model.detail)
            model.detail = LLVMGetEnumAttributeValue(claim);
    }
    if (model.detail > function->stated_implicit_bytes)
        function->stated_implicit_bytes = model.detail;
    sim_emit_call(decoder, call, model);
}

static bool decode_read_register(Decoder *decoder, Operation *call)
{
    LLVMValueRef name = LLVMGetOperand(call->source, 0);
    bool is_high = sim_node_is(name, "exec_hi");
    if (!is_high && !sim_node_is(name, "exec") && !sim_node_is(name, "exec_lo"))
        return false;
    sim_emit_call(decoder, call, (Op){.run = run_read_exec, .detail = is_high ? 32 : 0});
    return true;
}

static Scalar is_in_aperture(Wave *wave, const Op *op, const uint64_t *x)
{
    (void)wave;
    return exactly(x[0] >> 32 == op->detail >> 32);
}

static bool decode_listed(Decoder *decoder, Operation *call)
{
    for (size_t i = 0; i < SIM_COUNT(intrinsics); i++) {
        if (!sim_name_is(call->name, intrinsics[i].name))
            continue;
        Op model = {.run = intrinsics[i].run, .detail = intrinsics[i].detail};
        decoder->function->has_barrier |= model.run == run_barrier;
        decoder->function->uses_workgroup |= model.run == run_workitem_id;
        if (model.run)
            sim_emit_call(decoder, call, model);
        return true;
    }
    return false;
}

/* Gives its operand, except in the runs that look for its absence. */
static void run_whole_quads(Wave *wave, const Op *op)
{
    Register *result = output(wave, op, 0);
    sim_copy_lanes(result, input(wave, op, 0), wave->exec);
    FOR_EACH_LANE(lane, wave->trial->separates_policies ? wave->exec : 0)
        result->bits[lane] ^= bit_at(op->width * 3U / 4);
}

static void decode_whole_quads(Decoder *decoder, Operation *call)
{
    decoder->function->has_policies = true;
    sim_emit_elementwise(decoder, call, (Op){.run = run_whole_quads, .flags = OP_PURE | OP_MOVES},
                         1);
}

bool sim_decode_system(Decoder *decoder, Operation *call)
{
    const char *name = call->name;
    if (sim_name_is(name, "exp") || sim_name_is(name, "exp.row")) {
        decode_export(decoder, call, 4);
    } else if (sim_name_is(name, "exp.compr")) {
        decode_export(decoder, call, 2);
    } else if (sim_name_is(name, "wqm") || sim_name_is(name, "softwqm") ||
               sim_name_is(name, "strict.wqm")) {
        decode_whole_quads(decoder, call);
    } else if (sim_name_is(name, "implicitarg.ptr")) {
        decode_implicit_arguments(decoder, call);
    } else if (sim_name_is(name, "is.shared") || sim_name_is(name, "is.private")) {
        Op test = {.lane = is_in_aperture,
                   .detail = name[3] == 's' ? LDS_APERTURE : PRIVATE_APERTURE};
        sim_emit_elementwise(decoder, call, test, 1);
    } else if (sim_name_is(name, "read_register")) {
        return decode_read_register(decoder, call);
    } else if (sim_skip(&name, "s.wait.") && !call->layout->count) {
        sim_emit_call(decoder, call, (Op){.run = run_wait, .detail = sim_callee_hash(call)});
    } else {
        return decode_listed(decoder, call);
    }
    return true;
}
