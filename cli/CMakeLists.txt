sc_library(cli sc_engine sc_report)

add_executable(sitecheck main.c)
target_link_libraries(sitecheck PRIVATE sc_cli)
set_target_properties(sitecheck PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
