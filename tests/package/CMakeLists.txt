# Installs this build under a temporary prefix, and uses it from there as a program would.
add_test(NAME Package.ProgramsBuildAgainstTheInstalledLibrary
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/use-installed ${PROJECT_BINARY_DIR})
set_tests_properties(Package.ProgramsBuildAgainstTheInstalledLibrary PROPERTIES
  LABELS "package;plain"
  TIMEOUT 600
  ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER};CXXFLAGS=${CMAKE_CXX_FLAGS};LDFLAGS=${CMAKE_EXE_LINKER_FLAGS}")
