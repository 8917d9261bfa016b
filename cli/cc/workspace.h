/* The temporary folder through which one `wavefold cc` and its jobs know of each other. */
#ifndef WAVEFOLD_CLI_CC_WORKSPACE_H
#define WAVEFOLD_CLI_CC_WORKSPACE_H

#include "cc/word_list.h"

/* The entries. */
#define WORKSPACE_OPTIONS "options"     /* wavefold's flags */
#define WORKSPACE_COMMAND "command"     /* the user's command, response files expanded */
#define WORKSPACE_JOB_SEEN "job-seen"   /* the hook works */
#define WORKSPACE_JOB_TAKEN "job-taken" /* a job had device code to optimize */
#define WORKSPACE_DEFERRED "deferred"   /* the last source that was left to the link */

/* Its path has no space or colon, so it can stand in the lists of LD_PRELOAD and ccache. NULL on
 * failure, with errno set. The caller frees it. */
char *create_workspace(void);
void remove_workspace(const char *workspace);

bool save_words(const char *workspace, const char *entry, const Words *words);

/* Empty if the entry is not there. */
Words load_words(const char *workspace, const char *entry);

/* Makes an empty entry. False if it was there already. */
bool set_mark(const char *workspace, const char *entry);
bool has_mark(const char *workspace, const char *entry);

/* Makes an entry that is a link to `target`, and returns its path or NULL. The caller frees it. */
char *add_link(const char *workspace, const char *entry, const char *target);

#endif
