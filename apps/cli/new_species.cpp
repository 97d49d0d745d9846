#include "cli/new_species.hpp"

#include <algorithm>

#include "carom/error.hpp"
#include "carom/text.hpp"

namespace carom::cli {
namespace {

/// Makes the list one value for each species, unless it is empty.
template <typename Value>
void stretch(std::vector<Value>& list, std::size_t species, const std::string& option) {
  if (list.size() == 1) list.assign(species, Value(list.front()));
  if (list.empty() || list.size() == species) return;
  throw Error(option + " has " + std::to_string(list.size()) + " values, but there are " +
              std::to_string(species) + " species; give a value for each");
}

/// A to Z, then AA, AB and so on.
std::string letters(std::size_t index) {
  return (index < 26 ? "" : letters(index / 26 - 1)) + static_cast<char>('A' + index % 26);
}

/// Shares out a single number of balls; the first species get what is left over.
void share_balls(std::vector<std::uint64_t>& balls, std::size_t species) {
  if (balls.size() > 1) return;
  const std::uint64_t total = balls.empty() ? Gas{}.balls : balls.front();
  if (total < species) {
    throw Error("--balls " + std::to_string(total) + " leaves a species with no ball; ask for " +
                std::to_string(species) + " or more");
  }
  balls.assign(species, total / species);
  for (std::size_t i = 0; i < total % species; ++i) ++balls[i];
}

}  // namespace

std::vector<Component> species_of(SpeciesLists lists) {
  std::size_t count = std::max({lists.names.size(), lists.balls.size(), lists.radius.size(),
                                lists.mass.size(), lists.color.size(), lists.temperature.size()});
  if (count <= 1 && lists.radius.empty() && lists.names.empty()) {
    // The usual mixture of studies of jamming, as it does not crystallise.
    lists.radius = {{0.5, 0.5}, {0.7, 0.7}};
    count = 2;
  }
  share_balls(lists.balls, count);
  stretch(lists.names, count, "--species");
  stretch(lists.balls, count, "--balls");
  stretch(lists.radius, count, "--radius");
  stretch(lists.mass, count, "--mass");
  stretch(lists.color, count, "--color");
  stretch(lists.temperature, count, "--temperature");

  std::vector<Component> all(count);
  for (std::size_t i = 0; i < count; ++i) {
    Component& species = all[i];
    species.name = !lists.names.empty() ? lists.names[i] : count > 1 ? letters(i) : "";
    species.balls = lists.balls[i];
    if (!lists.radius.empty()) species.radius = lists.radius[i];
    if (!lists.color.empty()) species.color = lists.color[i];
    if (!lists.temperature.empty()) species.temperature = lists.temperature[i];
    if (lists.mass.empty()) continue;
    if (lists.mass[i].min != lists.mass[i].max) {
      throw Error("--mass: a species has one mass, not a range; list one for each, such as 1,10");
    }
    species.mass = lists.mass[i].min;
  }
  return all;
}

std::string parse_name(std::string_view text) {
  if (text.empty() || printable(text) != text) {
    throw Error(quote(text) + " is not a name of plain text, such as argon");
  }
  return std::string(text);
}

}  // namespace carom::cli
