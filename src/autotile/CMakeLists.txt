# Wang sets and LDtk's rules, as part of calque::map.
target_sources(calque_map PRIVATE)
