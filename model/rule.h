/* A row of the rule table, and the passes that rules belong to. The rows are in checks/. */
#pragma once

#include "model/finding.h"

/* Its findings make the run incomplete. */
#define SC_RULE_UNVERIFIED "status/unverified"
#define SC_RULE_STEP_FAILED "journey/step-failed"
#define SC_MAX_RULE_GATHERERS 8

typedef enum {
    SC_PASS_LOOK = 1 << 0,
    SC_PASS_PHONE = 1 << 1,
    SC_PASS_WEIGHT = 1 << 2,
    SC_PASS_SITE = 1 << 3,
    SC_PASS_PRESS = 1 << 4,
    SC_PASS_A11Y = 1 << 5,
    SC_PASS_EXTERNAL = 1 << 6,
    SC_ALL_PASSES = (1 << 7) - 1,
} ScPass;

/* The name of the pass 1 << index; then NULL. */
extern const char *const sc_pass_names[];

/* The ScPass of that name in any letter case, or 0. */
unsigned sc_pass_parse(const char *name);

/* A rule's severity in `gate`. The notes that a pair rule makes stay notes. */
typedef enum {
    SC_GATE_AS_CHECK,
    SC_GATE_ERROR,
    SC_GATE_ERROR_IF_PAIRED, /* On a page that production has too. */
    SC_GATE_ERROR_IF_OWN,    /* If the subject is one of the site's own addresses. */
} ScGate;

typedef enum {
    SC_NEEDS_DOCUMENT, /* A working page; for a pair rule, two. */
    SC_NEEDS_LOG,      /* Its requests and console, which a blank page has too. */
    SC_NEEDS_LOAD,     /* Only the outcome of the load. */
} ScNeeds;

/* When a baseline's finding that is not made again counts as fixed. */
typedef enum {
    SC_FIXED_IF_CHECKED,
    SC_FIXED_IF_LINKS_PROBED,
    SC_FIXED_NEVER, /* It comes and goes by itself. */
} ScFixed;

/* What a finding must share with another on its page, to explain it. */
typedef enum {
    SC_SAME_PAGE,    /* Nothing more, but it is of the page as it loaded. */
    SC_SAME_ELEMENT, /* Likewise, and the other's one element is among its `elements`. */
    SC_SAME_LOAD,    /* Both have `lacks_a_file`. */
    SC_SAME_SUBJECT,
} ScRelation;

/* The findings that say all there is to say about those of another rule. */
typedef struct {
    const char *rule;
    ScRelation relation;
    const char *subject; /* Only those with this subject explain. Or NULL. */
    const char *only;    /* Only the other rule's findings with this subject are explained. Or NULL. */
} ScExplainer;

typedef struct ScCheck ScCheck;
typedef void (*ScRuleFunc)(const ScCheck *check);

typedef struct {
    const char *id; /* category/name; public and permanent. */
    ScSeverity severity;
    const char *title;   /* A few words that head a group of findings. */
    const char *meaning; /* When the rule fires. */
    const char *fix;

    ScPass pass; /* 0 for a rule that always runs. */
    ScGate gate;
    ScNeeds needs;
    ScFixed fixed;
    const char *reads[SC_MAX_RULE_GATHERERS]; /* The optional gatherers whose facts it reads. */
    const ScExplainer *explained_by;          /* Ends with one that has no rule. Or NULL. */
    const char *clues;                        /* Of all its findings: see checks/roots/clues.h. Or NULL. */

    ScRuleFunc page;     /* Judges one page, as it loaded and in each later state. */
    ScRuleFunc pair;     /* Judges a page beside the reference's. */
    ScRuleFunc remember; /* Keeps what `site` needs of a page as it loaded. */
    ScRuleFunc site;     /* Judges the run's pages. A merge runs it again. */

    bool one_cause;           /* The subject is a value of the page, so all findings are one cause. */
    bool subject_is_message;  /* A program wrote the subject: it is no address, and its numbers vary. */
    bool subject_is_excerpt;  /* Any edit changes it, so it does not make a finding new. */
    bool subject_is_code;     /* It is set as code where it ends the message. */
    bool blames_page;         /* The page itself is at fault, so the pages that link to it matter. */
    bool is_difference;       /* A comparison lists it with the findings of pair rules. */
    bool quotes_preview_only; /* Although it compares, its subject and message hold nothing of the reference.
                               */
    const char *detail_label; /* In place of "Detail". */
} ScRule;

/* Gives NULL for an id that this release does not know. */
typedef const ScRule *(*ScRuleLookup)(const char *id);

/* `rule`, or for NULL a row of defaults. */
const ScRule *sc_rule_or_default(const ScRule *rule);

/* The subject that tells the finding's cause from the rule's others; empty if the rule has one cause. */
const char *sc_rule_cause(const ScRule *rule, const ScFinding *finding);

/* Whether the rule with this id is in `category`, such as "seo". */
bool sc_rule_in_category(const char *id, const char *category);
