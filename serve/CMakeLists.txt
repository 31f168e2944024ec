sc_library(serve sc_net PkgConfig::UV)
