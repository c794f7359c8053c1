include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/calque)
get_property(rooms GLOBAL PROPERTY CALQUE_ROOMS)

# Each room is exported by itself, so that a program which asks for some components does not need
# the libraries of the others.
set(room_table "")
foreach(room IN LISTS rooms ITEMS calque)
  install(TARGETS calque_${room} EXPORT calque-${room})
  install(EXPORT calque-${room} NAMESPACE calque:: DESTINATION ${package_dir}/${room})
endforeach()
foreach(room IN LISTS rooms)
  get_target_property(uses calque_${room} CALQUE_USES)
  get_target_property(packages calque_${room} CALQUE_PACKAGES)
  if(BUILD_SHARED_LIBS)
    set(packages "")
  endif()
  string(APPEND room_table "set(_calque_${room}_uses ${uses})\n"
                           "set(_calque_${room}_packages ${packages})\n")
endforeach()

configure_file(cmake/calque-config.cmake.in calque-config.cmake @ONLY)
write_basic_package_version_file(calque-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/calque-config.cmake
              ${PROJECT_BINARY_DIR}/calque-config-version.cmake
        DESTINATION ${package_dir})
install(DIRECTORY include/calque TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)
