#include "collision/mover.hpp"
#include "collision/push_out.hpp"
#include "core/coord_limits.hpp"
#include "core/parse.hpp"

namespace calque {

using namespace detail;
using namespace detail::collision;

namespace {

/// Moves boxes out of the way of one solid object, while the map still has it at its old place.
/// Wherever a box meets the object, it is the box that is moved the opposite way.
class Pusher {
 public:
  Pusher(const MapData& map, const std::string& object, Vec by, const CollisionOptions& options)
      : by_(by),
        carries_(options.carry),
        gait_(options),
        object_(map, options, blocking),
        others_(map, options, blocking) {
    object_.single_out(object, true);
    others_.single_out(object, false);
    gait_.pushes_out = false;
    gait_.lists_contacts = false;
    sliding_.drops_through = std::exchange(gait_.drops_through, false);
  }

  /// Returns how far the box goes.
  Vec push(const Bounds& box, Map::Push& push) {
    Slide unused;
    push.carried = carries_ && Mover(object_, box, sliding_, unused).is_supported();
    const Vec wanted = push.carried ? by_ : by_ + Mover(object_, box, sliding_, unused).move(-by_);
    push.pushed = !push.carried && wanted != Vec{};
    Gait gait = gait_;
    gait.keeps_to_ground &= !push.carried;
    Vec gone = wanted != Vec{} ? Mover(others_, box, gait, unused).move(wanted) : Vec{};

    // If something held the box back, the object is now in it. A slanted one may squeeze it aside.
    const Steps limit = std::abs(by_.x) + std::abs(by_.y) + ground_tolerance;
    const Vec squeezed = way_out(object_, box.moved(gone - by_), {limit, limit}).value_or(Vec{});
    if (squeezed != Vec{}) {
      push.pushed = true;
      gone = gone + Mover(others_, box.moved(gone), Gait(), unused).move(squeezed);
    }
    push.crushed = is_in_solid(object_, box.moved(gone - by_));
    return gone;
  }

 private:
  Vec by_;
  bool carries_;
  Gait gait_;     // among everything else
  Gait sliding_;  // against the object
  Surroundings object_;
  Surroundings others_;
};

}  // namespace

Slide Map::move_and_slide(const Box& box, Point by, const CollisionOptions& options) const {
  require_extent({box.width, box.height}, "a moving box's size");
  require_within(by, world_bits, "a box's movement");
  const Gait gait(options);
  Surroundings surroundings(*data_, options, blocking | (options.contacts ? bit(Role::sensor) : 0));
  Slide slide;
  const Vec gone = Mover(surroundings, to_bounds(box), gait, slide).move(to_vec(by));
  slide.box = box.moved(to_point(gone));
  return slide;
}

std::vector<Map::Push> Map::move_solid(MapObject& object, Point by, const std::vector<Box*>& actors,
                                       const CollisionOptions& options) {
  require_within(by, world_bits, "an object's movement");
  const std::size_t layer = index_of_one(object.layer, LayerKind::objects);
  const StoredObject* stored = data_->contents[layer]->objects.find(object.id);
  if (stored == nullptr) {
    fail(ErrorCode::out_of_range, "the layer {} has no object with the id {}",
         quote(data_->layers[layer].name), quote(object.id));
  }
  MapObject moved = stored->object;
  moved.layer = object.layer;
  moved.shape.box = moved.shape.box.moved(data_->inherited(layer).offset + by);

  std::vector<Push> pushes(actors.size());
  std::vector<Box> boxes;
  Pusher pusher(*data_, moved.id, to_vec(by), options);
  for (const Box* actor : actors) {
    if (actor == nullptr) fail(ErrorCode::invalid_argument, "an actor of move_solid is null");
    require_extent({actor->width, actor->height}, "a moving box's size");
    const Vec gone = pusher.push(to_bounds(*actor), pushes[boxes.size()]);
    boxes.push_back(actor->moved(to_point(gone)));
  }

  set_object(moved);  // the last thing that can throw
  object.shape.box = moved.shape.box;
  for (std::size_t i = 0; i < actors.size(); ++i) *actors[i] = boxes[i];
  return pushes;
}

}  // namespace calque
