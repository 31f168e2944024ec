/* Whether a write that we held back may be why a page has not drawn. */
#pragma once

#include "model/facts.h"

/* It says nothing about whether the page has drawn. */
bool sc_held_write_may_be_awaited(const ScFacts *facts);

/* A page does not wait for a write without which the reference's page, which must be a working one, draws. */
void sc_held_writes_compare(ScFacts *preview, const ScFacts *reference);
