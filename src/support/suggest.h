/* "Did you mean ...?" */
#ifndef WAVEFOLD_SUPPORT_SUGGEST_H
#define WAVEFOLD_SUPPORT_SUGGEST_H

#include <stddef.h>

/* The name nearest to what was typed, or NULL if none is near. `name_at` gives the candidates,
 * and NULL after the last. */
const char *closest_name(const char *typed, size_t typed_length,
                         const char *(*name_at)(size_t index));

/* The same, but only if it is so near that it can hardly be another name. */
const char *slip_of_name(const char *typed, size_t typed_length,
                         const char *(*name_at)(size_t index));

#endif
