add_subdirectory(core)
add_subdirectory(plan)
add_subdirectory(codec)
add_subdirectory(gl)
