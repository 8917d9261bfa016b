#include "rules/shuffle/selection/move_names.h"

#include <stdio.h>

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
        [MOVE_READLANE_OR_ZERO] = "readlane, or 0 if that lane is inactive",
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
