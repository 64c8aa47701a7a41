#pragma once

// Plays a scenario on a cluster that a partition may cut in two.
//
// Each side has a situation and a DC of its own, and sees the other as crashed. Only fencing joins
// their stories, so they are played in turn. The side that is shot at goes first, and does what it
// may have time for. Then the other settles, and the nodes that it has fenced are taken from the
// first, which settles again if any are left. If both shoot, their delays say which is first; where
// they do not, the situation's `race_winners` do.

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "engine/world/partition.h"
#include "engine/world/record.h"
#include "engine/world/settler.h"

namespace forebeat::world {

// Its methods may throw a Refusal.
class Sides {
 public:
  // Partitions, races and split brain are written to `plan`, and all else to `record`.
  Sides(const Situation& start, Plan& plan, Record& record);

  // Returns false if the step's commands wait for a cluster that does not settle.
  bool apply(const scenario::Step& step);
  // These are as the Settler's, for as many sides as there are.
  void settle();
  bool settle_until_fencing();  // It does not stop during a partition.
  void pass_time(EpochSeconds duration);

  // That of a side which never comes to rest, or else that of the side of `situation`.
  const Settler& settler() const;
  // As the rest see it, or those cut off once the rest are down. It carries the other side.
  Situation situation() const;

 private:
  struct Side {
    Side(Situation start, Record& record)
        : situation(std::move(start)), settler(situation, record) {}
    Side(const Side&) = delete;
    Side& operator=(const Side&) = delete;

    bool is_up() const { return !members_of(*situation.status).empty(); }

    Situation situation;
    Settler settler;
    std::optional<Volley> volley;
  };

  bool witness_is_cut_off() const { return cut_off_ && !rest_.is_up() && cut_off_->is_up(); }
  const Side& witness() const { return witness_is_cut_off() ? *cut_off_ : rest_; }
  Side& witness() { return witness_is_cut_off() ? *cut_off_ : rest_; }
  Side& opposite(const Side& side) { return &side == &rest_ ? *cut_off_ : rest_; }
  SideReport* report_of(const Side& side);

  void remember_memberships(const scenario::Step& next);
  void apply_to_sides(const scenario::Step& step);
  Side& side_for(const scenario::Change& change);
  void cut(const scenario::Step& step, const scenario::Change& change);
  void heal();

  void size_up(Side& side);
  RaceWinner first_to_shoot();
  void play(Side& side, std::string cut_short = "");
  void play_doomed(Side& side);
  bool land_shots(Side& shooter);
  void exchange_fire(Side& first);
  void come_to_rest();

  Plan& plan_;
  Record& record_;
  Side rest_;
  std::optional<Side> cut_off_;
  std::vector<RaceWinner> race_winners_;
  bool is_new_cut_ = false;
};

}  // namespace forebeat::world
