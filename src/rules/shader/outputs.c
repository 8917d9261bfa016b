/* What a shader sends out: exports, messages and kills. */
#include "analysis/origin.h"
#include "rules/catalogue.h"
#include "support/bits.h"

enum {
    EXPORT_CHANNELS = 4,
    /* Sets of message ids that do not read m0. */
    MESSAGES_WITHOUT_M0 = 1 << 4 | 1 << 5 | 1 << 6 | 1 << 7 | 1 << 8 | 1 << 10 | 1 << 11 | 1 << 15,
    MESSAGES_WITHOUT_M0_FROM_GFX11 = MESSAGES_WITHOUT_M0 | 1 << 3
};

/* exp(target, 0b0001, a, b, c, d)  =>  exp(target, 0b0001, a, poison, poison, poison) */
static Outcome drop_disabled_sources(Rewriter *rw, const Call *call)
{
    uint64_t enabled = immediate(call, ROLE_MASK);
    unsigned channels_per_source = call->intrinsic->id == INTR_EXP_COMPR ? 2 : 1;
    Edit *edit = NULL;
    for (unsigned channel = 0; channel < EXPORT_CHANNELS; channel += channels_per_source) {
        if (enabled >> channel & low_bits(channels_per_source))
            continue;
        unsigned position = position_of(call, ROLE_DATA) + channel / channels_per_source;
        LLVMValueRef source = argument(call, position);
        if (LLVMIsPoison(source))
            continue;
        edit = edit ? edit : begin_edit(rw);
        if (!edit)
            return UNCHANGED;
        set_operand(edit, call->value, position, LLVMGetPoison(LLVMTypeOf(source)));
    }
    return edit ? CHANGED : UNCHANGED;
}

const Rule rule_export_unused = {
    .info = {"export.unused", "drop the sources that an export does not enable",
             "Disabled sources of exp, exp.row and exp.compr become poison. In exp.compr each "
             "source has two enable bits, and either keeps it."},
    .families = FAMILY(EXPORT),
    .apply = drop_disabled_sources,
};

/* kill(true)  =>  nothing */
static Outcome drop_idle_kill(Rewriter *rw, const Call *call)
{
    uint64_t stays_alive;
    if (!traced_constant(operand(call, ROLE_SOURCE), &stays_alive) || !stays_alive)
        return UNCHANGED;
    Edit *edit = begin_edit(rw);
    return edit ? erase(edit, call->value) : UNCHANGED;
}

const Rule rule_shader_kill = {
    .info = {"shader.kill", "drop a kill that spares every lane",
             "kill ends the lanes in which its operand is false, so kill(true) does nothing."},
    .families = FAMILY(KILL),
    .apply = drop_idle_kill,
};

/* The id has 4 bits, or 8 from gfx11. With no processor known, both readings must agree. */
static bool ignores_m0(unsigned generation, uint64_t message)
{
    unsigned id = (unsigned)(message & low_bits(generation == 0 || generation >= 11 ? 8 : 4));
    return has_bit(generation >= 11 ? MESSAGES_WITHOUT_M0_FROM_GFX11 : MESSAGES_WITHOUT_M0, id);
}

/* s.sendmsg(4, m0)  =>  s.sendmsg(4, poison) */
static Outcome drop_unread_m0(Rewriter *rw, const Call *call)
{
    LLVMValueRef m0 = operand(call, ROLE_DATA);
    if (LLVMIsPoison(m0) || !ignores_m0(target_of(rw)->generation, immediate(call, ROLE_SELECT)))
        return UNCHANGED;
    return change_operand(rw, call, position_of(call, ROLE_DATA), LLVMGetPoison(LLVMTypeOf(m0)));
}

const Rule rule_shader_sendmsg = {
    .info = {"shader.sendmsg", "drop the m0 operand of a message that does not read it",
             "The m0 operand of s.sendmsg and s.sendmsghalt becomes poison for message ids 4 to 8, "
             "10, 11 and 15, and for 3 from gfx11. The id is the low 4 bits, or 8 from gfx11."},
    .families = FAMILY(SENDMSG),
    .apply = drop_unread_m0,
};
