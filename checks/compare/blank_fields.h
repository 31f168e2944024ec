/* Finds the columns and fields of a list that have lost their values. */
#pragma once

#include "model/gathered/lists.h"

typedef struct {
    const ScListField *before;
    const char *example; /* One of the values that it had. */
    bool is_zero;        /* Else it is blank. */
} ScBlankField;

/* The ScBlankField of `now`, which stands for the reference's list `before`. */
GArray *sc_blank_fields_find(const ScList *now, const ScList *before);
