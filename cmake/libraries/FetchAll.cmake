# Fetches every source into the cache, so that later builds need no network. Run it with cmake -P.
cmake_minimum_required(VERSION 3.21)
include("${CMAKE_CURRENT_LIST_DIR}/../toolchains/common.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/Fetch.cmake")

file(STRINGS "${CMAKE_CURRENT_LIST_DIR}/sources.txt" lines REGEX "^[a-z]")
foreach(line IN LISTS lines)
  string(REGEX MATCH "^[^ ]+" name "${line}")
  fetch(${name})
endforeach()
