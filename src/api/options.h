/* What is behind a wavefold_options. */
#ifndef WAVEFOLD_API_OPTIONS_H
#define WAVEFOLD_API_OPTIONS_H

#include "engine/settings.h"

enum {
    MAX_OPTIONS = 20,
    FEATURES_OPTION = 1, /* the place of "mattr" in option_parsers */
    ERROR_SIZE = 320
};

typedef struct RuleChoice {
    bool has_only;
    bool chosen[MAX_RULES];   /* by "only" */
    bool excluded[MAX_RULES]; /* by "disable" */
} RuleChoice;

struct wavefold_options {
    Settings settings;
    RuleChoice choice;
    char *texts[MAX_OPTIONS]; /* for wavefold_options_get, in the order of option_parsers */
    char error[ERROR_SIZE];
};

/* Parses one item of a list, or a whole value, into `options`. */
typedef wavefold_status (*ItemParser)(wavefold_options *options, Text item);

typedef struct OptionParser {
    wavefold_option_info info;
    bool is_list;
    ItemParser parse;
} OptionParser;

extern const OptionParser option_parsers[];
extern const size_t option_count;

Settings default_settings(void);

/* Sets the error to "unknown WHAT 'name'", with a suggestion if one of the names is near. */
wavefold_status reject_unknown(wavefold_options *options, const char *what, Text name,
                               const char *(*name_at)(size_t index));

#endif
