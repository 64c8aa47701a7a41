#include "engine/planning/action_meta.h"

#include <array>
#include <utility>

namespace forebeat {
namespace {

template <typename Pairs>
void set_in_copy(WorkingSet& cluster, Action& action, const Pairs& pairs) {
  NameValues values = action.own_meta != nullptr ? *action.own_meta : NameValues();
  for (const auto& [name, value] : pairs) values.set(name, value);
  action.own_meta = &cluster.keep(std::move(values));
}

NameValues expecting(std::string_view exit_code) {
  return NameValues(std::array{NameValue{"op_target_rc", exit_code}});
}

}  // namespace

void set_meta(WorkingSet& cluster, Action& action, std::initializer_list<NameValue> pairs) {
  set_in_copy(cluster, action, pairs);
}

void share_meta(WorkingSet& cluster, Action& action, const NameValues& table) {
  if (action.own_meta == nullptr) action.own_meta = &table;
  if (action.own_meta != &table) set_in_copy(cluster, action, table);
}

void expect_stopped(WorkingSet& cluster, Action& monitor) {
  static const NameValues kNotRunning = expecting("7");
  share_meta(cluster, monitor, kNotRunning);
}

void expect_promoted(WorkingSet& cluster, Action& monitor) {
  static const NameValues kPromoted = expecting("8");
  share_meta(cluster, monitor, kPromoted);
}

}  // namespace forebeat
