carom_layer(measure
  archive.cpp census.cpp chambers.cpp gauge.cpp meter.cpp
  psi6.cpp series.cpp structure.cpp survey.cpp theory.cpp velocities.cpp
  geometry/capsule.cpp geometry/free_space.cpp geometry/gap_map.cpp geometry/region.cpp
  USES carom_world)
