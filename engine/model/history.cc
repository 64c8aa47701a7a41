#include "engine/model/history.h"

#include <algorithm>
#include <climits>

#include "engine/base/rules.h"
#include "engine/model/known_history.h"
#include "engine/model/merge_sort.h"

namespace forebeat {
namespace {

struct TransitionKey {
  int transition = 0;
  int expected_exit_code = 0;
  std::string_view uuid;
};

std::optional<int> to_int(std::optional<std::int64_t> value) {
  if (!value || *value < INT_MIN || *value > INT_MAX) return std::nullopt;
  return static_cast<int>(*value);
}

std::optional<int> take_field(std::string_view& text, char separator) {
  const std::optional<std::int64_t> value = take_integer(text);
  if (!value || !text.starts_with(separator)) return std::nullopt;
  text.remove_prefix(1);
  return static_cast<int>(*value);
}

// "ACTION:TRANSITION:EXPECTED:UUID".
std::optional<TransitionKey> parse_transition_key(std::string_view text) {
  constexpr std::size_t kUuidSize = 36;
  if (!take_field(text, ':')) return std::nullopt;
  const std::optional<int> transition = take_field(text, ':');
  if (!transition) return std::nullopt;
  const std::optional<int> expected = take_field(text, ':');
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  if (!expected || text.empty()) return std::nullopt;
  return TransitionKey{*transition, *expected, text.substr(0, kUuidSize)};
}

// "STATUS:RC;" and then a key.
std::optional<TransitionKey> parse_magic(const HistoryEntry& entry) {
  std::string_view text = entry.element->attribute("transition-magic").value_or("");
  if (!take_field(text, ':') || !take_field(text, ';')) return std::nullopt;
  return parse_transition_key(text);
}

template <typename Number>
int compare(Number a, Number b) {
  return static_cast<int>(a > b) - static_cast<int>(a < b);
}

bool on_same_node(const HistoryEntry& a, const HistoryEntry& b) {
  const MaybeText node_a = a.element->attribute("on_node");
  const MaybeText node_b = b.element->attribute("on_node");
  if (a.node_state != nullptr && (!node_a || !node_b || a.on_node_ignored)) {
    return a.node_state == b.node_state;
  }
  return node_b ? equals_ignoring_case(node_a, *node_b) : !node_a;
}

// One of the two is in flight, so only the transitions that issued them can tell.
int compare_transitions(const HistoryEntry& a, const HistoryEntry& b) {
  const std::optional<TransitionKey> key_a = parse_magic(a);
  const std::optional<TransitionKey> key_b = parse_magic(b);
  if (!key_a || !key_b) return 0;
  if (!equals_ignoring_case(key_a->uuid, key_b->uuid) || key_a->transition == key_b->transition) {
    return compare(a.call_id == -1, b.call_id == -1);
  }
  if (key_a->transition == -1) return 1;
  if (key_b->transition == -1) return -1;
  return compare(key_a->transition, key_b->transition);
}

struct StartAndStop {
  std::ptrdiff_t start = -1;
  std::ptrdiff_t stop = -1;
};

bool shows_running(const HistoryEntry& entry) {
  return entry.exit_code == rc::kOk || entry.exit_code == rc::kPromoted;
}

StartAndStop find_start_and_stop(std::span<const HistoryEntry> entries) {
  StartAndStop found;
  std::ptrdiff_t role_change = -1;
  std::ptrdiff_t monitor = -1;
  for (std::ptrdiff_t position = 0; position < std::ssize(entries); ++position) {
    const HistoryEntry& entry = entries[position];
    const auto is = [&](std::string_view name) {
      return equals_ignoring_case(entry.operation, name);
    };
    if (is("monitor")) {
      if (monitor <= found.stop && shows_running(entry)) monitor = position;
    } else if (is("start") || is("migrate_from")) {
      found.start = position;
    } else if (is("stop")) {
      if (entry.status == op_status::kDone) found.stop = position;
    } else if (is("promote") || is("demote")) {
      role_change = position;
    }
  }
  if (found.start < 0) found.start = role_change >= 0 ? role_change : monitor;
  return found;
}

HistoryBlock describe_block(const Element& element) {
  HistoryBlock block{&element};
  for (const Attribute& attribute : element.attributes()) {
    const std::string_view name = attribute.name();
    if (name == "id") block.id = attribute.value();
    if (name == "class") block.agent.standard = attribute.value();
    if (name == "provider") block.agent.provider = attribute.value();
    if (name == "type") block.agent.type = attribute.value();
  }
  return block;
}

}  // namespace

HistoryEntry::HistoryEntry(const Element& element) : element(&element) {
  for (const Attribute& attribute : element.attributes()) {
    const std::string_view name = attribute.name();
    if (name == "id") {
      id = attribute.value();
    } else if (name == "operation") {
      operation = attribute.value();
    } else if (name == "op-status") {
      status = to_int(parse_integer(attribute.value()));
    } else if (name == "rc-code") {
      exit_code = to_int(parse_integer(attribute.value()));
    } else if (name == "call-id") {
      call_id = to_int(parse_integer(attribute.value())).value_or(-1);
    } else if (name == "last-rc-change") {
      changed_at = parse_integer(attribute.value());
    } else if (name == "interval") {
      const std::int64_t value = parse_integer(attribute.value()).value_or(0);
      interval = value >= 0 && value <= UINT32_MAX ? static_cast<IntervalMs>(value) : 0;
    } else if (name == "transition-key") {
      const std::optional<TransitionKey> key = parse_transition_key(attribute.value());
      if (key) expected_exit_code = key->expected_exit_code;
    }
  }
  is_probe_ = interval == 0 && operation == "monitor";
  is_last_failure_ = id.ends_with("_last_failure_0");
}

std::string_view HistoryEntry::key() const {
  const std::string_view key = element->attribute("operation_key").value_or("");
  return key.empty() ? id : key;
}

int compare_age(const HistoryEntry& a, const HistoryEntry& b) {
  const bool same_node = on_same_node(a, b);
  if (same_node && a.id == b.id) return 0;
  if (a.call_id == -1 && b.call_id == -1) return 0;
  if (a.call_id < 0 || b.call_id < 0) return compare_transitions(a, b);
  if (same_node && a.call_id != b.call_id) return compare(a.call_id, b.call_id);
  const EpochSeconds time_a = a.changed_at.value_or(-1);
  const EpochSeconds time_b = b.changed_at.value_or(-1);
  return time_a < 0 || time_b < 0 ? 0 : compare(time_a, time_b);
}

std::optional<std::span<HistoryEntry>> HistoryBlock::since_start() const {
  const auto [start, stop] = find_start_and_stop(entries);
  if (start < stop) return std::nullopt;
  return entries.subspan(std::max<std::ptrdiff_t>(start, 0));
}

std::span<HistoryEntry> HistoryBlock::current() const {
  const auto [start, stop] = find_start_and_stop(entries);
  return entries.subspan(start < stop ? stop + 1 : std::max<std::ptrdiff_t>(start, 0));
}

NodeHistory::NodeHistory(const Element& node_state, const Release& release,
                         const KnownHistory* known)
    : node_state_(&node_state) {
  const Element* list = resources();
  if (list == nullptr) return;
  std::size_t most_entries = 0;
  for (const Element* block : list->children()) most_entries += block->children().size();
  // Blocks hold spans of the entries, which therefore must not move.
  entries_.reserve(most_entries);
  blocks_.reserve(list->children().size());

  if (known != nullptr && known->release() != release) known = nullptr;
  std::span<const HistoryBlock> expected;
  for (const Element* element : list->children()) {
    if (known != nullptr && (expected.empty() || expected.front().element != element)) {
      expected = known->blocks_from(*element);
    }
    if (!expected.empty()) {
      copy_block(expected.front());
      expected = expected.subspan(1);
    } else if (element->name() == "lrm_resource") {
      read_block(*element, release);
    }
  }
}

void NodeHistory::read_block(const Element& element, const Release& release) {
  const std::size_t first = entries_.size();
  for (const Element* entry : element.children("lrm_rsc_op")) {
    HistoryEntry& added = entries_.emplace_back(*entry);
    if (release.has(Rule::kEntriesWithoutNode)) added.node_state = node_state_;
    added.on_node_ignored = release.has(Rule::kOnNodeIgnored);
  }
  HistoryBlock& block = blocks_.emplace_back(describe_block(element));
  block.entries = std::span(entries_).subspan(first);
  // Of two entries that tie, Pacemaker takes the later one first.
  std::ranges::reverse(block.entries);
  merge_sort(block.entries,
             [](const HistoryEntry& a, const HistoryEntry& b) { return compare_age(b, a) > 0; });
}

// A run marks entries, so it needs copies. Its <node_state> may be an edited one.
void NodeHistory::copy_block(const HistoryBlock& known) {
  const std::size_t first = entries_.size();
  for (const HistoryEntry& entry : known.entries) {
    entries_.push_back(entry);
    if (entry.node_state != nullptr) entries_.back().node_state = node_state_;
  }
  blocks_.emplace_back(known).entries = std::span(entries_).subspan(first);
}

const Element* NodeHistory::resources() const {
  const Element* lrm = node_state_->child("lrm");
  return lrm != nullptr ? lrm->child("lrm_resources") : nullptr;
}

std::span<const HistoryBlock* const> NodeHistory::blocks_named(std::string_view id) {
  if (by_id_.empty()) {
    for (const HistoryBlock& block : blocks_) by_id_.push_back(&block);
    std::ranges::stable_sort(by_id_, {}, &HistoryBlock::id);
  }
  return std::ranges::equal_range(by_id_, id, {}, &HistoryBlock::id);
}

}  // namespace forebeat
