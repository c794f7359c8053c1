# Run by CPack. Programs that link the static libraries need the -dev packages that Calque was built
# with, which are those that own its pkg-config files.
if(CPACK_GENERATOR STREQUAL "DEB" AND CPACK_CALQUE_LIBRARIES)
  execute_process(COMMAND pkg-config --path ${CPACK_CALQUE_LIBRARIES}
                  OUTPUT_VARIABLE pc_files OUTPUT_STRIP_TRAILING_WHITESPACE
                  COMMAND_ERROR_IS_FATAL ANY)
  string(REPLACE "\n" ";" pc_files "${pc_files}")
  execute_process(COMMAND dpkg-query --search ${pc_files}
                  OUTPUT_VARIABLE owners OUTPUT_STRIP_TRAILING_WHITESPACE
                  COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX REPLACE ":[^\n]*\n?" ";" owners "${owners}")
  set(owners ${owners} pkg-config)
  list(REMOVE_DUPLICATES owners)
  list(JOIN owners ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
endif()
