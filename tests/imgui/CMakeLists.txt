calque_tests(imgui SOURCES imgui_test.cpp LINK calque::imgui calque::cpu)
