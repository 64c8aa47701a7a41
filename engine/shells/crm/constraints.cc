#include <algorithm>
#include <array>
#include <utility>

#include "engine/shells/crm/verbs.h"
#include "engine/shells/settings.h"

namespace forebeat::shells::crm {
namespace {

constexpr std::string_view kOpeners = "([{";
constexpr std::string_view kClosers = ")]}";

struct Member {
  std::string id;
  std::string qualifier;  // A role or an action, if any.
  int line = 0;
};

// The resources in one pair of brackets, or between two.
struct Run {
  std::vector<Member> members;
  Pairs options;
};

struct Ends {
  // Whether it needs no set.
  bool is_plain(std::size_t count) const {
    return !has_brackets && runs.size() == 1 && runs.front().members.size() == count;
  }

  std::vector<Run> runs;
  bool has_brackets = false;
  Pairs options;  // The constraint's own.
};

std::vector<Word> with_brackets_apart(std::span<const Word> words) {
  std::vector<Word> parts;
  for (const Word& word : words) {
    std::string_view text = word.text;
    const bool opens = text.size() > 1 && kOpeners.find(text.front()) != std::string_view::npos;
    if (opens) parts.push_back({{text.front()}, word.line});
    text.remove_prefix(opens ? 1 : 0);
    const bool closes = text.size() > 1 && kClosers.find(text.back()) != std::string_view::npos;
    parts.push_back({std::string(text.substr(0, text.size() - (closes ? 1 : 0))), word.line});
    if (closes) parts.push_back({{text.back()}, word.line});
  }
  return parts;
}

void read_member(Words& words, Run& run) {
  const int line = words.line();
  const std::string text = words.take_name("a resource");
  const std::size_t colon = text.find(':');
  run.members.push_back({text.substr(0, colon),
                         colon == std::string::npos ? "" : role_text(text.substr(colon + 1)),
                         line});
}

Run read_bracketed(Words& words) {
  const bool is_any = words.take("") == "[";
  Run run{.options = {{"sequential", "false"}}};
  if (is_any) run.options.push_back({"require-all", "false"});
  while (!words.skip(is_any ? "]" : ")")) {
    if (words.at_pair()) {
      run.options.push_back(words.take_pair());
    } else if (words.done() || words.at({"(", "[", ")", "]"})) {
      words.refuse_expected(is_any ? "]" : ")");
    } else {
      read_member(words, run);
    }
  }
  return run;
}

Ends read_ends(std::span<const Word> text, int line) {
  const std::vector<Word> parts = with_brackets_apart(text);
  Words words(parts, line);
  Ends ends;
  bool continues = false;
  while (!words.done()) {
    if (words.at({"(", "["})) {
      ends.runs.push_back(read_bracketed(words));
      ends.has_brackets = true;
      continues = false;
    } else if (words.skip("_rsc_set_") || words.skip("{") || words.skip("}")) {
      ends.has_brackets = true;
    } else if (words.at_pair()) {
      const Pair option = words.take_pair();
      const bool is_sets =
          continues && is_one_of(option.name, {"sequential", "require-all"}) && !ends.is_plain(2);
      (is_sets ? ends.runs.back().options : ends.options).push_back(option);
      continues = continues && !is_sets;
    } else {
      if (!std::exchange(continues, true)) ends.runs.emplace_back();
      read_member(words, ends.runs.back());
    }
  }
  if (ends.runs.empty()) words.refuse_expected("a resource");
  return ends;
}

// A set ends wherever the role or action changes.
void add_sets(Draft& draft, Item& constraint, const Ends& ends) {
  int count = 0;
  for (const Run& run : ends.runs) {
    Item* set = nullptr;
    const Member* previous = nullptr;
    for (const Member& member : run.members) {
      if (previous == nullptr || previous->qualifier != member.qualifier) {
        set =
            &draft.add_named(constraint, "resource_set", {},
                             concat({constraint.id(), "-", std::to_string(count++)}), member.line);
        draft.set_all(*set, run.options);
        if (!member.qualifier.empty()) {
          draft.set_all(*set, {{is_role(member.qualifier) ? "role" : "action", member.qualifier}});
        }
      }
      draft.add(*set, "resource_ref", {{"id", member.id}}, member.line);
      previous = &member;
    }
  }
}

// `names` are the attributes for the resources of a constraint without sets. Their roles or actions
// go in attributes that add `ending` to those.
void read_body(Session& session, Declaration& declaration, Words& words,
               std::initializer_list<std::string> names, const std::string& ending) {
  Item& constraint = declaration.item();
  const Ends ends = read_ends(words.take_rest(), words.line());
  if (ends.is_plain(names.size())) {
    auto member = ends.runs.front().members.begin();
    for (const std::string& name : names) {
      session.draft.set_all(constraint, {{name, member->id}});
      if (!member->qualifier.empty())
        session.draft.set_all(constraint, {{name + ending, member->qualifier}});
      ++member;
    }
  } else if (ends.is_plain(1)) {
    session.refuse("the constraint needs a second resource");
  } else {
    add_sets(session.draft, constraint, ends);
  }
  session.draft.set_all(constraint, ends.options);
  declaration.finish();
}

void declare_colocation(Session& session, const Command& command, Words& words) {
  Declaration colocation(session, command, "constraints", "rsc_colocation",
                         words.take_name("an id"));
  const std::optional<std::string> score = take_label(words);
  if (!score) words.refuse_expected("a score and a colon, as in inf:");
  session.draft.set(colocation.item(), "score", score_word(*score));
  read_body(session, colocation, words, {"rsc", "with-rsc"}, "-role");
}

void declare_order(Session& session, const Command& command, Words& words) {
  Declaration order(session, command, "constraints", "rsc_order", words.take_name("an id"));
  if (const std::optional<std::string> label = take_label(words)) {
    std::string kind = *label;
    if (is_score(kind)) kind = parse_integer(score_word(kind)) == 0 ? "Optional" : "Mandatory";
    for (const char* known : {"Optional", "Mandatory", "Serialize"}) {
      if (equals_ignoring_case(kind, known)) kind = known;
    }
    session.draft.set(order.item(), "kind", kind);
  }
  read_body(session, order, words, {"first", "then"}, "-action");
}

void declare_ticket(Session& session, const Command& command, Words& words) {
  Declaration ticket(session, command, "constraints", "rsc_ticket", words.take_name("an id"));
  const std::optional<std::string> name = take_label(words);
  if (!name) words.refuse_expected("a ticket and a colon");
  session.draft.set(ticket.item(), "ticket", *name);
  read_body(session, ticket, words, {"rsc"}, "-role");
}

void read_located(Session& session, Item& location, Words& words) {
  const int line = words.line();
  std::vector<Word> subject{{words.take("a resource"), line}};
  const std::string text = subject.front().text;
  if (text.starts_with('{')) {
    while (!subject.back().text.ends_with('}')) subject.push_back({words.take("}"), line});
    add_sets(session.draft, location, read_ends(subject, line));
  } else if (text.size() > 1 && text.starts_with('/') && text.ends_with('/')) {
    session.draft.set(location, "rsc-pattern", text.substr(1, text.size() - 2));
  } else {
    session.draft.set(location, "rsc", text);
  }
}

void declare_location(Session& session, const Command& command, Words& words) {
  Declaration declaration(session, command, "constraints", "rsc_location",
                          words.take_name("an id"));
  Item& location = declaration.item();
  const auto read_options = [&] {
    for (const Pair& option : words.take_pairs_named({"role", "resource-discovery"})) {
      session.draft.set(location, option.name, role_text(option.value));
    }
  };
  read_located(session, location, words);
  read_options();
  if (words.at({"rule"})) {
    read_rules(session, location, words);
  } else if (const std::optional<std::string> score = take_label(words)) {
    session.draft.set_all(location,
                          {{"score", score_word(*score)}, {"node", words.take_name("a node")}});
    read_options();
  } else {
    words.refuse_expected("rule, or a score and a colon");
  }
  declaration.finish();
}

constexpr auto kVerbs = std::to_array<Verb>({
    {"configure location", declare_location},
    {"configure colocation|collocation", declare_colocation},
    {"configure order", declare_order},
    {"configure rsc_ticket", declare_ticket},
});

}  // namespace

std::span<const Verb> constraint_verbs() { return kVerbs; }

}  // namespace forebeat::shells::crm
