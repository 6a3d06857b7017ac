# Run by CPack on the staged files, to meet the conventions of Debian's /usr.
if(CPACK_GENERATOR STREQUAL DEB)
  set(share "${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}/share")
  file(RENAME "${share}/zsh/site-functions" "${share}/zsh/vendor-completions")
  if(EXISTS "${share}/man/man1/fragbake.1")
    execute_process(COMMAND gzip -9n "${share}/man/man1/fragbake.1" COMMAND_ERROR_IS_FATAL ANY)
  endif()
endif()
