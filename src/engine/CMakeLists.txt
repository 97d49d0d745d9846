carom_layer(engine
  advance.cpp blocks.cpp calendar.cpp cells.cpp checks.cpp checks_forces.cpp checks_surroundings.cpp crew.cpp curved_loop.cpp
  engine_bounces.cpp engine_edits.cpp engine_runs.cpp engine_searches.cpp grid.cpp huge_vector.cpp jam.cpp kernel.cpp
  layout.cpp motion.cpp obstacle_grid.cpp obstacle_set.cpp overlap_index.cpp pacer.cpp pages.cpp resume.cpp
  resume_checks.cpp roster.cpp shadows.cpp stride.cpp tile.cpp tiling.cpp tuner.cpp world.cpp world_access.cpp
  world_casts.cpp world_edits.cpp world_reads.cpp world_setup.cpp
  USES carom_physics)
target_compile_definitions(carom_engine PRIVATE CAROM_VERSION="${PROJECT_VERSION}")

if(CAROM_WITH_OPENMP AND NOT EMSCRIPTEN)
  find_package(OpenMP COMPONENTS CXX)
endif()
if(CAROM_WITH_OPENMP AND OpenMP_CXX_FOUND)
  target_link_libraries(carom_engine PRIVATE OpenMP::OpenMP_CXX)
  set_property(GLOBAL PROPERTY carom_uses_openmp ON)
endif()

if(EMSCRIPTEN)
  target_sources(carom_engine PRIVATE kernel_wasm.cpp)
else()
  target_sources(carom_engine PRIVATE kernel_portable.cpp)
endif()
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND NOT EMSCRIPTEN)
  target_sources(carom_engine PRIVATE kernel_avx2.cpp kernel_avx512.cpp)
  target_compile_definitions(carom_engine PRIVATE CAROM_X86_KERNELS)
endif()
set(kernels kernel_portable.cpp kernel_avx2.cpp kernel_avx512.cpp kernel_wasm.cpp)
set_property(SOURCE ${kernels} PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
set_property(SOURCE ${kernels} PROPERTY COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
