#include <algorithm>
#include <array>
#include <iterator>
#include <utility>

#include "engine/shells/dialect.h"
#include "engine/shells/pcs/verbs.h"
#include "engine/shells/resources.h"
#include "engine/shells/rules.h"
#include "engine/shells/settings.h"

namespace forebeat::shells::pcs {
namespace {

// A resource, or else a tag or template, which pcs prints and Pacemaker takes.
std::string take_subject(Session& session, Words& words) {
  std::string id = words.take_name("a resource");
  const Item* const found = session.draft.find(id);
  if (found == nullptr || !is_one_of(found->name, {"tag", "template"})) resource_named(session, id);
  return id;
}

// The attribute that says what a location is about.
Pair take_located(Session& session, Words& words) {
  const std::string typed = words.take("a resource");
  if (typed.starts_with("regexp%")) return {"rsc-pattern", typed.substr(typed.find('%') + 1)};
  const bool has_prefix = typed.starts_with('%') || typed.starts_with("resource%");
  const std::array id{Word{has_prefix ? typed.substr(typed.find('%') + 1) : typed, words.line()}};
  Words alone(id, words.line());
  return {"rsc", take_subject(session, alone)};
}

// A script goes on after a command that pcs refuses, and so must not be taken to have worked. A
// whole configuration is not held to the pcs of any release.
void refuse_old_roles(Session& session, const Pairs& options) {
  if (session.cluster == nullptr || !dialect_of(session.cluster->cib).has_new_pcs) return;
  for (const Pair& option : options) {
    if (option.name.ends_with("rsc-role") && is_one_of(option.value, {"Master", "Slave"}))
      session.refuse("the pcs of this release knows the roles only as Promoted and Unpromoted");
  }
}

// Each of `alike` is an attribute that must agree, with its default.
void refuse_duplicate(Session& session, const Command& command, const Pairs& added,
                      const Pairs& alike) {
  if (session.cluster == nullptr || command.has("--force")) return;
  for (const Item* old : session.draft.referrers(*value_of(added, alike.front().name))) {
    const auto agrees = [&](const Pair& each) {
      const auto given = std::ranges::find(added.rbegin(), added.rend(), each.name, &Pair::name);
      return old->attribute(each.name).value_or(each.value) ==
             (given != added.rend() ? given->value : each.value);
    };
    if (std::ranges::all_of(alike, agrees))
      session.refuse(concat({"pcs refuses this as a duplicate of ", abridged(old->id()),
                             "; remove that first, or give --force"}));
  }
}

Item& add_constraint(Session& session, std::string_view kind, const Pairs& options,
                     std::string_view stem) {
  Draft& draft = session.draft;
  refuse_old_roles(session, options);
  Item& constraint =
      draft.add_named(draft.section("constraints"), kind, value_of(options, "id"), stem);
  for (const Pair& option : options) {
    draft.set_all(constraint, {{option.name,
                                option.name == "score" ? score_word(option.value) : option.value}});
  }
  return constraint;
}

// Before 0.12 a score stood alone.
Pairs take_score_and_options(Words& words) {
  Pairs options;
  if (is_score(words.peek())) options.push_back({"score", words.take("")});
  std::ranges::copy(words.take_pairs(), std::back_inserter(options));
  if (!value_of(options, "score")) options.push_back({"score", "INFINITY"});
  return options;
}

// It takes the place of any for the same resource and node.
void put_location(Session& session, const Pair& subject, const std::string& node, Pairs options) {
  for (Item* old : session.draft.referrers(subject.value)) {
    // pcs prints both of two such constraints, and a whole configuration means both.
    const bool is_printed = session.cluster == nullptr && value_of(options, "id");
    if (!is_printed && old->attribute(subject.name) == subject.value &&
        old->attribute("node") == node) {
      session.draft.remove(*old);
    }
  }
  const std::string stem =
      concat({"location-", subject.value, "-", node, "-", *value_of(options, "score")});
  options.insert(options.begin(), {subject, {"node", node}});
  add_constraint(session, "rsc_location", options, stem);
}

void add_location(Session& session, const Command& /*command*/, Words& words) {
  const std::string id = words.take_name("an id");
  const Pair subject = take_located(session, words);
  const std::string node = words.take_name("a node");
  Pairs options = take_score_and_options(words);
  options.push_back({"id", id});
  if (Item* old = session.draft.find(id); old && old->name == "rsc_location")
    session.draft.remove(*old);
  put_location(session, subject, node, options);
}

void add_rule(Session& session, Item& location, const Pairs& options, Words& words) {
  Item& rule = session.draft.add_named(location, "rule", value_of(options, "id"),
                                       concat({location.id(), "-rule"}));
  if (const MaybeText role = value_of(options, "role"))
    session.draft.set(rule, "role", role_text(*role));
  if (const MaybeText attribute = value_of(options, "score-attribute")) {
    session.draft.set(rule, "score-attribute", *attribute);
  } else {
    session.draft.set(rule, "score", score_word(value_of(options, "score").value_or("INFINITY")));
  }
  read_rule(session, rule, words);
}

Pairs take_rule_options(Words& words) {
  return words.take_pairs_named(
      {"id", "constraint-id", "resource-discovery", "role", "score", "score-attribute"});
}

void locate(Session& session, const Command& /*command*/, Words& words) {
  const Pair subject = take_located(session, words);
  if (words.skip("rule")) {
    const Pairs options = take_rule_options(words);
    Pairs own{subject};
    for (const Pair& option : options) {
      if (option.name == "constraint-id") own.push_back({"id", option.value});
      if (option.name == "resource-discovery") own.push_back(option);
    }
    return add_rule(session,
                    add_constraint(session, "rsc_location", own, "location-" + subject.value),
                    options, words);
  }
  const bool avoids = words.skip("avoids");
  if (!avoids && !words.skip("prefers")) words.refuse_expected("prefers, avoids or rule");
  do {
    const Pair node =
        words.at_pair() ? words.take_pair() : Pair{words.take_name("a node"), "INFINITY"};
    std::string score = score_word(node.value);
    if (score.starts_with('+')) score.erase(0, 1);
    if (avoids) score = score.starts_with('-') ? score.substr(1) : "-" + score;
    put_location(session, subject, node.name, {{"score", score}});
  } while (!words.done());
}

Item& constraint_or_rule(Session& session, std::string_view id) {
  Item* const found = session.draft.find(id);
  if (found == nullptr ||
      (!is_constraint(*found) && !(found->name == "rule" && is_constraint(*found->parent)))) {
    session.refuse(concat({"there is no constraint '", abridged(id), "'"}), "unknown-element");
  }
  return *found;
}

// Until 0.12. A node and score give way to the rule.
void add_another_rule(Session& session, const Command& /*command*/, Words& words) {
  Item& location = constraint_or_rule(session, words.take_name("a constraint"));
  session.draft.unset(location, "node");
  session.draft.unset(location, "score");
  add_rule(session, location, take_rule_options(words), words);
}

void remove(Session& session, const Command& /*command*/, Words& words) {
  for (const std::string& id : words.take_names("a constraint")) {
    Item& found = constraint_or_rule(session, id);
    const bool is_last_rule = found.name == "rule" && found.parent->each("rule").size() == 1;
    session.draft.remove(is_last_rule ? *found.parent : found);
  }
}

// A role or an action, where one stands before the resource.
void take_qualifier(Words& words, bool is_there, const char* attribute, Pairs& attributes) {
  if (is_there && words.left() > 1 && !is_one_of(words.peek(1), {"then", "with"}) &&
      words.peek(1).find('=') == std::string_view::npos && !is_score(words.peek(1))) {
    attributes.push_back({attribute, role_text(words.take(""))});
  }
}

void order(Session& session, const Command& command, Words& words) {
  const auto at_action = [&] { return words.at({"start", "stop", "promote", "demote"}); };
  Pairs ends;
  take_qualifier(words, at_action(), "first-action", ends);
  ends.push_back({"first", take_subject(session, words)});
  words.expect("then");
  take_qualifier(words, at_action(), "then-action", ends);
  ends.push_back({"then", take_subject(session, words)});
  // Pacemaker would let the second action follow the first.
  Pairs attributes{{"first-action", "start"}, {"then-action", "start"}};
  std::ranges::copy(ends, std::back_inserter(attributes));
  while (!words.done()) {
    attributes.push_back(words.skip("nonsymmetrical") ? Pair{"symmetrical", "false"}
                                                      : words.take_pair());
  }
  refuse_duplicate(
      session, command, attributes,
      {{"first", ""}, {"then", ""}, {"first-action", "start"}, {"then-action", "start"}});
  add_constraint(session, "rsc_order", attributes,
                 concat({"order-", *value_of(ends, "first"), "-", *value_of(ends, "then"), "-",
                         value_of(attributes, "kind").value_or("mandatory")}));
}

void colocate(Session& session, const Command& command, Words& words) {
  Pairs attributes;
  take_qualifier(words, is_role(words.peek()), "rsc-role", attributes);
  attributes.push_back({"rsc", take_subject(session, words)});
  words.expect("with");
  take_qualifier(words, is_role(words.peek()), "with-rsc-role", attributes);
  attributes.push_back({"with-rsc", take_subject(session, words)});
  std::ranges::copy(take_score_and_options(words), std::back_inserter(attributes));
  refuse_duplicate(
      session, command, attributes,
      {{"rsc", ""}, {"with-rsc", ""}, {"rsc-role", "Started"}, {"with-rsc-role", "Started"}});
  add_constraint(session, "rsc_colocation", attributes,
                 concat({"colocation-", *value_of(attributes, "rsc"), "-",
                         *value_of(attributes, "with-rsc"), "-", *value_of(attributes, "score")}));
}

void add_ticket(Session& session, const Command& /*command*/, Words& words) {
  Pairs attributes{{"ticket", words.take_name("a ticket")}};
  take_qualifier(words, is_role(words.peek()), "rsc-role", attributes);
  attributes.push_back({"rsc", take_subject(session, words)});
  std::string stem = "ticket-" + attributes.front().value + "-" + attributes.back().value;
  if (const MaybeText role = value_of(attributes, "rsc-role")) stem += concat({"-", *role});
  std::ranges::copy(words.take_pairs(), std::back_inserter(attributes));
  add_constraint(session, "rsc_ticket", attributes, stem);
}

void add_sets(Session& session, const Command& command, Words& words) {
  Draft& draft = session.draft;
  const std::string& kind = command.words[1].text;
  std::vector<std::pair<std::vector<std::string>, Pairs>> sets;
  // pcs names it after the first and last letters of its first three resources.
  std::string stem = kind + "_set_";
  int named = 0;
  do {
    auto& [members, options] = sets.emplace_back();
    do {
      members.push_back(take_subject(session, words));
      if (++named <= 3) stem += {members.back().front(), members.back().back()};
    } while (!words.done() && !words.at_pair() && !words.at({"set", "setoptions"}));
    options = words.take_pairs();
  } while (words.skip("set"));
  words.skip("setoptions");
  Item& constraint = add_constraint(
      session, "rsc_" + kind,
      kind == "colocation" ? take_score_and_options(words) : words.take_pairs(), stem);
  for (const auto& [members, options] : sets) {
    Item& set = draft.add_named(constraint, "resource_set", value_of(options, "id"),
                                concat({constraint.id(), "_set"}));
    for (const Pair& option : options)
      draft.set(set, option.name, option.name == "role" ? role_text(option.value) : option.value);
    for (const std::string& member : members) draft.add(set, "resource_ref", {{"id", member}});
  }
}

// Removes the constraints that pass the test, or from those with sets the resource alone.
template <typename Test>
void remove_from(Session& session, const std::string& id, const Test& test) {
  bool found = false;
  for (Item* referrer : session.draft.referrers(id)) {
    const bool is_member = referrer->name == "resource_ref";
    if (!test(is_member ? *referrer->parent->parent : *referrer)) continue;
    found = true;
    if (is_member) {
      remove_member(session.draft, *referrer);
    } else {
      session.draft.remove(*referrer);
    }
  }
  if (!found) session.refuse(concat({abridged(id), " has no such constraint"}), "unknown-element");
}

void remove_orders(Session& session, const Command& /*command*/, Words& words) {
  for (const std::string& id : words.take_names("a resource")) {
    remove_from(session, id, [](const Item& each) { return each.name == "rsc_order"; });
  }
}

void remove_colocations(Session& session, const Command& /*command*/, Words& words) {
  const std::string one = words.take_name("a resource");
  const std::string other = words.take_name("a resource");
  remove_from(session, one, [&](const Item& each) {
    return each.name == "rsc_colocation" &&
           (each.attribute("rsc") == other || each.attribute("with-rsc") == other);
  });
}

void remove_tickets(Session& session, const Command& /*command*/, Words& words) {
  const std::string ticket = words.take_name("a ticket");
  remove_from(session, words.take_name("a resource"),
              [&](const Item& each) { return each.attribute("ticket") == ticket; });
}

constexpr auto kVerbs = std::to_array<Verb>({
    {"constraint location", locate},
    {"constraint location add", add_location},
    {"constraint rule add", add_another_rule},
    {"constraint order", order},
    {"constraint colocation add", colocate},
    {"constraint ticket add", add_ticket},
    {"constraint order|colocation|ticket set", add_sets},
    {"constraint remove|delete", remove},
    {"constraint location|rule remove|delete", remove},
    {"constraint order remove|delete", remove_orders},
    {"constraint colocation remove|delete", remove_colocations},
    {"constraint ticket remove|delete", remove_tickets},
});

// At blanks and around parentheses, except between double quotes.
void split_rule(const Word& text, std::vector<Word>& words) {
  bool quoted = false;
  bool is_open = false;
  for (const char c : text.text) {
    const bool is_parenthesis = !quoted && (c == '(' || c == ')');
    if (is_parenthesis || (!quoted && is_space(c))) is_open = false;
    if (!quoted && is_space(c)) continue;
    if (!is_open) words.push_back({"", text.line});
    is_open = !is_parenthesis;
    quoted = quoted != (c == '"');
    if (c != '"') words.back().text += c;
  }
}

}  // namespace

void read_rule(Session& session, Item& rule, Words& words) {
  std::vector<Word> parts;
  const std::span<const Word> rest = words.take_rest();
  for (const Word& word : rest) {
    // Among several words, one that has a blank and no parenthesis is a value that the shell
    // unquoted.
    const bool is_value = rest.size() > 1 && word.text.find_first_of("()\"") == std::string::npos;
    if (is_value) {
      parts.push_back(word);
    } else {
      split_rule(word, parts);
    }
  }
  Words conditions(parts, words.line());
  session.draft.set_all(rule, {{"boolean-op", "and"}});
  read_conditions(session.draft, Language::kPcs, rule, conditions);
  conditions.finish();
}

std::span<const Verb> constraint_verbs() { return kVerbs; }

}  // namespace forebeat::shells::pcs
