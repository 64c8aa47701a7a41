#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "engine/model/hash_order.h"
#include "engine/model/known_history.h"
#include "engine/model/merge_sort.h"
#include "engine/model/resource_queries.h"
#include "engine/model/working_set.h"
#include "engine/testing/test_cib.h"

namespace forebeat {
namespace {

std::string in_hash_order(const std::vector<std::string>& keys) {
  HashOrder order;
  for (std::size_t index = 0; index < keys.size(); ++index) order.insert(keys[index], index);
  std::string text;
  for (const std::size_t index : order.items()) text += keys[index] + " ";
  return text;
}

TEST(HashOrder, IsThatOfGLib) {
  EXPECT_EQ(in_hash_order({"cpu", "memory", "hv_memory", "disk", "net", "io"}),
            "cpu disk net io hv_memory memory ");
  EXPECT_EQ(in_hash_order({"a", "b", "c", "d", "e", "f", "g", "h", "i", "j"}),
            "h a g f e d j c i b ");
}

TEST(KnownHistory, ServesTheBlocksThatACopyHasNotEdited) {
  Document cib = TestCib()
                     .primitive("a")
                     .primitive("b")
                     .running("a", "node1")
                     .running("b", "node1")
                     .document();
  const KnownHistory known(cib);
  Element* element = &cib.edit_root();
  for (const char* name :
       {"status", "node_state", "lrm", "lrm_resources", "lrm_resource", "lrm_rsc_op"}) {
    element = &cib.edit_child(*element, *element->child(name));
  }
  cib.set_attribute(*element, "rc-code", "1");

  const NodeHistory history(*cib.root().child("status")->child("node_state"), cib.release(),
                            &known);
  ASSERT_EQ(history.blocks().size(), 2U);
  const HistoryBlock& edited = history.blocks()[0];
  const HistoryBlock& shared = history.blocks()[1];
  EXPECT_TRUE(known.blocks_from(*edited.element).empty());
  EXPECT_EQ(edited.entries.front().exit_code, 1);
  ASSERT_EQ(known.blocks_from(*shared.element).size(), 1U);
  EXPECT_EQ(shared.entries.front().exit_code, 0);
  EXPECT_NE(shared.entries.data(), known.blocks_from(*shared.element)[0].entries.data());
}

TEST(MergeSort, IsStableAndItsWinnerComesFirstEvenInACircle) {
  std::vector<int> numbers{31, 12, 33, 14, 25};
  merge_sort(std::span(numbers), [](int a, int b) { return a / 10 < b / 10; });
  EXPECT_EQ(numbers, (std::vector{12, 14, 25, 31, 33}));

  const auto beats = [](int a, int b) { return (a + 1) % 3 == b; };
  std::vector<int> hands{0, 1, 2};
  const int winner = merge_sort_winner(std::span(hands), beats);
  merge_sort(std::span(hands), beats);
  EXPECT_EQ(hands.front(), winner);
}

TEST(ScoreTable, AMissingEntryStaysMissing) {
  WorkingSet cluster(TestCib().document(), {});
  const Node& node = cluster.nodes.add("node1", "1", false);
  ScoreTable table(cluster.table_context);
  table.add(node, 5, {});
  EXPECT_TRUE(table.empty());
}

TEST(ScoreTable, PuttingItBackTakesItsJournalAlong) {
  WorkingSet cluster(TestCib().document(), {.keep_journal = true});
  const Node& node = cluster.nodes.add("node1", "1", false);
  ScoreTable table(cluster.table_context);
  table.ensure(node, 0);
  table.add(node, 5, {Cause::Kind::kStickiness});
  const ScoreTable backup = table;
  table.ban(node, {Cause::Kind::kCapacity});
  EXPECT_EQ(table.last_step()->cause.kind, Cause::Kind::kCapacity);
  table = backup;
  EXPECT_EQ(table.score(node), 5);
  EXPECT_EQ(table.last_step()->cause.kind, Cause::Kind::kStickiness);
}

TEST(Transition, DropsAnEdgeThatSharesATraitHoweverCrowdedTheAction) {
  Budget budget;
  std::pmr::monotonic_buffer_resource memory;
  Transition plan(budget, memory);
  Action& then = plan.create_action(nullptr, nullptr, Task::kCustom, "then");
  for (int count = 0; count < 100; ++count) {
    Action& first = plan.create_action(nullptr, nullptr, Task::kCustom, "first");
    EXPECT_TRUE(plan.attach(first, then, Trait::kPlain));
    EXPECT_FALSE(plan.attach(first, then, Trait::kPlain | Trait::kFirstMustBeRunnable));
    EXPECT_TRUE(plan.attach(first, then, Trait::kFirstMustBeRunnable));
  }
  EXPECT_EQ(merged_inputs(then).size(), 100);
}

TEST(ActionList, FindsAnActionByNodeHoweverManyShareItsKey) {
  WorkingSet cluster(TestCib().document(), {});
  Resource& resource = cluster.resources.create(Primitive{});
  for (int count = 0; count < 20; ++count) {
    Node& node = cluster.nodes.add(cluster.text.keep(std::to_string(count)), "id", false);
    EXPECT_EQ(resource.actions.exact(Task::kMonitor, node), nullptr);
    const Action& nodeless =
        cluster.transition.create_action(&resource, nullptr, Task::kMonitor, "monitor");
    EXPECT_EQ(resource.actions.adopt(Task::kMonitor, &node), &nodeless);
    EXPECT_EQ(resource.actions.exact(Task::kMonitor, node), &nodeless);
  }
}

TEST(BaseName, DropsOnlyAnInstanceNumber) {
  EXPECT_EQ(base_name("db:12"), "db");
  EXPECT_EQ(base_name("db12"), "db12");
  EXPECT_EQ(base_name("db:"), "db:");
}

}  // namespace
}  // namespace forebeat
