/* Memory that is reached through pointers: global, constant, LDS and private. */
#include "check/model/atomics.h"
#include "check/model/storage.h"

#define MAX_ALLOCATION (UINT64_C(1) << (LOCAL_SLOT_SHIFT - 1))
/* This near to the variables lies nothing else, so only an index that left one leads there. */
#define STRAY_DISTANCE (UINT64_C(1) << 40)

/* Where an access lands. */
typedef struct Target {
    Place place;
    const Variable *variable;
    bool starts_undefined;
    bool is_observed; /* it outlives the function */
    bool is_constant;
    bool is_inside; /* its object, as far as that is known */
} Target;

static void locate_variable(const Wave *wave, Target *target, unsigned shift, uint64_t base,
                            uint64_t end)
{
    const Program *program = wave->run->program;
    uint64_t slot = (target->place.address - base) >> shift;
    if (slot >= program->variable_count || !program->variables[slot].source)
        return;
    const Variable *variable = target->variable = &program->variables[slot];
    target->is_inside = !variable->size || end - base - (slot << shift) <= variable->size;
    target->starts_undefined = variable->is_undefined;
    target->is_constant |= variable->is_constant;
}

/* A callee finds in LDS what its callers left there, and leaves the same to them. */
static void share_with_callers(const Wave *wave, Target *target)
{
    const Variable *variable = target->variable;
    if (!variable)
        return;
    bool is_exposed = wave->trial->has_caller && variable->has_several_users;
    target->is_observed = !variable->is_internal || (is_exposed && variable->may_be_read);
    target->starts_undefined &= !is_exposed || !variable->may_be_written;
}

/* Where everything aliases, a call of a declared function reads and rewrites all that it can
 * reach. So the memory before the call and that after it are kept apart. */
static uint64_t era_of(const Wave *wave, const Op *op, uint64_t lane, const Target *target)
{
    if (!wave->trial->is_aliased || target->is_constant || op->flags & OP_INVARIANT ||
        (target->variable && target->variable->is_internal))
        return 0;
    return (uint64_t)wave->run->threads[thread_of(wave, lane)].calls << 40;
}

static void locate_private(const Wave *wave, Target *target, uint64_t lane, uint64_t end)
{
    uint64_t address = target->place.address;
    uint64_t slot = address >> LOCAL_SLOT_SHIFT;
    uint64_t identity = 0;
    if (address < LOCAL_ARGUMENT_BASE) {
        bool exists = slot - 1 < wave->allocation_count;
        const Allocation *allocation = exists ? &wave->allocations[slot - 1] : NULL;
        identity = exists ? allocation->identity << 8 | allocation->lives[lane] : 0;
        target->is_inside = exists && end - (slot << LOCAL_SLOT_SHIFT) <= allocation->size;
        target->starts_undefined = true;
        target->is_observed = false;
    }
    target->place =
        place_in(SPACE_PRIVATE, (identity * MAX_THREADS) + thread_of(wave, lane), address);
}

static bool fits_given_buffer(const Wave *wave, uint64_t address, unsigned size)
{
    const Trial *trial = wave->trial;
    uint64_t parameter = (address - ARGUMENT_BASE) >> GLOBAL_SLOT_SHIFT;
    if (!trial->buffer_sizes || parameter >= LLVMCountParams(trial->reference->at[0]->source) ||
        !trial->buffer_sizes[parameter])
        return true;
    uint64_t offset = address - sim_parameter_address((unsigned)parameter, (Usage){.width = 64});
    return offset < trial->buffer_sizes[parameter] &&
           offset + size <= trial->buffer_sizes[parameter];
}

static Target locate(Wave *wave, const Op *op, uint64_t lane, unsigned space, uint64_t address,
                     unsigned size)
{
    uint64_t aperture = address & ~(uint64_t)UINT32_MAX;
    sim_note_reach(
        wave, op,
        (Reach){sim_cast_address(address, space, ADDRESS_FLAT), size, bit_at(op->alignment)});
    if (space == ADDRESS_FLAT && (aperture == LDS_APERTURE || aperture == PRIVATE_APERTURE)) {
        space = aperture == LDS_APERTURE ? ADDRESS_LDS : ADDRESS_PRIVATE;
        address -= aperture;
    }
    Target target = {.place = place_in(SPACE_GLOBAL, 0, address),
                     .is_observed = true,
                     .is_constant = space == ADDRESS_CONSTANT || space == ADDRESS_CONSTANT_32,
                     .is_inside = true};
    if (space == ADDRESS_PRIVATE) {
        locate_private(wave, &target, lane, address + size);
    } else if (space == ADDRESS_LDS || space == ADDRESS_REGION) {
        target.place =
            place_in(SPACE_LDS, (2 * wave->run->groups_run) + (space == ADDRESS_REGION), address);
        locate_variable(wave, &target, LOCAL_SLOT_SHIFT, 0, address + size);
        share_with_callers(wave, &target);
    } else if (address >= VARIABLE_BASE - STRAY_DISTANCE) {
        target.is_inside = address >= VARIABLE_BASE + STRAY_DISTANCE;
        locate_variable(wave, &target, GLOBAL_SLOT_SHIFT, VARIABLE_BASE, address + size);
    } else {
        target.is_inside = fits_given_buffer(wave, address, size);
    }
    if (space_of(target.place) == SPACE_GLOBAL)
        target.place.object += era_of(wave, op, lane, &target);
    if (wave->trial->has_null_pointers && address < bit_at(LOCAL_SLOT_SHIFT))
        sim_fault(wave, op, bit_at((unsigned)lane), "an access through a null pointer");
    if (!target.is_inside)
        sim_fault(wave, op, bit_at((unsigned)lane), "an access outside its object");
    return target;
}

static bool is_shared(const Target *target)
{
    return !target->is_constant && space_of(target->place) != SPACE_PRIVATE;
}

/* Where everything aliases, others write to global memory too. A thread sees that after an acquire,
 * and at each volatile read. */
static uint64_t remote_writes(Wave *wave, const Op *op, uint64_t lane, const Target *target)
{
    const Thread *thread = &wave->run->threads[thread_of(wave, lane)];
    if (!wave->trial->is_aliased || target->is_constant || op->flags & OP_INVARIANT)
        return 0;
    wave->run->read_acquired |= thread->acquires > 0;
    return ((uint64_t)thread->acquires + (op->flags & OP_VOLATILE ? thread->events : 0)) << 3;
}

/* !amdgpu.noclobber leaves out the stores of other threads that no barrier has made visible. */
static bool promises_no_write(const Wave *wave, const Op *op, uint64_t lane, const Target *target)
{
    if (!op->is_unclobbered)
        return target->is_constant || op->flags & OP_INVARIANT;
    Place word = {target->place.object, target->place.address & ~UINT64_C(3)};
    return (wave->run->barriers && !wave->trial->shares_pointers) ||
           sim_word_find(&wave->run->outcome, word, thread_of(wave, lane));
}

static Scalar read_target(Wave *wave, const Op *op, uint64_t lane, const Target *target,
                          unsigned size, Usage usage)
{
    Scalar value = {0};
    Place place = target->place;
    const Variable *variable = target->variable;
    if (is_shared(target))
        sim_note_access(wave, op, lane, place, TOUCH_READ);
    uint64_t missing = sim_words_read(&wave->run->memory, place, ones(8 * size), &value);
    if (missing != ones(8 * size) && promises_no_write(wave, op, lane, target)) {
        sim_excuse(wave, op, bit_at((unsigned)lane), "it writes what it reads as constant");
        sim_note_unproven(wave, op, "AFTER reads as constant what it has written");
    }
    if (!missing)
        return value;
    /* Where everything aliases, earlier code may also have changed a variable. */
    bool is_pristine = variable && (variable->is_constant || !variable->may_be_written ||
                                    !wave->trial->is_aliased);
    if (variable && variable->is_unreadable) {
        sim_stop(wave, op, "the initializer of a variable is not modelled");
    } else if (target->starts_undefined) {
        value.bits |= sim_garbage(wave, place.address, 64).bits & missing;
        value.unknown |= missing;
    } else if (is_pristine && variable->is_initialized) {
        sim_words_read(&wave->run->program->initializers, place, missing, &value);
    } else {
        place.object += space_of(place) == SPACE_GLOBAL ? remote_writes(wave, op, lane, target)
                                                        : era_of(wave, op, lane, target);
        place.object += policy_salt(wave, op);
        sim_read_invented(wave, lane, place, missing, usage, &value);
    }
    return value;
}

static void write_target(Wave *wave, const Op *op, uint64_t lane, const Target *target,
                         unsigned size, Scalar value)
{
    if (target->variable && target->variable->is_constant)
        sim_fault(wave, op, bit_at((unsigned)lane), "a write to a constant");
    if (is_shared(target))
        sim_note_access(wave, op, lane, target->place, TOUCH_WRITE);
    if (!target->is_observed)
        sim_words_write(&wave->run->memory, target->place, 0, size, value, op);
    else if (!has_bit(wave->helpers, (unsigned)lane))
        sim_write(wave, op, lane, target->place, size, value);
}

/* The pointer is the first operand. `detail` holds an offset above its address space. */
static Target locate_operand(Wave *wave, const Op *op, uint64_t lane, unsigned size)
{
    uint64_t address = input(wave, op, 0)->bits[lane] + (op->detail >> 8);
    Target target = locate(wave, op, lane, op->detail & 255, address, size);
    if (op->flags & OP_VOLATILE && target.is_observed)
        sim_note_volatile(wave, op, lane, (Key){.hash = target.place.address});
    else if (op->flags & OP_VOLATILE && is_shared(&target))
        sim_note_ordered(wave, op, mix(size, op->in_count));
    return target;
}

static void run_load(Wave *wave, const Op *op)
{
    const Register *pointer = input(wave, op, 0);
    unsigned size = (op->width + 7U) / 8;
    sim_require_defined(wave, op, pointer, "a load from a poison address");
    Scalar value = {0};
    uint64_t shared = MAX_LANES; /* a lane whose value holds for all with its address */
    FOR_EACH_LANE(lane, wave->exec) {
        if (shared == MAX_LANES || pointer->bits[shared] != pointer->bits[lane]) {
            Target target = locate_operand(wave, op, lane, size);
            value = read_target(wave, op, lane, &target, size, output_usage(wave, op, 0));
            if (op->is_atomic && is_shared(&target))
                value = sim_note_atomic_load(wave, op, lane, target.place, value);
            value.bits &= ones(op->width);
            value.unknown &= ones(op->width);
            shared = target.is_constant && !(op->flags & OP_VOLATILE) ? lane : MAX_LANES;
        }
        set_lane(output(wave, op, 0), lane, value);
    }
    wave->run->steps += 3;
}

static void run_store(Wave *wave, const Op *op)
{
    unsigned size = (op->in_width + 7U) / 8;
    sim_require_defined(wave, op, input(wave, op, 0), "a store to a poison address");
    FOR_EACH_LANE(lane, wave->exec) {
        Target target = locate_operand(wave, op, lane, size);
        Scalar value = lane_value(input(wave, op, 1), lane);
        write_target(wave, op, lane, &target, size, value);
        if (op->is_atomic)
            sim_note_atomic_store(wave, op, lane, target.place, value);
        /* Every volatile store counts, not only the last. */
        if (op->flags & OP_VOLATILE && target.is_observed) {
            Place event = sim_begin_event(wave, op, lane, size);
            sim_add_to_event(wave, op, lane, &event, value);
        }
    }
    wave->run->steps += 3;
}

/* Operands: pointer, value and, for an exchange, the value expected. */
static void run_atomic(Wave *wave, const Op *op)
{
    unsigned size = (op->width + 7U) / 8;
    sim_require_defined(wave, op, input(wave, op, 0), "an atomic on a poison address");
    Turns turns = sim_take_turns(wave);
    for (unsigned i = 0; i < turns.count; i++) {
        uint64_t lane = turns.lanes[i];
        Target target = locate_operand(wave, op, lane, size);
        Turn turn = {op->data, target.place,
                     read_target(wave, op, lane, &target, size, output_usage(wave, op, 0)),
                     lane_value(input(wave, op, 1), lane),
                     lane_value(input(wave, op, op->in_count - 1U), lane)};
        write_target(wave, op, lane, &target, size, sim_run_turn(wave, op, lane, 0, turn));
    }
}

/* `detail` is the size of an element, and the operand their number. */
static void run_alloca(Wave *wave, const Op *op)
{
    uint64_t count = 0;
    FOR_EACH_LANE(lane, wave->exec)
        count = input(wave, op, 0)->bits[lane] > count ? input(wave, op, 0)->bits[lane] : count;
    if (wave->allocation_count + 1 >= MAX_LOCAL_SLOTS ||
        (op->detail && count > MAX_ALLOCATION / op->detail)) {
        sim_stop_at_limit(wave, op, "the limit on private memory was reached");
        return;
    }
    wave->allocations = sim_reserve(wave->allocations, &wave->allocation_capacity,
                                    wave->allocation_count, sizeof(Allocation));
    wave->allocations[wave->allocation_count++] =
        (Allocation){.identity = ++wave->run->allocations_made, .size = count * op->detail};
    uint64_t address = (uint64_t)wave->allocation_count << LOCAL_SLOT_SHIFT;
    sim_broadcast(output(wave, op, 0), wave->exec,
                  exactly(op->width > 32 ? PRIVATE_APERTURE | address : address));
}

static void run_lifetime_marker(Wave *wave, const Op *op)
{
    const Register *pointer = input(wave, op, 0);
    FOR_EACH_LANE(lane, wave->exec & ~pointer->poison) {
        uint64_t slot = (pointer->bits[lane] & UINT32_MAX) >> LOCAL_SLOT_SHIFT;
        if (slot - 1 < wave->allocation_count)
            wave->allocations[slot - 1].lives[lane]++;
    }
}

/* Operands: destination, source or byte, length. `detail` holds both address spaces. */
static void transfer(Wave *wave, const Op *op, uint64_t lane, bool copies)
{
    uint64_t to = input(wave, op, 0)->bits[lane];
    uint64_t from = input(wave, op, 1)->bits[lane];
    uint64_t length = input(wave, op, 2)->bits[lane];
    if (wave->run->steps > wave->run->step_limit) {
        sim_stop_at_limit(wave, op, "the step limit was reached");
        return;
    }
    if (length > MAX_ALLOCATION || sim_memory_is_full(wave->run)) {
        sim_stop_at_limit(wave, op, "a block of memory is too large to copy or fill");
        return;
    }
    wave->run->steps += (length + 7) / 8;
    for (uint64_t done = 0; done < length; done++) {
        uint64_t at = copies && to > from ? length - 1 - done : done;
        Scalar byte = lane_value(input(wave, op, 1), lane);
        if (copies) {
            Target source = locate(wave, op, lane, (unsigned)op->detail >> 8, from + at, 1);
            byte = read_target(wave, op, lane, &source, 1, (Usage){.width = 8});
        }
        Target target = locate(wave, op, lane, op->detail & 255, to + at, 1);
        write_target(wave, op, lane, &target, 1, byte);
    }
}

static void run_fill_bytes(Wave *wave, const Op *op)
{
    sim_require_defined(wave, op, input(wave, op, 0), "a store to a poison address");
    sim_require_defined(wave, op, input(wave, op, 2), "a poison length");
    FOR_EACH_LANE(lane, wave->exec)
        transfer(wave, op, lane, op->run != run_fill_bytes);
}

static void run_move_bytes(Wave *wave, const Op *op)
{
    sim_require_defined(wave, op, input(wave, op, 1), "a load from a poison address");
    run_fill_bytes(wave, op);
}

static void run_copy_bytes(Wave *wave, const Op *op)
{
    FOR_EACH_LANE(lane, wave->exec) {
        uint64_t to =
            sim_cast_address(input(wave, op, 0)->bits[lane], op->detail & 255, ADDRESS_FLAT);
        uint64_t from = sim_cast_address(input(wave, op, 1)->bits[lane], (unsigned)op->detail >> 8,
                                         ADDRESS_FLAT);
        if (to != from && (to > from ? to - from : from - to) < input(wave, op, 2)->bits[lane])
            sim_fault(wave, op, bit_at((unsigned)lane), "a memcpy between ranges that overlap");
    }
    run_move_bytes(wave, op);
}

static bool is_plain_pointer(Usage usage)
{
    return usage.is_pointer && usage.address_space < ADDRESS_BUFFER_FAT;
}

static uint64_t accessed_bytes(const Decoder *decoder, LLVMValueRef access)
{
    LLVMValueRef value =
        LLVMIsALoadInst(access) ? access : LLVMGetOperand(access, !LLVMIsAStoreInst(access));
    return LLVMStoreSizeOfType(decoder->program->data_layout, LLVMTypeOf(value));
}

static Op access_model(Decoder *decoder, const Operation *operation, Usage pointer)
{
    LLVMValueRef source = operation->source;
    decoder->function->uses_workgroup |= pointer.address_space == ADDRESS_LDS;
    if (sim_strongest_ordering(source) > LLVMAtomicOrderingMonotonic)
        sim_emit(decoder, (Op){.run = sim_run_fence}, NULL, 0);
    Op model = {.detail = pointer.address_space,
                .flags = (uint16_t)((LLVMGetVolatile(source) ? OP_VOLATILE : 0) |
                                    (sim_metadata(source, "invariant.load") ? OP_INVARIANT : 0)),
                .alignment = (uint8_t)lowest_bit(LLVMGetAlignment(source)),
                .is_atomic = sim_strongest_ordering(source) != LLVMAtomicOrderingNotAtomic};
    model.is_unclobbered = sim_metadata(source, "amdgpu.noclobber") != NULL;
    uint64_t policy = mix(sim_ordering_of(source), model.is_atomic);
    /* An atomic is no longer one if it is split, in halves or into a load and a store. */
    policy = mix(mix(policy, LLVMGetInstructionOpcode(source)), accessed_bytes(decoder, source));
    policy = model.is_atomic ? (policy >> 34) << 1 : 0;
    policy |= sim_metadata(source, "nontemporal") != NULL;
    sim_set_cache_policy(decoder, &model, (uint32_t)policy, LLVMIsALoadInst(source));
    return model;
}

static void decode_load_or_store(Decoder *decoder, Operation *operation, bool stores)
{
    Usage pointer = sim_operand_usage(decoder, operation, stores);
    LLVMValueRef value = stores ? LLVMGetOperand(operation->source, 0) : operation->source;
    const Layout *layout = sim_layout(decoder->program, LLVMTypeOf(value));
    if (!is_plain_pointer(pointer) || !layout->is_addressable) {
        sim_unmodelled(decoder, operation, "an access of this type or address space");
        return;
    }
    Op model = access_model(decoder, operation, pointer);
    operation->result = sim_new_cells(decoder, operation->layout);
    for (unsigned i = 0; i < layout->count; i++) {
        Field field = layout->fields[i];
        Cell in[] = {operation->operands[stores].at[0], stores ? operation->operands[0].at[i] : 0};
        Op *op = sim_emit(decoder, model, in, 1U + stores);
        op->run = stores ? run_store : run_load;
        op->detail |= (uint64_t)field.offset << 8;
        op->alignment = field.offset ? 0 : model.alignment;
        op->width = op->in_width = field.usage.width;
        op->in_format = field.usage.format;
        op->out = stores ? 0 : operation->result.at[i];
        op->out_count = !stores;
        if (stores)
            sim_use_as_float(decoder, in[1], field.usage.format);
    }
}

Cells sim_emit_load(Decoder *decoder, Cell pointer, unsigned address_space, const Layout *layout)
{
    Cell *cells = sim_cell_array(decoder, layout->count);
    for (unsigned i = 0; i < layout->count; i++) {
        Op model = {.run = run_load,
                    .detail = (uint64_t)layout->fields[i].offset << 8 | address_space,
                    .width = layout->fields[i].usage.width,
                    .format = layout->fields[i].usage.format};
        cells[i] = sim_emit_cell(decoder, model, &pointer, 1);
    }
    return (Cells){cells, layout->count};
}

static const char *update_name(LLVMValueRef instruction)
{
    /* In the order of LLVMAtomicRMWBinOp. */
    static const char *const names[] = {
        "swap", "add",  "sub",  "and",          "nand",          "or",       "xor",
        "smax", "smin", "umax", "umin",         "fadd",          "fsub",     "fmax",
        "fmin", "inc",  "dec",  "cond.sub.u32", "sub.clamp.u32", "fmaximum", "fminimum",
    };
    if (LLVMIsAAtomicCmpXchgInst(instruction))
        return "cmpswap";
    unsigned operation = LLVMGetAtomicRMWBinOp(instruction);
    return operation < SIM_COUNT(names) ? names[operation] : NULL;
}

static void decode_atomic(Decoder *decoder, Operation *operation)
{
    bool exchanges = operation->opcode == LLVMAtomicCmpXchg;
    const char *name = update_name(operation->source);
    Usage pointer = sim_operand_usage(decoder, operation, 0);
    Cells operand = operation->operands[exchanges ? 2 : 1];
    if (!is_plain_pointer(pointer) || !name || (exchanges && operand.count != 1)) {
        sim_unmodelled(decoder, operation, "this atomic");
        return;
    }
    if (exchanges)
        sim_decode_intrusion(decoder, operation);
    Op access = access_model(decoder, operation, pointer);
    Cell *results = sim_cell_array(decoder, operation->layout->count);
    for (unsigned i = 0; i < operand.count; i++) {
        Field field = operation->layout->fields[i];
        Op model = access;
        model.run = run_atomic;
        model.data = sim_atomic_named(decoder, name, field.usage);
        model.detail |= (uint64_t)field.offset << 8;
        model.alignment = field.offset ? 0 : access.alignment;
        model.width = model.in_width = field.usage.width;
        model.format = model.in_format = field.usage.format;
        Cell in[] = {operation->operands[0].at[0], operand.at[i], operation->operands[1].at[0]};
        results[i] = sim_emit_cell(decoder, model, in, 2U + exchanges);
    }
    if (exchanges) {
        Op equal = sim_integer_comparison(LLVMIntEQ);
        equal.width = 1;
        equal.in_width = 64;
        results[1] =
            sim_emit_cell(decoder, equal, (Cell[]){results[0], operation->operands[1].at[0]}, 2);
    }
    operation->result = (Cells){results, operation->layout->count};
}

bool sim_decode_memory(Decoder *decoder, Operation *operation)
{
    sim_emit_ordering(decoder, operation->source);
    sim_emit_offset_limits(decoder, operation);
    switch (operation->opcode) {
    case LLVMLoad:
    case LLVMStore:
        decode_load_or_store(decoder, operation, operation->opcode == LLVMStore);
        return true;
    case LLVMAtomicRMW:
    case LLVMAtomicCmpXchg:
        decode_atomic(decoder, operation);
        return true;
    case LLVMFence:
        sim_emit(decoder, (Op){.run = sim_run_fence}, NULL, 0);
        return true;
    case LLVMAlloca: {
        LLVMTypeRef type = LLVMGetAllocatedType(operation->source);
        if (LLVMGetTypeKind(type) == LLVMScalableVectorTypeKind)
            return false;
        Op model = {.run = run_alloca,
                    .detail = LLVMABISizeOfType(decoder->program->data_layout, type)};
        sim_emit_result(decoder, operation, model, operation->operands[0].at, 1);
        return true;
    }
    default:
        return false;
    }
}

bool sim_decode_memory_call(Decoder *decoder, Operation *call)
{
    const char *name = call->name;
    if (sim_skip(&name, "lifetime.")) {
        if (LLVMIsAAllocaInst(LLVMGetOperand(call->source, call->operand_count - 1)))
            sim_emit(decoder, (Op){.run = run_lifetime_marker},
                     call->operands[call->operand_count - 1].at, 1);
        return true;
    }
    bool may_overlap = sim_name_is(name, "memmove");
    bool copies = may_overlap || sim_name_is(name, "memcpy") || sim_name_is(name, "memcpy.inline");
    if (!copies && !sim_name_is(name, "memset") && !sim_name_is(name, "memset.inline"))
        return false;
    Usage to = sim_operand_usage(decoder, call, 0);
    Usage from = sim_operand_usage(decoder, call, 1);
    if (!is_plain_pointer(to) || (copies && !is_plain_pointer(from)))
        return sim_unmodelled(decoder, call, "an access to this address space");
    Op model = {.run = copies ? run_copy_bytes : run_fill_bytes,
                .detail = (uint64_t)from.address_space << 8 | to.address_space};
    if (may_overlap)
        model.run = run_move_bytes;
    sim_emit(decoder, model, sim_join_operands(decoder, call, 0, 3).at, 3);
    bool is_volatile = sim_immediate(call, 3);
    if (is_volatile && to.address_space != ADDRESS_PRIVATE)
        sim_emit_event(decoder, call, call->operands[2]);
    return true;
}
