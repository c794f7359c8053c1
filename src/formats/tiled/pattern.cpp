#include "formats/tiled/pattern.hpp"

#if CALQUE_WITH_PCRE2
#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#undef PCRE2_CODE_UNIT_WIDTH
#endif

#include "core/parse.hpp"

namespace calque::detail::tiled {

#if CALQUE_WITH_PCRE2

namespace {

class Pattern {
 public:
  explicit Pattern(const Node& regexp) : node_(regexp) {
    const std::string_view text = regexp.text("()");
    int error = 0;
    PCRE2_SIZE offset = 0;
    code_.reset(pcre2_compile_8(units(text), text.size(), PCRE2_UTF, &error, &offset, nullptr));
    if (!match_ || !context_) throw std::bad_alloc();
    pcre2_set_match_limit_8(context_.get(), 100'000);
  }

  std::uint32_t group_count() const {
    std::uint32_t groups = 0;
    if (code_) pcre2_pattern_info_8(code_.get(), PCRE2_INFO_CAPTURECOUNT, &groups);
    return groups;
  }

  std::optional<GridPoint> match(std::string_view name) const {
    const int result =
        pcre2_match_8(code_.get(), units(name), name.size(), 0, 0, match_.get(), context_.get());
    if (result == PCRE2_ERROR_MATCHLIMIT) {
      node_.reject("this takes too long to match against " + quote(name), ErrorCode::limit);
    }
    if (result != 3) return {};
    const PCRE2_SIZE* ends = pcre2_get_ovector_pointer_8(match_.get());
    const auto group = [&](std::size_t i) {
      if (ends[2 * i] > name.size()) return 0;
      const auto number = parse_number(name.substr(ends[2 * i], ends[2 * i + 1] - ends[2 * i]));
      return static_cast<int>(std::clamp(number.value_or(0), -1e9, 1e9));
    };
    return GridPoint{group(1), group(2)};
  }

 private:
  template <class Object>
  using Owned = std::unique_ptr<Object, void (*)(Object*)>;

  static PCRE2_SPTR8 units(std::string_view text) {
    return reinterpret_cast<PCRE2_SPTR8>(text.data());
  }

  Node node_;
  Owned<pcre2_code_8> code_{nullptr, pcre2_code_free_8};
  Owned<pcre2_match_data_8> match_{pcre2_match_data_create_8(3, nullptr), pcre2_match_data_free_8};
  Owned<pcre2_match_context_8> context_{pcre2_match_context_create_8(nullptr),
                                        pcre2_match_context_free_8};
};

}  // namespace

NameMatcher compile_pattern(const Node& regexp) {
  const auto pattern = std::make_shared<Pattern>(regexp);
  if (pattern->group_count() != 2) return {};
  return [pattern](std::string_view name) { return pattern->match(name); };
}

#else

NameMatcher compile_pattern(const Node& regexp) {
  regexp.reject("a pattern needs a Calque built with -DCALQUE_PCRE2=ON; or list the world's maps",
                ErrorCode::unavailable);
}

#endif

}  // namespace calque::detail::tiled
