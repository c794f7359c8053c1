include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/calque)
get_property(rooms GLOBAL PROPERTY CALQUE_ROOMS)
get_property(usual_rooms GLOBAL PROPERTY CALQUE_USUAL_ROOMS)

install(DIRECTORY include/calque TYPE INCLUDE)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/calque RENAME copyright)

# calque_find_library and calque_add_game, with the notices that a shipped game carries.
install(FILES cmake/Libraries.cmake cmake/Game.cmake DESTINATION ${package_dir})
install(DIRECTORY cmake/find cmake/game DESTINATION ${package_dir} PATTERN __pycache__ EXCLUDE)
get_property(notices GLOBAL PROPERTY CALQUE_NOTICES)
set(notices_text "")
foreach(notice IN LISTS notices)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${notice})
  file(READ ${notice} text)
  string(APPEND notices_text "${text}\n")
endforeach()
file(WRITE ${PROJECT_BINARY_DIR}/notices.txt "${notices_text}")
install(FILES ${PROJECT_BINARY_DIR}/notices.txt DESTINATION ${package_dir})

# Each room is exported by itself, so that a program which asks for some components does not need
# the libraries of the others.
foreach(room IN LISTS rooms ITEMS calque)
  install(TARGETS calque_${room} EXPORT calque-${room}
          INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT calque-${room} NAMESPACE calque:: DESTINATION ${package_dir}/${room})
endforeach()

# What a program needs besides Calque. Shared libraries bring theirs along.
set(room_table "")
set(needed_packages "")
foreach(room IN LISTS rooms)
  get_target_property(uses calque_${room} CALQUE_USES)
  get_target_property(packages calque_${room} CALQUE_PACKAGES)
  get_target_property(type calque_${room} TYPE)
  if(type STREQUAL "SHARED_LIBRARY")
    set(packages "")
  endif()
  if(room IN_LIST usual_rooms)
    list(APPEND needed_packages ${packages})
  endif()
  string(APPEND room_table "set(_calque_${room}_uses ${uses})\n"
                           "set(_calque_${room}_packages ${packages})\n")
endforeach()
list(REMOVE_DUPLICATES needed_packages)

# What find_package may be asked for: not the back ends' common part, nor a gl that only refuses.
set(components ${rooms})
list(REMOVE_ITEM components plan)
if(NOT CALQUE_OPENGL)
  list(REMOVE_ITEM components gl)
endif()
list(JOIN components " " component_names)

configure_file(cmake/calque-config.cmake.in calque-config.cmake @ONLY)
write_basic_package_version_file(calque-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/calque-config.cmake
              ${PROJECT_BINARY_DIR}/calque-config-version.cmake
        DESTINATION ${package_dir})

# Puts a room on the list `link_order`, ahead of every room that it uses.
function(calque_order_room room)
  if(NOT calque_${room} IN_LIST link_order)
    get_target_property(uses calque_${room} CALQUE_USES)
    foreach(used IN LISTS uses)
      calque_order_room(${used})
    endforeach()
    set(link_order calque_${room} ${link_order} PARENT_SCOPE)
  endif()
endfunction()

set(link_order "")
foreach(room IN LISTS usual_rooms)
  calque_order_room(${room})
endforeach()
list(APPEND link_order ${CMAKE_DL_LIBS})
list(JOIN link_order " -l" pc_libraries)
list(JOIN needed_packages " " pc_requires)
file(RELATIVE_PATH pc_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
     ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/calque.pc.in calque.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/calque.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
