/* Clues: what a rule knows about the causes that a finding may share with others. Each is a line of a rule's
 * or a finding's `clues`, and findings meet by its key. */
#pragma once

/* A finding follows from one on its page that explains the same key. */
#define SC_CLUE_EXPLAINS(key) "explains " key "\n"
#define SC_CLUE_FOLLOWS(key) "follows " key "\n"
/* Findings with this key are one fault, on whichever pages they are. */
#define SC_CLUE_SAME(key) "same " key "\n"
/* Likewise, for a key that two faults may share by chance. It counts once a release brings three causes. */
#define SC_CLUE_ALIKE(key) "alike " key "\n"

/* The keys that several rule files use. */
#define SC_SCRIPT_STOPPED "script"   /* One did not load, or did not run to its end. */
#define SC_SCRIPT_MISSING "file"     /* The first of those. */
#define SC_REQUEST_FAILED "request"  /* For the site's own data. */
#define SC_ERROR_CAUGHT "error"      /* A framework logged it, and drew nothing or its own message. */
#define SC_SECTION_GONE "section %s" /* By sc_section_key. */
#define SC_CONTENT_GONE "content"    /* So much that the page is much shorter. */
#define SC_FORM_GONE "form"
/* Whatever is not found at this path, by sc_url_plain_path, or below this folder gets the same clue. */
#define SC_NOT_FOUND_AT "not found at %s"
#define SC_NOT_FOUND_BELOW "not found below %s"

/* Matches an exception of code that calls what another script should have defined. */
#define SC_LACKS_CODE "is not (defined|a function|a constructor)|dynamically imported module|ChunkLoadError"

/* For a rule on a page that lacks what its scripts should have drawn. */
#define SC_FOLLOWS_FAILED_CODE \
    SC_CLUE_FOLLOWS(SC_SCRIPT_STOPPED) SC_CLUE_FOLLOWS(SC_REQUEST_FAILED) SC_CLUE_FOLLOWS(SC_ERROR_CAUGHT)
