#include "engine/world/agents/catalogue.h"

#include <algorithm>
#include <deque>
#include <mutex>
#include <ranges>
#include <unordered_map>

#include "engine/base/refusal.h"
#include "engine/base/words.h"
#include "engine/world/agents/model_reader.h"

namespace forebeat::world::agents {
namespace {

constexpr std::size_t kMaxOwnModels = 200;

class BuiltIn {
 public:
  explicit BuiltIn(std::string_view yaml) : yaml_(yaml) {}

  const SharedModel& model() const {
    std::call_once(parsed_,
                   [&] { model_ = std::make_shared<const Model>(read_built_in_model(yaml_)); });
    return model_;
  }

 private:
  std::string_view yaml_;
  mutable std::once_flag parsed_;
  mutable SharedModel model_;
};

// By the types in each file's `agent:` line, which is found without parsing the file.
class BuiltIns {
 public:
  BuiltIns() {
    constexpr std::string_view kKey = "\nagent:";
    for (const EmbeddedFile& file : built_in_files()) {
      const BuiltIn& built_in = files_.emplace_back(file.bytes);
      const std::string_view rest = file.bytes.substr(file.bytes.find(kKey) + kKey.size());
      for (const std::string_view agent : split_text(rest.substr(0, rest.find('\n')), " ,[]\"")) {
        by_type_[agent.substr(agent.rfind(':') + 1)] = &built_in;
      }
    }
  }

  const BuiltIn* find(std::string_view type) const {
    const auto found = by_type_.find(type);
    return found == by_type_.end() ? nullptr : found->second;
  }

 private:
  std::deque<BuiltIn> files_;
  std::unordered_map<std::string_view, const BuiltIn*> by_type_;
};

const BuiltIns& built_ins() {
  static const BuiltIns kAll;
  return kAll;
}

bool is_for(const Model& model, const Agent& agent) {
  return std::ranges::any_of(model.agents, [&](const auto& each) { return each.matches(agent); });
}

}  // namespace

const SharedModel& default_model() { return built_ins().find("*")->model(); }

Catalogue::Catalogue(std::span<const std::string> texts) {
  if (texts.size() > kMaxOwnModels) {
    refuse_over_limit("too-many-models", {}, "there are more than the limit of 200 agent models");
  }
  for (const std::string& text : texts) {
    try {
      own_.push_back(std::make_shared<const Model>(read_model(text)));
    } catch (const Refusal& refusal) {
      Diagnostic diagnostic = refusal.diagnostic();
      diagnostic.message =
          concat({"agent model ", std::to_string(own_.size() + 1), ": ", diagnostic.message});
      throw Refusal(refusal.kind(), std::move(diagnostic));
    }
  }
}

std::vector<SharedModel> Catalogue::models_for(const Agent& agent) const {
  std::vector<SharedModel> models;
  for (const SharedModel& model : std::views::reverse(own_)) {
    if (is_for(*model, agent)) models.push_back(model);
  }
  const BuiltIn* built_in = agent.type == "*" ? nullptr : built_ins().find(agent.type.value_or(""));
  if (built_in != nullptr && is_for(*built_in->model(), agent)) models.push_back(built_in->model());
  return models;
}

}  // namespace forebeat::world::agents
