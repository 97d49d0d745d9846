#pragma once

#include <filesystem>
#include <span>

#include "carom/world.hpp"

namespace carom::cli {

/// As CSV, with the columns of the event log where they apply.
void write_forces(const std::filesystem::path& path, std::span<const ContactForce> forces);

}  // namespace carom::cli
