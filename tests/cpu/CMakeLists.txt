calque_tests(cpu
  SOURCES
    property_test.cpp
    renderer_test.cpp
  LINK calque::cpu test_reference PkgConfig::calque_libhwy)

# Replaces operator new, so it is a program of its own.
calque_tests(allocation SOURCES allocation_test.cpp LINK calque::cpu test_reference)
