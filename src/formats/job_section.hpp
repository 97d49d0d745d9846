#pragma once

#include <string_view>

#include "carom/files.hpp"
#include "formats/output.hpp"

// A `JobState` in JSON: a list of [name, text], with the bytes escaped as in a URL. A long value is cut into
// pieces, each under its name, to stay below the readers' limit on one value.

namespace carom::formats {

void put_job(Output& out, const JobState& job);

/// Adds one piece. Throws `Error` with the cause alone.
void add_job_piece(JobState& job, const std::string& name, std::string_view text);

}  // namespace carom::formats
