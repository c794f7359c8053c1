calque_tests(map
  SOURCES
    collision_test.cpp
    drawing_test.cpp
    faults_test.cpp
    fixture.cpp
    ldtk_test.cpp
    query_test.cpp
    tiled_test.cpp
  LINK calque::map back_ends)
target_compile_definitions(map_tests PRIVATE CALQUE_TEXT=$<BOOL:${CALQUE_TEXT}>)
