#pragma once

namespace calque::detail {

/// Lambdas as one visitor for std::visit, which fails to compile until every kind has its own.
template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

}  // namespace calque::detail
