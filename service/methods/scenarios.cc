#include "service/methods/scenarios.h"

#include <google/protobuf/reflection.h>

#include <algorithm>

#include "engine/base/values.h"
#include "engine/scenario/vocabulary.h"
#include "service/methods/convert.h"

namespace forebeat::service {
namespace {

const google::protobuf::FieldDescriptor* field_of(const scenario::Term& term) {
  return v1::Step::descriptor()->FindFieldByName(std::string(term.name));
}

scenario::Step from_proto(const v1::Step& message) {
  scenario::Step step;
  for (const scenario::Term& term : scenario::vocabulary()) {
    if (!term.repeats) continue;
    for (const std::string& value :
         v1::Step::GetReflection()->GetRepeatedFieldRef<std::string>(message, field_of(term))) {
      step.changes.push_back(parse_change(term, value));
    }
  }
  if (message.has_quorum()) {
    step.changes.push_back({.kind = scenario::Change::Kind::kQuorum, .flag = message.quorum()});
  }
  if (message.heal()) step.changes.push_back({.kind = scenario::Change::Kind::kHeal});
  if (!message.wait().empty())
    step.changes.push_back(
        parse_change(scenario::term_of(scenario::Change::Kind::kWait), message.wait()));
  return step;
}

}  // namespace

scenario::Scenario from_proto(const v1::Scenario& scenario) {
  scenario::Scenario steps;
  for (const v1::Step& step : scenario.steps()) steps.push_back(from_proto(step));
  return steps;
}

void to_proto(const scenario::Step& step, v1::Step& out) {
  for (const scenario::Change& change : step.changes) {
    if (change.kind == scenario::Change::Kind::kQuorum) {
      out.set_quorum(change.flag);
    } else if (change.kind == scenario::Change::Kind::kHeal) {
      out.set_heal(change.flag);
    } else if (change.kind == scenario::Change::Kind::kWait) {
      out.set_wait(value_text(change));
    } else {
      v1::Step::GetReflection()->AddString(&out, field_of(scenario::term_of(change.kind)),
                                           value_text(change));
    }
  }
}

void to_proto(const scenario::Scenario& scenario, v1::Scenario& out) {
  for (const scenario::Step& step : scenario) to_proto(step, *out.add_steps());
}

// The messages list these kinds in the engine's order, after their UNSPECIFIED.
void add_flags(std::span<const scenario::Change> changes,
               google::protobuf::RepeatedPtrField<std::string>& out) {
  for (const scenario::Change& change : changes) {
    std::string flag = concat({"--", scenario::term_of(change.kind).name});
    std::ranges::replace(flag, '_', '-');
    out.Add(std::move(flag));
    out.Add(scenario::value_text(change));
  }
}

v1::Ending to_proto(world::Ending ending) {
  return static_cast<v1::Ending>(static_cast<int>(ending) + 1);
}

void add_assumptions(const world::Assumptions& assumptions,
                     google::protobuf::RepeatedPtrField<v1::Assumption>& out) {
  for (world::Assumption& assumption : assumptions.list()) {
    v1::Assumption& added = *out.Add();
    added.set_code(std::move(assumption.code));
    added.set_message(std::move(assumption.message));
  }
}

}  // namespace forebeat::service
