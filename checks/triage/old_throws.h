/* Whether the code that throws on a new page is code that throws on the reference too. */
#pragma once

#include "model/run.h"

typedef struct ScOldThrows ScOldThrows;

/* Call it once the findings of the pages that both sites have are matched. */
ScOldThrows *sc_old_throws_new(const ScRun *run);
void sc_old_throws_free(ScOldThrows *old);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScOldThrows, sc_old_throws_free)

/* Whether `finding` is an exception that other code throws than on the reference. */
bool sc_old_throws_lack(const ScOldThrows *old, const ScFinding *finding);
