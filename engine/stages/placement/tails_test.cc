#include "engine/stages/placement/tails.h"

#include <gtest/gtest.h>

#include <random>

#include "engine/base/rules.h"
#include "engine/scheduler/scheduler.h"
#include "engine/testing/test_plan.h"

namespace forebeat {
namespace {

template <typename Item>
Item one_of(std::mt19937& random, std::initializer_list<Item> items) {
  return items.begin()[random() % items.size()];
}

TEST(Additions, GiveWhatAddingEachInTurnDoes) {
  std::mt19937 random(1);
  const auto any_score = [&] {
    return one_of(random, {0, 1, -1, 700, -700, 600'000, -600'000, 999'999, kInfinity, -kInfinity});
  };
  int answered = 0;
  for (int trial = 0; trial < 5000; ++trial) {
    const Score start = any_score();
    Score score = start;
    bool stayed_usable = score >= 0;
    std::array<Additions, 2> halves;
    for (int count = 0; count < 4; ++count) {
      const Score step = any_score();
      halves[count / 2].append(step);
      score = add_scores(score, step);
      stayed_usable = stayed_usable && score >= 0;
    }
    halves[0].append(halves[1]);
    EXPECT_TRUE(stayed_usable || !halves[0].keep_usable(start));
    EXPECT_EQ(halves[0].applied_to(start).value_or(score), score);
    answered += halves[0].applied_to(start) ? 1 : 0;
  }
  EXPECT_GT(answered, 4500);
}

// A group and some primitives, most of which follow a resource before them.
TestCib tangle(unsigned seed) {
  constexpr int kCount = 10;
  std::mt19937 random(seed);
  const auto name = [](auto number) { return "r" + std::to_string(number); };
  const auto any_node = [&] { return one_of(random, {"node1", "node2", "node3"}); };
  TestCib cib({"node1", "node2", "node3"});
  cib.resources(R"(<group id="r0"><primitive id="r1"/><primitive id="r2"/></group>)");
  for (int number = 3; number < kCount; ++number) {
    cib.primitive(name(number), {{"resource-stickiness", one_of(random, {"0", "100", "400000"})},
                                 {"priority", one_of(random, {"0", "0", "5"})}});
    if (random() % 3 > 0) cib.running(name(number), any_node());
  }
  for (int link = 3; link < kCount + 2; ++link) {
    const auto dependent = link < kCount ? link : random() % kCount;
    const auto primary = random() % 3 > 0 && link < kCount ? link - 1 : random() % kCount;
    if (dependent == primary) continue;
    const char* score = random() % 4 > 0 ? "INFINITY" : one_of(random, {"500", "-9", "-INFINITY"});
    cib.constraints(concat({"<rsc_colocation rsc='", name(dependent), "' with-rsc='", name(primary),
                            "' score='", score, "'/>"}));
  }
  for (int count = 0; count < 6; ++count) {
    cib.constraints(
        concat({"<rsc_location rsc='", name(random() % kCount), "' node='", any_node(), "' score='",
                one_of(random, {"50", "-300", "INFINITY", "-INFINITY"}), "'/>"}));
  }
  return cib;
}

// Each table as placement left it, with all the sources that its journal names.
std::string tables_of(const Document& cib, bool keep_journal) {
  Run run = Run::load(cib, {.now = {TestCib::kNow}, .keep_journal = keep_journal});
  run.schedule({});
  std::string text;
  const auto describe = [&](const Resource& resource) {
    for (const auto [node, score] : resource.table) text += " " + score_text(score);
    for (const ScoreStep* step = resource.table.last_step(); step; step = step->previous) {
      for (const MergeSource* source = step->cause.sources; source; source = source->next) {
        text += concat({" ", source->resource->id, "/", score_text(source->last_step->result)});
      }
    }
    text += "\n";
  };
  for (const Resource* resource : run.cluster().resources) {
    describe(*resource);
    for (const Resource* member : resource->children) describe(*member);
  }
  return text;
}

TEST(Tails, GiveTheScoresAndTheJournalOfAWalk) {
  // Without clones, this rule does nothing but turn tails off.
  Release walking;
  walking.set(Rule::kSelectiveInheritance, true);
  for (unsigned seed = 0; seed < 300; ++seed) {
    const Document cib = tangle(seed).document();
    Document walked = cib;
    walked.set_release(walking);
    for (const bool keep_journal : {false, true}) {
      EXPECT_EQ(tables_of(cib, keep_journal), tables_of(walked, keep_journal)) << "seed " << seed;
    }
  }
}

TEST(Tails, LetALongGroupBePlacedInLinearSteps) {
  constexpr int kMembers = 400;
  std::string members;
  for (int number = 0; number < kMembers; ++number) {
    members += "<primitive id='r" + std::to_string(number) + "'/>";
  }
  const Document cib =
      TestCib().resources("<group id='stack'>" + members + "</group>").probed().document();
  const Outcome outcome =
      schedule(cib, {.now = {TestCib::kNow}, .limits = {.steps = kMembers * kMembers}});
  EXPECT_EQ(outcome.decisions.size(), kMembers);
}

}  // namespace
}  // namespace forebeat
