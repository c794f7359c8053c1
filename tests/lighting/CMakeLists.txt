calque_tests(lighting
  SOURCES
    edges_test.cpp
    lights_test.cpp
    shadows_test.cpp
    sight_test.cpp
  LINK calque::lighting calque::cpu)
