#include "model/gathered/pressed.h"

const char *const sc_left_names[SC_LEFT_COUNT] = {"repeated", "limit",    "risky",
                                                  "no-press", "disabled", "unreachable"};
