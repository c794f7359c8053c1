#include <fmt/format.h>

#include <calque/error.hpp>
#include <calque/gui.hpp>
#include <calque/live.hpp>
#include <calque/log.hpp>

#include "commands.hpp"
#include "files.hpp"
#include "levels.hpp"
#include "outlines.hpp"
#include "process.hpp"
#include "terminal.hpp"
#include "view/inspect.hpp"
#include "view/layer_switches.hpp"
#include "view/overlay.hpp"
#include "view/viewport.hpp"

namespace calque::command {

namespace {

constexpr Color desk_color{44, 44, 52};
constexpr Color dim_text{165, 165, 175};
constexpr Color alarm_text{255, 130, 110};
constexpr double pan_speed = 700;  // Screen pixels a second.

class Viewer {
 public:
  explicit Viewer(const ViewArguments& arguments)
      : level_name_(arguments.level),
        world_(path_of(arguments.map)),
        levels_(chosen_levels()),
        file_name_(escape_controls(text_of(path_of(arguments.map).filename()))),
        gui_({.title = file_name_,
              .size = {1024, 720},
              .backend = arguments.backend,
              .threads = arguments.threads,
              .text_input = false}) {
    take_new_levels();
    viewport_.fit(grid_bounds(levels_), gui_.size());
  }

  void show() {
    run(
        gui_, {}, [this](const Tick& tick) { update(tick); },
        [this](Frame& frame, double) { paint(frame); });
  }

 private:
  std::vector<Level> chosen_levels() const {
    std::vector<Level> levels =
        level_name_.empty() ? world_->levels : std::vector{world_->level(level_name_)};
    keep_one_world(levels);
    return levels;
  }

  void take_new_levels() {
    switches_.apply(levels_);
    outlines_.reset();
    warnings_ = all_warnings({.levels = levels_, .warnings = world_->warnings});
    for (const Warning& warning : warnings_) warn(warning.message);
  }

  void reload() {
    if (!world_.reload()) return;
    try {
      levels_ = chosen_levels();
      lost_level_.clear();
      take_new_levels();
    } catch (const Error& error) {
      lost_level_ = error.what();
      complain(lost_level_);
    }
  }

  void update(const Tick& tick) {
    reload();
    read_switches();
    move(tick.dt);
    if (!paused_) time_ += tick.dt;

    const Mouse& mouse = gui_.mouse();
    pointing_ = pointing_ || mouse.position() != Point{};
    const Point world = viewport_.camera(gui_.size()).to_world(mouse.position());
    const std::vector<std::string> before = std::move(hovered_.lines);
    hovered_ = pointing_ ? inspect(levels_, world, parallax_) : Inspection();
    if (hovered_.lines != before) {
      std::string title = file_name_;
      for (std::size_t i = 0; i < std::min<std::size_t>(hovered_.lines.size(), 2); ++i)
        title += " | " + hovered_.lines[i];
      gui_.set_title(escape_controls(title));
    }
  }

  void read_switches() {
    const Keyboard& keys = gui_.keyboard();
    if (keys.pressed(Key::escape)) gui_.request_close();
    for (const auto& [key, state] : {std::pair{Key::g, &grid_},
                                     {Key::o, &shapes_},
                                     {Key::p, &parallax_},
                                     {Key::space, &paused_},
                                     {Key::tab, &notes_}}) {
      if (keys.pressed(key)) *state = !*state;
    }
    for (int digit = 0; digit < 9; ++digit) {
      if (keys.pressed(static_cast<Key>(static_cast<int>(Key::digit_1) + digit)))
        toggle_layer(digit);
    }
    if (gui_.mouse().pressed(MouseButton::left)) {
      const int line = layer_note_.line_at(gui_.mouse().position());
      if (line >= 0) toggle_layer(first_listed_ + line);
    }
  }

  void toggle_layer(int row) {
    switches_.toggle(static_cast<std::size_t>(row), levels_);
    outlines_.reset();
  }

  void move(double seconds) {
    const Keyboard& keys = gui_.keyboard();
    const Mouse& mouse = gui_.mouse();
    const Size window = gui_.size();
    viewport_.pan(gui_.input().direction() * (pan_speed * gui_.display_scale() * seconds));
    for (const MouseButton button : {MouseButton::left, MouseButton::middle}) {
      // The motion that led up to a press is no part of the drag; that up to a release is.
      if (!mouse.pressed(button) && (mouse.held(button) || mouse.released(button))) {
        viewport_.pan(-mouse.motion());
        break;
      }
    }
    if (layer_note_.line_at(mouse.position()) >= 0 && pointing_) {
      first_listed_ = std::max(0, std::min(first_listed_ - mouse.wheel().y.round(),
                                           static_cast<int>(switches_.rows().size()) - 1));
    } else if (mouse.wheel().y != 0) {
      viewport_.zoom_by(mouse.wheel().y.pixels(), mouse.position(), window);
    }
    const Point middle = viewport_.camera(window).anchor;
    if (keys.repeated(Key::equals) || keys.repeated(Key::keypad_plus))
      viewport_.zoom_by(1, middle, window);
    if (keys.repeated(Key::minus) || keys.repeated(Key::keypad_minus))
      viewport_.zoom_by(-1, middle, window);
    if (keys.pressed(Key::home) || keys.pressed(Key::digit_0))
      viewport_.fit(grid_bounds(levels_), window);
  }

  void paint(Frame& frame) {
    const Camera camera = viewport_.camera(frame.size());
    frame.clear(desk_color);
    frame.set_time(time_);
    frame.set_camera(camera);
    for (const Level& level : levels_)
      frame.draw(level.map, {.offset = level.position, .parallax = parallax_});
    frame.set_camera({});

    if (grid_) {
      for (const Level& level : levels_) draw_grid(frame, camera, level);
    }
    if (shapes_) {
      if (!outlines_) outlines_.emplace(levels_);
      const Point origin = camera.to_screen({});
      outlines_->draw(frame, {camera.zoom, camera.zoom, origin.x.pixels(), origin.y.pixels()},
                      false);
    }
    layer_note_ = {};
    if (notes_) paint_notes(frame, camera);
    for (const std::string& error : {world_.error(), lost_level_}) {
      if (!error.empty()) note({{error, alarm_text}}, Note::Corner::bottom_left).draw(frame);
    }
  }

  Note note(const std::vector<Note::Line>& lines, Note::Corner corner) const {
    return {lines, corner, gui_.size(), gui_.display_scale()};
  }

  void paint_notes(Frame& frame, const Camera& camera) {
    Camera shadow = camera;  // so that the ring shows on any ground
    shadow.anchor += {1, 1};
    draw_ring(frame, shadow, hovered_.outline, {0, 0, 0});
    draw_ring(frame, camera, hovered_.outline, {255, 230, 90});
    std::vector<Note::Line> lines;
    lines.reserve(hovered_.lines.size());
    for (const std::string& text : hovered_.lines) lines.push_back({text});
    note(lines, Note::Corner::top_right).draw(frame);

    lines.clear();
    for (auto i = static_cast<std::size_t>(first_listed_); i < switches_.rows().size(); ++i) {
      const LayerSwitches::Row& row = switches_.rows()[i];
      lines.push_back({fmt::format("{} {}", i + 1, row.label)});
      if (!row.on) lines.back().color = dim_text;
    }
    layer_note_ = note(lines, Note::Corner::top_left);
    layer_note_.draw(frame);

    lines.clear();
    if (!warnings_.empty())
      lines.push_back(
          {fmt::format("warning 1 of {}: {}", warnings_.size(), warnings_[0].message), alarm_text});
    lines.push_back({fmt::format("{:.0f}%   1-9 layers   G grid   O outlines   P parallax   Space "
                                 "pause   0 fit   Tab hide",
                                 camera.zoom * 100),
                     dim_text});
    note(lines, Note::Corner::bottom_right).draw(frame);
  }

  std::string level_name_;
  Live<World> world_;
  std::vector<Level> levels_;
  std::string file_name_;
  Gui gui_;  // After the map, so that a broken file opens no window.

  std::vector<Warning> warnings_;
  std::string lost_level_;  ///< Why the level that was asked for is not in the newest save.
  Viewport viewport_;
  LayerSwitches switches_;
  std::optional<Outlines> outlines_;
  Inspection hovered_;
  Note layer_note_;
  int first_listed_ = 0;
  double time_ = 0;
  bool pointing_ = false;  ///< The mouse has been in the window.
  bool grid_ = false;
  bool shapes_ = false;
  bool parallax_ = true;
  bool paused_ = false;
  bool notes_ = true;
};

}  // namespace

int view(const ViewArguments& arguments) {
  // Gui would let it override --backend, whose default it already is.
  forget_variable("CALQUE_BACKEND");
  Viewer(arguments).show();
  return 0;
}

}  // namespace calque::command
