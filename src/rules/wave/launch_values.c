/* After a divergent branch, LLVM's GVN may leave blockIdx.x, or the pointer to blockDim.x, as a phi
 * of one query in each arm. The back end takes that for divergent, and so loads and computes in the
 * vector unit what the whole launch shares. */
#include "engine/emit.h"
#include "rules/catalogue.h"

static bool is_launch_query(IntrinsicId id)
{
    return id == INTR_WORKGROUP_ID_X || id == INTR_WORKGROUP_ID_Y || id == INTR_WORKGROUP_ID_Z ||
           id == INTR_IMPLICITARG_PTR || id == INTR_DISPATCH_PTR;
}

static bool starts_with_query(Facts *facts, LLVMValueRef phi)
{
    return LLVMCountIncoming(phi) > 0 &&
           is_launch_query(intrinsic_id_of(facts, LLVMGetIncomingValue(phi, 0)));
}

/* phi [workgroup.id.x(), %a], [workgroup.id.x(), %b]  =>  workgroup.id.x() */
static Outcome ask_again(Rewriter *rw, LLVMValueRef phi)
{
    Facts *facts = facts_of(rw);
    if (!starts_with_query(facts, phi))
        return UNCHANGED;
    IntrinsicId id = intrinsic_id_of(facts, LLVMGetIncomingValue(phi, 0));
    for (unsigned i = LLVMCountIncoming(phi); i-- > 1;)
        if (intrinsic_id_of(facts, LLVMGetIncomingValue(phi, i)) != id)
            return UNCHANGED;
    Edit *edit = begin_edit(rw);
    if (!edit)
        return UNCHANGED;
    build_after(edit, phi);
    return replace(edit, phi, emit_intrinsic(edit, id, LLVMTypeOf(phi), NULL, 0));
}

const Rule rule_wave_launch_value = {
    .info = {"wave.launch-value", "ask again for what a phi of equal queries holds",
             "A phi whose entries all ask for the same workgroup id, or for the pointer to the "
             "implicit arguments or the dispatch packet, becomes that query. It then stays in a "
             "scalar register."},
    .opcodes = OPCODE(PHI),
    .is_candidate = starts_with_query,
    .apply_to_instruction = ask_again,
};
