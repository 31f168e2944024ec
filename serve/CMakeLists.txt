sc_library(serve sc_model PkgConfig::UV PkgConfig::MHD PkgConfig::TOML)
target_sources(sc_serve PRIVATE netlify/toml.cpp)
set_target_properties(sc_serve PROPERTIES CXX_STANDARD 17 CXX_EXTENSIONS OFF)
