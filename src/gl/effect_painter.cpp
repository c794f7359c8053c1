#include "gl/effect_painter.hpp"

#include <algorithm>

namespace calque::detail::gl {

namespace {

/// One function of effect.frag, which says what its arguments mean.
struct Stage {
  std::string_view function;
  std::array<std::array<std::int64_t, 4>, 3> arguments = {};
  Shared<ImageData> other = {};    ///< A second picture that it reads.
  bool keeps_source = false;       ///< Its source is needed again,
  bool reads_kept_source = false;  ///< as the second picture of this later stage.
};

/// A list of numbers as a picture of one row, so that it can go into the atlas.
Shared<ImageData> as_picture(std::vector<Pixel> words) {
  auto picture = Shared<ImageData>::make();
  picture.edit().size = {static_cast<int>(words.size()), 1};
  picture.edit().pixels = std::move(words);
  return picture;
}

/// Lists the stages of each step that it visits.
struct StageList {
  Flip flip;
  Size size;
  std::vector<Stage> stages = {};

  void add(std::string_view function, const std::array<std::int64_t, 4>& arguments = {},
           const Shared<ImageData>& other = {}) {
    stages.push_back({function, {arguments}, other});
  }

  void operator()(const step::SwapColors& palette) {
    std::vector<Pixel> words;
    for (const auto& [from, to] : palette.swaps) words.insert(words.end(), {from, to});
    add("swap_colors", {}, as_picture(std::move(words)));
  }
  void operator()(const step::Outline& outline) { add("outline", {outline.color, outline.width}); }
  void operator()(const step::Shadow& shadow) {
    const GridPoint offset = shadow.offset_before(flip);
    add("shadow", {shadow.color, offset.x, offset.y});
  }
  void operator()(const step::ColorMatrix& matrix) {
    add("color_matrix");
    for (std::size_t i = 0; i < 3; ++i)
      std::ranges::copy(matrix.rows[i], stages.back().arguments[i].begin());
  }
  void operator()(const step::ColorTable& grading) { add("color_table", {}, grading.table); }
  void operator()(const step::Blur& blur) {
    for (const int down : {0, 1}) {
      for (const int radius : blur.box_radii()) {
        if (radius > 0) add("box_blur", {1 - down, down, radius, 65535 / (2 * radius + 1) + 1});
      }
    }
  }
  void operator()(const step::Bloom& bloom) {
    add("bright_parts", {bloom.threshold, bloom.gain});
    stages.back().keeps_source = true;
    (*this)(bloom.blur);
    add("add_pictures");
    stages.back().reads_kept_source = true;
  }
  void operator()(const step::RowOffsets& rows) {
    const auto end =
        rows.offsets.begin() + std::min<std::ptrdiff_t>(std::ssize(rows.offsets), size.height);
    add("offset_rows", {}, as_picture({rows.offsets.begin(), end}));
  }
  void operator()(const step::Dissolve& dissolve) {
    add("dissolve", {dissolve.level}, dissolve.thresholds);
  }
  void operator()(const step::Scanlines& lines) {
    add("scanlines", {lines.brightness, lines.period});
  }
};

void set_picture(CallList& calls, Uniform uniform, const AtlasImage& image) {
  calls.set(uniform, image.x, image.y, image.width, image.height);
}

}  // namespace

void EffectPainter::paint(const EffectPass& pass) {
  const Size size = pass.target->size;
  StageList list{pass.flip, size};
  if (pass.effect->margin > 0) list.add("add_margin", {pass.effect->margin});
  for (const EffectStep& step : pass.effect->steps) std::visit(list, step);

  constexpr std::size_t none = 3;
  AtlasImage source = atlas_.image_of(*pass.source);
  AtlasImage kept;
  std::size_t source_index = none;  // of the scratch picture that each of those two is
  std::size_t kept_index = none;
  for (const Stage& stage : list.stages) {
    if (stage.keeps_source) {
      kept = source;
      kept_index = source_index;
    }
    std::size_t index = 0;
    while (index == source_index || index == kept_index) ++index;
    const bool is_last = &stage == &list.stages.back();
    const AtlasImage result =
        is_last ? atlas_.image_of(*pass.target) : scratch_picture(size, index);
    const AtlasImage other = stage.other ? atlas_.image_of(*stage.other) : kept;

    calls_.for_each_section(whole(size), [&](const Rect& section) {
      calls_.begin({section});
      calls_.add({{.shader = Shader::effect, .stage = stage.function}, std::nullopt, section});
      set_picture(calls_, Uniform::source, source);
      set_picture(calls_, Uniform::other, other);
      for (std::size_t i = 0;
           const Uniform uniform : {Uniform::first, Uniform::second, Uniform::third}) {
        const auto [x, y, z, w] = stage.arguments[i++];
        calls_.set(uniform, x, y, z, w);
      }
      calls_.store_in(result);
    });
    source = result;
    source_index = index;
    if (stage.reads_kept_source) kept_index = none;
  }
  gl_.stats.pixels_painted += area(whole(size));
}

void EffectPainter::free_unused() {
  std::erase_if(scratch_, [&](const auto& entry) { return entry.second.last_used != gl_.frame; });
}

AtlasImage EffectPainter::scratch_picture(Size size, std::size_t index) {
  Scratch& scratch = scratch_[{size.width, size.height}];
  scratch.last_used = gl_.frame;
  while (scratch.pictures.size() <= index) scratch.pictures.push_back(atlas_.reserve(size));
  return {scratch.pictures[index]->x, scratch.pictures[index]->y, size.width, size.height};
}

}  // namespace calque::detail::gl
