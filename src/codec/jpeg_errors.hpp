#pragma once

#include <csetjmp>
#include <cstdio>

// clang-format off: jerror.h needs jpeglib.h.
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

namespace calque::detail {

/// libjpeg reports errors by longjmp, which runs no destructors. So the reader and the writer keep
/// everything that has a destructor in members, and not in the functions that a jump leaves.
struct JpegErrors : jpeg_error_mgr {
  JpegErrors() {
    jpeg_std_error(this);
    error_exit = on_error;
    emit_message = on_message;
  }

  [[noreturn]] static void on_error(j_common_ptr codec) {
    auto& errors = *static_cast<JpegErrors*>(codec->err);
    errors.format_message(codec, errors.cause);
    std::longjmp(errors.landing, 1);
  }

  /// libjpeg only warns of missing pixels, and paints them grey.
  static void on_message(j_common_ptr codec, int /*level*/) {
    const int code = codec->err->msg_code;
    if (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER) on_error(codec);
  }

  std::jmp_buf landing;
  char cause[JMSG_LENGTH_MAX] = {};
};

}  // namespace calque::detail
