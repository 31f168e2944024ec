/* Keeps what the user allowed from a site that the agent chose.
 *
 * On a command line one person gives both the site and its credentials. Here the agent gives the site, and a
 * page may have talked it into any. So credentials, journeys and permission to write go only to an origin
 * that the user named, or else to one server on this machine: the first that could be checked with them. */
#pragma once

#include "cli/mcp/answer.h"
#include "engine/job.h"

typedef struct {
    char **named;      /* The origins that the user named, or NULL. */
    char *first_local; /* Or NULL. */
    bool is_settled;   /* A page was checked there. */
} ScTrustedOrigins;

typedef struct {
    ScTrustedOrigins preview;
    ScTrustedOrigins production;
} ScPermissions;

void sc_permissions_clear(ScPermissions *permissions);

/* Whether `word` is a file or folder outside the current one, which a run would serve and quote. */
bool sc_permissions_forbid_path(const char *word);

/* Takes out of `job` what its sites may not have, and says so in `answer`. */
void sc_permissions_restrict(ScPermissions *permissions, ScJob *job, ScMcpAnswer *answer);
/* Once that job is done. An agent that first guessed the wrong port can then still use the right one. */
void sc_permissions_settle(ScPermissions *permissions, const ScJob *job, bool has_pages);
