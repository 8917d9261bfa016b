/* The f8f6f4 matrix calls, whose operands may be wider than their element format needs. */
#include "engine/elements.h"
#include "rules/catalogue.h"

typedef struct Side {
    Role matrix;
    Role format;
} Side;

static const Side sides[] = {{ROLE_LEFT, ROLE_LEFT_FORMAT}, {ROLE_RIGHT, ROLE_RIGHT_FORMAT}};

/* The registers that a side can shrink to, or 0 if it stays. */
static unsigned fewer_registers(const Call *call, Side side)
{
    static const unsigned bits_by_format[] = {8, 8, 6, 6, 4};
    IntrinsicId id = (IntrinsicId)call->intrinsic->id;
    bool is_mfma =
        id == INTR_MFMA_SCALE_F32_16X16X128_F8F6F4 || id == INTR_MFMA_SCALE_F32_32X32X64_F8F6F4;
    unsigned elements_per_lane = is_mfma ? 32 : 64;
    uint64_t format = immediate(call, side.format);
    LLVMTypeRef type = LLVMTypeOf(operand(call, side.matrix));
    if (format >= sizeof bits_by_format / sizeof *bits_by_format || element_bits(type) != 32)
        return 0;
    unsigned needed = elements_per_lane * bits_by_format[format] / 32;
    return needed < element_count(type) ? needed : 0;
}

static LLVMValueRef build_front(Edit *edit, LLVMValueRef vector, unsigned count)
{
    Element elements[MAX_ELEMENTS];
    for (unsigned i = 0; i < count; i++)
        elements[i] = element_of(vector, i);
    return build_from_elements(edit, LLVMVectorType(element_type(LLVMTypeOf(vector)), count),
                               elements);
}

/* mfma.scale(<8 x i32> a, ..., fp4, ...)  =>  mfma.scale(<4 x i32> a, ..., fp4, ...) */
static Outcome shrink_matrices(Rewriter *rw, const Call *call)
{
    if (!fewer_registers(call, sides[0]) && !fewer_registers(call, sides[1]))
        return UNCHANGED;
    Edit *edit = begin_edit(rw);
    if (!edit)
        return UNCHANGED;
    CallPlan plan = plan_copy(call);
    for (unsigned i = 0; i < 2; i++) {
        unsigned registers = fewer_registers(call, sides[i]);
        if (registers)
            plan_set(&plan, position_of(call, sides[i].matrix),
                     build_front(edit, operand(call, sides[i].matrix), registers),
                     ARGUMENT_NARROWED);
    }
    return replace(edit, call->value, emit_plan(edit, &plan));
}

const Rule rule_matrix_shrink = {
    .info = {"matrix.shrink", "pass only the registers that a matrix format needs",
             "The A and B operands of the f8f6f4 matrix calls shrink. Formats 0 and 1, 2 and 3, "
             "and 4 need 8, 6 and 4 registers for mfma.scale, and 16, 12 and 8 for wmma, "
             "wmma.scale and wmma.scale16. Other formats stay."},
    .families = FAMILY(MATRIX),
    .apply = shrink_matrices,
};
