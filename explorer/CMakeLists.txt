sc_library(explorer sc_browser)
