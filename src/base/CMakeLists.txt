carom_layer(base huge_vector.cpp random.cpp)
