#include "engine/execution/history_edits.h"

#include <algorithm>
#include <array>

#include "absl/container/inlined_vector.h"
#include "engine/base/rules.h"
#include "engine/execution/repeats.h"
#include "engine/outcome/operation_key.h"

namespace forebeat::execution {
namespace {

bool is_migration(std::string_view task) { return task == "migrate_to" || task == "migrate_from"; }

class EntryWriter {
 public:
  EntryWriter(StatusEditor& editor, Element& history, const OperationResult& result)
      : cib_(editor.document()),
        folds_repeats_(editor.quirks().folds_repeats),
        history_(history),
        result_(result),
        key_(OperationKey{result.resource, result.task, result.interval}.text()),
        call_id_(std::to_string(editor.next_call_id(history))) {}

  const std::string& key() const { return key_; }

  Element& write(std::string_view id, std::string_view exit_reason) const {
    const Element* existing = history_.child("lrm_rsc_op", id);
    Element& entry = existing != nullptr ? cib_.edit_child(history_, *existing)
                                         : cib_.append_child(history_, "lrm_rsc_op");
    set_attributes(entry, id, exit_reason);
    if (existing != nullptr && folds_repeats_) fold_repeats(cib_, history_);
    return entry;
  }

 private:
  void set_attributes(Element& entry, std::string_view id, std::string_view exit_reason) const {
    absl::InlinedVector<NameValue, 20> pairs;
    const auto set = [&](std::string_view name, MaybeText value) {
      if (value) pairs.push_back({name, *value});
    };
    const std::string exit_code = std::to_string(result_.exit_code);
    const std::string interval = std::to_string(result_.interval);
    const std::string time = std::to_string(result_.time);
    const std::string magic =
        concat({"0:", exit_code, ";", call_id_, ":-1:", std::to_string(result_.expected_exit_code),
                ":xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx"});
    set("id", id);
    set("operation_key", key_);
    set("operation", result_.task);
    set("crm-debug-origin", "crm_simulate");
    set("crm_feature_set", cib_.release().feature_set());
    set("transition-key", std::string_view(magic).substr(magic.find(';') + 1));
    set("transition-magic", magic);
    set("exit-reason", exit_reason);
    if (!result_.node.empty()) set("on_node", result_.node);
    set("call-id", call_id_);
    set("rc-code", exit_code);
    set("op-status", "0");
    set("interval", interval);
    set("last-rc-change", time);
    set("exec-time", "0");
    set("queue-time", "0");
    if (is_migration(result_.task)) {
      set("migrate_source", result_.migrate_source);
      set("migrate_target", result_.migrate_target);
    }
    set("op-digest", result_.digest);
    cib_.set_attributes(entry, pairs);
  }

  Document& cib_;
  bool folds_repeats_;
  Element& history_;
  const OperationResult& result_;
  std::string key_;
  std::string call_id_;
};

}  // namespace

Element& record_result(StatusEditor& editor, Element& history, const OperationResult& result) {
  OperationResult recorded = result;
  if (result.task == "reload" || result.task == "reload-agent") recorded.task = "start";
  if (result.task == "notify") recorded.exit_code = 0;
  const EntryWriter writer(editor, history, recorded);
  editor.count_status_change();

  const std::string_view name = result.resource;
  if (result.task == "notify" && !result.notify_type.empty()) {
    return writer.write(
        concat({name, "_", result.notify_type, "_notify_", result.notify_operation, "_0"}), "");
  }
  if (is_migration(result.task) && !editor.document().release().has(Rule::kMigrationByCallId)) {
    return writer.write(writer.key(), "");
  }
  if (recorded.exit_code == result.expected_exit_code) {
    return writer.write(result.interval > 0 ? writer.key() : concat({name, "_last_0"}), "");
  }
  Element& failure = writer.write(concat({name, "_last_failure_0"}), result.exit_reason);
  if (result.interval > 0) return failure;
  return writer.write(concat({name, "_last_0"}), result.exit_reason);
}

std::optional<std::string> agent_problem(const Agent& agent, std::string_view resource,
                                         std::string_view node_id, const Release& release) {
  if (!agent.standard || !agent.type) {
    return concat({"no result of ", resource, " can be recorded on ", node_id,
                   ": its agent has no class or no type"});
  }
  const auto is_class = [&](auto name) { return equals_ignoring_case(agent.standard, name); };
  if (std::ranges::none_of(std::array{"ocf", "stonith", "service", "systemd", "lsb"}, is_class) &&
      !(is_class("upstart") && release.has(Rule::kOldClasses))) {
    return concat({resource, " has the unknown class ", *agent.standard});
  }
  if (is_class("ocf") && !agent.provider) {
    return concat({"the ocf agent of ", resource, " has no provider"});
  }
  return std::nullopt;
}

}  // namespace forebeat::execution
