#include "cpu/sprite_lister.hpp"

#include <algorithm>

#include "plan/placing.hpp"

namespace calque::detail {

namespace {

bool is_upright_tile(const SpriteRecord& sprite) {
  return sprite.picture == PictureSource::sheet && !sprite.hidden && sprite.degrees == 0 &&
         sprite.flash == 0;
}

}  // namespace

inline std::uint64_t SpriteLister::Kind::hash() const {
  const auto shape = static_cast<unsigned>(size.width << 8 ^ size.height << 20);
  return hash_more(tiles, std::uint64_t{shape | static_cast<unsigned>(flip)} << 24);
}

bool SpriteLister::suits(const Draw& draw) {
  const DrawState& state = draw.state;
  return draw.sprites() != nullptr && !state.effect && state.tint == opaque_white &&
         state.flash == 0 &&
         std::ranges::none_of(draw.sprites()->pages,
                              [](const Shared<SpritePage>& page) { return page->has_effects; });
}

HWY_NOINLINE HWY_FLATTEN std::optional<std::uint32_t> SpriteLister::look_up(
    const Draw& draw, const SpritePage& page, std::size_t slot, PieceList& pieces) const {
  const std::size_t before = pieces.size();
  if (const std::optional<Placed> placed = place_sprite(*draw.sprites(), page, slot, time_))
    project(*placed, draw.state, area_, [&](const Quad& quad) { pieces.add(quad, draw.state); });
  return pieces.size() != before ? pieces.latest_shared_style() : std::nullopt;
}

HWY_FLATTEN void SpriteLister::add(const Draw& draw, Micros time, const Rect& view,
                                   PieceList& pieces) {
  const DrawState& state = draw.state;
  const Rect area = intersect(view, state.clip);
  if (area.empty()) return;
  const bool is_clipped = area != view;
  const bool may_hide = state.blend == Blend::normal;
  const std::uint64_t serial = ++draw_count_;

  time_ = time;
  area_ = area;
  for (const Shared<SpritePage>& shared : draw.sprites()->pages) {
    const SpritePage& page = *shared;
    for (std::size_t slot = 0, count = page.records.size(); slot < count; ++slot) {
      const SpriteRecord& sprite = page.records[slot];
      if (!is_upright_tile(sprite)) [[unlikely]] {
        look_up(draw, page, slot, pieces);
        continue;
      }
      project({nullptr, {}, sprite.location()}, state, area, [&](const Quad& quad) {
        const Rect& dest = quad.dest;
        const Kind kind{serial, std::bit_cast<std::uint64_t>(sprite.tiles), dest.size(),
                        sprite.flip};
        KnownKind& known = known_[kind.hash() >> (64 - known_bits)];
        if (known.kind == kind && (!is_clipped || encloses(area, dest))) [[likely]] {
          const Pixel tint = premultiplied_unless(opaque_white, sprite.tint);
          pieces.add_again(known.style, dest, tint, may_hide && alpha_of(tint) == 255);
        } else if (const auto style = look_up(draw, page, slot, pieces)) {
          known = {kind, *style};
        }
      });
    }
  }
}

}  // namespace calque::detail
