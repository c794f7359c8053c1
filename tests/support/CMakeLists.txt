add_library(test_support STATIC pictures.cpp scratch.cpp)
target_include_directories(test_support PUBLIC ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(test_support PUBLIC calque::core GTest::gtest PkgConfig::calque_fmt)
