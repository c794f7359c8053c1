calque_tests(gl
  LINK calque::gl
  SOURCES
    embedding_test.cpp
    host.cpp
    retention_test.cpp
    shelves_test.cpp)
