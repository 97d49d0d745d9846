#pragma once

#include "engine/contact/cluster.hpp"

namespace carom::detail {

/// The contacts that bear weight at present, in the order of `World::contact_forces`. Balls are given by
/// slots.
std::vector<ContactForce> find_forces(const Motion& motion, const Neighbourhood& neighbourhood);

}  // namespace carom::detail
