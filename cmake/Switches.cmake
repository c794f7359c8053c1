# The optional libraries. Calque's own build and the one in libraries/ read the same switches.
# A native build has all of them, and a build with one of toolchains/ only those that it asks for.
set(calque_switch_definitions "")

# Declares the option CALQUE_<name> for some libraries. C++ sees it as CALQUE_WITH_<name>, 0 or 1.
macro(calque_switch name description)
  if(CALQUE_PLATFORM)
    option(CALQUE_${name} "${description}" OFF)
  else()
    option(CALQUE_${name} "${description}" ON)
  endif()
  list(APPEND calque_switch_definitions CALQUE_WITH_${name}=$<BOOL:${CALQUE_${name}}>)
  foreach(library IN ITEMS ${ARGN})
    set(calque_switch_of_${library} CALQUE_${name})
  endforeach()
endmacro()

calque_switch(JPEG "Read and write JPEG images" libjpeg)
calque_switch(WEBP "Read and write WebP images" libwebp libwebpdemux)
calque_switch(ZSTD "Read Tiled layers that are compressed with Zstandard" libzstd)
calque_switch(PCRE2 "Read the file name patterns of Tiled worlds" libpcre2-8)
calque_switch(FONTCONFIG "Find the fonts that are installed on the system" fontconfig)
