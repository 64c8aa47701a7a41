#include "engine/world/quorum/quorum.h"

#include <gtest/gtest.h>

#include <array>

#include "engine/base/refusal.h"
#include "engine/world/quorum/corosync_conf.h"

namespace forebeat::world {
namespace {

constexpr auto kNames = std::to_array<std::string_view>({"a", "b", "c", "d", "e", "f"});
constexpr auto kIds = std::to_array<std::string_view>({"1", "2", "3", "4", "5", "6"});

std::vector<KnownNode> cluster_of(std::size_t size) {
  std::vector<KnownNode> known(size);
  for (std::size_t place = 0; place < size; ++place) {
    known[place] = {kNames.at(place), kIds.at(place), true};
  }
  return known;
}

// Each letter is a node.
NodeNames nodes(std::string_view letters) {
  NodeNames names;
  for (const char letter : letters) names.emplace(1, letter);
  return names;
}

std::string conf(std::size_t size, std::string_view quorum, std::string_view of_first = "") {
  std::string text =
      concat({"quorum {\nprovider: corosync_votequorum\n", quorum, "\n}\nnodelist {\n"});
  for (std::size_t place = 0; place < size; ++place) {
    text += concat({"node {\nname: ", kNames.at(place), "\nnodeid: ", kIds.at(place), "\n",
                    place == 0 ? of_first : "", "\n}\n"});
  }
  return text + "}\n";
}

std::string device(std::string_view net) {
  return concat({"device {\nmodel: net\nnet {\nhost: arbiter\n", net, "\n}\n}"});
}

Quorum configured(std::size_t size, const std::string& text, bool watchdog_only = false) {
  Quorum quorum(std::make_shared<const QuorumRules>(read_corosync_conf(text)));
  quorum.adopt(cluster_of(size), watchdog_only);
  quorum.remember({kNames.begin(), kNames.begin() + size}, true);
  return quorum;
}

Quorum with(std::size_t size, std::string_view options) {
  return configured(size, conf(size, options));
}

Quorum inferred(std::size_t size, bool watchdog_only = false) {
  Quorum quorum;
  quorum.adopt(cluster_of(size), watchdog_only);
  return quorum;
}

// Whether there is quorum after each membership in turn, as "+" or "-".
std::string story(Quorum quorum, std::initializer_list<std::string_view> memberships) {
  std::string answers;
  bool quorate = true;
  for (const std::string_view letters : memberships) {
    quorate = quorum.holds({nodes(letters), quorate});
    quorum.note_departure(quorate);
    quorum.remember(nodes(letters), quorate, 60);
    quorum.remember(nodes(letters), quorate);
    answers += quorate ? '+' : '-';
  }
  return answers;
}

bool wins(const Quorum& quorum, std::string_view side, std::string_view other) {
  const NodeNames rivals = nodes(other);
  return quorum.holds({nodes(side), true, &rivals});
}

std::string refusal(const std::string& text) {
  try {
    configured(2, text);
  } catch (const Refusal& refused) {
    return refused.diagnostic().code + ":" + std::to_string(refused.diagnostic().line);
  }
  return "";
}

TEST(Quorum, IsAMajorityOfTheVotes) {
  EXPECT_EQ(story(with(4, ""), {"abc", "ab", "abd"}), "+-+");
  EXPECT_EQ(story(with(2, ""), {"a"}), "-");
  EXPECT_EQ(story(configured(3, conf(3, "", "quorum_votes: 3")), {"a", "bc"}), "+-");
  EXPECT_EQ(story(with(3, "expected_votes: 5"), {"abc", "ab"}), "+-");
}

TEST(Quorum, NeverExpectsFewerVotesThanItHasSeen) {
  EXPECT_EQ(story(with(4, "expected_votes: 2"), {"ab"}), "-");
}

TEST(Quorum, CountsANodeThatOnlyCorosyncKnows) {
  EXPECT_EQ(story(configured(3, conf(4, "")), {"ab"}), "-");
}

TEST(Quorum, TwoNodeKeepsQuorumButDoesNotGainIt) {
  EXPECT_EQ(story(with(2, "two_node: 1"), {"b", "", "b", "ab"}), "+--+");
  EXPECT_EQ(story(with(2, "two_node: 1\nwait_for_all: 0"), {"", "b"}), "-+");
  EXPECT_EQ(story(with(5, "two_node: 1"), {"ab"}), "+");
}

TEST(Quorum, WaitsForAllAfterEachLoss) {
  EXPECT_EQ(story(with(4, "wait_for_all: 1"), {"abc", "ab", "abc", "abcd"}), "+--+");
}

TEST(Quorum, LastManStandingSurvivesLossesOneAtATime) {
  EXPECT_EQ(story(with(5, "last_man_standing: 1"), {"abc", "ab", "a"}), "++-");
  EXPECT_EQ(story(with(5, "last_man_standing: 1"), {"ab"}), "-");
  EXPECT_EQ(story(with(4, "last_man_standing: 1\nauto_tie_breaker: 1"), {"abc", "bc", "b"}), "+++");
}

TEST(Quorum, ATieGoesToTheChosenNodeOfTheLastMajority) {
  EXPECT_EQ(story(with(4, "auto_tie_breaker: 1"), {"bd"}), "-");
  EXPECT_EQ(story(with(4, "auto_tie_breaker: 1"), {"bcd", "bd", "b", "ab"}), "++-+");
  EXPECT_EQ(story(with(4, "auto_tie_breaker: 1\nauto_tie_breaker_node: highest"), {"bd"}), "+");
  EXPECT_EQ(story(with(4, "auto_tie_breaker: 1\nauto_tie_breaker_node: 3 2"), {"ab"}), "-");
  EXPECT_EQ(story(with(4, "auto_tie_breaker: 1\nauto_tie_breaker_node: 3 2"), {"abd", "bd"}), "++");
}

TEST(Quorum, ADeviceSidesWithOneHalf) {
  EXPECT_EQ(story(with(4, device("")), {"cd", "d"}), "+-");
  EXPECT_TRUE(wins(with(2, device("")), "a", "b"));
  EXPECT_FALSE(wins(with(2, device("")), "b", "a"));
  EXPECT_TRUE(wins(with(2, device("tie_breaker: highest")), "b", "a"));
  EXPECT_TRUE(wins(with(4, device("tie_breaker: 3")), "cd", "ab"));
}

TEST(Quorum, AnLmsDeviceSidesWithTheLargerPartHoweverSmall) {
  EXPECT_EQ(story(with(5, device("algorithm: lms")), {"e"}), "+");
  EXPECT_TRUE(wins(with(5, device("algorithm: lms")), "de", "a"));
  EXPECT_FALSE(wins(with(5, device("algorithm: lms")), "a", "de"));
}

TEST(Quorum, InfersWhatTheToolsSetUp) {
  EXPECT_EQ(story(inferred(2), {"b"}), "+");
  EXPECT_EQ(story(inferred(4), {"ab"}), "-");
  EXPECT_EQ(story(inferred(2, true), {"b"}), "-");
  EXPECT_EQ(story(inferred(4, true), {"ab"}), "+");
  EXPECT_NE(inferred(2, true).assumption().find("auto_tie_breaker"), std::string::npos);
  EXPECT_EQ(with(3, "").assumption(), "");
}

TEST(Quorum, SbdWithoutADiskDoesNotBelieveInTwoNode) {
  EXPECT_TRUE(configured(2, conf(2, "two_node: 1"), true).resets({nodes("a"), true}, true));
  EXPECT_FALSE(configured(2, conf(2, "two_node: 1"), false).resets({nodes("a"), true}, true));
  EXPECT_FALSE(inferred(3, true).resets({nodes("a"), false}, false));
}

TEST(CorosyncConf, ReadsFilesAsEditorsSaveThem) {
  const QuorumRules rules = read_corosync_conf(
      "\xEF\xBB\xBF# ours\r\ntotem {\r\n\tkey: {x}\r\n}\r\nquorum {\r\n  provider : "
      "corosync_votequorum \r\n"
      "}\r\n\r\nquorum{\r\n  expected_votes:2\r\n  # two_node: 0\r\n  two_node: 1\r\n}");
  EXPECT_TRUE(rules.two_node && rules.wait_for_all);
  EXPECT_EQ(rules.expected_votes, 2U);
}

TEST(CorosyncConf, MatchesNodesByNameAddressOrId) {
  const Quorum quorum = configured(3, R"(quorum {
      provider: corosync_votequorum
    }
    nodelist {
      node {
        ring0_addr: A
      }
      node {
        ring0_addr: 192.0.2.2
        nodeid: 2
      }
      node {
        name: c.example.org
        nodeid: 3
      }
    })");
  EXPECT_EQ(story(quorum, {"ab", "bc", "c"}), "++-");
  EXPECT_EQ(refusal(conf(1, "")), "corosync-mismatch:0");
}

TEST(CorosyncConf, NamesTheLineOfAFault) {
  for (const std::string_view line :
       {"two_node: yes", "two_node: 1 # pair", "two_node = 1", "device { model: net }", "} x",
        ": 1", "# a pair\rtwo_node: 1", "auto_tie_breaker_node: a\nauto_tie_breaker: 1"}) {
    EXPECT_EQ(refusal(conf(2, line)), "invalid-corosync:3") << line;
  }
  EXPECT_EQ(refusal(conf(2, "two_node: 1\n" + device(""))), "invalid-corosync:3");
  EXPECT_EQ(refusal(conf(2, device("algorithm: best"))), "invalid-corosync:7");
  EXPECT_EQ(refusal(conf(2, "device {")), "invalid-corosync:1");
  EXPECT_EQ(refusal(conf(2, "", "nodeid: 2")), "invalid-corosync:13");
  EXPECT_EQ(refusal(conf(0, "")), "invalid-corosync:1");
  EXPECT_EQ(refusal("totem {\n}\n"), "invalid-corosync:1");
}

}  // namespace
}  // namespace forebeat::world
