/* Whether a file that failed on one site explains how its page differs from the other's. Files are the same
 * if their addresses differ only in origin, hashes and versions. */
#pragma once

#include "checks/check.h"

/* Whether the page lacks one of its own files of this kind, and the reference, if any, does not lack it too.
 */
bool sc_file_newly_fails(const ScCheck *check, ScResourceKind kind);

/* Whether the reference's page lacks one that the preview has, under that name or a new one. */
bool sc_file_was_mended(const ScCheck *check, ScResourceKind kind);
