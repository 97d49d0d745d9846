#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace carom::detail {

/// Numbers the species from 1 as they first appear. No species is 0.
class SpeciesNames {
 public:
  SpeciesNames() = default;
  /// Numbers them from 0, and no species like any other.
  explicit SpeciesNames(std::nullopt_t /*none*/) { names_.clear(); }

  std::uint32_t number_of(const std::string& name) {
    if (name.empty() && !names_.empty() && names_[0].empty()) return 0;
    const auto [entry, is_new] = numbers_.try_emplace(name, static_cast<std::uint32_t>(names_.size()));
    if (is_new) names_.push_back(name);
    return entry->second;
  }

  /// By number.
  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }

 private:
  std::vector<std::string> names_{""};
  std::map<std::string, std::uint32_t> numbers_;
};

}  // namespace carom::detail
