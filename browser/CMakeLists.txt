sc_library(browser sc_cdp sc_net sc_model)

# Joins the scripts that match the patterns, in that order, into sc_script_NAME.
function(sc_embed_scripts name)
  foreach(pattern IN LISTS ARGN)
    file(GLOB_RECURSE matches CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ../inject/${pattern}.js)
    list(APPEND scripts ${matches})
  endforeach()
  sc_embed(sc_browser sc_script_${name} ${scripts})
endfunction()

sc_embed_scripts(collector collector/* gatherers/*)
sc_embed_scripts(hook hook/built_ins hook/work hook/workers hook/timers hook/watchers hook/handlers hook/view hook/speculation hook/console_cap hook/reuse)
sc_embed_scripts(hook_shortcuts hook/shortcuts/*)
sc_embed_scripts(hook_main hook/main)
sc_embed_scripts(look look/*)
sc_embed_scripts(press press/sight press/controls press/reach press/effects)
sc_embed_scripts(hook_press hook/clicks)
sc_embed_scripts(hook_a11y hook/internals)
sc_embed_scripts(guard guard)
sc_embed_scripts(storage storage)
sc_embed_scripts(session replay/aim session/*)
sc_embed_scripts(replay collector/forms collector/dom collector/name collector/scan session/fields replay/*)

# scripts/setup fetches it. Without it, the string is empty.
file(GLOB axe CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${SC_AXE_FOLDER}/axe.min.js)
sc_embed(sc_browser sc_script_axe ${axe})
file(GLOB axe_internals CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${SC_AXE_FOLDER}/gather-internals.js)
sc_embed(sc_browser sc_script_axe_internals ${axe_internals})
