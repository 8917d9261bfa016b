#include "rules/shuffle/build.h"

#include "analysis/lanes/usage.h"
#include "ir/version.h"
#include "target/registers.h"

#include <stdio.h>

enum {
    WORD_BITS = 32,
    MAX_WORDS = 16
};

typedef struct SequenceBuilder {
    Rewriter *rw;
    Edit *edit;
    const Sequence *sequence;
    LLVMValueRef original;
} SequenceBuilder;

static unsigned bits_of(LLVMTypeRef type)
{
    if (LLVMGetTypeKind(type) != LLVMPointerTypeKind)
        return element_count(type) <= MAX_WORDS * WORD_BITS && element_bits(type) <= 64
                   ? element_bits(type) * element_count(type)
                   : 0;
    static const uint8_t bits_by_address_space[] = {64, 64, 32, 32, 64, 32, 32};
    unsigned space = LLVMGetPointerAddressSpace(type);
    return space < COUNT_OF(bits_by_address_space) ? bits_by_address_space[space] : 0;
}

unsigned registers_for(LLVMTypeRef type)
{
    unsigned words = (bits_of(type) + WORD_BITS - 1) / WORD_BITS;
    return words <= MAX_WORDS ? words : 0;
}

bool moves_natively(const Sequence *sequence, LLVMTypeRef type)
{
    if (sequence->count == 0)
        return true;
    if (uses_move(sequence, MOVE_DPP8) || uses_move(sequence, MOVE_SWAP) ||
        uses_move(sequence, MOVE_SWIZZLE) || !is_register_type(type) || bits_of(type) == 1)
        return false;
    bool is_plain_number = !is_vector_type(type) && element_bits(type) >= WORD_BITS;
    return IR_DPP_TAKES_ANY_TYPE || is_plain_number || !uses_move(sequence, MOVE_DPP);
}

static LLVMTypeRef integer_like(LLVMTypeRef type, unsigned bits)
{
    return LLVMIntTypeInContext(LLVMGetTypeContext(type), bits);
}

/* An i32, or a vector of them. */
static LLVMValueRef to_words(LLVMBuilderRef builder, LLVMValueRef value)
{
    LLVMTypeRef type = LLVMTypeOf(value);
    unsigned bits = bits_of(type);
    unsigned words = registers_for(type);
    /* Poison in one element would spoil the others in its word. */
    if (is_vector_type(type) && element_bits(type) % WORD_BITS != 0)
        value = LLVMBuildFreeze(builder, value, "");
    if (LLVMGetTypeKind(type) == LLVMPointerTypeKind)
        value = LLVMBuildPtrToInt(builder, value, integer_like(type, bits), "");
    if (bits % WORD_BITS != 0)
        value =
            LLVMBuildZExt(builder, LLVMBuildBitCast(builder, value, integer_like(type, bits), ""),
                          integer_like(type, words * WORD_BITS), "");
    return LLVMBuildBitCast(builder, value, vector_or_scalar(integer_like(type, WORD_BITS), words),
                            "");
}

static LLVMValueRef from_words(LLVMBuilderRef builder, LLVMValueRef words, LLVMTypeRef type)
{
    unsigned bits = bits_of(type);
    bool is_pointer = LLVMGetTypeKind(type) == LLVMPointerTypeKind;
    if (is_pointer || bits % WORD_BITS != 0) {
        LLVMTypeRef whole = integer_like(type, registers_for(type) * WORD_BITS);
        words = LLVMBuildTruncOrBitCast(builder, LLVMBuildBitCast(builder, words, whole, ""),
                                        integer_like(type, bits), "");
    }
    return is_pointer ? LLVMBuildIntToPtr(builder, words, type, "")
                      : LLVMBuildBitCast(builder, words, type, "");
}

LLVMValueRef build_in_words(Edit *edit, LLVMValueRef source, LLVMValueRef fill, WordMove *move,
                            const void *context)
{
    LLVMBuilderRef builder = builder_of(edit);
    LLVMTypeRef type = LLVMTypeOf(source);
    unsigned count = registers_for(type);
    LLVMValueRef words = to_words(builder, source);
    LLVMValueRef fills = fill ? to_words(builder, fill) : NULL;
    if (count == 1)
        return from_words(builder, move(context, words, fills), type);
    LLVMValueRef moved = LLVMGetPoison(LLVMTypeOf(words));
    for (unsigned i = 0; i < count; i++) {
        LLVMValueRef index = LLVMConstInt(integer_like(type, WORD_BITS), i, false);
        LLVMValueRef word = LLVMBuildExtractElement(builder, words, index, "");
        word =
            move(context, word, fills ? LLVMBuildExtractElement(builder, fills, index, "") : NULL);
        moved = LLVMBuildInsertElement(builder, moved, word, index, "");
    }
    return from_words(builder, moved, type);
}

static LLVMValueRef constant_flag(Rewriter *rw, bool flag)
{
    return LLVMConstInt(LLVMInt1TypeInContext(facts_of(rw)->context), flag, false);
}

LLVMValueRef build_lane_condition(Rewriter *rw, Edit *edit, Lanes lanes)
{
    LLVMContextRef context = facts_of(rw)->context;
    LLVMValueRef mask = LLVMConstInt(LLVMIntTypeInContext(context, target_of(rw)->wave_size),
                                     lanes & all_lanes(facts_of(rw)), false);
    return emit_intrinsic(edit, INTR_INVERSE_BALLOT, LLVMInt1TypeInContext(context), &mask, 1);
}

static LLVMValueRef build_move(const SequenceBuilder *self, const Move *move, LLVMValueRef input,
                               LLVMValueRef fill)
{
    Rewriter *rw = self->rw;
    Edit *edit = self->edit;
    LLVMTypeRef type = LLVMTypeOf(input);
    LLVMValueRef control = constant_i32(rw, (uint32_t)move->control);
    LLVMValueRef no = constant_flag(rw, false);
    LLVMValueRef zero_fills = constant_flag(rw, move->zero_fills);
    switch ((MoveKind)move->kind) {
    case MOVE_DPP:
        return emit_intrinsic(edit, INTR_UPDATE_DPP, type,
                              (LLVMValueRef[]){fill, input, control,
                                               constant_i32(rw, move->row_mask),
                                               constant_i32(rw, move->bank_mask), zero_fills},
                              6);
    case MOVE_PERMLANE16:
    case MOVE_PERMLANEX16:
        return emit_intrinsic(
            edit, move->kind == MOVE_PERMLANE16 ? INTR_PERMLANE16 : INTR_PERMLANEX16, type,
            (LLVMValueRef[]){fill, input, control,
                             constant_i32(rw, (uint32_t)(move->control >> 32)), no, zero_fills},
            6);
    case MOVE_PERMLANE64:
        return emit_intrinsic(edit, INTR_PERMLANE64, type, &input, 1);
    case MOVE_SWAP:
        return emit_intrinsic(
            edit, swap_distance(move) == 16 ? INTR_PERMLANE16_SWAP : INTR_PERMLANE32_SWAP,
            LLVMStructTypeInContext(facts_of(rw)->context, (LLVMTypeRef[]){type, type}, 2, false),
            (LLVMValueRef[]){input, input, no, no}, 4);
    case MOVE_DPP8:
        return emit_intrinsic(edit, INTR_MOV_DPP8, type, (LLVMValueRef[]){input, control}, 2);
    case MOVE_READLANE:
        return emit_intrinsic(edit, INTR_READLANE, type, (LLVMValueRef[]){input, control}, 2);
    case MOVE_SWIZZLE:
        return emit_intrinsic(edit, INTR_DS_SWIZZLE, type, (LLVMValueRef[]){input, control}, 2);
    default:
        return LLVMBuildSelect(builder_of(edit), build_lane_condition(rw, edit, move->control),
                               input, fill, "");
    }
}

static LLVMValueRef build_steps(const void *context, LLVMValueRef source, LLVMValueRef fill)
{
    const SequenceBuilder *self = context;
    const Sequence *sequence = self->sequence;
    LLVMTypeRef type = LLVMTypeOf(source);
    LLVMValueRef values[FROM_STEP + MAX_STEPS] = {[FROM_NOWHERE] = LLVMGetPoison(type),
                                                  [FROM_SOURCE] = source,
                                                  [FROM_FILL] = fill ? fill : LLVMConstNull(type)};
    LLVMValueRef built[MAX_STEPS] = {0};
    for (unsigned i = 0; i < sequence->count; i++) {
        const Step *step = &sequence->steps[i];
        unsigned same = first_of_swap(sequence, i);
        built[i] = same < i
                       ? built[same]
                       : build_move(self, &step->move, values[step->input], values[step->fill]);
        copy_call_metadata(self->original, built[i]);
        values[FROM_STEP + i] = step->move.kind == MOVE_SWAP
                                    ? LLVMBuildExtractValue(builder_of(self->edit), built[i],
                                                            step->move.control & 1, "")
                                    : built[i];
    }
    return values[sequence->result];
}

LLVMValueRef build_sequence(Rewriter *rw, Edit *edit, const Sequence *sequence, LLVMValueRef source,
                            LLVMValueRef fill, LLVMValueRef original)
{
    SequenceBuilder self = {rw, edit, sequence, original};
    if (!uses_fill(sequence))
        fill = NULL;
    return moves_natively(sequence, LLVMTypeOf(source))
               ? build_steps(&self, source, fill)
               : build_in_words(edit, source, fill, build_steps, &self);
}

Edit *begin_edit_of_lanes(Rewriter *rw, LLVMValueRef value)
{
    Facts *facts = facts_of(rw);
    ValueList calls = {0};
    if (has_unused_lanes(facts, value))
        list_calls_on_unused_lanes(facts, value, &calls);
    Edit *edit = begin_edit(rw);
    for (size_t i = 0; edit && i < calls.count; i++)
        allow_poison(edit, calls.items[i]);
    VEC_FREE(&calls);
    return edit;
}

static int name_dpp(unsigned control, char *text, size_t size)
{
    static const char *const counted[] = {"row_shl", "row_shr",   "row_ror",  NULL,
                                          NULL,      "row_share", "row_xmask"};
    static const char *const wave_shifts[] = {"wave_shl:1", "wave_rol:1", "wave_shr:1",
                                              "wave_ror:1"};
    static const char *const others[] = {"row_mirror", "row_half_mirror", "row_bcast:15",
                                         "row_bcast:31"};
    if (control <= DPP_LAST_QUAD_PERM)
        return snprintf(text, size, "DPP quad_perm:[%u,%u,%u,%u]", control & 3, control >> 2 & 3,
                        control >> 4 & 3, control >> 6);
    const char *name = counted[(control - DPP_ROW_SHL) / ROW_LANES];
    if (name)
        return snprintf(text, size, "DPP %s:%u", name, control % ROW_LANES);
    return snprintf(text, size, "DPP %s",
                    control < DPP_ROW_MIRROR ? wave_shifts[control / 4 % 4] : others[control % 4]);
}

static int name_move(const Move *move, char *text, size_t size)
{
    static const char *const names[] = {
        [MOVE_DPP8] = "DPP8",
        [MOVE_PERMLANE16] = "permlane16",
        [MOVE_PERMLANEX16] = "permlanex16",
        [MOVE_PERMLANE64] = "permlane64",
        [MOVE_READLANE] = "readlane",
        [MOVE_SWIZZLE] = "ds.swizzle",
        [MOVE_SELECT] = "a select",
    };
    if (move->kind == MOVE_DPP)
        return name_dpp((unsigned)move->control, text, size);
    if (move->kind == MOVE_SWAP)
        return snprintf(text, size, "permlane%u.swap", swap_distance(move));
    return snprintf(text, size, "%s", names[move->kind]);
}

void name_sequence(const Sequence *sequence, char *text, size_t size)
{
    size_t length = 0;
    (void)snprintf(text, size, "no instruction");
    for (unsigned i = 0; i < sequence->count && length < size; i++) {
        if (first_of_swap(sequence, i) < i)
            continue;
        length += (size_t)snprintf(text + length, size - length, "%s", i ? ", then " : "");
        if (length < size)
            length += (size_t)name_move(&sequence->steps[i].move, text + length, size - length);
    }
}
