# Programs for the browser, built with Emscripten: WebAssembly with SIMD and exceptions, no threads.
set(CALQUE_PLATFORM web)
include("${CMAKE_CURRENT_LIST_DIR}/common.cmake")

find_program(CALQUE_EMCC emcc
  HINTS "${CALQUE_CACHE}/emscripten-4.0.9/bin" "$ENV{EMSDK}/upstream/emscripten")
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES CALQUE_EMCC)
if(NOT CALQUE_EMCC)
  message(FATAL_ERROR " calque: a web build needs Emscripten 4's emcc on the PATH.")
endif()
get_filename_component(emcc_folder "${CALQUE_EMCC}" DIRECTORY)
find_program(CALQUE_NODE node HINTS "${emcc_folder}")
set(CMAKE_CROSSCOMPILING_EMULATOR "${CALQUE_NODE}")

get_filename_component(emscripten "${CALQUE_EMCC}" REALPATH)
get_filename_component(emscripten "${emscripten}" DIRECTORY)
include("${emscripten}/cmake/Modules/Platform/Emscripten.cmake" OPTIONAL)
if(NOT EMSCRIPTEN_VERSION VERSION_GREATER_EQUAL 4)
  message(FATAL_ERROR " calque: a web build needs Emscripten 4, and ${CALQUE_EMCC} is older.")
endif()
list(PREPEND CMAKE_FIND_ROOT_PATH "${CALQUE_PREFIX}")

# C needs the exception flag too: it decides how libpng's and FreeType's longjmp is compiled.
set(CMAKE_C_FLAGS_INIT "-fwasm-exceptions -msimd128")
# This libc++ hides std::stop_token and std::jthread, which are C++20, behind a definition.
set(CMAKE_CXX_FLAGS_INIT "${CMAKE_C_FLAGS_INIT} -D_LIBCPP_ENABLE_EXPERIMENTAL")
set(CMAKE_EXE_LINKER_FLAGS_INIT
    "-sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sSTACK_SIZE=4MB -sEXIT_RUNTIME")
# A higher level at link time runs Binaryen, and conda-forge's is too old for this Emscripten. The
# code itself is still compiled with -O2.
set(CMAKE_EXE_LINKER_FLAGS_RELEASE_INIT "-O1 -sASSERTIONS=0")
