cmake_minimum_required(VERSION 3.22)
project(sitecheck VERSION 1.2.0 LANGUAGES C CXX
        DESCRIPTION "Crawl and audit a web site in headless Chromium")

option(SC_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(SC_FUZZ "Build the libFuzzer targets (needs clang)" OFF)
option(SC_WERROR "Treat compiler warnings as errors" OFF)
option(SC_TESTS "Build the unit tests" ON)

set(SC_AXE_FOLDER ${PROJECT_SOURCE_DIR}/packaging/axe-core/node_modules/axe-core)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_options(-Wall -Wextra -Wshadow -Wformat=2 "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>"
                    -Wvla -Wpointer-arith -Wwrite-strings -Wundef $<$<BOOL:${SC_WERROR}>:-Werror>)
add_compile_definitions(SC_VERSION="${PROJECT_VERSION}")
if(SC_SANITIZE OR SC_FUZZ)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()
if(SC_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

find_program(ESBUILD esbuild REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(GLIB REQUIRED IMPORTED_TARGET glib-2.0>=2.72)
pkg_check_modules(CJSON REQUIRED IMPORTED_TARGET libcjson)
pkg_check_modules(UV REQUIRED IMPORTED_TARGET libuv)
pkg_check_modules(LWS REQUIRED IMPORTED_TARGET libwebsockets)
pkg_check_modules(CURL REQUIRED IMPORTED_TARGET libcurl)
pkg_check_modules(MHD REQUIRED IMPORTED_TARGET libmicrohttpd>=0.9.75)
pkg_check_modules(YAJL REQUIRED IMPORTED_TARGET yajl>=2)
pkg_check_modules(TOML REQUIRED IMPORTED_TARGET tomlplusplus>=3)
pkg_check_modules(XML REQUIRED IMPORTED_TARGET libxml-2.0)
pkg_check_modules(ZLIB REQUIRED IMPORTED_TARGET zlib)

# Makes the current folder's sources the static library sc_NAME. Further arguments are what it links to.
function(sc_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
  list(FILTER sources EXCLUDE REGEX "/main\\.c$")
  add_library(sc_${name} STATIC ${sources})
  target_include_directories(sc_${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(sc_${name} PUBLIC PkgConfig::GLIB PkgConfig::CJSON ${ARGN})
endfunction()

# Compiles the given files, joined, into `target` as the string `const char symbol[]`.
function(sc_embed target symbol)
  list(TRANSFORM ARGN PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/ REGEX "^[^/]" OUTPUT_VARIABLE inputs)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c)
  set(script ${PROJECT_SOURCE_DIR}/scripts/embed.cmake)
  add_custom_command(OUTPUT ${output} DEPENDS ${inputs} ${script} VERBATIM
                     COMMAND ${CMAKE_COMMAND} -Dsymbol=${symbol} "-Dinputs=${inputs}" -Doutput=${output} -P ${script})
  target_sources(${target} PRIVATE ${output})
endfunction()

foreach(folder model net serve cdp browser explorer crawler checks sitemap report engine cli)
  add_subdirectory(${folder})
endforeach()

if(SC_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
include(scripts/package.cmake)
