#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "carom/world.hpp"

namespace carom::formats {

/// A ball as a trajectory shows it.
struct FrameBall : Ball {
  BallId id = 0;
  /// Table widths and heights to add to the position, for the path as if a periodic table had no edges.
  std::array<std::int32_t, 2> image{};
};

/// A world at one moment, ball by ball in the order of the ids.
class Frame {
 public:
  explicit Frame(const World& source);

  [[nodiscard]] std::size_t size() const { return handles_.size(); }
  [[nodiscard]] bool has_spin() const { return world.cloth().has_value(); }
  [[nodiscard]] FrameBall operator[](std::size_t index) const;

  const World& world;

 private:
  std::vector<BallHandle> handles_;
  std::vector<Vec2> unwrapped_;  ///< Empty unless the table is periodic.
};

/// Numbers the species from 0 in the order of their first appearance in a trajectory.
class SpeciesNumbers {
 public:
  std::uint32_t operator()(const std::string& species) {
    return numbers_.try_emplace(species, static_cast<std::uint32_t>(numbers_.size())).first->second;
  }
  [[nodiscard]] const std::map<std::string, std::uint32_t>& all() const { return numbers_; }

 private:
  std::map<std::string, std::uint32_t> numbers_;
};

std::string xyz_frame(const Frame& frame);
/// `number` counts the frames of the file from 0.
std::string lammps_frame(const Frame& frame, std::uint64_t number, SpeciesNumbers& species);
std::string csv_frame(const Frame& frame, std::uint64_t number);

/// Stand for no species, colour or restitution in extended XYZ, where no word may be empty.
inline constexpr std::string_view no_label = "-";
inline constexpr double no_restitution = -1;

}  // namespace carom::formats
