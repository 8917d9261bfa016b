#include "rules/catalogue.h"

#include <pthread.h>

const Rule *const rule_catalogue[] = {
#define RULE(name) &rule_##name,
#include "rules/catalogue.def"
#undef RULE
};

const size_t rule_count = COUNT_OF(rule_catalogue);

_Static_assert(COUNT_OF(rule_catalogue) <= MAX_RULES, "raise MAX_RULES");

static RuleIndex catalogue_index;

static void index_catalogue(void)
{
    index_rules(rule_catalogue, rule_count, &catalogue_index);
}

const RuleIndex *indexed_catalogue(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    (void)pthread_once(&once, index_catalogue);
    return &catalogue_index;
}
