carom_layer(render
  coloring.cpp draw_pool.cpp draw_table.cpp draw_world.cpp moment.cpp picture.cpp process.cpp raster.cpp scales.cpp svg.cpp
  text.cpp theme.cpp trails.cpp video.cpp
  USES carom_formats carom_measure)
target_link_libraries(carom_render PRIVATE ${carom_fmt})

find_package(PkgConfig QUIET)
if(CAROM_WITH_CAIRO AND PkgConfig_FOUND)
  pkg_check_modules(cairo QUIET IMPORTED_TARGET GLOBAL cairo)
endif()
if(TARGET PkgConfig::cairo)
  carom_layer(paint paint.cpp USES carom_render)
  target_link_libraries(carom_paint PRIVATE PkgConfig::cairo)
else()
  message(STATUS "Building without cairo (libcairo2-dev), so without carom render and carom view")
endif()

carom_layer(plot plot.cpp plot_drawing.cpp plot_scale.cpp USES carom_render)
target_link_libraries(carom_plot PRIVATE ${carom_fmt} ${CMAKE_DL_LIBS})
target_compile_options(carom_plot PRIVATE $<$<CONFIG:Release>:-O1>) # Nothing here is hot.

if(TARGET carom_paint)
  add_library(carom-png MODULE plot_png.cpp)
  carom_configure(carom-png)
  set_target_properties(carom-png PROPERTIES PREFIX "" SUFFIX .so LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_link_libraries(carom-png PRIVATE carom_paint PkgConfig::cairo)
  add_dependencies(carom_plot carom-png)
endif()
