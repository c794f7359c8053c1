# Run by CPack on the files that it is about to pack. Debian keeps manual pages compressed.
file(GLOB_RECURSE manuals ${CPACK_TEMPORARY_DIRECTORY}/*.1)
list(FILTER manuals INCLUDE REGEX "/man1/[^/]*$")
if(manuals)
  execute_process(COMMAND gzip -9 --no-name ${manuals} COMMAND_ERROR_IS_FATAL ANY)
endif()
