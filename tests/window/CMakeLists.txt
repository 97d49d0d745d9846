if(NOT TARGET carom_window)
  return()
endif()
find_package(SDL2 CONFIG REQUIRED)
# ./dev sanitize runs the suites whose names begin with Window under ThreadSanitizer.
carom_test(window viewer_test.cpp window_test.cpp USES carom_window carom_presets SDL2::SDL2)

add_test(NAME window.xvfb COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_window.py)
set_tests_properties(window.xvfb PROPERTIES
  ENVIRONMENT "CAROM=$<TARGET_FILE:carom_cli>;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/render" TIMEOUT 900)
