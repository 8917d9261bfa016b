/* Keeps one extent for each object that BEFORE reaches. An object is contiguous, so what lies
 * between two accesses to it exists too. */
#include "check/running/wave.h"

#include <stdlib.h>

enum {
    INVENTED_SLOT_SHIFT = 24
};

void sim_footprint_clear(Footprint *footprint)
{
    sim_table_free(&footprint->positions);
    sim_table_free(&footprint->descriptors);
    *footprint = (Footprint){.extents = footprint->extents, .capacity = footprint->capacity};
}

void sim_footprint_free(Footprint *footprint)
{
    sim_footprint_clear(footprint);
    free(footprint->extents);
}

void sim_note_unproven(Wave *wave, const Op *op, const char *what)
{
    if (!wave->run->unproven.what)
        wave->run->unproven = (Incident){what, op, 0};
}

static bool is_lds(uint64_t address)
{
    return address >> 32 == LDS_APERTURE >> 32;
}

/* The number of an address's slot. 0 for private memory and for what the runtime provides, whose
 * sizes the model knows. */
static uint64_t object_at(uint64_t address)
{
    if (address >> 32 == PRIVATE_APERTURE >> 32 ||
        (address >= DISPATCH_BASE && address < VARIABLE_BASE))
        return 0;
    if (is_lds(address))
        return address | ones(LOCAL_SLOT_SHIFT);
    if (address >= ARGUMENT_BASE && (address < INVENTED_BASE || address >= VARIABLE_BASE))
        return address | ones(GLOBAL_SLOT_SHIFT);
    /* An invented pointer lies at the start of its slot, and indices may be negative. */
    return (address + bit_at(INVENTED_SLOT_SHIFT - 1)) | ones(INVENTED_SLOT_SHIFT);
}

static const Variable *variable_at(const Program *program, uint64_t address)
{
    uint64_t slot = is_lds(address) ? (address - LDS_APERTURE) >> LOCAL_SLOT_SHIFT
                                    : (address - VARIABLE_BASE) >> GLOBAL_SLOT_SHIFT;
    return slot < program->variable_count && program->variables[slot].source
               ? &program->variables[slot]
               : NULL;
}

static Extent *own_extent(Footprint *footprint, uint64_t object)
{
    TableValue *position = sim_table_at(&footprint->positions, object);
    if (!position->number) {
        footprint->extents =
            sim_reserve(footprint->extents, &footprint->capacity, footprint->count, sizeof(Extent));
        footprint->extents[footprint->count++] = (Extent){.object = object};
        position->number = footprint->count;
    }
    return &footprint->extents[position->number - 1];
}

static const Extent *known_extent(const Footprint *footprint, uint64_t object)
{
    static const Extent nothing;
    uint64_t position = sim_table_get(&footprint->positions, object).number;
    return position ? &footprint->extents[position - 1] : &nothing;
}

static void widen(Span *span, uint64_t start, uint64_t end)
{
    if (!span->end || start < span->start)
        span->start = start;
    if (end > span->end)
        span->end = end;
}

static bool covers(Span span, uint64_t start, uint64_t end)
{
    return start >= span.start && end <= span.end;
}

static void add_reach(Footprint *footprint, uint64_t object, Reach reach)
{
    footprint->is_misaligned |= reach.alignment && reach.address & (reach.alignment - 1);
    if (!object)
        return;
    Extent *extent = own_extent(footprint, object);
    if (reach.size)
        widen(&extent->bytes, reach.address, reach.address + reach.size);
    if (reach.alignment > extent->alignment)
        extent->alignment = reach.alignment;
}

static bool is_known_aligned(const Wave *wave, const Extent *extent, const Variable *variable,
                             Reach reach)
{
    if (reach.alignment <= 1 || wave->run->known->is_misaligned)
        return true;
    if (reach.address & (reach.alignment - 1))
        return false;
    /* A wild index leads out of the slot in which the object's alignment was noted. */
    if (!object_at(reach.address) || wave->trial->integers == INTEGERS_WILD)
        return true;
    uint64_t declared = variable ? LLVMGetAlignment(variable->source) : 0;
    if (variable && !declared)
        declared =
            LLVMPreferredAlignmentOfGlobal(wave->run->program->data_layout, variable->source);
    return reach.alignment <= extent->alignment || reach.alignment <= declared;
}

void sim_note_reach(Wave *wave, const Op *op, Reach reach)
{
    Run *run = wave->run;
    uint64_t object = object_at(reach.address);
    if (run->is_loose)
        add_reach(&run->footprint, object, reach);
    if (!run->known)
        return;
    const Extent *extent = known_extent(run->known, object);
    const Variable *variable = variable_at(run->program, reach.address);
    bool exists = reach.size ? covers(extent->bytes, reach.address, reach.address + reach.size)
                             : extent->object != 0;
    if (object && !exists && !(variable && (variable->size || !reach.size)))
        sim_note_unproven(wave, op,
                          "AFTER relies on memory that BEFORE does not touch, which may not exist");
    else if (!is_known_aligned(wave, extent, variable, reach))
        sim_note_unproven(wave, op, "AFTER claims an alignment that BEFORE does not");
}

void sim_note_inbounds(Wave *wave, const Op *op, uint64_t flat_base)
{
    Run *run = wave->run;
    uint64_t object = object_at(flat_base);
    if (object && run->is_loose)
        widen(&own_extent(&run->footprint, object)->bases, flat_base, flat_base + 1);
    if (!object || !run->known)
        return;
    const Extent *extent = known_extent(run->known, object);
    const Variable *variable = variable_at(run->program, flat_base);
    Span inside = extent->bases;
    if (extent->bytes.end)
        widen(&inside, extent->bytes.start, extent->bytes.end + 1);
    if (variable) {
        uint64_t start =
            flat_base & ~ones(is_lds(flat_base) ? LOCAL_SLOT_SHIFT : GLOBAL_SLOT_SHIFT);
        widen(&inside, start, start + variable->size + 1);
    }
    if (!covers(inside, flat_base, flat_base + 1))
        sim_note_unproven(wave, op, "AFTER claims 'inbounds' where BEFORE does not");
}

void sim_note_wrapped_address(Wave *wave, const Op *op)
{
    wave->run->footprint.has_wrapped_address = true;
    if (wave->run->known && !wave->run->known->has_wrapped_address)
        sim_note_unproven(wave, op, "AFTER claims 'nuw' of an address that wraps");
}

void sim_note_descriptor(Wave *wave, const Op *op, uint64_t hash, bool is_open)
{
    Run *run = wave->run;
    if (run->is_loose) {
        sim_table_at(&run->footprint.descriptors, hash | 1)->number = 1;
        run->footprint.has_open_descriptor |= is_open;
    } else if (run->known && !run->known->has_open_descriptor &&
               !sim_table_get(&run->known->descriptors, hash | 1).number) {
        sim_note_unproven(wave, op,
                          "AFTER uses a descriptor that BEFORE does not, which may not be valid");
    }
}
