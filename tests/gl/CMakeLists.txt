calque_tests(gl
  LINK calque::cpu calque::gl test_reference
  SOURCES
    embedding_test.cpp
    host.cpp
    property_test.cpp
    retention_test.cpp
    shelves_test.cpp)
