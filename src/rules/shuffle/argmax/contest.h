/* An argmax or argmin is a contest between pairs of a value and an index. In each round a lane
 * fetches another lane's pair, and keeps the better of the two:
 *
 *     other_value = shuffle(value, lane ^ d);  other_index = shuffle(index, lane ^ d);
 *     if (other_value > value || (other_value == value && other_index < index))
 *         value = other_value, index = other_index;
 *
 * contest.c does not match that text. It evaluates the round for every way in which the two values
 * and the two indices can compare, and sees which pair comes out. argmax.c then replaces the rounds
 * by a plain maximum, and a search among the lanes that hold it. */
#ifndef WAVEFOLD_RULES_SHUFFLE_ARGMAX_CONTEST_H
#define WAVEFOLD_RULES_SHUFFLE_ARGMAX_CONTEST_H

#include "analysis/lanes/lane_map.h"
#include "rules/shuffle/argmax/fork.h"

enum {
    MAX_ROUNDS_OF_CONTEST = 6
};

typedef struct Pair {
    LLVMValueRef value; /* an i32 or a float */
    LLVMValueRef index; /* an i32 */
} Pair;

typedef enum Tie {
    TIE_LOWER_INDEX,
    TIE_HIGHER_INDEX,
    TIE_OWN,
    TIE_OTHER
} Tie;

/* Who wins. */
typedef struct Terms {
    bool larger_wins;
    bool value_is_signed;
    bool index_is_signed;
    bool excludes_nans; /* by the flags of every comparison */
    bool moves_pairs;   /* in a tie too, the value is the winner's, bit for bit */
    Tie tie;
} Terms;

typedef struct Round {
    Pair input;
    Call shuffles[2]; /* of the value and of the index */
    LaneMap map;
    Fork fork; /* it has no blocks if selects make the choice */
} Round;

typedef struct Contest {
    Terms terms;
    Pair result; /* the value is NULL if only the index is wanted */
    unsigned count;
    Round rounds[MAX_ROUNDS_OF_CONTEST]; /* from the last back to the first */
    unsigned operations;                 /* instructions besides the shuffles and casts */
} Contest;

/* The value behind any casts between i32 and float, since floats are shuffled as i32. */
LLVMValueRef uncast(LLVMValueRef value);

/* The contest whose last shuffle of indices is `call`. Every lane is active in each round, there
 * are at least two, and nothing else uses their parts. */
bool find_contest(Rewriter *rw, const Call *call, Contest *contest);

#endif
