# Calque's side of the browser benchmark. bench/browser/build configures it with the web toolchain.
cmake_minimum_required(VERSION 3.21)
project(calque_browser_bench CXX)
find_package(calque REQUIRED COMPONENTS cpu gui)

add_executable(calque exports.cpp player.cpp ../art.cpp ../scenes.cpp)
set_target_properties(calque PROPERTIES UNITY_BUILD ON)
target_compile_options(calque PRIVATE -Wall -Wextra -Werror)
target_link_libraries(calque PRIVATE calque::cpu calque::gui calque_lib::fmt)
target_link_options(calque PRIVATE
  --no-entry -sEXIT_RUNTIME=0 -sENVIRONMENT=web -sMODULARIZE -sEXPORT_NAME=createCalque
  -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sEXPORTED_RUNTIME_METHODS=ccall,HEAP32,HEAPF64)
