cmake_minimum_required(VERSION 3.21)
project(listener LANGUAGES CXX)

find_package(calque REQUIRED)
calque_add_game(listener SOURCES main.cpp)
