// What all of crm's declarations are made of.

#include <iterator>

#include "engine/shells/crm/verbs.h"
#include "engine/shells/identity.h"
#include "engine/shells/resources.h"
#include "engine/shells/rules.h"
#include "engine/shells/settings.h"

namespace forebeat::shells::crm {
namespace {

bool at_keyword(const Words& words) {
  return words.at({"params", "meta", "utilization", "attributes", "operations", "op", "op_params",
                   "op_meta", "primitive", "network", "storage", "docker", "podman"}) ||
         words.peek().starts_with("description=");
}

// A reference to a resource stands for one to its set of that kind.
std::string referred_id(Draft& draft, std::string_view id, std::string_view kind) {
  const Item* const target = draft.find(id);
  const Item* const set = target != nullptr && is_resource(*target) ? target->child(kind) : nullptr;
  return std::string(set != nullptr ? set->id() : id);
}

void read_rule(Session& session, Item& owner, Words& words) {
  Draft& draft = session.draft;
  const int line = words.line();
  const Pairs options = words.take_pairs_named({"$id", "$id-ref", "$role", "role"});
  if (const MaybeText id = value_of(options, "$id-ref")) {
    draft.add(owner, "rule", {{"id-ref", referred_id(draft, *id, "rule")}}, line);
    return;
  }
  Item& rule =
      draft.add_named(owner, "rule", value_of(options, "$id"), concat({owner.id(), "-rule"}), line);
  for (const Pair& option : options) {
    if (option.name.ends_with("role")) draft.set_all(rule, {{"role", role_text(option.value)}});
  }
  const std::string score = take_label(words).value_or("INFINITY");
  draft.set_all(rule, {{is_score(score) ? "score" : "score-attribute", score_word(score)}});
  read_conditions(draft, Language::kCrm, rule, words);
}

}  // namespace

Declaration::Declaration(Session& session, const Command& command, std::string_view section,
                         std::string_view kind, const std::string& id)
    : session_(session), old_(session.draft.find(id)) {
  Draft& draft = session.draft;
  Item* parent = &draft.section(section);
  Item* successor = nullptr;
  const bool fits = old_ != nullptr && (old_->name == kind ||
                                        (is_clone(*old_) && is_one_of(kind, {"clone", "master"})));
  if (command.loaded && fits && old_->batch != draft.batch()) {
    for (Item* member : members_of(*old_)) draft.move(*member, *parent);
    parent = old_->parent;
    const auto next = std::next(old_->place);
    if (next != parent->children.end()) successor = *next;
    draft.remove(*old_);
  }
  item_ = &draft.add_named(*parent, kind, id, "");
  draft.move(*item_, *parent, successor);
}

void Declaration::finish() {
  if (old_ != nullptr) adopt_ids(session_.draft, *item_, *old_);
}

std::optional<std::string> take_label(Words& words) {
  if (!words.peek().ends_with(':') || words.at_pair()) return std::nullopt;
  std::string label = words.take("");
  label.pop_back();
  return label;
}

void read_rules(Session& session, Item& owner, Words& words) {
  while (words.skip("rule")) read_rule(session, owner, words);
}

void read_pair(Session& session, Item& set, Words& words) {
  Draft& draft = session.draft;
  const int line = words.line();
  if (words.at_pair() && !words.peek().starts_with('$')) {
    add_pair(draft, set, words.take_pair());
  } else if (words.at_pair()) {
    const Pair pair = words.take_pair();
    const std::size_t colon = pair.name.find(':');
    const std::string id = pair.name.substr(1, colon == std::string::npos ? colon : colon - 1);
    draft.set_all(draft.add_named(set, "nvpair", id, "", line),
                  {{"name", colon == std::string::npos ? id : pair.name.substr(colon + 1)},
                   {"value", pair.value}});
  } else if (words.peek().starts_with('@')) {
    const std::string reference = words.take("").substr(1);
    const std::size_t colon = reference.find(':');
    Item& pair = draft.add(set, "nvpair", {{"id-ref", reference.substr(0, colon)}}, line);
    if (colon != std::string::npos) draft.set_all(pair, {{"name", reference.substr(colon + 1)}});
  } else {
    // A name without a value means nothing to Pacemaker. It is not kept, since a warning about it
    // could quote the rest of a password that lost its quotes.
    words.take("");
    session.diagnostics.warning(
        "name-without-value", {.line = line},
        "a word has no =VALUE, and is left out; if it is part of a value, quote the value");
  }
}

void read_set(Session& session, Item& owner, std::string_view kind, Words& words) {
  Draft& draft = session.draft;
  const int line = words.line();
  const Pairs ids = words.take_pairs_named({"$id", "$id-ref"});
  if (const MaybeText id = value_of(ids, "$id-ref")) {
    draft.add(owner, kind, {{"id-ref", referred_id(draft, *id, kind)}}, line);
    return;
  }
  Item& set = add_set(draft, owner, kind, value_of(ids, "$id"), line);
  if (const std::optional<std::string> score = take_label(words))
    draft.set_all(set, {{"score", score_word(*score)}});
  read_rules(session, set, words);
  // Inside a set, "description" is one more pair.
  while (!words.done() && (!at_keyword(words) || words.at_pair())) read_pair(session, set, words);
}

}  // namespace forebeat::shells::crm
