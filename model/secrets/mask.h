/* Masks what looks like a key or a token. Unlike the secrets of redact.h, nobody has told us of these. */
#pragma once

#include "model/run.h"

/* Each token becomes "[masked-3fa9c2d1]". The digits are of its digest, so texts that differed still do.
 * Hosts, and the hashes that builds put into the names of files, stay. */
char *sc_mask_text(const char *text);

bool sc_text_is_masked(const char *text);

/* Masks all the texts of a finished run and its reference. Ids do not change. With `keep_pages`, the
 * addresses of the run's pages stay, by which a stored report is matched with later runs. */
void sc_mask_run(ScRun *run, bool keep_pages);
