calque_tests(scenario SOURCES back_ends.cpp drawing_test.cpp LINK calque::cpu)
