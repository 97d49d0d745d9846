#include "engine/queue/calendar.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "support/random_scenes.hpp"

namespace carom::testing {
namespace {

using detail::Event;
using detail::Slot;

TEST(Calendar, HandsOutTheLeastPendingEventWhateverTheSpreadOfTimes) {
  constexpr Slot balls = 700;
  Dice dice(1);
  detail::Calendar calendar;
  calendar.reset(balls, {});
  std::vector<Event> pending(balls);
  const auto schedule = [&](Slot ball) {
    const double wait = dice.chance(0.1) ? 0 : std::ldexp(dice.between(1, 2), int(dice.below(40)) - 30);
    pending[ball] = {calendar.time() + wait, ball, detail::as_partner(Wall::left)};
    calendar.schedule_prediction(pending[ball]);
  };
  for (Slot ball = 0; ball < balls; ++ball) schedule(ball);

  for (int taken = 0; taken < 5000;) {
    const Event event = calendar.pop(calendar.first());
    if (!calendar.is_current(event)) continue;
    const Event least = *std::min_element(pending.begin(), pending.end());
    ASSERT_TRUE(event.time == least.time && event.ball == least.ball) << "event " << taken;
    schedule(event.ball);
    schedule(Slot(dice.below(balls)));
    ++taken;
  }
}

TEST(Calendar, KnowsWhenAPartnerHasChangedCourse) {
  detail::Calendar calendar;
  calendar.reset(2, {});
  const Event event{{1, 0}, 0, 1};
  calendar.schedule_prediction(event);
  EXPECT_FALSE(calendar.partner_has_changed(event));
  calendar.note_change(1);
  EXPECT_TRUE(calendar.partner_has_changed(event));
}

}  // namespace
}  // namespace carom::testing
