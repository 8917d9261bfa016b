/* Keeps compiler caches from giving an object that another wavefold, or none, made. */
#ifndef WAVEFOLD_CLI_CC_CACHES_H
#define WAVEFOLD_CLI_CC_CACHES_H

#include "cc/word_list.h"

/* Why the command cannot safely be optimized, or NULL. The caller frees it. */
char *find_cache_obstacle(const Words *command);

/* If so, the compiler may rightly not run at all. */
bool goes_through_ccache(const Words *command);

/* Adds the program and its options to the key of any ccache below this process. With
 * `must_compile`, that ccache also ignores what it has. */
bool join_ccache_key(const char *workspace, const Words *command, bool must_compile);

#endif
