// The computer thinks of many moves and plays each in the engine. It then plays the best again and again with
// the errors of its own arm, and keeps the one that does best on average.

#include "carom/pool/player.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "carom/error.hpp"
#include "physics/paths/path.hpp"
#include "pool/rules.hpp"
#include "pool/shot.hpp"
#include "pool/strokes.hpp"

namespace carom::pool {
namespace {

/// The standard deviations of a stroke.
struct Arm {
  double angle = 0;
  double speed = 0;  ///< As a fraction.
  double tip = 0;
};

struct Skill {
  Arm arm{};
  double break_speed = 0;
  double foresight = 0;  ///< How much the next shot counts, from 0 to 1.
  // How many moves of each kind it thinks of.
  std::size_t lines = 0;
  std::size_t strokes = 0;  ///< For each line.
  std::size_t hits = 0;
  std::size_t kicks = 0;
  std::size_t finalists = 0;
  std::size_t variations = 0;
};

constexpr std::array skills{Skill{{1, 0.15, 0.06}, 7, 0, 2, 4, 8, 30, 4, 0},
                            Skill{{0.3, 0.06, 0.03}, 9, 0.7, 4, 21, 50, 120, 16, 0},
                            Skill{{0.06, 0.02, 0.015}, 11, 1, 8, 77, 400, 600, 128, 60}};

Move with_error(Move move, const Arm& arm, detail::Random& random) {
  const Vec2 slip = random.normal();
  Stroke& stroke = move.stroke;
  Vec2 tip = Vec2{stroke.side, stroke.height} + random.normal() * arm.tip;
  if (detail::length(tip) > miscue_limit) tip = tip * (miscue_limit / detail::length(tip));
  stroke.speed = std::clamp(stroke.speed * (1 + slip.x * arm.speed), 0.1, max_speed);
  stroke.angle += slip.y * arm.angle;
  stroke.side = tip.x;
  stroke.height = tip.y;
  return move;
}

struct Candidate {
  Move move{};
  double total = 0;
  double tries = 0;

  [[nodiscard]] double worth() const { return total / tries; }
};

class Search {
 public:
  Search(const Game& game, const Skill& skill, std::uint64_t seed)
      : game_(game),
        at_rest_(game.table()),
        shape_(geometry(game.options().setup.size)),
        skill_(skill),
        random_(seed) {}

  Candidate best() {
    think();
    const bool breaking = game_.status().breaking;  // Too chaotic to repay a long search.
    keep_best(skill_.finalists);
    compete(4);
    // A second contest, between the winners and moves much like them, tunes the aim, the speed and the tip.
    for (std::size_t i = 0, winners = candidates_.size(); i < skill_.variations && !breaking; ++i) {
      constexpr Arm spread{0.12, 0.1, 0.06};
      candidates_.push_back({with_error(candidates_[i % winners].move, spread, random_)});
    }
    compete(1);
    return candidates_.front();
  }

 private:
  void think() {
    const Survey survey(game_.table().balls, game_.targets(), shape_);
    if (game_.status().breaking) {
      for (std::size_t i = 0; i < std::min<std::size_t>(skill_.finalists, 8); ++i) {
        consider(any_break(game_, survey, shape_, skill_.break_speed, random_));
      }
      return;
    }
    const bool in_hand = game_.status().hand != Hand::none;
    std::vector<Line> lines = in_hand ? survey.lines_in_hand(game_) : survey.lines();
    lines.resize(std::min(lines.size(), skill_.lines));
    for (const Line& line : lines) {
      // A perfect try flatters a hard pot, which would crowd the sure ones out of the field.
      for (const Move& move : pots(game_, survey, line, skill_.strokes))
        consider(move, 0.3 * (1 - line.chance));
    }
    for (std::size_t i = 0; i < skill_.hits; ++i) consider(any_hit(game_, survey, random_), 0.3);
    if (!lines.empty()) return;
    for (std::size_t i = 0; i < skill_.kicks; ++i) consider(any_kick(game_, survey, shape_, random_), 0.3);
    if (!game_.status().may_push_out || survey.sees_target()) return;
    for (std::size_t i = 0; i < skill_.hits; ++i) {
      const double speed = random_.uniform(0.2, 0.8);
      consider({.stroke = {.speed = speed, .angle = random_.uniform(-180, 180)}, .push_out = true}, 0.3);
    }
  }

  void consider(const Move& move, double doubt = 0) { candidates_.push_back({move, worth(move) - doubt, 1}); }

  /// Each round halves the field and doubles the tries. All meet the same errors, which makes it fair.
  void compete(std::size_t winners) {
    for (std::size_t tries = 3; candidates_.size() > winners; tries *= 2) {
      const std::uint64_t errors = random_.bits();
      for (Candidate& candidate : candidates_) {
        detail::Random draws(errors);
        for (std::size_t i = 0; i < tries; ++i)
          candidate.total += worth(with_error(candidate.move, skill_.arm, draws));
        candidate.tries += static_cast<double>(tries);
      }
      keep_best(std::max(candidates_.size() / 2, winners));
    }
  }

  void keep_best(std::size_t count) {
    std::stable_sort(candidates_.begin(), candidates_.end(),
                     [](const Candidate& a, const Candidate& b) { return a.worth() > b.worth(); });
    candidates_.resize(std::min(count, candidates_.size()));
  }

  /// How good the table is for the player who is to shoot: 1 for a sure pot, and below 0 if snookered.
  [[nodiscard]] double prospects(const std::vector<Ball>& balls, const Status& status) const {
    const Survey survey(balls, legal_targets(game_.options(), status, balls), shape_);
    const std::vector<Line> lines = survey.lines();
    if (lines.empty()) return survey.sees_target() ? 0 : -0.4;
    return 0.9 * lines[0].chance + (lines.size() > 1 ? 0.1 * lines[1].chance : 0);
  }

  /// As much of the move's shot as the referee needs. To copy a world is far cheaper than to make one.
  [[nodiscard]] Shot rehearse(const Move& move) const {
    Shot shot{.start = {.balls = game_.table().balls}};
    Ball& cue = shot.start.balls.front();
    cue.position = move.place.value_or(cue.position);
    hit(cue, move.stroke);
    World world = at_rest_;
    world.change(world.handles().front(), cue);
    record(world, {}, shot);
    shot.end.balls = world.balls();
    return shot;
  }

  /// About 1 for a win, 0 for an even game, and -1 or less for a loss.
  [[nodiscard]] double worth(const Move& move) const {
    Turn turn{.player = game_.status().player, .shot = rehearse(move)};
    const Status status = referee(game_.options(), game_.status(), move.push_out, turn);
    if (status.winner) return status.winner == turn.player ? 1 : -2;
    const std::vector<Ball>& left = turn.shot.end.balls;
    if (turn.foul != Foul::none || number_of(left.front()) != 0) return -0.8;
    const double next = 0.5 + (prospects(left, status) - 0.5) * skill_.foresight;
    if (move.push_out) return -0.1 - 0.6 * std::abs(next - 0.3);  // The other player takes the better side.
    if (status.player == turn.player && !turn.pocketed.empty()) return 0.2 + 0.6 * next;
    return -0.6 * next;
  }

  Game game_;
  World at_rest_;
  Geometry shape_;
  Skill skill_;
  detail::Random random_;
  std::vector<Candidate> candidates_;
};

}  // namespace

Move choose_move(const Game& game, Strength strength, std::uint64_t seed) {
  if (game.targets().empty()) throw Error("the game is over; start a new one");
  if (game.options().setup.frictionless) {
    throw Error("the computer does not play on a frictionless table; give the table friction");
  }
  const Skill& skill = skills.at(static_cast<std::size_t>(strength));
  detail::Random random(detail::Random(seed).bits() + game.moves().size());
  const Candidate best = Search(game, skill, random.bits()).best();
  // In 9-ball the table is worth the same to both players.
  if (game.status().may_pass && best.worth() < -0.2) return {.pass = true};
  return with_error(best.move, skill.arm, random);
}

std::string_view name(Strength strength) {
  return std::array{"beginner", "amateur", "expert"}.at(static_cast<std::size_t>(strength));
}

}  // namespace carom::pool
