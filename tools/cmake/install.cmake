# What `cmake --install` and `cpack` deliver. Nothing in it knows its prefix, so it can be moved afterwards.
include(CMakePackageConfigHelpers)
set(data ${CMAKE_INSTALL_DATADIR})

install(TARGETS fragbake EXPORT fragbake-targets)
install(TARGETS fragbake_oiio LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}/fragbake)
install(DIRECTORY docs/ TYPE DOC)

install(FILES src/cli/completion/bash.sh DESTINATION ${data}/bash-completion/completions RENAME fragbake)
install(FILES src/cli/completion/zsh.zsh DESTINATION ${data}/zsh/site-functions RENAME _fragbake)
install(FILES src/cli/completion/fish.fish DESTINATION ${data}/fish/vendor_completions.d RENAME fragbake.fish)

if(NOT CMAKE_CROSSCOMPILING)
  add_custom_command(TARGET fragbake POST_BUILD COMMAND fragbake manual > ${generated}/fragbake.1 VERBATIM)
  install(FILES ${generated}/fragbake.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

# Under share/, because a project that enables no language does not search lib/<architecture>.
write_basic_package_version_file(${generated}/fragbake-config-version.cmake
  COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(EXPORT fragbake-targets NAMESPACE fragbake:: DESTINATION ${data}/cmake/fragbake)
install(FILES tools/cmake/fragbake-config.cmake ${generated}/fragbake-config-version.cmake
  DESTINATION ${data}/cmake/fragbake)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/debian-layout.cmake)
set(CPACK_PACKAGE_CONTACT "The fragbake developers" CACHE STRING "The maintainer that the .deb names")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "batch image post-processor for game art")
set(CPACK_PACKAGE_DESCRIPTION "${PROJECT_DESCRIPTION}.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# libEGL and its software driver are opened at run time, where dpkg-shlibdeps cannot see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libegl1, libegl-mesa0, libgl1-mesa-dri")
include(CPack)
