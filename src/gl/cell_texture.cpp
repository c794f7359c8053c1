#include "gl/cell_texture.hpp"

#include <algorithm>
#include <bit>

#include "plan/cell_walk.hpp"

namespace calque::detail::gl {

namespace {

struct CellFormat {
  GLint stored;
  GLenum given;
};

CellFormat format_with(std::size_t channels) {
  if (channels == 1) return {GL_R32I, GL_RED_INTEGER};
  return channels == 2 ? CellFormat{GL_RG32I, GL_RG_INTEGER}
                       : CellFormat{GL_RGBA32I, GL_RGBA_INTEGER};
}

}  // namespace

int CellTexture::Slot::filled_in(const Rect& cells) const {
  const auto before = [&](int x, int y) {
    return filled[static_cast<std::size_t>(y)][static_cast<std::size_t>(x)];
  };
  return before(cells.right(), cells.bottom()) - before(cells.x, cells.bottom()) -
         before(cells.right(), cells.y) + before(cells.x, cells.y);
}

CellTexture::CellTexture(Context& gl, Atlas& atlas, std::span<const Draw> layers, TileFormat format)
    : gl_(&gl), channels_(std::bit_ceil(layers.size())) {
  for (const Draw& layer : layers) caches_.emplace_back(atlas, *layer.tiles(), format);
}

Size CellTexture::size_for(Size cells) {
  const auto length = [](int count) {
    const auto pages = static_cast<unsigned>((count + 2 * side - 2) / side);
    return static_cast<int>(std::bit_ceil(pages)) * side;
  };
  return {length(cells.width), length(cells.height)};
}

bool CellTexture::abandoned() const {
  return std::ranges::any_of(caches_,
                             [](const TileCache& cache) { return cache.tileset_list().unique(); });
}

std::int64_t CellTexture::update(std::span<const Draw> layers, Micros time, Size size,
                                 const Rect& range) {
  last_used_ = gl_->frame;
  size = {std::max(size.width, size_.width), std::max(size.height, size_.height)};
  if (size != size_) resize(size);
  for (std::size_t i = 0; i < layers.size(); ++i) caches_[i].animate(*layers[i].tiles(), time);

  std::int64_t filled = 0;
  const GridPoint first = CellPage::around({range.x, range.y});
  const GridPoint last = CellPage::around({range.right() - 1, range.bottom() - 1});
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x) {
      const Rect part = intersect(range, cells_of_page({x, y}));
      filled += refresh(layers, {x, y})
                    .filled_in({part.x - x * side, part.y - y * side, part.width, part.height});
    }
  }
  return filled;
}

void CellTexture::locate(CallList& calls, const Rect& range) const {
  calls.set(Uniform::ring, range.x & (size_.width - 1), range.y & (size_.height - 1),
            size_.width - 1, size_.height - 1);
}

void CellTexture::resize(Size size) {
  Object texture = make_texture(*gl_, TextureUnit::cells, GL_TEXTURE_2D);
  const CellFormat format = format_with(channels_);
  gl_->TexImage2D(GL_TEXTURE_2D, 0, format.stored, size.width, size.height, 0, format.given, GL_INT,
                  nullptr);
  gl_->require_memory("a layer's cells");
  slots_.assign(static_cast<std::size_t>(size.width / side * (size.height / side)), {});
  texture_ = std::move(texture);
  size_ = size;
}

const CellTexture::Slot& CellTexture::refresh(std::span<const Draw> layers, GridPoint page) {
  const int columns = size_.width / side;
  const GridPoint place{page.x & (columns - 1), page.y & (size_.height / side - 1)};
  Slot& slot = slots_[static_cast<std::size_t>(place.y * columns + place.x)];
  for (std::size_t i = 0; i < layers.size(); ++i) {
    const Shared<CellPage>& current = layers[i].tiles()->cells.page(page);
    if (slot.pages[i] == current) continue;
    slot.pages[i] = current;
    slot.valid = false;
  }
  if (!slot.valid) upload(layers, slot, {place.x * side, place.y * side});
  return slot;
}

void CellTexture::upload(std::span<const Draw> layers, Slot& slot, GridPoint corner) {
  constexpr std::size_t cells = std::size_t{side} * side;
  std::array<std::int32_t, cells * max_layers> texels{};
  std::array<std::uint8_t, cells> filled{};
  for (std::size_t i = 0; i < layers.size(); ++i) {
    const TileLayerData& layer = *layers[i].tiles();
    const std::int32_t nothing = caches_[i].find(layer, 0);
    for (std::size_t cell = 0; cell < cells; ++cell) {
      const CellWord word = slot.pages[i] ? slot.pages[i]->words[cell] : 0;
      texels[cell * channels_ + i] = word != 0 ? caches_[i].find(layer, word) : nothing;
      if (word != 0) ++filled[cell];
    }
  }
  for (std::size_t y = 0; y < side; ++y) {
    int in_row = 0;
    for (std::size_t x = 0; x < side; ++x) {
      in_row += filled[y * side + x];
      slot.filled[y + 1][x + 1] = static_cast<std::uint16_t>(slot.filled[y][x + 1] + in_row);
    }
  }

  gl_->bind(TextureUnit::cells, GL_TEXTURE_2D, texture_.name());
  gl_->TexSubImage2D(GL_TEXTURE_2D, 0, corner.x, corner.y, side, side, format_with(channels_).given,
                     GL_INT, texels.data());
  gl_->stats.bytes_uploaded += static_cast<std::int64_t>(cells * channels_ * sizeof(std::int32_t));
  slot.valid = true;
}

}  // namespace calque::detail::gl
