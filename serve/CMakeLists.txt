sc_library(serve sc_model PkgConfig::UV PkgConfig::MHD PkgConfig::TOML)
target_sources(sc_serve PRIVATE netlify/toml.cpp)
target_compile_features(sc_serve PRIVATE cxx_std_17)
