#include <algorithm>
#include <bit>
#include <calque/bitmap_font.hpp>

#include "codec/decoders.hpp"
#include "core/fail.hpp"
#include "core/parse.hpp"
#include "core/rects.hpp"
#include "text/bmfont_file.hpp"
#include "text/font_data.hpp"

namespace calque {

using namespace detail;

namespace {

constexpr int all_channels = 15;
constexpr int red_channel = 4;

int channel_used_by(const BmFontFile::Character& character) {
  const auto bits = static_cast<unsigned>(character.channel);
  return std::has_single_bit(bits) && bits < all_channels ? character.channel : all_channels;
}

/// Such a page was saved with 8 bits a pixel, and its grey says how much ink there is.
bool is_opaque_grey(std::span<const std::uint8_t> rgba) {
  for (std::size_t i = 0; i < rgba.size(); i += 4) {
    if (rgba[i + 3] != 255 || rgba[i] != rgba[i + 1] || rgba[i] != rgba[i + 2]) return false;
  }
  return true;
}

/// White ink from one channel. With `outlined`, its values run from clear through black to white.
Image ink_of_channel(const Bitmap& page, int channel, bool outlined) {
  constexpr std::size_t byte_of_bit[] = {2, 1, 0, 3};
  const std::size_t byte = byte_of_bit[std::countr_zero(static_cast<unsigned>(channel))];
  const std::span<const std::uint8_t> rgba = page.all();
  std::vector<Pixel> ink(rgba.size() / 4);
  for (std::size_t i = 0; i < ink.size(); ++i) {
    const std::uint32_t value = rgba[4 * i + byte];
    if (!outlined) {
      ink[i] = white_with_alpha(value);
    } else {
      ink[i] = value < 128 ? 2 * value << 24 : 0xFF000000 | white_with_alpha(2 * value - 255);
    }
  }
  return Image::from_premultiplied(page.size, std::move(ink));
}

/// Reads the pages that glyphs use, and makes an image of each channel that is used by itself.
class BmFontPages {
 public:
  BmFontPages(const BmFontFile& file, std::string_view name, const ReadFontPage& read)
      : file_(file), name_(name), read_(read) {}

  /// Which of `images` shows this character.
  std::size_t image_for(const BmFontFile::Character& character, std::vector<Image>& images) {
    const int channel = channel_used_by(character);
    const auto [entry, is_new] = indices_.try_emplace({character.page, channel}, images.size());
    if (is_new) images.push_back(load(character, channel));

    const Rect& at = character.source;
    if (const Size size = images[entry->second].size(); !encloses(whole(size), at)) {
      fail(ErrorCode::bad_file,
           "{}: the character {} at ({}, {}, {}, {}) is outside {}, which is {} x {} pixels", name_,
           std::uint32_t{character.code}, at.x, at.y, at.width, at.height,
           quote(file_.pages.at(character.page)), size.width, size.height);
    }
    return entry->second;
  }

 private:
  Image load(const BmFontFile::Character& character, int channel) {
    const auto named = file_.pages.find(character.page);
    if (named == file_.pages.end()) {
      fail(ErrorCode::bad_file, "{}: the character {} is on page {}, which the file does not name",
           name_, std::uint32_t{character.code}, character.page);
    }
    const Bitmap page = decode(named->second);
    budget_.max_pixels -= area(whole(page.size));
    if (channel != all_channels) return ink_of_channel(page, channel, file_.outlined);
    if (is_opaque_grey(page.all())) return ink_of_channel(page, red_channel, file_.outlined);
    return Image::from_rgba(page.size, page.all());
  }

  Bitmap decode(std::string path) const {
    std::ranges::replace(path, '\\', '/');  // the format comes from Windows
    try {
      const std::vector<std::uint8_t> bytes = read_(path);
      return decode_any({bytes, printable(path), budget_});
    } catch (const Error& error) {
      fail(error.code(), "{}: {}", name_, error.what());
    }
  }

  const BmFontFile& file_;
  std::string_view name_;
  const ReadFontPage& read_;
  LoadImageOptions budget_;  ///< One image's limit holds for all the pages together.
  std::map<std::pair<int, int>, std::size_t> indices_;  ///< By page and channel.
};

}  // namespace

Font load_bmfont(std::span<const std::uint8_t> bytes, std::string_view name,
                 const ReadFontPage& read_page, const FontOptions& options) {
  require_valid(options);
  if (!read_page) fail(ErrorCode::invalid_argument, "{}: no function to read its pages", name);
  const BmFontFile file = parse_bmfont(bytes, name);
  BitmapFont font{.size = file.size > 0 ? file.size : file.line_height,
                  .line_height = file.line_height,
                  .ascent = file.ascent,
                  .kerning = file.kerning};
  BmFontPages pages(file, name, read_page);
  for (const BmFontFile::Character& character : file.characters) {
    font.glyphs[character.code] = {
        .page = character.source.empty() ? 0 : pages.image_for(character, font.pages),
        .source = character.source,
        .left = character.left,
        .top = character.top - file.ascent,
        .advance = character.advance};
  }
  font.add_missing_spaces((file.line_height + 2) / 3);
  return make_bitmap_font(std::make_shared<const BitmapFont>(std::move(font)), options);
}

Font load_bmfont(const std::filesystem::path& path, const FontOptions& options) {
  return load_bmfont(read_file(path), as_utf8(path), pages_beside(path), options);
}

}  // namespace calque
