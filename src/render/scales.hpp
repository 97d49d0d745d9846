#pragma once

#include <initializer_list>

namespace carom::render {

/// The least of the steps, times a power of ten, that is not under `value`.
double round_up(double value, std::initializer_list<double> steps = {1, 2, 5});

}  // namespace carom::render
