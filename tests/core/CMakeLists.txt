calque_tests(core
  SOURCES
    contract_test.cpp
    layers_test.cpp
    misuse_test.cpp
  LINK calque::core test_reference)
