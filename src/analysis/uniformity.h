/* Whether a value is the same in all the lanes that are active where it is used.
 *
 * Nothing is said about inactive lanes. The analysis is no bolder than the back end's own: a value
 * that only we knew to be uniform would stay in a vector register once its readfirstlane was gone.
 */
#ifndef WAVEFOLD_ANALYSIS_UNIFORMITY_H
#define WAVEFOLD_ANALYSIS_UNIFORMITY_H

#include "support/map.h"

#include <llvm-c/Types.h>

typedef struct Facts Facts;
typedef struct Subject Subject;
typedef struct Inquiry Inquiry;

typedef struct UniformityCache {
    bool counts_wave_ids;
    Map verdicts;
    VEC(Inquiry) path;
    VEC(Subject) pending;   /* what the inquiries on the path have yet to look at */
    VEC(const void *) open; /* subjects met whose verdict is still to come */
} UniformityCache;

/* `user` is an instruction that `value` dominates; it need not use the value yet. */
bool is_uniform_at(Facts *facts, LLVMValueRef value, LLVMValueRef user);

/* Whether the value is a call whose result is uniform whatever its operands are. */
bool is_always_uniform(Facts *facts, LLVMValueRef value);

/* Whether all the lanes that reach a block's terminator together take the same edge. */
bool is_uniform_branch(Facts *facts, LLVMValueRef terminator);

/* While this is on, the values of lanes/wave_ids.h count as uniform too. That is bolder than the
 * back end, so it serves only to tell which way lanes branch. A change forgets all verdicts. */
void uniformity_count_wave_ids(Facts *facts, bool counts);

static inline void uniformity_forget(UniformityCache *cache, LLVMValueRef instruction)
{
    map_remove(&cache->verdicts, instruction);
}

void uniformity_reset(UniformityCache *cache);

#endif
