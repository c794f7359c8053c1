# A template for a new game: copy this folder, then `cmake -B build && cmake --build build`, or
# `./dev ship web FOLDER` from Calque's checkout.
cmake_minimum_required(VERSION 3.21)
project(walk LANGUAGES CXX)

find_package(calque REQUIRED)
calque_add_game(walk SOURCES main.cpp ASSETS assets AS assets/walk)

install(TARGETS walk DESTINATION bin)
install(DIRECTORY assets/ DESTINATION bin/assets/walk)
