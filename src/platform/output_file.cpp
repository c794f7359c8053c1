#include <fmt/format.h>

#include <random>
#include <utility>

#include "core/fail.hpp"
#include "platform/files.hpp"
#include "platform/system_calls.hpp"

namespace calque::detail {

namespace fs = std::filesystem;

namespace {

/// Where a chain of symbolic links ends, even if nothing is there yet. It stops at an open
/// descriptor, whose link only describes a file that somebody is already writing.
fs::path follow_links(fs::path path) {
  constexpr int max_links = 40;  // a longer chain is a loop, which opening it will report
  for (int i = 0; i < max_links && !is_descriptor(path); ++i) {
    std::error_code no_link;
    const fs::path next = fs::read_symlink(path, no_link);
    if (no_link) break;
    path = path.parent_path() / next;
  }
  return path;
}

}  // namespace

FileHandle open_for_writing(const fs::path& path) {
  const fs::path target = follow_links(path);
  return is_descriptor(target) ? continue_descriptor(target) : open_file(path, "wb");
}

OutputFile::OutputFile(const fs::path& path) : name_(as_utf8(path)), target_(follow_links(path)) {
  std::error_code ignored;
  const fs::file_status old = fs::status(target_, ignored);
  const bool is_new = old.type() == fs::file_type::not_found && target_.has_filename();
  if (is_descriptor(target_) || !(is_new || fs::is_regular_file(old))) {
    file_ = open_for_writing(target_);
    if (!file_) refuse(last_error());
  } else if (is_new) {
    open_draft();
  } else {
    // Renaming would get past the file's write protection.
    if (!open_file(target_, "r+b")) refuse(last_error());
    open_draft();
    fs::permissions(draft_, old.permissions(), ignored);
  }
}

OutputFile::~OutputFile() {
  file_.reset();
  std::error_code ignored;
  if (!draft_.empty()) fs::remove(draft_, ignored);
}

void OutputFile::open_draft() {
  std::random_device random;
  draft_ = target_.parent_path() / fmt::format(".calque-{:08x}{:08x}.part", random(), random());
  file_ = open_file(draft_, "wbx");
  if (!file_) refuse(last_error());
}

void OutputFile::write(Bytes bytes) {
  if (bytes.empty()) return;
  if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) refuse(last_error());
}

void OutputFile::commit() {
  if (std::fclose(file_.release()) != 0) refuse(last_error());
  if (draft_.empty()) return;
  std::error_code error;
  if (const std::uintmax_t names = fs::hard_link_count(target_, error); !error && names > 1) {
    // Renaming would leave the file's other names with the old content.
    fs::copy_file(draft_, target_, fs::copy_options::overwrite_existing, error);
    if (error) {
      // The old content may be gone by now, so the draft stays.
      fail(ErrorCode::io, "{}: cannot be written: {}. Its new content is in {}", name_,
           error.message(), as_utf8(std::exchange(draft_, {})));
    }
    return;
  }
  fs::rename(draft_, target_, error);
  if (error) refuse(error);
}

void OutputFile::refuse(const std::error_code& cause) const {
  fail(ErrorCode::io, "{}: cannot be written: {}", name_, cause.message());
}

void write_file(const fs::path& path, Bytes bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.commit();
}

void write_file(const fs::path& path, std::string_view text) {
  write_file(path, Bytes(reinterpret_cast<const std::uint8_t*>(text.data()), text.size()));
}

}  // namespace calque::detail
