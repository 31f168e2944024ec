/* Tells by their looks the links, addresses and controls that would change something. */
#pragma once

#include "model/facts.h"

/* Whether it names a record and a verb of destroying, as /notes/7/delete does; or with credentials, any verb
 * of changing. */
bool sc_url_acts(const ScUrl *url, bool has_credentials);

/* The same for a request that follows a press, where a verb of destroying or paying needs no record. */
bool sc_url_acts_after_press(const ScUrl *url, bool has_credentials);

/* /posts/12/remove-all-stains has the shape of /notes/7/delete-all-comments, so only the page can tell. */
bool sc_url_may_be_title(const ScUrl *url);

/* Whether it acts without credentials, and cannot be such a title. */
bool sc_url_destroys_record(const ScUrl *url);

/* Whether the link acts for another reason than its address: it is barred, or its text is a command. */
bool sc_link_acts(const ScSeenLink *link);

/* /notes/new, ?action=create */
bool sc_url_speaks_of_creating(const ScUrl *url);

/* That, or /notes/3/edit: a form, which changes nothing until it is sent. */
bool sc_url_is_form(const ScUrl *url);

typedef enum {
    SC_RISK_NONE,
    SC_RISK_CHANGES,  /* With credentials; or it sets the language or the theme. */
    SC_RISK_DESTROYS, /* Or pays, or signs out. */
} ScRisk;

/* Accepts NULL. One that another revealed, such as a confirmation's "Yes", has that one's risk at least. */
ScRisk sc_control_risk(const ScControl *control, bool has_credentials);
