calque_tests(text SOURCES font_test.cpp text_test.cpp LINK calque::text calque::cpu)
