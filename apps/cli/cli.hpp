#pragma once

#include <string>
#include <vector>

#include "cli/graphics.hpp"

namespace carom::cli {

/// Does what `carom ARGUMENTS...` asks and gives the exit status. Errors are printed, not thrown, and the
/// signal handlers of the process are put back afterwards.
int execute(const std::vector<std::string>& arguments, const Graphics& graphics);

}  // namespace carom::cli
