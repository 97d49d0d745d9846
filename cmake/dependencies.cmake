# The libraries that the files and the command line are compiled with. The system's own come first; the
# headers of a missing one are fetched.
include(FetchContent)

# carom_fetch(NAME DEBIAN_PACKAGE REPOSITORY TAG) sets `headers` to the library's include folder.
function(carom_fetch name package repository tag)
  if(NOT CAROM_FETCH_DEPENDENCIES)
    message(FATAL_ERROR "carom needs ${name}, which is missing or too old. Install it (Debian and Ubuntu: "
      "apt install ${package}), or let the build fetch it with -DCAROM_FETCH_DEPENDENCIES=ON.")
  endif()
  message(NOTICE "carom needs ${name}, which is missing or too old, so ${tag} is fetched with git from "
    "${repository}. With no network, install it instead (Debian and Ubuntu: apt install ${package}).")
  # A SOURCE_SUBDIR with no CMakeLists.txt keeps the library's own build out of ours.
  FetchContent_Declare(carom_${name} GIT_REPOSITORY ${repository} GIT_TAG ${tag} GIT_SHALLOW ON
    GIT_SUBMODULES "" SOURCE_SUBDIR include)
  FetchContent_MakeAvailable(carom_${name})
  FetchContent_GetProperties(carom_${name} SOURCE_DIR source)
  set(headers ${source}/include PARENT_SCOPE)
endfunction()

function(carom_import target headers)
  add_library(${target} INTERFACE IMPORTED)
  target_include_directories(${target} INTERFACE ${headers})
  target_compile_definitions(${target} INTERFACE ${ARGN})
endfunction()

if(NOT TARGET fmt::fmt-header-only)
  find_package(fmt 9 CONFIG QUIET)
endif()
if(NOT TARGET fmt::fmt-header-only)
  carom_fetch(fmt libfmt-dev https://github.com/fmtlib/fmt.git 11.2.0)
  carom_import(fmt::fmt-header-only ${headers} FMT_HEADER_ONLY)
  carom_import(fmt::fmt ${headers} FMT_HEADER_ONLY)
endif()

find_path(FAST_FLOAT_INCLUDE_DIR fast_float/fast_float.h)
if(NOT FAST_FLOAT_INCLUDE_DIR)
  carom_fetch(fast_float libfast-float-dev https://github.com/fastfloat/fast_float.git v6.1.6)
  set(FAST_FLOAT_INCLUDE_DIR ${headers})
endif()

find_path(RAPIDJSON_INCLUDE_DIR rapidjson/reader.h)
if(NOT RAPIDJSON_INCLUDE_DIR)
  carom_fetch(RapidJSON rapidjson-dev https://github.com/Tencent/rapidjson.git v1.1.0)
  set(RAPIDJSON_INCLUDE_DIR ${headers})
endif()

find_path(BOOST_CRC_INCLUDE_DIR boost/crc.hpp)
if(NOT BOOST_CRC_INCLUDE_DIR) # From 1.86 on, it needs no other part of Boost.
  carom_fetch(boost_crc libboost-dev https://github.com/boostorg/crc.git boost-1.87.0)
  set(BOOST_CRC_INCLUDE_DIR ${headers})
endif()

if(CAROM_BUILD_APPS AND NOT TARGET CLI11::CLI11)
  find_package(CLI11 2 CONFIG QUIET)
  if(NOT TARGET CLI11::CLI11)
    carom_fetch(CLI11 libcli11-dev https://github.com/CLIUtils/CLI11.git v2.4.2)
    carom_import(CLI11::CLI11 ${headers})
  endif()
endif()
