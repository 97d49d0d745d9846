carom_layer(measure
  archive.cpp census.cpp displacement.cpp gauge.cpp instruments.cpp meter.cpp point_tree.cpp pressure.cpp psi6.cpp
  series.cpp structure.cpp theory.cpp velocities.cpp
  USES carom_world)
