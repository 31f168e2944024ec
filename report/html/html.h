/* The HTML report: one file that works offline and without script. */
#pragma once

#include "report/report.h"

#include <stdio.h>

/* A failure shows in ferror(out). */
void sc_html_write(const ScReport *report, FILE *out);
