#pragma once

namespace calque::detail::gl {

/// An OpenGL context with no window or display. EGL is loaded when the first one is made, so a
/// machine without it still runs everything else.
class HeadlessContext {
 public:
  /// Throws ErrorCode::unavailable, saying what is missing.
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
    void* display_;
    void* context_;
    void* draw_surface_;
    void* read_surface_;
  };

 private:
  void* display_ = nullptr;
  void* context_ = nullptr;
};

}  // namespace calque::detail::gl
