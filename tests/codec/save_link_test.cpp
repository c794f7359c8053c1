#include <calque/image_file.hpp>

#include "support/pictures.hpp"
#include "support/scratch.hpp"

namespace calque::test {
namespace {

namespace fs = std::filesystem;

TEST(SaveImage, ReplacesALinksTargetAndKeepsItsPermissions) {
  const Scratch folder;
  const fs::perms private_file = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(folder.write("real.png", "old"), private_file);
  fs::create_symlink("real.png", folder / "link.png");
  save_png(plain({1, 1}, red), folder / "link.png");
  EXPECT_TRUE(fs::is_symlink(folder / "link.png"));
  EXPECT_EQ(load_image(folder / "real.png").pixel(0, 0), red);
  EXPECT_EQ(fs::status(folder / "real.png").permissions(), private_file);
}

}  // namespace
}  // namespace calque::test
