#include "engine/analysis/runbook/order.h"

#include <algorithm>
#include <map>
#include <span>
#include <tuple>
#include <utility>

namespace forebeat::analysis {
namespace {

// The search makes about this many visits, until there are so many nodes that each length has just
// one beginning. That is then extended by the few nodes that run least.
constexpr std::size_t kVisits = 400;
constexpr std::size_t kMostNextNodes = 8;
// Above this many nodes times resources, it first tries with fewer visits, in proportion.
constexpr std::size_t kLargeCluster = 2500;

// An order that is being built. Its last visit may be under way, and can then only cost more.
struct Beginning {
  // What is down, what is interrupted, and its place among its rivals.
  auto rank() const { return std::tuple(down, interrupted, place); }

  void add(Move move) {
    down += move.down.size() + (move.trouble.empty() ? 0 : 1);
    interrupted += move.interrupted.size();
    settles = move.plan.settles();
    end = std::move(move.plan.end);
  }

  std::size_t down = 0;
  std::size_t interrupted = 0;
  std::size_t place = 0;
  std::vector<std::string> order;
  world::Situation end;
  bool settles = true;
};

class Search {
 public:
  Search(const Visitor& visitor, const Executor& executor, std::size_t width)
      : visitor_(visitor), executor_(executor), width_(width) {}

  Order from(const world::Situation& start) && {
    std::vector<Beginning> best{{.end = start}};
    for (std::size_t left = visitor_.nodes().size(); left > 0; --left)
      best = best_of(extensions_of(best));
    return {std::move(best.front().order), best.front().down == 0, is_exhaustive_};
  }

 private:
  std::vector<Beginning> extensions_of(std::span<const Beginning> beginnings) {
    std::vector<Beginning> longer;
    for (const Beginning& beginning : beginnings) {
      std::vector<std::string> left = visitor_.nodes();
      for (const std::string& done : beginning.order) std::erase(left, done);
      sort_by_load(left, snapshot_of(beginning.end));
      is_exhaustive_ &= left.size() <= kMostNextNodes;
      left.resize(std::min(left.size(), kMostNextNodes));
      for (std::string& node : left) {
        longer.emplace_back(beginning).order.push_back(std::move(node));
        longer.back().place = longer.size();
      }
    }
    return longer;
  }

  // Draining the node is mostly all that a visit costs, so few need be taken further than that.
  std::vector<Beginning> best_of(std::vector<Beginning> rivals) {
    advance(rivals, &Search::drain);
    std::ranges::sort(rivals, {}, &Beginning::rank);
    const auto leaders = std::span(rivals).first(std::min(width_, rivals.size()));
    advance(leaders, &Search::service);
    const auto bar = std::ranges::max_element(leaders, {}, &Beginning::rank)->rank();
    is_exhaustive_ &= rivals.size() <= width_;
    const auto rest = std::span(rivals).subspan(leaders.size());
    const std::span hopeful(rest.begin(),
                            std::ranges::lower_bound(rest, bar, {}, &Beginning::rank));
    advance(hopeful, &Search::service);
    std::ranges::sort(rivals, {}, &Beginning::rank);
    rivals.erase(rivals.begin() + std::ssize(leaders), rivals.end());
    return rivals;
  }

  void advance(std::span<Beginning> beginnings, void (Search::*step)(Beginning&) const) const {
    run_in_order<bool>(
        executor_, beginnings.size(),
        [&](std::size_t index) {
          (this->*step)(beginnings[index]);
          return true;
        },
        [](std::size_t /*index*/, bool& /*done*/) {});
  }

  void drain(Beginning& beginning) const {
    if (!beginning.settles) {
      ++beginning.down;
    } else if (auto move = visitor_.drain(beginning.end, beginning.order.back())) {
      beginning.add(*std::move(move));
    }
  }

  void service(Beginning& beginning) const {
    if (!beginning.settles) return;
    for (Move& move : visitor_.service(beginning.end, beginning.order.back()))
      beginning.add(std::move(move));
  }

  const Visitor& visitor_;
  const Executor& executor_;
  const std::size_t width_;
  bool is_exhaustive_ = true;
};

}  // namespace

Order choose_order(const world::Situation& start, const Visitor& visitor,
                   const Executor& executor) {
  const std::size_t nodes = visitor.nodes().size();
  const std::size_t size = std::max(nodes * snapshot_of(start).resources.size(), kLargeCluster);
  const std::size_t wide = std::max<std::size_t>(kVisits / (nodes * nodes), 1);
  const std::size_t narrow = ((wide * kLargeCluster) + size - 1) / size;
  Order order = Search(visitor, executor, narrow).from(start);
  if (order.keeps_services_up || order.is_best_of_all || narrow == wide) return order;
  return Search(visitor, executor, wide).from(start);
}

void sort_by_load(std::vector<std::string>& nodes, const Snapshot& cluster) {
  std::map<std::string, std::size_t> loads;
  for (const Snapshot::Resource& resource : cluster.resources) {
    for (const Instance& instance : resource.instances)
      ++loads[instance.host.empty() ? instance.node : instance.host];
  }
  std::ranges::stable_sort(nodes, {}, [&](const std::string& node) { return loads[node]; });
}

}  // namespace forebeat::analysis
