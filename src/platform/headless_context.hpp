#pragma once

#include <string_view>

namespace calque::detail {

/// Whether a driver with this GL_RENDERER runs on the processor.
bool is_software_renderer(std::string_view name);

/// An OpenGL context with no window or display: from EGL, or on an offscreen canvas in the browser.
/// EGL is loaded when the first one is made, so a machine without it still runs everything else.
class HeadlessContext {
 public:
  /// Takes a hardware driver if there is one. Throws ErrorCode::unavailable, saying what is
  /// missing.
  explicit HeadlessContext(bool prefer_es);
  HeadlessContext(const HeadlessContext&) = delete;
  HeadlessContext& operator=(const HeadlessContext&) = delete;
  ~HeadlessContext();

  static void* get_proc_address(const char* name);

  /// Makes a context current on this thread while it lives, then brings back the one before.
  class Scope {
   public:
    explicit Scope(const HeadlessContext& context);
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope();

   private:
    void* context_ = nullptr;
    // Only EGL has these.
    [[maybe_unused]] void* display_ = nullptr;
    [[maybe_unused]] void* draw_surface_ = nullptr;
    [[maybe_unused]] void* read_surface_ = nullptr;
  };

 private:
  [[maybe_unused]] void* display_ = nullptr;
  void* context_ = nullptr;
};

}  // namespace calque::detail
