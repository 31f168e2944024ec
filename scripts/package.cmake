# Install rules, the Debian package and the tarball's program. Whatever is installed here is in every package.
include(GNUInstallDirs)
install(TARGETS sitecheck)

# The binary writes its own man page and completion, at install time, so that building that one target is enough.
# They are renamed into place, because two installs may run at once.
set(generated ${PROJECT_BINARY_DIR}/generated)
install(CODE "
  file(MAKE_DIRECTORY [[${generated}]])
  string(RANDOM draft)
  string(PREPEND draft [[${generated}/]])
  execute_process(COMMAND [[$<TARGET_FILE:sitecheck>]] generate sitecheck.1 COMMAND gzip -9n
                  OUTPUT_FILE \${draft} COMMAND_ERROR_IS_FATAL ANY)
  file(RENAME \${draft} [[${generated}/sitecheck.1.gz]])
  execute_process(COMMAND [[$<TARGET_FILE:sitecheck>]] generate sitecheck.bash
                  OUTPUT_FILE \${draft} COMMAND_ERROR_IS_FATAL ANY)
  file(RENAME \${draft} [[${generated}/sitecheck]])")
install(FILES ${generated}/sitecheck.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${generated}/sitecheck DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES README.md CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DOCDIR} OPTIONAL)
install(FILES ${SC_AXE_FOLDER}/LICENSE ${SC_AXE_FOLDER}/LICENSE-3RD-PARTY.txt
        DESTINATION ${CMAKE_INSTALL_DOCDIR}/axe-core OPTIONAL)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})

# The program for the tarball and the npm package. An RPATH, unlike a RUNPATH, also serves the libraries' libraries.
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  add_executable(sitecheck-relocatable EXCLUDE_FROM_ALL cli/main.c packaging/relocate.c)
  target_link_libraries(sitecheck-relocatable PRIVATE sc_cli PkgConfig::CURL PkgConfig::LWS ${CMAKE_DL_LIBS})
  target_link_options(sitecheck-relocatable PRIVATE
                      LINKER:--disable-new-dtags,--wrap=curl_easy_init,--wrap=lws_create_context)
  set_target_properties(sitecheck-relocatable PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH $ORIGIN/../lib)
endif()

# The maintainer is whoever builds the package, or else the last commit's author. -DCPACK_PACKAGE_CONTACT overrides it.
function(sc_git variable)
  execute_process(COMMAND git ${ARGN} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE output
                  OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  set(${variable} "${output}" PARENT_SCOPE)
endfunction()
if(NOT CPACK_PACKAGE_CONTACT)
  sc_git(name config user.name)
  sc_git(email config user.email)
  if(name AND email)
    set(CPACK_PACKAGE_CONTACT "${name} <${email}>")
  else()
    sc_git(CPACK_PACKAGE_CONTACT log -1 "--format=%an <%ae>")
  endif()
endif()

# dpkg-shlibdeps finds the linked libraries, but not the browser or what libwebsockets loads at run time.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "ca-certificates, chromium-headless-shell | chromium | google-chrome-stable")
if(LWS_VERSION VERSION_GREATER_EQUAL 4.1)
  string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", libwebsockets-evlib-uv")
endif()
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "chromium-sandbox, fonts-liberation")
set(CPACK_DEBIAN_PACKAGE_SECTION web)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_PACKAGE_DESCRIPTION "Renders a site's pages, reports broken links, images, scripts and tags,
compares a preview with production, and lists a site's URLs.")
set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
