// The rules of 8-ball and 9-ball, as docs/pool.md states them.

#include "pool/rules.hpp"

#include <algorithm>
#include <array>
#include <bitset>

namespace carom::pool {
namespace {

bool has(const std::vector<int>& numbers, int number) {
  return std::find(numbers.begin(), numbers.end(), number) != numbers.end();
}

Group group_of(int number) {
  return number == 0 || number == 8 ? Group::open : number < 8 ? Group::solids : Group::stripes;
}

std::size_t seat(int player) { return player == 0 ? 0 : 1; }

/// The balls that reached a cushion after the first contact, by their ids. Bit 0 is the cue ball.
using Cushions = std::bitset<16>;

Cushions watch(Turn& turn) {
  const auto number_at = [&](BallId id) { return number_of(turn.shot.start.balls[id]); };
  Cushions cushions;
  for (const Collision& collision : turn.shot.collisions) {
    if (collision.kind == Collision::Kind::pocket) {
      turn.pocketed.push_back(number_at(collision.ball));
    } else if (collision.kind == Collision::Kind::ball) {
      if (!turn.first_hit) turn.first_hit = number_at(collision.other);
    } else if (turn.first_hit) {
      cushions.set(collision.ball);
    }
  }
  return cushions;
}

Foul find_foul(const Turn& turn, Cushions cushions, const std::vector<int>& targets, bool breaking,
               bool push_out) {
  if (has(turn.pocketed, 0)) return Foul::scratch;
  if (push_out) return Foul::none;
  if (!turn.first_hit) return Foul::no_contact;
  if (!has(targets, *turn.first_hit)) return Foul::wrong_ball;
  if (!turn.pocketed.empty()) return Foul::none;
  if (breaking && (cushions >> 1).count() < 4) return Foul::weak_break;
  return cushions.any() ? Foul::none : Foul::no_cushion;
}

void end_game(Status& status, Ending ending, int winner) {
  status.ending = ending;
  status.winner = winner;
  status.hand = Hand::none;
  status.may_push_out = status.may_pass = false;
}

/// These two give whether the player shoots again.
bool judge_eight_ball(const Status& before, Turn& turn, Status& next) {
  const bool fair = turn.foul == Foul::none;
  if (has(turn.pocketed, 8) && before.breaking) {
    turn.spotted.push_back(8);
  } else if (has(turn.pocketed, 8)) {
    // Hitting the 8 first is fair only once it is the target.
    const Ending ending = !fair                 ? Ending::eight_on_foul
                          : turn.first_hit == 8 ? Ending::pocketed
                                                : Ending::eight_early;
    end_game(next, ending, ending == Ending::pocketed ? turn.player : 1 - turn.player);
    return true;
  }
  if (!fair || turn.pocketed.empty()) return false;
  if (before.breaking) return true;
  Group& own = next.groups[seat(turn.player)];
  if (own == Group::open) {
    own = group_of(turn.pocketed.front());
    next.groups[seat(1 - turn.player)] = own == Group::solids ? Group::stripes : Group::solids;
    turn.groups_chosen = true;
  }
  return std::any_of(turn.pocketed.begin(), turn.pocketed.end(), [&](int n) { return group_of(n) == own; });
}

bool judge_nine_ball(const Status& before, bool push_out, Turn& turn, Status& next) {
  const bool fair = turn.foul == Foul::none;
  next.may_push_out = before.breaking && fair;
  next.may_pass = push_out && fair;
  if (has(turn.pocketed, 9) && fair && !push_out) {
    end_game(next, Ending::pocketed, turn.player);
    return true;
  }
  if (has(turn.pocketed, 9)) turn.spotted.push_back(9);
  if (next.fouls[seat(turn.player)] >= 3) {
    end_game(next, Ending::three_fouls, 1 - turn.player);
    return true;
  }
  return fair && !push_out && !turn.pocketed.empty();
}

}  // namespace

std::vector<int> legal_targets(const Options& options, const Status& status, const std::vector<Ball>& balls) {
  std::vector<int> all;
  if (status.ending != Ending::none) return all;
  for (std::size_t i = 1; i < balls.size(); ++i) all.push_back(number_of(balls[i]));
  if (options.practice || all.empty()) return all;
  if (options.setup.rack == Rack::nine_ball) return {all.front()};
  if (status.breaking) return all;

  // On an open table, a player may claim a group that is gone, and shoot at the 8.
  const Group own = status.groups[seat(status.player)];
  const auto is_mine = [&](Group group) { return own == Group::open || own == group; };
  const auto is_cleared = [&](Group group) {
    return is_mine(group) &&
           std::none_of(all.begin(), all.end(), [&](int n) { return group_of(n) == group; });
  };
  const bool on_eight = is_cleared(Group::solids) || is_cleared(Group::stripes);
  std::erase_if(all, [&](int n) { return n == 8 ? !on_eight : !is_mine(group_of(n)); });
  return all;
}

Status referee(const Options& options, const Status& before, bool push_out, Turn& turn) {
  const Cushions cushions = watch(turn);
  Status next = before;
  next.breaking = false;
  if (options.practice) {
    const auto left = turn.shot.end.balls.size() - (has(turn.pocketed, 0) ? 0 : 1);
    if (left == 0) end_game(next, Ending::pocketed, turn.player);
    return next;
  }
  turn.foul = find_foul(turn, cushions, legal_targets(options, before, turn.shot.start.balls),
                        before.breaking, push_out);
  int& fouls = next.fouls[seat(turn.player)];
  fouls = turn.foul == Foul::none ? 0 : fouls + 1;
  next.hand = turn.foul == Foul::none ? Hand::none : Hand::anywhere;
  const bool stays = options.setup.rack == Rack::eight_ball ? judge_eight_ball(before, turn, next)
                                                            : judge_nine_ball(before, push_out, turn, next);
  if (!stays) next.player = 1 - turn.player;
  return next;
}

std::string_view name(Group group) {
  return std::array{"open", "solids", "stripes"}.at(static_cast<std::size_t>(group));
}

std::string_view name(Hand hand) {
  return std::array{"none", "behind_head_string", "anywhere"}.at(static_cast<std::size_t>(hand));
}

std::string_view name(Foul foul) {
  return std::array{"none", "scratch", "no_contact", "wrong_ball", "weak_break", "no_cushion"}.at(
      static_cast<std::size_t>(foul));
}

std::string_view name(Ending ending) {
  return std::array{"none", "pocketed", "eight_early", "eight_on_foul", "three_fouls"}.at(
      static_cast<std::size_t>(ending));
}

}  // namespace carom::pool
