/* The JUnit XML report: one test case a page. */
#pragma once

#include "report/report.h"

#include <stdio.h>

/* A failure shows in ferror(out). */
void sc_junit_write(const ScReport *report, FILE *out);
