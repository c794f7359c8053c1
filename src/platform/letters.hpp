#pragma once

namespace calque::detail {

/// In any script, whatever the program's locale.
char32_t upper_case(char32_t letter);

}  // namespace calque::detail
