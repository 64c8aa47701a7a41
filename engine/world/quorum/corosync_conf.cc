#include "engine/world/quorum/corosync_conf.h"

#include <algorithm>
#include <charconv>
#include <set>
#include <string>
#include <vector>

#include "engine/base/refusal.h"
#include "engine/base/text.h"
#include "engine/base/words.h"

namespace forebeat::world {
namespace {

constexpr std::size_t kDeepest = 16;

[[noreturn]] void refuse_line(int line, std::string_view problem) {
  refuse_input("invalid-corosync", {.line = line},
               concat({"corosync.conf, line ", std::to_string(line), ": ", problem}));
}

// A section with its entries, or a key with its value.
struct Entry {
  // Of a key or section that is repeated, the last. Null if there is none.
  const Entry* find(std::string_view wanted) const {
    const auto found = std::ranges::find(entries.rbegin(), entries.rend(), wanted, &Entry::name);
    return found == entries.rend() ? nullptr : &*found;
  }

  std::string_view name;
  std::string_view value;
  int line = 0;
  std::vector<Entry> entries;
};

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

// Sections of one name add up, except that each `node` stands by itself.
Entry& open_section(Entry& parent, std::string_view name, int line) {
  if (is_one_of(name, {"quorum", "nodelist", "device", "net", "heuristics"})) {
    const auto found = std::ranges::find(parent.entries, name, &Entry::name);
    if (found != parent.entries.end()) return *found;
  }
  return parent.entries.emplace_back(Entry{name, "", line});
}

// `open` holds the sections that the line is in, outermost first.
void read_line(std::string_view text, int line, std::vector<Entry*>& open) {
  if (text.find('\r') != std::string_view::npos)
    refuse_line(line, "the lines end in CR alone; save it with LF or CRLF");
  if (text.empty() || text.starts_with('#')) return;
  const std::size_t mark = text.find_first_of("{:}");
  if (mark == std::string_view::npos) {
    refuse_line(line, "expected 'key: value', 'section {' or '}'");
  }
  const std::string_view name = trimmed(text.substr(0, mark));
  const std::string_view rest = trimmed(text.substr(mark + 1));
  if (text[mark] == '}') {
    if (text != "}") refuse_line(line, "'}' must stand alone on its line");
    if (open.size() == 1) refuse_line(line, "this '}' closes no section");
    open.pop_back();
  } else if (name.empty()) {
    refuse_line(line, concat({"a name must stand before '", text.substr(mark, 1), "'"}));
  } else if (text[mark] == ':') {
    open.back()->entries.push_back({name, rest, line});
  } else {
    if (!rest.empty()) refuse_line(line, "nothing may follow '{' on its line");
    if (open.size() > kDeepest) refuse_line(line, "sections are nested more than 16 deep");
    open.push_back(&open_section(*open.back(), name, line));
  }
}

Entry parse(std::string_view text) {
  constexpr std::string_view kUtf8Mark = "\xEF\xBB\xBF";
  if (text.starts_with(kUtf8Mark)) text.remove_prefix(kUtf8Mark.size());
  Entry root{.line = 1};
  std::vector<Entry*> open = {&root};
  for (int line = 1; !text.empty(); ++line) {
    const std::size_t end = std::min(text.find('\n'), text.size());
    read_line(trimmed(text.substr(0, end)), line, open);
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  if (open.size() > 1) refuse_line(open.back()->line, "this section is never closed");
  return root;
}

std::optional<CorosyncId> parse_number(std::string_view text) {
  CorosyncId number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

std::optional<CorosyncId> number_of(const Entry& section, std::string_view key) {
  const Entry* entry = section.find(key);
  if (entry == nullptr) return std::nullopt;
  if (const std::optional<CorosyncId> number = parse_number(entry->value)) return number;
  const bool has_comment = entry->value.find('#') != std::string_view::npos;
  refuse_line(entry->line, concat({key, " takes a whole number",
                                   has_comment ? "; a comment needs a line of its own" : ""}));
}

bool is_on(const Entry& section, std::string_view key) {
  return number_of(section, key).value_or(0) != 0;
}

std::string_view text_of(const Entry* section, std::string_view key) {
  const Entry* entry = section != nullptr ? section->find(key) : nullptr;
  return entry != nullptr ? entry->value : "";
}

TieBreaker read_tie_breaker(const Entry* entry) {
  if (entry == nullptr || entry->value == "lowest") return {};
  if (entry->value == "highest") return {TieBreaker::Kind::kHighest};
  TieBreaker listed{TieBreaker::Kind::kListed};
  for (const std::string_view word : split_text(entry->value, " \t")) {
    listed.ids.push_back(parse_number(word).value_or(0));
  }
  if (listed.ids.empty() || std::ranges::count(listed.ids, 0) > 0) {
    refuse_line(entry->line, concat({entry->name, " takes lowest, highest or node ids"}));
  }
  return listed;
}

std::vector<Voter> read_voters(const Entry& nodelist, Votes default_votes) {
  std::vector<Voter> voters;
  std::set<CorosyncId> ids;
  std::set<std::string> names;
  for (const Entry& node : nodelist.entries) {
    if (node.name != "node") continue;
    Voter voter{.name = std::string(text_of(&node, "name")),
                .address = std::string(text_of(&node, "ring0_addr")),
                .id = number_of(node, "nodeid").value_or(0),
                .votes = number_of(node, "quorum_votes").value_or(default_votes)};
    if (voter.name.empty() && voter.address.empty() && voter.id == 0) {
      refuse_line(node.line, "this node has no name, ring0_addr or nodeid");
    }
    if (voter.id != 0 && !ids.insert(voter.id).second) {
      refuse_line(node.find("nodeid")->line, "another node has this nodeid");
    }
    if (!voter.name.empty() && !names.insert(lower_case(voter.name)).second) {
      refuse_line(node.find("name")->line, "another node has this name");
    }
    voters.push_back(std::move(voter));
  }
  return voters;
}

QuorumDevice read_device(const Entry& section) {
  if (text_of(&section, "model") != "net") {
    refuse_line(section.find("model")->line, "the only model of quorum device is net");
  }
  QuorumDevice device{.votes = number_of(section, "votes")};
  device.has_heuristics = is_one_of(text_of(section.find("heuristics"), "mode"), {"on", "sync"});
  const Entry* net = section.find("net");
  if (text_of(net, "host").empty()) refuse_line(section.line, "this device has no net.host");
  const std::string_view algorithm = text_of(net, "algorithm");
  if (is_one_of(algorithm, {"lms", "2nodelms"})) {
    device.algorithm = QuorumDevice::Algorithm::kLastManStanding;
  } else if (!is_one_of(algorithm, {"", "ffsplit"})) {
    refuse_line(net->find("algorithm")->line, "algorithm takes ffsplit or lms");
  }
  device.tie_breaker = read_tie_breaker(net->find("tie_breaker"));
  return device;
}

void read_quorum(const Entry& quorum, QuorumRules& rules) {
  rules.default_votes = number_of(quorum, "votes").value_or(1);
  rules.expected_votes = number_of(quorum, "expected_votes").value_or(0);
  rules.two_node = is_on(quorum, "two_node");
  rules.wait_for_all = number_of(quorum, "wait_for_all").value_or(rules.two_node ? 1 : 0) != 0;
  rules.last_man_standing = is_on(quorum, "last_man_standing");
  if (const auto window = number_of(quorum, "last_man_standing_window"))
    rules.last_man_standing_window_ms = *window;
  if (is_on(quorum, "auto_tie_breaker")) {
    rules.auto_tie_breaker = read_tie_breaker(quorum.find("auto_tie_breaker_node"));
    rules.two_node = false;
  }
  const Entry* device = quorum.find("device");
  if (device == nullptr || device->find("model") == nullptr) return;
  for (const std::string_view rival : {"two_node", "last_man_standing", "auto_tie_breaker"}) {
    if (!is_on(quorum, rival)) continue;
    refuse_line(quorum.find(rival)->line, concat({rival, " does not go with a quorum device"}));
  }
  rules.device = read_device(*device);
}

}  // namespace

QuorumRules read_corosync_conf(std::string_view text) {
  if (text.size() > kMostCorosyncBytes) {
    refuse_over_limit("size-limit", {}, "corosync.conf is larger than the limit of 1 MiB");
  }
  const Entry root = parse(text);
  const Entry* quorum = root.find("quorum");
  if (text_of(quorum, "provider") != "corosync_votequorum") {
    refuse_line(quorum != nullptr ? quorum->line : 1,
                "Pacemaker needs a quorum section with 'provider: corosync_votequorum'");
  }
  QuorumRules rules;
  read_quorum(*quorum, rules);
  if (const Entry* nodelist = root.find("nodelist")) {
    rules.voters = read_voters(*nodelist, rules.default_votes);
  }
  if (rules.voters.empty() && rules.expected_votes == 0) {
    refuse_line(quorum->line, "quorum needs a nodelist or expected_votes");
  }
  return rules;
}

}  // namespace forebeat::world
