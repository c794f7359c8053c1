#include <imgui.h>
#include <imgui_internal.h>

#include <algorithm>
#include <calque/error.hpp>
#include <calque/imgui.hpp>
#include <deque>
#include <string>

#include "imgui/input_feed.hpp"
#include "imgui/triangles.hpp"

namespace calque {

using namespace detail::imgui;

namespace {

void raise_flag(void* flag, const char* /*format*/, ...) { *static_cast<bool*>(flag) = true; }

/// Ends whatever the widgets left open, on which ImGui would abort. Returns whether there was any.
bool end_what_is_open() {
  bool found = false;
  ImGui::ErrorCheckEndFrameRecover(raise_flag, &found);
  return found;
}

}  // namespace

struct DearImGui::Data {
  ImGuiContext* context = ImGui::CreateContext();
  InputFeed input;
  Image font;
  std::deque<Image> textures;  ///< An ImTextureID is the address of one of these, or of the font.
  std::vector<Batch> batches;
  double seconds = 1.0 / 60;  ///< Of an update. ImGui goes on while the game is paused.
  bool is_updating = false;

  Gui* gui = nullptr;  ///< During an update that has one.
  std::string clipboard;
  bool turned_text_input_on = false;

  static const char* get_clipboard(void* self) {
    Data& data = *static_cast<Data*>(self);
    if (data.gui != nullptr) data.clipboard = data.gui->clipboard();
    return data.clipboard.c_str();
  }

  static void set_clipboard(void* self, const char* text) {
    Data& data = *static_cast<Data*>(self);
    data.clipboard = text;
    if (data.gui != nullptr) data.gui->set_clipboard(text);
  }

  /// The game may have added fonts since the last update.
  void refresh_font() {
    ImFontAtlas& atlas = *context->IO.Fonts;
    if (atlas.IsBuilt() && atlas.TexID == &font) return;
    unsigned char* pixels = nullptr;
    Size size;
    atlas.GetTexDataAsRGBA32(&pixels, &size.width, &size.height);
    font = Image::from_rgba(size, {pixels, static_cast<std::size_t>(size.width * size.height) * 4});
    atlas.SetTexID(&font);
  }

  Image image_of(const void* id) const {
    if (id == &font) return font;
    for (const Image& image : textures) {
      if (id == &image) return image;
    }
    throw Error(ErrorCode::invalid_argument,
                "ImGui was given a texture that is not from DearImGui::texture in this update");
  }

  void update(Gui* host, const Input& devices, Point mouse, Point size, const Tick& tick,
              const std::function<void()>& widgets) {
    if (is_updating) throw Error(ErrorCode::wrong_state, "DearImGui::update is inside another");
    ImGui::SetCurrentContext(context);
    refresh_font();
    if (tick.dt > 0) seconds = tick.dt;
    ImGuiIO& io = context->IO;
    io.DeltaTime = std::max(static_cast<float>(seconds), 1e-6F);
    io.DisplaySize = {static_cast<float>(std::max(size.x.round(), 0)),
                      static_cast<float>(std::max(size.y.round(), 0))};
    input.feed(devices, mouse, io);
    textures.clear();

    ImGui::NewFrame();
    gui = host;
    is_updating = true;
    const auto finish = [this] {
      ImGui::SetCurrentContext(context);
      const bool was_unbalanced = end_what_is_open();
      ImGui::Render();
      gui = nullptr;
      is_updating = false;
      return was_unbalanced;
    };
    try {
      if (widgets) widgets();
    } catch (...) {
      finish();
      throw;
    }
    if (finish()) {
      throw Error(ErrorCode::wrong_state,
                  "the ImGui widgets left a Begin or a Push without its end");
    }
    batches = batches_of(*ImGui::GetDrawData(), [this](void* id) { return image_of(id); });
  }
};

DearImGui::DearImGui() : data_(std::make_unique<Data>()) {
  ImGui::SetCurrentContext(data_->context);
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;  // a file from an earlier run would spoil a replay
  io.BackendPlatformName = io.BackendRendererName = "Calque";
  io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset | ImGuiBackendFlags_HasGamepad;
  io.ClipboardUserData = data_.get();
  io.GetClipboardTextFn = Data::get_clipboard;
  io.SetClipboardTextFn = Data::set_clipboard;
  InputFeed::map_keys(io);
}

DearImGui::~DearImGui() { ImGui::DestroyContext(data_->context); }

void DearImGui::update(Gui& gui, const Tick& tick, const std::function<void()>& widgets) {
  // The Frame lies in the middle of the window.
  const Point window = gui.to_hud({}) + gui.to_hud({gui.size().width, gui.size().height});
  data_->update(&gui, gui.input(), gui.to_hud(gui.mouse().exact_position()), window, tick, widgets);

  const bool wants_text = data_->context->IO.WantTextInput;
  if (wants_text ? !gui.text_input() : data_->turned_text_input_on) {
    gui.set_text_input(wants_text);
    data_->turned_text_input_on = wants_text;
  }
}

void DearImGui::update(const Input& input, Size size, const Tick& tick,
                       const std::function<void()>& widgets) {
  data_->update(nullptr, input, input.mouse().position(), {size.width, size.height}, tick, widgets);
}

void DearImGui::draw(Gui& gui) const {
  if (!data_->batches.empty()) draw(gui.hud());
}

void DearImGui::draw(Frame& frame) const { draw_batches(frame, data_->batches); }

bool DearImGui::wants_mouse() const { return data_->context->IO.WantCaptureMouse; }

bool DearImGui::wants_keyboard() const { return data_->context->IO.WantCaptureKeyboard; }

void* DearImGui::texture(const Image& image) {
  if (!data_->is_updating) {
    throw Error(ErrorCode::wrong_state, "DearImGui::texture belongs inside an update's widgets");
  }
  return &data_->textures.emplace_back(image);
}

}  // namespace calque
