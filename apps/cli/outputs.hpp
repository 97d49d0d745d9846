#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace carom::cli {

/// A file that a command is going to write.
struct Output {
  std::string option;  ///< The one that named it.
  std::filesystem::path path;
  std::vector<std::string> extensions;  ///< Those allowed, in lower case. "" allows a name without one.
  bool may_replace_input = false;
};

/// Finds out, before any long work, that each output can be written and harms no other, nor the input or
/// standard output. Changes no file.
void check_outputs(const std::vector<Output>& outputs, const std::optional<std::filesystem::path>& input);

/// The extensions under which a scene can be saved.
std::vector<std::string> scene_extensions();

/// In lower case.
std::string extension_of(const std::filesystem::path& path);
bool is_csv(const std::filesystem::path& path);

}  // namespace carom::cli
