carom_layer(validate checks.cpp checks_surroundings.cpp resume_checks.cpp USES carom_engine)
