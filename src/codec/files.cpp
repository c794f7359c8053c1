#include "codec/files.hpp"

#include <algorithm>
#include <cerrno>
#include <random>

#include "core/fail.hpp"

namespace calque::detail {

namespace fs = std::filesystem;

namespace {

std::error_code last_error() { return {errno, std::generic_category()}; }

FileHandle open_file(const fs::path& path, const char* mode) {
  return FileHandle(std::fopen(path.string().c_str(), mode));
}

}  // namespace

std::vector<std::uint8_t> read_file(const fs::path& path, std::size_t max_bytes) {
  const auto refuse = [&] {
    const std::error_code cause = last_error();
    fail(ErrorCode::io, "{}: cannot be read: {}", path.string(), cause.message());
  };
  const auto require_at_most = [&](std::uintmax_t size) {
    if (size <= max_bytes) return;
    fail(ErrorCode::limit, "{}: the file is over the limit of {} bytes", path.string(), max_bytes);
  };
  const FileHandle file = open_file(path, "rb");
  if (!file) refuse();

  // The size is only a first guess: a pipe has none, and a file may be growing.
  std::error_code sizeless;
  const std::uintmax_t size = fs::file_size(path, sizeless);
  if (!sizeless) require_at_most(size);
  std::vector<std::uint8_t> bytes;
  constexpr std::size_t step = 1 << 16;
  for (std::size_t wanted = sizeless ? step : size + 1; !std::feof(file.get()); wanted = step) {
    const std::size_t had = bytes.size();
    bytes.resize(had + wanted);
    bytes.resize(had + std::fread(&bytes[had], 1, wanted, file.get()));
    if (std::ferror(file.get())) refuse();
    require_at_most(bytes.size());
  }
  return bytes;
}

std::string extension_of(const fs::path& path) {
  std::string extension = path.extension().string();
  for (char& c : extension) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return extension;
}

OutputFile::OutputFile(const fs::path& path) : name_(path.string()), target_(path) {
  std::error_code error;
  const fs::file_status old = fs::status(path, error);
  if (old.type() == fs::file_type::not_found && path.has_filename()) {
    open_draft();
  } else if (fs::is_regular_file(old)) {
    // Renaming would get past a file's write protection, and would replace a link to it.
    if (!open_file(path, "r+b")) refuse(last_error());
    target_ = fs::canonical(path, error);
    if (error) refuse(error);
    open_draft();
    fs::permissions(draft_, old.permissions(), error);
  } else {
    file_ = open_file(path, "wb");
    if (!file_) refuse(last_error());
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
  fs::rename(draft_, target_, error);
  if (error) refuse(error);
  draft_.clear();
}

void OutputFile::refuse(const std::error_code& cause) const {
  fail(ErrorCode::io, "{}: cannot be written: {}", name_, cause.message());
}

}  // namespace calque::detail
