/* Decodes a call: applies its attributes and finds the model of its callee. */
#include "check/decode/decoder.h"

#include <ctype.h>
#include <string.h>

typedef bool (*Model)(Decoder *decoder, Operation *call);

bool sim_is_type_suffix(const char *text)
{
    if (*text++ != '.')
        return false;
    return sim_skip(&text, "sl_") || sim_skip(&text, "s_") || sim_skip(&text, "bf16") ||
           (*text && strchr("ifpva", *text) && isdigit((unsigned char)text[1]));
}

bool sim_name_is(const char *name, const char *base)
{
    return *name == *base && sim_skip(&name, base) && (!*name || sim_is_type_suffix(name));
}

uint64_t sim_callee_hash(const Operation *call)
{
    LLVMValueRef callee = LLVMGetCalledValue(call->source);
    const char *name = sim_name(callee);
    unsigned id = LLVMIsAFunction(callee) ? LLVMGetIntrinsicID(callee) : 0;
    size_t length = strlen(name);
    if (id && LLVMIntrinsicIsOverloaded(id))
        for (const char *dot = name + length; dot > name; dot--)
            if (*dot == '.' && sim_is_type_suffix(dot) &&
                LLVMLookupIntrinsicID(name, (size_t)(dot - name)) == id)
                length = (size_t)(dot - name);
    return sim_mix_text(0, name, length);
}

static bool is_annotation(const char *name)
{
    static const char *const prefixes[] = {
        "dbg.",       "invariant.",     "experimental.noalias.scope.decl", "donothing",
        "sideeffect", "pseudoprobe",    "experimental.convergence.",       "prefetch",
        "fake.use",   "var.annotation",
    };
    for (size_t i = 0; i < SIM_COUNT(prefixes); i++)
        if (sim_skip(&name, prefixes[i]))
            return true;
    return false;
}

static void run_assume(Wave *wave, const Op *op)
{
    const Register *condition = input(wave, op, 0);
    sim_require_defined(wave, op, condition, "assuming poison");
    FOR_EACH_LANE(lane, wave->exec)
        if (!condition->bits[lane])
            sim_fault(wave, op, bit_at((unsigned)lane), "a false llvm.assume");
}

/* The operands are a pointer, its alignment and perhaps an offset. */
static void run_assume_aligned(Wave *wave, const Op *op)
{
    FOR_EACH_LANE(lane, wave->exec) {
        uint64_t alignment = input(wave, op, 1)->bits[lane];
        uint64_t offset = op->in_count > 2 ? input(wave, op, 2)->bits[lane] : 0;
        if (count_bits(alignment) == 1 && (input(wave, op, 0)->bits[lane] - offset) % alignment)
            sim_fault(wave, op, bit_at((unsigned)lane), "a false llvm.assume of alignment");
    }
}

static void decode_assume(Decoder *decoder, const Operation *call)
{
    sim_emit(decoder, (Op){.run = run_assume}, call->operands[0].at, 1);
    for (unsigned i = 0; i < LLVMGetNumOperandBundles(call->source); i++) {
        LLVMOperandBundleRef bundle = LLVMGetOperandBundleAtIndex(call->source, i);
        ListItem tag;
        tag.text = LLVMGetOperandBundleTag(bundle, &tag.length);
        unsigned count = LLVMGetNumOperandBundleArgs(bundle);
        Cell in[3];
        if (sim_item_is(tag, "align") && count >= 2 && count <= SIM_COUNT(in)) {
            for (unsigned k = 0; k < count; k++)
                in[k] = sim_cells_of(decoder, LLVMGetOperandBundleArgAtIndex(bundle, k)).at[0];
            sim_emit(decoder, (Op){.run = run_assume_aligned}, in, count);
        }
        LLVMDisposeOperandBundle(bundle);
    }
}

static bool decode_hint(Decoder *decoder, Operation *call)
{
    static const char *const identities[] = {
        "expect",   "expect.with.probability", "launder.invariant.group", "strip.invariant.group",
        "ssa.copy", "arithmetic.fence",        "ptr.annotation",          "threadlocal.address",
    };
    if (is_annotation(call->name)) {
        call->result = sim_regroup(decoder, (Cells){0}, 0, call->layout);
        return true;
    }
    if (sim_name_is(call->name, "assume")) {
        decode_assume(decoder, call);
        return true;
    }
    for (size_t i = 0; i < SIM_COUNT(identities); i++) {
        if (sim_name_is(call->name, identities[i])) {
            call->result = call->operands[0];
            return true;
        }
    }
    return false;
}

static bool decode_intrinsic(Decoder *decoder, Operation *call)
{
    static const Model amdgcn[] = {
        machine_decode_buffer_call, sim_decode_image, sim_decode_buffer,    sim_decode_shuffle,
        sim_decode_hardware_math,   sim_decode_vote,  sim_decode_system,    sim_decode_matrix,
        sim_decode_whole_wave,      sim_decode_dot,   sim_decode_transpose, NULL};
    static const Model generic[] = {sim_decode_float_call,
                                    sim_decode_integer_call,
                                    sim_decode_memory_call,
                                    decode_hint,
                                    sim_decode_system,
                                    sim_decode_frexp,
                                    NULL};
    if (sim_skip(&call->name, "llvm.genx.GenISA."))
        return sim_decode_intel(decoder, call);
    /* The verifier has checked the operands of the intrinsics that this LLVM knows. */
    if (!LLVMGetIntrinsicID(LLVMGetCalledValue(call->source)) || !sim_skip(&call->name, "llvm."))
        return false;
    for (const Model *model = sim_skip(&call->name, "amdgcn.") ? amdgcn : generic; *model; model++)
        if ((*model)(decoder, call))
            return true;
    return false;
}

static void decode_direct_call(Decoder *decoder, Operation *call, LLVMValueRef callee)
{
    LLVMTypeRef type = LLVMGlobalGetValueType(callee);
    bool is_plain = type == LLVMGetCalledFunctionType(call->source) && !LLVMIsFunctionVarArg(type);
    for (unsigned i = 0; is_plain && i < call->operand_count; i++)
        is_plain = !sim_attribute(callee, i + 1, "byval");
    if (!is_plain) {
        sim_unmodelled(decoder, call, "a call with byval, variable or mismatched arguments");
        return;
    }
    Function *target = sim_function(decoder->program, callee);
    sim_emit_call(decoder, call, (Op){.run = sim_run_call, .data = target});
}

/* A defined function applies its own attributes. */
static Cells apply_attributes(Decoder *decoder, const Operation *call, LLVMValueRef declaration,
                              unsigned index, Cells cells)
{
    LLVMTypeRef type = LLVMTypeOf(index ? LLVMGetOperand(call->source, index - 1) : call->source);
    cells = sim_apply_limits(decoder, cells, type,
                             sim_limits_of(decoder->program, call->source, index, type));
    if (!declaration)
        return cells;
    return sim_apply_limits(decoder, cells, type,
                            sim_limits_of(decoder->program, declaration, index, type));
}

void sim_decode_call(Decoder *decoder, Operation *call)
{
    LLVMValueRef callee = LLVMGetCalledValue(call->source);
    while (LLVMIsAGlobalAlias(callee))
        callee = LLVMAliasGetAliasee(callee);
    LLVMValueRef declaration = LLVMIsAFunction(callee) && LLVMIsDeclaration(callee) ? callee : NULL;
    for (unsigned i = 0; i < call->operand_count; i++)
        call->operands[i] = apply_attributes(decoder, call, declaration, i + 1, call->operands[i]);
    call->name = sim_name(callee);
    if (LLVMIsAInlineAsm(callee))
        sim_decode_assembly(decoder, call);
    else if (!LLVMIsAFunction(callee))
        sim_unmodelled(decoder, call, "an indirect call");
    else if (!declaration)
        decode_direct_call(decoder, call, callee);
    else if (!decode_intrinsic(decoder, call))
        sim_decode_opaque(decoder, call);
    if (!call->result.count)
        return;
    /* Arithmetic applies its own flags, to its operands too. */
    const Op *last = decoder->function->op_count
                         ? &decoder->function->ops[decoder->function->op_count - 1]
                         : NULL;
    if (!last || last->source != call->source || last->spread != SPREAD_FLOAT)
        call->result = sim_apply_fast_math(decoder, call->result, LLVMTypeOf(call->source),
                                           sim_fast_math_flags(decoder, call->source));
    call->result = apply_attributes(decoder, call, declaration, 0, call->result);
}
