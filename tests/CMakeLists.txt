# A file named FOLDER_anything.c links to that folder's library.
function(sc_test_program source)
  get_filename_component(name ${source} NAME_WE)
  string(REGEX MATCH "^[a-z]+" folder ${name})
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE sc_${folder})
  target_compile_definitions(${name} PRIVATE SC_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  set(program ${name} PARENT_SCOPE)
endfunction()

# Those in browser/ need Chromium.
file(GLOB unit_tests CONFIGURE_DEPENDS unit/*_test.c browser/*_test.c)
foreach(source IN LISTS unit_tests)
  sc_test_program(${source})
  add_test(NAME ${program} COMMAND ${program})
endforeach()

# The rules on recorded pairs of pages: see pairs/run.
sc_test_program(pairs/checks_replay.c)
add_test(NAME recorded_pairs COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/pairs/run replay --build ${PROJECT_BINARY_DIR})

# Our server beside Netlify's parsers, which scripts/test installs.
sc_test_program(netlify-serve/serve_host.c)
add_test(NAME netlify_parsers COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/netlify-serve/parsers ${PROJECT_BINARY_DIR})

if(SC_FUZZ)
  file(GLOB fuzzers CONFIGURE_DEPENDS fuzz/*_fuzz.c)
  foreach(source IN LISTS fuzzers)
    sc_test_program(${source})
    target_link_options(${program} PRIVATE -fsanitize=fuzzer)
  endforeach()
endif()
