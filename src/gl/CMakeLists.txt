calque_room(gl USES core PACKAGES fmt SOURCES switched_off.cpp)
