#pragma once

#include <string_view>
#include <vector>

namespace calque::detail {

/// Where Unicode's rules let a line end, given the first character of each cluster of a paragraph.
/// Says for each cluster whether a line may end after it.
std::vector<bool> find_line_breaks(std::u32string_view cluster_bases);

}  // namespace calque::detail
