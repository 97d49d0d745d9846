carom_layer(base huge_vector.cpp pages.cpp random.cpp)
