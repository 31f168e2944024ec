sc_library(crawler sc_explorer PkgConfig::XML PkgConfig::ZLIB)
