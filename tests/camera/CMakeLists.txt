calque_tests(camera SOURCES follower_test.cpp views_test.cpp LINK calque::cpu)
