#include "rules/catalogue.h"

const Rule *const rule_catalogue[] = {
#define RULE(name) &rule_##name,
#include "rules/catalogue.def"
#undef RULE
};

const size_t rule_count = COUNT_OF(rule_catalogue);

_Static_assert(COUNT_OF(rule_catalogue) <= MAX_RULES, "raise MAX_RULES");
