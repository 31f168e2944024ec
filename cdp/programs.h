/* Where a browser may be: on PATH, or among those that Playwright and Puppeteer have downloaded. */
#pragma once

/* The path of each Chromium, the best first. The list may be empty, and the caller frees it. */
char **sc_programs_list(void);
