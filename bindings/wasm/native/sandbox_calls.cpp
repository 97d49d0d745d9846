// Bulk reads that only the browser sandbox needs.

#include "call.hpp"

namespace carom::wasm {
namespace {

std::string fixed_flags(Call& call) {
  std::string flags;
  for (const Ball& ball : call.world().balls()) flags += ball.fixed ? '\1' : '\0';
  return flags;
}

std::string spin_energies(Call& call) {
  std::vector<double> energies;
  for (const Ball& ball : call.world().balls()) energies.push_back(spin_energy(ball));
  return bytes_of(energies);
}

}  // namespace

void add_sandbox_calls(Operations& operations) {
  operations.insert({{"fixed_flags", fixed_flags}, {"spin_energies", spin_energies}});
}

}  // namespace carom::wasm
