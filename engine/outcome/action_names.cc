#include "engine/outcome/action_names.h"

#include "engine/model/resource.h"
#include "engine/outcome/operation_key.h"

namespace forebeat {
namespace {

MaybeText history_name_of(const Action& action) {
  return action.resource != nullptr ? action.resource->history_name : MaybeText();
}

std::string operation_key(std::string_view resource, const Action& action) {
  const std::string_view task = action.task == Task::kCancel ? action.name : task_name(action);
  return OperationKey{resource, task, action.key.interval}.text();
}

// A configured operation that is merely called "notify" has neither meta-attribute.
std::string notification_key(std::string_view resource, const Action& action,
                             std::string_view type_meta, std::string_view operation_meta) {
  const MaybeText type = action.meta(type_meta);
  const MaybeText operation = action.meta(operation_meta);
  if (!type || !operation) return operation_key(resource, action);
  return concat({resource, "_", *type, "_notify_", *operation, "_0"});
}

std::string diagram_stem(const Action& action) {
  if (const MaybeText name = history_name_of(action)) {
    if (action.task != Task::kNotify && action.task != Task::kNotified) {
      return operation_key(*name, action);
    }
    return notification_key(*name, action, "notify_key_type", "notify_key_operation");
  }
  if (action.resource != nullptr || action.node == nullptr) return key_text(action);
  if (action.task != Task::kStonith) return std::string(task_name(action));
  return concat({"stonith '", action.meta("stonith_action").value_or(""), "'"});
}

}  // namespace

std::string graph_key(const Action& action) {
  const MaybeText name = history_name_of(action);
  if (!name) return key_text(action);
  if (action.task != Task::kNotify) return operation_key(*name, action);
  return notification_key(*name, action, "notify_type", "notify_operation");
}

std::string diagram_name(const Action& action) {
  std::string_view host = action.pseudo ? "" : "<none>";
  if (action.node != nullptr) host = action.node->name;
  return concat({action.task == Task::kCancel ? "Cancel " : "", diagram_stem(action),
                 host.empty() ? "" : " ", host});
}

}  // namespace forebeat
