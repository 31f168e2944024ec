sc_library(model PkgConfig::YAJL)
sc_embed(sc_model sc_word_list words.json)
