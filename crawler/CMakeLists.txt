sc_library(crawler sc_cdp sc_net sc_model)
