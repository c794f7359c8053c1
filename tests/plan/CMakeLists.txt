calque_tests(plan SOURCES plan_test.cpp LINK calque::plan test_reference)
