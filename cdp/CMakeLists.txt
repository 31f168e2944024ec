sc_library(cdp PkgConfig::UV PkgConfig::LWS)
