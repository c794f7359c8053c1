# Wang sets and LDtk's rules, as part of calque::map.
target_sources(calque_map PRIVATE
  noise.cpp
  rules.cpp
  wang_brush.cpp
  wang_set.cpp)
# The noise must round as the editor's does, also where the processor can fuse a multiply and an add.
set_source_files_properties(noise.cpp TARGET_DIRECTORY calque_map
  PROPERTIES COMPILE_OPTIONS $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-ffp-contract=off>)
