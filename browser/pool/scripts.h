/* The bundles that the build makes of inject/. */
#pragma once

#include <cJSON.h>

/* For the isolated world, where isolated_world.h calls it. */
extern const char sc_script_isolated[];

/* Functions of one argument. */
extern const char sc_script_hook[], sc_script_internals[], sc_script_guard[], sc_script_storage[],
    sc_script_properties[], sc_script_played_socket[];

/* Empty in a build without axe-core. */
extern const char sc_script_axe[], sc_script_axe_internals[];

/* An expression that calls `script` with `options`, which it takes. The protocol has no other way to pass
 * arguments to a script for new documents. */
char *sc_script_with_options(const char *script, cJSON *options);
