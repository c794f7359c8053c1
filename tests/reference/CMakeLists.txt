add_library(test_reference STATIC
  blending.cpp effects.cpp placing.cpp random_extras.cpp random_scene.cpp reference.cpp)
target_link_libraries(test_reference PUBLIC test_support)
# The property tests spend their time here.
target_compile_options(test_reference PRIVATE -O2)
