sc_library(browser sc_cdp sc_net sc_model)

set(inject ${PROJECT_SOURCE_DIR}/inject)
file(GLOB_RECURSE modules CONFIGURE_DEPENDS ${inject}/*.js ${inject}/*.json ${PROJECT_SOURCE_DIR}/model/words.json)

# Embeds what esbuild makes of `input`, with the further arguments, as sc_script_NAME. It is empty without `input`.
function(sc_embed_script name input)
  if(EXISTS ${input})
    set(output ${CMAKE_CURRENT_BINARY_DIR}/${name}.js)
    add_custom_command(OUTPUT ${output} DEPENDS ${input} ${modules} VERBATIM
                       COMMAND ${ESBUILD} ${input} --outfile=${output} --minify-whitespace --log-level=warning ${ARGN})
  endif()
  sc_embed(sc_browser sc_script_${name} ${output})
endfunction()

sc_embed_script(isolated ${inject}/main.js --bundle --global-name=sitecheck)

# Each of these is a function expression that calls its entry's default export. See browser/pool/scripts.h.
set(as_function --bundle --global-name=entry "--banner:js=((options) => {" "--footer:js=return entry.default(options) })")
sc_embed_script(hook ${inject}/hook/main.js ${as_function})
sc_embed_script(internals ${inject}/hook/internals.js ${as_function})
sc_embed_script(guard ${inject}/guard.js ${as_function})
sc_embed_script(played_socket ${inject}/played_socket.js ${as_function})
sc_embed_script(storage ${inject}/storage.js ${as_function})
sc_embed_script(properties ${inject}/action/properties.js ${as_function})

# scripts/setup fetches axe-core. Inside a function, it costs nothing in frames and in pages that are left at once.
file(GLOB axe CONFIGURE_DEPENDS ${SC_AXE_FOLDER}/axe.min.js) # Configures again once it is there.
sc_embed_script(axe ${SC_AXE_FOLDER}/axe.min.js "--banner:js=function loadAxe() {" "--footer:js=}")
sc_embed_script(axe_internals ${SC_AXE_FOLDER}/gather-internals.js "--banner:js=() => { const found ="
                "--footer:js=return found }")
