# A user's project. It fetches carom if given a git URL, and else finds the installed package.
cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES CXX)

if(CAROM_URL)
  include(FetchContent)
  FetchContent_Declare(carom GIT_REPOSITORY ${CAROM_URL} GIT_TAG main)
  FetchContent_MakeAvailable(carom)
else()
  find_package(carom 0.1 REQUIRED)
endif()

add_executable(state_hash state_hash.cpp)
target_link_libraries(state_hash PRIVATE carom::carom)

if(TARGET carom::paint)
  add_executable(picture picture.cpp)
  target_link_libraries(picture PRIVATE carom::paint)
endif()
