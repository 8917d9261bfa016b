#include "rules/shuffle/selection/build.h"

#include "analysis/lanes/usage.h"
#include "ir/version.h"
#include "target/registers.h"

typedef struct SequenceBuilder {
    Rewriter *rw;
    Edit *edit;
    const Sequence *sequence;
    LLVMValueRef original;
} SequenceBuilder;

bool moves_natively(Rewriter *rw, const Sequence *sequence, LLVMTypeRef type)
{
    if (sequence->count == 0)
        return true;
    if (uses_move(sequence, MOVE_DPP8) || uses_move(sequence, MOVE_SWAP) ||
        uses_move(sequence, MOVE_SWIZZLE) || uses_move(sequence, MOVE_READLANE_OR_ZERO) ||
        !is_register_type(type) || element_bits(type) == 1)
        return false;
    bool is_plain_number = !is_vector_type(type) && element_bits(type) >= REGISTER_BITS;
    return llvm_dpp_takes_any_type(facts_of(rw)->oldest_llvm) || is_plain_number ||
           !uses_move(sequence, MOVE_DPP);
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

LLVMValueRef build_is_active(Rewriter *rw, Edit *edit, LLVMValueRef lane)
{
    LLVMBuilderRef builder = builder_of(edit);
    LLVMTypeRef type = LLVMIntTypeInContext(facts_of(rw)->context, target_of(rw)->wave_size);
    LLVMValueRef yes = constant_flag(rw, true);
    LLVMValueRef active = emit_intrinsic(edit, INTR_BALLOT, type, &yes, 1);
    LLVMValueRef mask = LLVMBuildShl(builder, LLVMConstInt(type, 1, false),
                                     LLVMBuildZExtOrBitCast(builder, lane, type, ""), "");
    return LLVMBuildICmp(builder, LLVMIntNE, LLVMBuildAnd(builder, active, mask, ""),
                         LLVMConstNull(type), "");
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
    case MOVE_READLANE_OR_ZERO: {
        LLVMValueRef read =
            emit_intrinsic(edit, INTR_READLANE, type, (LLVMValueRef[]){input, control}, 2);
        return LLVMBuildSelect(builder_of(edit), build_is_active(rw, edit, control), read,
                               LLVMConstNull(type), "");
    }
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
        if (self->original)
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
    return moves_natively(rw, sequence, LLVMTypeOf(source))
               ? build_steps(&self, source, fill)
               : build_in_words(edit, source, fill, build_steps, &self);
}

Edit *begin_edit_of_lanes_of_two(Rewriter *rw, LLVMValueRef value, LLVMValueRef other)
{
    Facts *facts = facts_of(rw);
    ValueList calls = {0};
    if (has_unused_lanes(facts, value))
        list_calls_on_unused_lanes(facts, value, &calls);
    if (other && has_unused_lanes(facts, other))
        list_calls_on_unused_lanes(facts, other, &calls);
    Edit *edit = begin_edit(rw);
    for (size_t i = 0; edit && i < calls.count; i++)
        allow_poison(edit, calls.items[i]);
    VEC_FREE(&calls);
    return edit;
}
