/* Inline assembly. What its instructions do is not known here. But where they can only compute
 * their outputs or wait, two modules that run the same text on the same operands agree. */
#include "check/decode/decoder.h"

#include <ctype.h>
#include <string.h>

/* What a text contains. */
enum {
    COMPUTES = 1 << 0,
    WAITS = 1 << 1,
    HAS_BARRIER = 1 << 2,
    CROSSES_LANES = 1 << 3,
    DOES_MORE = 1 << 4 /* it may touch memory, jump, or keep state in a register */
};

/* By the start of a word. The first match counts. */
static const struct {
    const char *prefix;
    unsigned traits;
} mnemonics[] = {
    {"v_cmpx", DOES_MORE},
    {"v_movrel", DOES_MORE},
    {"v_swap", DOES_MORE},
    {"v_div_fmas", DOES_MORE},
    {"v_interp", DOES_MORE},
    {"v_", COMPUTES},
    {"s_nop", COMPUTES},
    {"s_delay_alu", COMPUTES},
    {"s_wait", WAITS},
    {"s_sleep", WAITS},
    {"s_setprio", WAITS},
    {"s_barrier_signal", WAITS},
    {"s_barrier_wait", WAITS | HAS_BARRIER},
    {"s_barrier_", DOES_MORE},
    {"s_barrier", WAITS | HAS_BARRIER},
};

static unsigned mnemonic_traits(const char *word)
{
    for (size_t i = 0; i < SIM_COUNT(mnemonics); i++)
        if (sim_skip(&word, mnemonics[i].prefix))
            return mnemonics[i].traits;
    return DOES_MORE;
}

static bool names_a_register(const char *word)
{
    static const char *const names[] = {"vcc", "exec", "m0", "scc", "ttmp", "src_", "lds_direct"};
    for (size_t i = 0; i < SIM_COUNT(names); i++)
        if (sim_skip(&word, names[i]))
            return true;
    return strchr("vsa", *word) && (isdigit((unsigned char)word[1]) || word[1] == '[');
}

static unsigned statement_traits(const char *text)
{
    static const char *const across[] = {"dpp",  "quad_perm", "row_", "wave_",
                                         "lane", "mbcnt",     "mfma", "mma"};
    text += strspn(text, " \t");
    if (!*text)
        return 0;
    unsigned traits = mnemonic_traits(text);
    for (size_t i = 0; i < SIM_COUNT(across); i++)
        traits |= strstr(text, across[i]) ? CROSSES_LANES : 0;
    for (const char *at = text + 1; *at; at++)
        if (!isalnum((unsigned char)at[-1]) && at[-1] != '_' && names_a_register(at))
            traits |= DOES_MORE;
    return traits;
}

/* Cuts up `text`. */
static unsigned text_traits(char *text)
{
    for (char *at = text; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    unsigned traits = 0;
    char *rest;
    for (char *line = strtok_r(text, "\n\r", &rest); line; line = strtok_r(NULL, "\n\r", &rest)) {
        line[strcspn(line, ";")] = 0;
        traits |= statement_traits(line);
    }
    return traits;
}

/* A scalar operand may be a mask of lanes. */
static unsigned constraint_traits(const char *list)
{
    unsigned traits = 0;
    for (ListItem item; sim_next_item(&list, &item);) {
        const char *kind = item.text + strspn(item.text, "=&");
        if (*kind == '*')
            traits |= DOES_MORE;
        else if (!strchr("~vain0123456789", *kind))
            traits |= CROSSES_LANES;
    }
    return traits;
}

void sim_decode_assembly(Decoder *decoder, Operation *call)
{
    LLVMValueRef assembly = LLVMGetCalledValue(call->source);
    Pool *pool = &decoder->program->pool;
    size_t length = 0;
    const char *raw = LLVMGetInlineAsmConstraintString(assembly, &length);
    const char *list = sim_pool_format(pool, "%.*s", (int)length, raw);
    uint64_t identity = sim_mix_text(0, raw, length);
    raw = LLVMGetInlineAsmAsmString(assembly, &length);
    identity = sim_mix_text(identity, raw, length);
    unsigned traits = text_traits(sim_pool_format(pool, "%.*s", (int)length, raw));
    Cells operands = sim_join_operands(decoder, call, 0, call->operand_count);

    /* Assembly without instructions hides a value from the optimizer, or keeps one alive. */
    bool is_tied = call->operand_count == 1 && strstr(list, ",0") &&
                   LLVMTypeOf(call->source) == LLVMTypeOf(LLVMGetOperand(call->source, 0));
    if (!traits && is_tied) {
        call->result = call->operands[0];
    } else if (!traits && !call->layout->count) {
        sim_emit_event(decoder, call, operands);
    } else if ((traits |= constraint_traits(list)) & DOES_MORE) {
        sim_unmodelled(decoder, call, "inline assembly that may do more than compute or wait");
        return;
    } else {
        /* Poison in one lane would spoil all results, so then the operands are compared too. */
        if (traits & (WAITS | CROSSES_LANES))
            sim_emit_event_of_kind(decoder, identity, operands);
        sim_emit_opaque(decoder, call, operands, identity, traits & CROSSES_LANES);
    }
    if (traits & HAS_BARRIER)
        sim_emit_barrier(decoder);
    else if (strstr(list, "~{memory}"))
        sim_emit(decoder, (Op){.run = sim_run_fence}, NULL, 0);
}
