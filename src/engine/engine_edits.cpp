#include <algorithm>
#include <utility>

#include "engine/contact/jam.hpp"
#include "engine/engine.hpp"

namespace carom::detail {
namespace {

bool worth_changing(const Layout& from, const Layout& to) {
  if (from.all_pairs || to.all_pairs) return from.all_pairs != to.all_pairs;
  const auto differ = [](double a, double b, double factor) { return a > factor * b || b > factor * a; };
  return differ(from.x.side, to.x.side, 1.2) || differ(from.x.cells, to.x.cells, 2) ||
         differ(from.y.cells, to.y.cells, 2);
}

/// Crossings must be rare, as they are where balls nearly fill their boxes, and blocks must seldom overflow.
bool blocks_pay(const Layout& layout) {
  return layout.mean_diameter > 0.55 * layout.x.side && layout.zoom < 1.17;
}

std::vector<Slot> every_ball(const Motion& motion) {
  std::vector<Slot> slots;
  for (Slot slot = 0; slot < motion.slots(); ++slot) {
    if (!motion.bodies[slot].removed()) slots.push_back(slot);
  }
  return slots;
}

}  // namespace

Engine::Engine(Motion motion, const Tuning& tuning) : motion_(std::move(motion)), tuning_(tuning) {
  if (motion_.forces.any()) tuning_.kernel = &curved_kernel;
  if (tuning_.kernel == nullptr) tuning_.kernel = available_kernels().front();
  tuner_.preference = tuning.layout;
  if (motion_.table.boundary == Boundary::periodic) {
    period_.size = {motion_.table.width, motion_.table.height};
    period_.inverse = {1 / motion_.table.width, 1 / motion_.table.height};
  }
  rebuild();
}

void Engine::rebuild() {
  cursor_ = motion_.now;
  if (!aside_) return build(plan_layout(motion_, cursor_, tuner_.preference));
  Layout layout = grid_.layout();
  layout.balls = layout.listed = balls_;
  build(layout);
}

void Engine::stand_aside() {
  if (aside_) return;
  aside_ = outdated_ = true;
  cursor_ = motion_.now;
  grid_.put_away(grid_.layout());
  calendar_ = {};
  coarse_paths_ = {};
}

void Engine::restart(const Layout& layout) {
  cursor_ = motion_.now;
  tuner_ = {};
  work_at_shadows_ = 0;
  build(layout);
  tuner_.stop_reviews();
}

Preference Engine::ask_tuner() {
  const std::uint64_t collisions =
      motion_.collisions - std::exchange(collisions_at_review_, motion_.collisions);
  return tuner_.review(grid_.layout(), motion_.table.boundary, collisions);
}

void Engine::review_aside() {
  if (tuner_.work() < tuner_.next_review()) return;
  const double zoom = tuner_.preference.zoom;
  const Preference preference = ask_tuner();
  if (preference.zoom != zoom && preference.zoom != grid_.layout().zoom) {
    cursor_ = motion_.now;
    const Layout layout = plan_layout(motion_, cursor_, preference);
    if (worth_changing(grid_.layout(), layout)) grid_.put_away(layout);
    forecasting_ = !grid_.layout().all_pairs;
  }
  tuner_.note_kept();
}

void Engine::build(const Layout& layout) {
  const std::uint64_t work_before = tuner_.work();
  grid_.reset(layout, motion_.table);
  calendar_.reset(motion_.slots());
  changes_ = 0;
  next_jam_check_ = next_jam_check(motion_.collisions);
  balls_ = layout.balls;
  outdated_ = aside_ = false;
  furnished_ = motion_.piston || !motion_.obstacles.empty();
  motion_.obstacles.suit(layout.mean_diameter);
  forecasting_ = layout.balls >= tuning_.forecast_from && !layout.all_pairs && !grid_.needs_far_images() &&
                 layout.reach.any_moving_disc() && !motion_.forces.any();
  if (forecasting_) coarse_paths_.cast(motion_, grid_, cursor_);
  fill_grid();
  if (forecasting_ && motion_.slots() <= Blocks::most_slots && tuning_.blocks.value_or(blocks_pay(layout)))
    grid_.keep_blocks();
  prefetching_ = !layout.all_pairs && layout.balls >= tuning_.prefetch_from;
  if (forecasting_ && motion_.just_met.empty() && cursor_.high < coarse_paths_.expiry()) {
    tuning_.kernel->predict_all(*this);
  } else {
    for (Slot slot = 0; slot < motion_.slots(); ++slot) {
      if (motion_.bodies[slot].signed_mass > 0) predict(slot);
    }
  }
  tuner_.note_built(work_before);
}

[[gnu::flatten]] void Engine::fill_grid() {
  for (Slot slot = 0; slot < motion_.slots(); ++slot)
    calendar_[slot].box = grid_.box_at(motion_.unwrapped_position(slot, cursor_));
  for (Slot slot = 0; slot < motion_.slots(); ++slot) {
    if (!motion_.bodies[slot].removed()) grid_.insert(slot, motion_.bodies[slot], calendar_[slot].box);
  }
}

bool Engine::has_shadows_at(Time time) {
  if (time.high < coarse_paths_.expiry()) return true;
  if (tuner_.work() < work_at_shadows_ + 4 * balls_) return false;
  work_at_shadows_ = tuner_.work();
  coarse_paths_.cast(motion_, grid_, time);
  return time.high < coarse_paths_.expiry();
}

void Engine::review() {
  cursor_ = searched_until();
  const Layout layout = plan_layout(motion_, cursor_, ask_tuner());
  if (changes_ >= 1U << 30U || worth_changing(grid_.layout(), layout)) {
    build(layout);
  } else {
    tuner_.note_kept();
  }
}

void Engine::settle() {
  horizon_ = infinity;
  if (outdated_ || motion_.now.high < cursor_.high) rebuild();
}

void Engine::add(std::span<const Ball> balls) {
  if (aside_) rebuild();
  const bool many = balls.size() > balls_ / 2 + 8;
  for (const Ball& ball : balls) {
    motion_.append(ball);
    if (many) continue;
    calendar_.add_slot();
    if (forecasting_) coarse_paths_.add_slot();
    enter(motion_.slots() - 1);
  }
  if (many) rebuild();
}

void Engine::replace(Slot slot, const Ball& ball) {
  leave(slot);
  motion_.place(slot, ball);
  enter(slot);
}

void Engine::remove(Slot slot) {
  leave(slot);
  motion_.remove(slot);
}

void Engine::enter(Slot slot) {
  const Body& body = motion_.bodies[slot];
  if (!grid_.admits(body) || (grid_.blocks().kept() && slot >= Blocks::most_slots)) return rebuild();
  ++balls_;
  grid_.admit(body);
  if (forecasting_) coarse_paths_.update(slot, body);
  cursor_ = motion_.now;
  calendar_[slot].box = grid_.box_at(body.position);
  grid_.insert(slot, body, calendar_[slot].box);
  predict(slot);
  // Points that are not listed must look for a new fixed ball themselves.
  if (body.radius > 0 && grid_.has_unlisted()) outdated_ = true;
  if (tuner_.work() >= tuner_.next_review()) review();
}

void Engine::leave(Slot slot) {
  if (aside_) rebuild();
  --balls_;
  grid_.erase(slot, motion_.bodies[slot], calendar_[slot].box);
  calendar_[slot].changed_at = ++changes_;
  calendar_.schedule(slot, never, no_partner);
  motion_.forget_meetings(slot);
}

void Engine::compact() {
  motion_.compact();
  rebuild();
}

void Engine::scale_velocities(double factor) {
  for (Slot slot = 0; slot < motion_.slots(); ++slot) {
    if (motion_.bodies[slot].signed_mass > 0) motion_.restart(slot, factor);
  }
  motion_.just_met.clear();
  rebuild();
}

Motion& Engine::change_motion() {
  outdated_ = true;
  return motion_;
}

void Engine::release_supported() {
  const Vec2 gravity = motion_.forces.gravity;
  for (Slot slot = 0; gravity != Vec2{} && slot < motion_.slots(); ++slot) {
    if (motion_.bodies[slot].signed_mass > 0 && motion_.curves[slot].acceleration != gravity) {
      motion_.restart(slot, 1);
    }
  }
}

std::vector<Slot> Engine::listed_near(Vec2 point, double distance) const {
  std::vector<Slot> slots;
  return grid_.near(point, distance, slots) ? slots : every_ball(motion_);
}

std::vector<Slot> Engine::near(Vec2 point, double distance, bool points) const {
  const bool misses_points = points && grid_.has_unlisted();
  if (misses_points || aside_ || motion_.now.high < cursor_.high) return every_ball(motion_);
  return listed_near(point, distance);
}

}  // namespace carom::detail
