#include "clients/cli/simulate/simulate.h"

#include <gtest/gtest.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <filesystem>

#include "clients/cli/simulate/files.h"
#include "engine/testing/test_job.h"

namespace forebeat::cli {
namespace {

namespace fs = std::filesystem;

std::string text_of(const std::string& path) { return read_file(path, SIZE_MAX / 2); }

void put(const std::string& path, std::string_view text) {
  write_file(path, [&](const WriteBytes& write) { write(text); });
}

// Each test works in a folder of its own, which holds cib.xml.
class Simulate : public testing::Test {
 protected:
  void SetUp() override {
    const fs::path folder = fs::path(testing::TempDir()) /
                            testing::UnitTest::GetInstance()->current_test_info()->name();
    fs::remove_all(folder);
    fs::create_directories(folder);
    fs::current_path(folder);
    put("cib.xml", TestCib().primitive("web").probed().xml());
    pipe_in("/dev/null");
    unsetenv("CIB_file");
  }

  static void pipe_in(const char* path) { ASSERT_NE(std::freopen(path, "r", stdin), nullptr); }

  static JobResult call(std::vector<std::string> words, const SimulateBackend& backend = in_test) {
    words.insert(words.begin(), "crm_simulate");
    std::vector<char*> argv(words.size());
    for (std::size_t i = 0; i < words.size(); ++i) argv[i] = words[i].data();
    testing::internal::CaptureStdout();
    testing::internal::CaptureStderr();
    JobResult result{simulate_main(static_cast<int>(argv.size()), argv.data(), backend)};
    result.report = testing::internal::GetCapturedStdout();
    result.complaints = testing::internal::GetCapturedStderr();
    return result;
  }

  static int in_test(std::string cib, const simulate::SimulateJob& job,
                     const Environment& environment, const simulate::JobSinks& sinks) {
    return simulate::run_simulate_job(std::move(cib), job, environment, sinks);
  }
};

TEST_F(Simulate, TakesBundledFlagsAndTheLastInput) {
  const JobResult result = call({"-x", "missing.xml", "-jsQx", "cib.xml", "--node-down=node2"});
  EXPECT_EQ(result.report,
            "\npcmk__primitive_assign: web allocation score on node1: 0\n"
            "pcmk__primitive_assign: web allocation score on node2: 0\n");
  EXPECT_EQ(result.complaints, "");
}

TEST_F(Simulate, PassesEveryEventOn) {
  const JobResult result =
      call({"-x", "cib.xml", "-q1", "-w0", "-unode2", "-fnode2", "-ga", "-rb", "-bc", "-ed",
            "-iweb_stop_0@node1=0", "-Fweb_start_0@node1=1", "-t", "2030-01-01", "-AcU"});
  for (const std::string_view part :
       {"quorum: 1", "watchdog: 0", "node2 online", "Failing node node2", "Granting ticket a",
        "Revoking ticket b", "c standby", "Activating ticket d", "Injecting web_stop_0", "rc=1",
        "time: 2030-01-01", "Failed Resource Actions", "Utilization Information"}) {
    EXPECT_PRED2(contains, result.report, part);
  }
}

TEST_F(Simulate, ExitsAsSoonAsItHasAnswered) {
  std::string name = "crm_simulate";
  std::string flags = "-Qxmissing.xml";
  std::array argv = {name.data(), flags.data()};
  put("missing.xml", "not a CIB");
  EXPECT_EXIT(simulate_main(2, argv.data()), testing::ExitedWithCode(65), "cannot read the CIB");
}

TEST_F(Simulate, ReadsStandardInputBeforeCibFile) {
  setenv("CIB_file", "cib.xml", 1);
  EXPECT_PRED2(contains, call({}).report, "web");
  put("other.xml", TestCib().primitive("mail").xml());
  pipe_in("other.xml");
  EXPECT_PRED2(contains, call({"-L"}).report, "web");
  EXPECT_PRED2(contains, call({}).report, "mail");
}

TEST_F(Simulate, LiveCheckSaysHowToPipeTheCibIn) {
  const JobResult result = call({"-LS"});
  EXPECT_EQ(result.exit_code, 102);
  EXPECT_PRED2(contains, result.complaints, "cibadmin --query |");
}

TEST_F(Simulate, NamesWhatIsWrongWithTheCommandLine) {
  const auto answer = [](const std::vector<std::string>& words) {
    const JobResult result = call(words);
    return std::to_string(result.exit_code) + " " + result.complaints;
  };
  EXPECT_EQ(answer({"--node-fial", "n"}),
            "64 crm_simulate: Unknown option --node-fial; did you mean '--node-fail'?\n");
  EXPECT_EQ(answer({"--run", "-zS"}), "64 crm_simulate: Unknown option -z\n");
  EXPECT_EQ(answer({"-Sx"}), "64 crm_simulate: Missing argument for -x\n");
  EXPECT_EQ(answer({"--run=1"}), "64 crm_simulate: --run takes no argument\n");
  EXPECT_EQ(answer({"-N", "2x"}), "64 crm_simulate: Cannot parse integer value '2x' for -N\n");
  EXPECT_PRED2(contains, answer({"-pX"}), "64 crm_simulate: --in-place needs a file");
  EXPECT_PRED2(contains, answer({"--output-as=html"}), "105 crm_simulate: Unknown output format");
  EXPECT_PRED2(contains, answer({"-x", "no.xml"}), "65 crm_simulate: cannot read the CIB: no");
  EXPECT_PRED2(contains, answer({"cib.xml"}), "name a CIB with -x FILE");
}

TEST_F(Simulate, HasHelpAndAVersion) {
  EXPECT_PRED2(contains, call({"--help-all"}).report, "  -G, --save-graph FILE ");
  EXPECT_PRED2(contains, call({"-$"}).report, "Pacemaker 3.0.1\n");
}

TEST_F(Simulate, WritesEachFileThatIsNamed) {
  const JobResult result = call({"-SVax", "cib.xml", "-I", "in", "-O", "out", "-G", "graph", "-D",
                                 "dot", "--output-as=xml", "--output-to", "it's here"});
  EXPECT_EQ(result.report, "");
  EXPECT_PRED2(lacks, text_of("in"), "web_start_0");
  EXPECT_PRED2(contains, text_of("out"), "web_start_0");
  EXPECT_PRED2(contains, text_of("graph"), "<transition_graph");
  EXPECT_PRED2(contains, text_of("dot"), "web_start_0 node1 (");
  EXPECT_PRED2(contains, text_of("it's here"), R"(--output-to 'it'\''s here'">)");
  EXPECT_EQ(fs::status("graph").permissions() & fs::perms::others_all, fs::perms::none);
}

TEST_F(Simulate, AFileThatCannotBeWrittenEndsTheReportEarly) {
  const JobResult result = call({"-x", "cib.xml", "-G", "no/graph"});
  EXPECT_EQ(result.exit_code, 74);
  EXPECT_PRED2(contains, result.complaints, "Could not create 'no/graph': No such file");
  EXPECT_PRED2(contains, result.report, "Current cluster status");
  EXPECT_PRED2(lacks, result.report, "Transition Summary");
  EXPECT_EQ(call({"-x", "cib.xml", "-O", "no/cib"}).exit_code, 105);
  EXPECT_EQ(call({"-x", "cib.xml", "-O", "/dev/full"}).exit_code, 74);
}

TEST_F(Simulate, InPlaceKeepsTheFilesModeAndALinkToIt) {
  fs::permissions("cib.xml", fs::perms::owner_all);
  fs::create_symlink("cib.xml", "link");
  EXPECT_EQ(call({"-X", "-x", "link", "-O", "overridden"}).exit_code, 0);
  EXPECT_TRUE(fs::is_symlink("link"));
  EXPECT_FALSE(fs::exists("overridden"));
  EXPECT_EQ(fs::status("cib.xml").permissions(), fs::perms::owner_all);
  EXPECT_EQ(call({"-Rx", "cib.xml"}).section("Transition Summary"), "");
}

TEST_F(Simulate, AWriteThatFailsHalfwayLeavesTheOldFileAndNoOther) {
  const std::string before = text_of("cib.xml");
  const auto fail_halfway = [](const WriteBytes& write) {
    write("<cib");
    throw std::system_error(std::make_error_code(std::errc::no_space_on_device));
  };
  EXPECT_THROW(write_file("cib.xml", fail_halfway), std::system_error);
  EXPECT_EQ(text_of("cib.xml"), before);
  EXPECT_EQ(std::distance(fs::directory_iterator("."), {}), 1);
}

TEST_F(Simulate, ReadingStopsAtTheLimit) {
  EXPECT_LT(read_file("/dev/zero", 1000).size(), 100'000);
}

TEST_F(Simulate, ProfileTimesEachCibOfAFolder) {
  put("broken.xml", "<cib");
  put(".hidden.xml", text_of("cib.xml"));
  const JobResult result = call({"-P", ".", "-N", "2", "-U"});
  EXPECT_EQ(result.exit_code, 0);
  EXPECT_TRUE(lines_with(result.report, "secs").starts_with("Testing ./cib.xml ... "));
  EXPECT_EQ(lines_with(result.report, "Original: node1"),
            "Original: node1 capacity:\nOriginal: node1 capacity:\n");
  EXPECT_PRED2(lacks, result.report, "hidden");
  EXPECT_PRED2(contains, result.complaints, "(in ./broken.xml)");
  EXPECT_PRED2(contains, call({"-P", ".", "--output-as=xml"}).report,
               "<timings>\n    <timing file=\"./cib.xml\" duration=\"");
  EXPECT_EQ(call({"-P", "nowhere"}).exit_code, 105);
}

}  // namespace
}  // namespace forebeat::cli
