# Programs for any Linux: all but the C library is linked in.
set(CALQUE_PLATFORM linux)
include("${CMAKE_CURRENT_LIST_DIR}/common.cmake")

set(CMAKE_C_FLAGS_INIT "-ffunction-sections -fdata-sections")
set(CMAKE_CXX_FLAGS_INIT "${CMAKE_C_FLAGS_INIT}")
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static-libstdc++ -static-libgcc -Wl,--gc-sections,--as-needed")
set(CMAKE_EXE_LINKER_FLAGS_RELEASE_INIT "-s")
