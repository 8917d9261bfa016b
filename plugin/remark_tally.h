/* Holds remarks back until the module is done, so that a source line gets one for each rule that
 * applied and each reason to decline, with a count. Zero-initialize it. */
#ifndef WAVEFOLD_PLUGIN_REMARK_TALLY_H
#define WAVEFOLD_PLUGIN_REMARK_TALLY_H

#include "support/memo.h"

#include <wavefold.h>

typedef struct TalliedRemark TalliedRemark;

typedef struct RemarkTally {
    Memory memory; /* its flag says whether a remark was lost */
    Memo by_line;
    VEC(TalliedRemark *) in_order;
} RemarkTally;

/* A remark handler whose context is a tally. Notes, and remarks without a line, go out at once. */
void tally_remark(const wavefold_remark *remark, void *context);

/* Emits the remarks, and empties the tally. */
void emit_tally(RemarkTally *tally);

#endif
