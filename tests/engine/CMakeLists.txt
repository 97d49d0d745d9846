find_package(nlohmann_json 3.11 CONFIG REQUIRED)

add_library(test_scenes OBJECT ../support/random_scenes.cpp)
carom_configure(test_scenes)
target_include_directories(test_scenes PRIVATE ..)

carom_test(engine accuracy_test.cpp cloth_test.cpp contract_test.cpp gravity_test.cpp roots_test.cpp lab_test.cpp stops_test.cpp world_test.cpp
  USES test_scenes carom_world nlohmann_json::nlohmann_json)
carom_test(threads threads_test.cpp USES carom_measure carom_scene)
carom_test(pinned pinned_test.cpp USES test_scenes carom_world)
