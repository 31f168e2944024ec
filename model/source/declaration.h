/* Finds a declaration of CSS in its source. Some maps name every declaration, and others only its rule. */
#pragma once

#include "model/source/map.h"

/* As the served stylesheet has it. */
typedef struct {
    const char *property, *value;
    ScPosition position;
    ScPosition rule; /* Where its rule's selector starts. */
} ScDeclaration;

/* Whether `text` has a declaration of that property at the position. */
bool sc_declaration_is_at(const char *text, ScPosition position, const char *property);

/* False unless it is certain where the declaration was written. */
bool sc_declaration_find(const ScSourceMap *map, const ScDeclaration *declaration, ScOriginal *original);
