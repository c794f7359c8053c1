#include "platform/files.hpp"

#include "support/errors.hpp"
#include "support/scratch.hpp"

namespace calque::test {
namespace {

using namespace detail;

TEST(Files, ANameInAnyScriptIsWrittenAndReadBack) {
  const Scratch scratch;
  const std::filesystem::path path = scratch.path() / as_path("日本語 é.TMX");
  const std::string content = std::string(200'000, 'x') + "\r\n\x1a\n";
  write_file(path, content);
  EXPECT_EQ(read_file(path), std::vector<std::uint8_t>(content.begin(), content.end()));
  EXPECT_TRUE(as_utf8(path).ends_with("/日本語 é.TMX"));
  EXPECT_EQ(extension_of(path), ".tmx");
  EXPECT_NE(file_time(path), 0);
  EXPECT_EQ(file_time(scratch / "absent"), 0);
}

TEST(Files, ReadingSaysWhyItFails) {
  const Scratch scratch;
  const std::filesystem::path path = scratch.write("a", "12345");
  EXPECT_EQ(read_file(path, 5).size(), 5U);
  EXPECT_TRUE(fails_with(ErrorCode::limit, "a: the file is over the limit of 4 bytes",
                         [&] { read_file(path, 4); }));
  EXPECT_TRUE(
      fails_with(ErrorCode::io, "b: cannot be read: No such", [&] { read_file(scratch / "b"); }));
  EXPECT_TRUE(fails_with(ErrorCode::io, "a directory", [&] { read_file(scratch.path()); }));
}

TEST(Files, TheOldContentStaysUntilTheNewIsCommitted) {
  const Scratch scratch;
  const std::filesystem::path path = scratch.write("save", "old");
  const std::uint8_t byte = 'x';
  OutputFile(path).write({&byte, 1});
  EXPECT_EQ(scratch.read("save"), "old");
  write_file(path, "new");
  EXPECT_EQ(scratch.read("save"), "new");
  EXPECT_EQ(scratch.names(), std::vector<std::string>{"save"});
}

}  // namespace
}  // namespace calque::test
