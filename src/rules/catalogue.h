/* The table of rules. Each is defined beside its function. */
#ifndef WAVEFOLD_RULES_CATALOGUE_H
#define WAVEFOLD_RULES_CATALOGUE_H

#include "engine/emit.h"

#define RULE(name) extern const Rule rule_##name;
#include "rules/catalogue.def"
#undef RULE

extern const Rule *const rule_catalogue[];
extern const size_t rule_count;

#endif
