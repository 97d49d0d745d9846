carom_layer(physics
  impacts/curved_collision.cpp impacts/friction.cpp paths/cloth.cpp paths/gravity.cpp paths/roots.cpp
  USES carom_base)
