#pragma once

#include <array>
#include <calque/map.hpp>
#include <functional>
#include <vector>

#include "map/paged_map.hpp"
#include "map/sprite_pages.hpp"

namespace calque::detail {

struct StoredObject {
  MapObject object;  ///< Without its layer's offset. Its `layer` is not kept up to date.
  Image text = {};
  int gap = -1;  ///< The warning that keeps it from showing as it should.
};

/// The objects of one layer, in order, and the sprites that draw them. They are indexed by id,
/// name, class and place, and no edit or search costs the whole list, even just after a copy.
class ObjectList {
 public:
  enum class Field { id, name, class_name };

  /// Null if there is none with this id.
  const StoredObject* find(const std::string& id) const;
  /// Replaces the object with its id, or goes last. Throws if it could not be drawn.
  void put(StoredObject stored);
  void remove(const std::string& id);

  /// Calls `visit(const StoredObject&)` in order for each object, or each whose bounds touch
  /// `area`.
  template <class Visit>
  void for_each(const std::optional<Box>& area, Visit visit) const {
    if (area && count_ > few) {
      for (const Serial serial : serials_in(*area)) visit(item(serial).stored);
      return;
    }
    items_.scan(0, [&](const auto& entry) {
      if (!area || touch(entry.value->bounds, *area)) visit(entry.value->stored);
      return true;
    });
  }
  /// Calls `visit` in order for the objects with this text in a field, while it returns true.
  void for_each_with(Field field, std::string_view text,
                     const std::function<bool(const StoredObject&)>& visit) const;

  /// Whether objects are drawn by the y of their position, not in order.
  void set_top_down(bool top_down);
  const auto& sprites() const { return sprites_; }
  void forget_sprites() { sprites_.forget_sprites(); }

 private:
  /// Counts the objects that were ever added, so it gives their order.
  using Serial = std::int64_t;
  /// No more objects than this are quicker to look at than to look up.
  static constexpr std::size_t few = 16;

  struct Item : Counted {
    StoredObject stored;
    Box bounds;
    Serial serial = 0;
  };
  struct Drawn {
    Shared<Item> item;

    Box drawn_bounds() const;
    bool is_text() const { return !item->stored.object.tile; }
    void add_to(SpriteLayer& sprites, std::span<const MapTileset> tilesets,
                const TileAnimations& animations) const;
  };
  /// Objects by the row and column of the square that holds their top-left corner, then by serial.
  using Squares = PagedMap<std::array<std::int64_t, 3>, Box>;

  static bool touch(const Box& a, const Box& b) {
    return a.x <= b.right() && b.x <= a.right() && a.y <= b.bottom() && b.y <= a.bottom();
  }
  const Item& item(Serial serial) const { return **items_.find(serial); }
  const Item* first_with(Field field, std::string_view text,
                         const std::function<bool(const Item&)>& accept) const;
  std::vector<Serial> serials_in(const Box& area) const;
  /// Brings the indexes from `old` to `now`, either of which may be null.
  void reindex(const Item* old, const Item* now);
  void redraw(const Item* old, const Item* now);

  PagedMap<Serial, Shared<Item>> items_;
  PagedMap<std::pair<std::size_t, Serial>, bool> by_text_;  // by the hash of a field
  std::vector<Squares> by_place_;  // each with larger squares, for objects no larger than those
  SpritePages<std::pair<Coord, Serial>, Drawn> sprites_;
  std::size_t count_ = 0;
  Serial next_serial_ = 0;
  bool top_down_ = false;
};

/// Where an object's tile is drawn, before the object's rotation.
Box tile_box(const MapObject& object, const Tile& tile);

/// A text object's picture. Tells `spend` how many pixels its glyphs take, before they are made.
/// Throws `unavailable` in a build without text.
Image paint_text(const ObjectText& text, Size size,
                 const std::function<void(std::uint64_t)>& spend = {});

}  // namespace calque::detail
