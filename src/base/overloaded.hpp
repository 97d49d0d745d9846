#pragma once

namespace carom::detail {

/// A visitor made of lambdas. With one for each alternative of a variant, `std::visit` stops compiling when
/// an alternative is added.
template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};

template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

}  // namespace carom::detail
