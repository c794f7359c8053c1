// Links, pipes, descriptors and letter case.
#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <thread>

#include "platform/files.hpp"
#include "platform/process.hpp"
#include "support/errors.hpp"
#include "support/scratch.hpp"

namespace calque::test {
namespace {

using namespace detail;
namespace fs = std::filesystem;

class LinuxFiles : public testing::Test {
 protected:
  fs::path link_to_descriptor(int descriptor) const {
    fs::create_symlink("/proc/self/fd/" + std::to_string(descriptor), scratch / "descriptor");
    return scratch / "descriptor";
  }

  const Scratch scratch;
};

TEST_F(LinuxFiles, AFileThatIsMissingOnlyByLetterCaseSaysSo) {
  scratch.write("Art/Éte.PNG", "");
  EXPECT_TRUE(fails_with(ErrorCode::io, "Art/Éte.PNG differs only in letter case",
                         [&] { read_file(scratch / "art/éte.png"); }));
  EXPECT_EQ(find_in_other_case(scratch / "art/ete.png"), std::nullopt);
}

TEST_F(LinuxFiles, LinksAreWrittenThrough) {
  fs::create_directory(scratch / "links");
  fs::create_symlink("second", scratch / "links/first");
  fs::create_symlink("../target", scratch / "links/second");
  for (const char* content : {"made", "replaced"}) {
    write_file(scratch / "links/first", content);
    EXPECT_EQ(scratch.read("target"), content);
    EXPECT_TRUE(fs::is_symlink(scratch / "links/first") &&
                fs::is_symlink(scratch / "links/second"));
  }
  fs::create_hard_link(scratch / "target", scratch / "twin");
  write_file(scratch / "twin", "both");
  EXPECT_EQ(scratch.read("target"), "both");
  EXPECT_EQ(scratch.names(), (std::vector<std::string>{"links", "target", "twin"}));
}

TEST_F(LinuxFiles, ALoopOfLinksIsAnError) {
  fs::create_symlink("loop", scratch / "loop");
  EXPECT_TRUE(
      fails_with(ErrorCode::io, "symbolic links", [&] { write_file(scratch / "loop", "x"); }));
}

TEST_F(LinuxFiles, AnOpenDescriptorIsContinuedWhereItIs) {
  const int descriptor = open((scratch / "log").c_str(), O_WRONLY | O_CREAT, 0600);
  ASSERT_EQ(write(descriptor, "one ", 4), 4);
  write_file(link_to_descriptor(descriptor), "two ");
  ASSERT_EQ(write(descriptor, "three", 5), 5);
  close(descriptor);
  EXPECT_EQ(scratch.read("log"), "one two three");
}

TEST_F(LinuxFiles, APipeBetweenThreadsIsReadUpToTheLimit) {
  std::array<int, 2> ends{};
  ASSERT_EQ(pipe(ends.data()), 0);
  const auto before = std::signal(SIGPIPE, SIG_IGN);
  std::thread endless([&] {
    const std::array<char, 4096> block{};
    while (write(ends[1], block.data(), block.size()) > 0) {
    }
  });
  EXPECT_TRUE(fails_with(ErrorCode::limit, "1000000 bytes",
                         [&] { read_file(link_to_descriptor(ends[0]), 1'000'000); }));
  close(ends[0]);
  endless.join();
  close(ends[1]);
  std::signal(SIGPIPE, before);
}

TEST_F(LinuxFiles, AFileNeverTakesThePlaceOfAClosedStandardOutput) {
  const auto print_with_a_file_open = [&] {
    close(STDOUT_FILENO);
    const FileHandle file = open_for_writing(scratch / "recording");
    std::_Exit(write(STDOUT_FILENO, "hello", 5) < 0 ? 0 : 1);
  };
  EXPECT_EXIT(print_with_a_file_open(), testing::ExitedWithCode(0), "");
  EXPECT_EQ(scratch.read("recording"), "");
}

TEST(UncaughtErrors, EndTheGameWithTheirMessage) {
  const auto play = [] {
    report_uncaught_errors();
    std::thread([] { throw Error(ErrorCode::io, "hero.png is\nmissing"); }).join();
  };
  EXPECT_EXIT(play(), testing::ExitedWithCode(1), "^hero.png is\\\\nmissing\n$");
}

}  // namespace
}  // namespace calque::test
