#include "service/methods/events.h"

#include <google/protobuf/reflection.h>

#include <array>
#include <string>
#include <vector>

#include "service/frame/utf8.h"

namespace forebeat::service {
namespace {

using simulate::Events;

struct EventList {
  const char* field;
  std::vector<std::string> Events::* names;
};

constexpr auto kLists = std::to_array<EventList>({
    {"node_up", &Events::node_up},
    {"node_down", &Events::node_down},
    {"node_fail", &Events::node_fail},
    {"ticket_grant", &Events::ticket_grant},
    {"ticket_revoke", &Events::ticket_revoke},
    {"ticket_standby", &Events::ticket_standby},
    {"ticket_activate", &Events::ticket_activate},
    {"op_inject", &Events::op_inject},
});

}  // namespace

Events listed_events(const Message& request) {
  Events events;
  for (const EventList& list : kLists) {
    const auto* field = request.GetDescriptor()->FindFieldByName(list.field);
    const auto names = request.GetReflection()->GetRepeatedFieldRef<std::string>(request, field);
    (events.*list.names).assign(names.begin(), names.end());
  }
  return events;
}

void add_listed_events(const Events& events, Message& request) {
  for (const EventList& list : kLists) {
    const auto* field = request.GetDescriptor()->FindFieldByName(list.field);
    for (const std::string& name : events.*list.names) {
      request.GetReflection()->AddString(&request, field, as_utf8(name));
    }
  }
}

}  // namespace forebeat::service
