#pragma once

#include <stdexcept>
#include <string>

namespace calque {

/// The kind of a failure. Later releases may add kinds at the end.
enum class ErrorCode {
  invalid_argument,  ///< A value that can never be right, such as a NaN.
  out_of_range,      ///< An index, id or coordinate outside what exists.
  wrong_state,       ///< A call at the wrong moment, such as a draw outside a paint.
  io,                ///< A file that cannot be read or written.
  bad_file,          ///< A file whose content is broken or unsupported.
  limit,             ///< Input larger than a stated limit.
  unavailable,       ///< A window, back end or font that this machine cannot provide.
};

/// What every failing call throws. `what()` is for people: it names the cause, and any file and
/// line. `code()` is for a program that can recover.
///
///     try {
///       map = load_map(saves / "farm.tmx");
///     } catch (const Error& error) {
///       if (error.code() != ErrorCode::io) throw;
///       map = load_map(assets / "farm.tmx");  // there is no saved game yet
///     }
class Error : public std::runtime_error {
 public:
  Error(ErrorCode code, const std::string& message) : std::runtime_error(message), code_(code) {}

  ErrorCode code() const noexcept { return code_; }

 private:
  ErrorCode code_;
};

}  // namespace calque
