/* Whether a page lacks a file or its styles, which explains much else of how it differs from the reference's.
 */
#pragma once

#include "checks/check.h"

/* Whether the page lacks one of its own files of this kind, and the reference, if any, does not lack it too.
 */
bool sc_file_newly_fails(const ScCheck *check, ScResourceKind kind);

/* Whether that holds for a script or for a stylesheet. */
bool sc_code_newly_fails(const ScCheck *check);

/* Whether the reference's page lacks one that the preview has, under that name or a new one. */
bool sc_file_was_mended(const ScCheck *check, ScResourceKind kind);

/* Whether it fell back to the browser's default styles. False without a reference that works. */
bool sc_page_lost_styles(const ScCheck *check);
