# A game as someone else would write it. The tests copy it out of the checkout and add its assets.
cmake_minimum_required(VERSION 3.21)
project(visitor LANGUAGES CXX)

find_package(calque REQUIRED)
calque_add_game(visitor SOURCES main.cpp ASSETS assets TITLE "</title><b>Visitor & \"co\"")
