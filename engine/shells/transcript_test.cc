#include "engine/shells/transcript.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "absl/strings/str_replace.h"
#include "engine/shells/masked_text.h"
#include "engine/shells/outline_test.h"

namespace forebeat::shells {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

// "LINE:word|word; ...".
std::string commands_in(std::string_view text, std::optional<Language> only = {}) {
  Diagnostics diagnostics;
  std::string all;
  for (const Command& command : read_commands(text, only, diagnostics)) {
    all += concat({all.empty() ? "" : "; ", std::to_string(command.line), ":"});
    for (const Word& word : command.words)
      all += word.text + (&word == &command.words.back() ? "" : "|");
  }
  return all;
}

std::string problem_in(std::string_view text, std::optional<Language> only = {}) {
  return refused([&] { commands_in(text, only); }).diagnostic().message;
}

TEST(Transcript, UndoesQuotesAndContinuations) {
  EXPECT_EQ(commands_in("pcs property set \\  \r\n  'a=b c' d=\"e\\\"\\$\" f=g\\ h # why\r\n"),
            "1:property|set|a=b c|d=e\"$|f=g h");
}

TEST(Transcript, SkipsPromptsSudoAndOutput) {
  EXPECT_EQ(commands_in("[root@node1 ~]# sudo -u root /usr/sbin/pcs node standby a\n"
                        "Warning: something\n"
                        "node1:~ # pcs status\n"
                        "node a is fine\n"
                        "me@host:~$ pcs node \\\n> unstandby a && pcs resource\n"),
            "1:node|standby|a; 5:node|unstandby|a");
}

TEST(Transcript, TakesAHashForAPromptOnlyIfEveryCommandHasOne) {
  EXPECT_EQ(commands_in("# pcs node standby a\n# Then:\n# pcs node standby b\n"),
            "1:node|standby|a; 3:node|standby|b");
  EXPECT_EQ(commands_in("# pcs node standby \\\n a\npcs node standby b\n"), "3:node|standby|b");
}

TEST(Transcript, FollowsAnInteractiveCrm) {
  EXPECT_EQ(commands_in("$ crm configure\ncrm(live/a)configure# location l r rule #uname eq a\n"
                        "crm(live/a)configure# commit\ncrm(live)resource# stop r\n"),
            "2:configure|location|l|r|rule|#uname|eq|a; 4:resource|stop|r");
}

TEST(Transcript, DeliversAFileWhenItIsPushed) {
  EXPECT_EQ(commands_in("pcs cluster cib > f\ncp f g\npcs -f g node standby a\n"
                        "pcs cluster cib-push g diff-against=f\n"),
            "3:node|standby|a");
  EXPECT_THAT(
      problem_in("pcs -f f node standby a\npcs -f g node standby b\npcs cluster cib-push f"),
      HasSubstr("line 2: this changes a file that is never pushed"));
  EXPECT_THAT(problem_in("pcs cluster cib-push other.xml"), HasSubstr("no command here has made"));
}

TEST(Transcript, RefusesWhatNeedsAShell) {
  for (const char* line :
       {"pcs node standby $NODE", "pcs node standby \"${NODE}\"", "pcs node standby `hostname`",
        "pcs node standby $(hostname)", "pcs status | sed -n 1p", "N=a", "rm -rf /tmp/x",
        "pcs node standby a &", "pcs node standby 'a", "while true; do date; done",
        "pcs property set a=\u201Cb c\u201D", "pcs property set a=\xFF"}) {
    EXPECT_THAT(problem_in(concat({"pcs status\n", line})), HasSubstr("line 2: ")) << line;
  }
}

TEST(Transcript, ExpandsTheVariablesThatItSets) {
  EXPECT_EQ(
      commands_in("N=a\nexport TEXT='b c'; M=${N}2\npcs node attribute $M \"x=$TEXT\" 'y=$N'\n"),
      "3:node|attribute|a2|x=b c|y=$N");
  EXPECT_THAT(problem_in("N='a b'\npcs node standby x$N"),
              HasSubstr("line 2: a shell would split"));
  EXPECT_EQ(commands_in("P='pcs  node' ; N='a b'; E=\n$P standby $E ${N}"), "2:node|standby|a|b");
  EXPECT_THAT(problem_in("N=a\npcs node standby $N $NODE"), HasSubstr("does not set"));
  EXPECT_THAT(problem_in("N=a\npcs node standby ${N:-b}"), HasSubstr("line 2: "));
  std::string doubling = "A=a\n";
  for (int turn = 0; turn < 40; ++turn) doubling += "A=$A$A\n";
  EXPECT_THAT(problem_in(doubling + "pcs node standby $A"), HasSubstr("limit of 16 MiB"));
}

TEST(Transcript, RunsWhatAShellWouldAndNoMore) {
  EXPECT_EQ(commands_in("# pcs node standby \\\npcs node standby b\n"), "2:node|standby|b");
  EXPECT_EQ(commands_in("pcs node standby a\nexit 0\npcs node unstandby a\n"), "1:node|standby|a");
  EXPECT_EQ(commands_in("pcs status; exit; pcs node standby a\n"), "");
  EXPECT_THAT(problem_in("pcs resource status a && exit\npcs node standby a\n"),
              HasSubstr("line 1: whether"));
  EXPECT_EQ(commands_in("$ exit\n$ pcs node standby a\n"), "2:node|standby|a");
  EXPECT_EQ(commands_in("pcs node \\\r\nstandby a\r\n", Language::kPcs), "1:node|standby|a");
  EXPECT_THAT(problem_in("pcs node \\ \nstandby a\n", Language::kPcs),
              HasSubstr("line 1: a blank follows"));
}

TEST(Transcript, SkipsAFallbackThatChangesNothing) {
  EXPECT_EQ(commands_in("pcs node standby a || exit 1\r\npcs node standby b ||true # why\n"),
            "1:node|standby|a; 2:node|standby|b");
  EXPECT_EQ(commands_in("pcs node standby a || echo \"no (rc $?)\" >&2; pcs node standby b || "
                        "{ echo no; exit 1; }"),
            "1:node|standby|a; 1:node|standby|b");
  for (const std::string fallback : {"pcs node standby b", "true && pcs node standby b", "truex",
                                     "echo \"$(pcs node standby b)\"", "{ echo; reboot; }"}) {
    EXPECT_THAT(problem_in("pcs node standby a || " + fallback), HasSubstr("only exit, echo"));
  }
}

TEST(Transcript, TakesNoCommandOfAScriptForOutput) {
  EXPECT_EQ(commands_in("P=/usr/sbin/pcs\n# pcs status\n$P node standby a\n"), "3:node|standby|a");
  EXPECT_EQ(commands_in("# pcs status\nN=a; pcs node standby $N\n"), "2:node|standby|a");
  EXPECT_EQ(commands_in("# N=a\n# pcs node standby $N\n"), "2:node|standby|a");
  EXPECT_EQ(commands_in("$ N=a\n$ pcs status\n  N=c\nN=b\n$ pcs node standby $N\n"),
            "5:node|standby|b");
  for (const std::string call : {"ssh b pcs", "CIB_file=f pcs", "nohup pcs", "rm f && pcs"}) {
    for (const std::string prompt : {"", "# "})
      EXPECT_THAT(problem_in("# pcs status\n" + prompt + call + " node standby a"),
                  HasSubstr("line 2: "));
  }
}

TEST(Transcript, GoesOnAfterALineThatEndsInAnd) {
  EXPECT_THAT(problem_in("pcs status &&\n# why\n\nexit 0\npcs node standby a\n"),
              HasSubstr("line 4: whether"));
  EXPECT_EQ(commands_in("$ pcs status &&\n> pcs node standby a\n"), "2:node|standby|a");
}

TEST(Transcript, DoesNotEndASessionWhereAShellEchoesExit) {
  EXPECT_EQ(commands_in("$ pcs node standby a\nexit\n$ pcs node standby b\n"),
            "1:node|standby|a; 3:node|standby|b");
}

TEST(Transcript, RepeatsTheBodyOfALoop) {
  EXPECT_EQ(commands_in("for n in a b; do pcs node standby $n || exit 1; done; pcs node standby c"),
            "1:node|standby|a; 1:node|standby|b; 1:node|standby|c");
  EXPECT_EQ(commands_in("L='a b'\r\nfor n in $L\r\ndo\r\n  # done\r\n  for r in x y; do\r\n"
                        "    crm <<E\r\nresource ban $r $n\r\nE\r\n  done\r\ndone\r\n"),
            "7:resource|ban|x|a; 7:resource|ban|y|a; 7:resource|ban|x|b; 7:resource|ban|y|b");
  EXPECT_EQ(commands_in("$ for n in a b\n> do pcs node standby $n\n> done\n"),
            "2:node|standby|a; 2:node|standby|b");
}

TEST(Transcript, RefusesALoopThatItCannotFollow) {
  EXPECT_THAT(problem_in("for n in a; do\npcs node standby $n\n"),
              HasSubstr("line 1: the loop never"));
  EXPECT_THAT(problem_in("for n in a{1,2}; do pcs node standby $n; done"), HasSubstr("write out"));
  EXPECT_THAT(problem_in("for n in a; pcs node standby $n; done"), HasSubstr("goes on with do"));
  EXPECT_THAT(problem_in("for n in a b; do pcs node standby $n; break; done"),
              HasSubstr("'break'"));
  std::string nested = "echo " + std::string(5000, 'x');
  for (int depth = 0; depth < 40; ++depth) nested = "for n in a b; do " + nested + "; done";
  EXPECT_THAT(problem_in(nested), HasSubstr("limit of 4 MiB"));
}

TEST(Transcript, KnowsAFileByEverySpelling) {
  const std::string written = "cat > f <<E 2>/dev/null\nresource stop a\nE\n";
  EXPECT_EQ(commands_in(written + "cat 1>./f <<E\nresource stop b\nE\ncrm -f f &>log"),
            "5:resource|stop|b");
  EXPECT_THAT(problem_in(written + "crm configure show > f\ncrm -f f"),
              HasSubstr("give that file"));
  EXPECT_THAT(problem_in(written + "echo > /root/f\ncrm -f f"), HasSubstr("spell both alike"));
  EXPECT_THAT(problem_in("pcs cluster cib ./f\npcs node standby a\npcs -f f node standby b\n"
                         "pcs cluster cib-push f"),
              HasSubstr("before line 2"));
}

TEST(Transcript, RefusesAHereDocumentThatAShellWouldNotEnd) {
  EXPECT_THAT(problem_in("crm <<E\nresource stop a\nE \ncrm resource start a\n", Language::kCrm),
              HasSubstr("line 3: a blank follows"));
}

TEST(Transcript, ReadsHereDocumentsOfCrm) {
  EXPECT_EQ(
      commands_in("N=a\ncrm configure <<-EOF\n\t# why\n\tdelete $N \\$N\n\tup\n\tresource stop b\n"
                  "\tquit\n\tresource stop c\n\tEOF\ncrm node standby d\n"),
      "4:configure|delete|a|$N; 6:resource|stop|b; 10:node|standby|d");
  EXPECT_EQ(commands_in("cat > f <<'EOF'\r\ngroup g $a\r\nprimitive a x\r\nEOF\r\ncrm -F configure "
                        "load update f\r\n"),
            "3:configure|primitive|a|x; 2:configure|group|g|$a");
  EXPECT_EQ(commands_in("crm -f - <<E\nresource stop a\nE"), "2:resource|stop|a");
  EXPECT_THAT(problem_in("crm <<E\nresource stop a\n"),
              HasSubstr("line 1: the here-document never ends"));
  EXPECT_THAT(problem_in("crm configure load update f"), HasSubstr("give that file"));
  EXPECT_THAT(problem_in("cat > f <<E\ndelete a\nE\ncat >> f <<E\ndelete b\nE\ncrm -f f"),
              HasSubstr("give that file"));
}

TEST(Transcript, RefusesTheOtherLanguageAndACommandThatFailed) {
  EXPECT_THAT(problem_in("crm node standby a", Language::kPcs), HasSubstr("this is for crm"));
  EXPECT_THAT(problem_in("$ pcs node standby a\nError: no such node"),
              HasSubstr("line 2: the command before"));
}

TEST(Transcript, TellsTextFromXml) {
  EXPECT_TRUE(is_shell_text("xml <node id=\"1\" \\\n  uname=\"a\"> \\\n</node>\n"));
  EXPECT_FALSE(is_shell_text("# pcs cluster cib\n<cib/>\n"));
  EXPECT_FALSE(is_shell_text("Cluster name: shop\n"));
}

TEST(MaskedText, HidesPasswordsAndKeepsLines) {
  EXPECT_EQ(
      mask_cib_or_text(
          "primitive f stonith:x params ip=192.0.2.1 passwd=\"a \\\nb\" \\\n op monitor "
          "on-fail=stop\n"
          "pcs stonith update f 'token=a b' password=a b\ncrm resource param f set password 1\n"),
      "primitive f stonith:x params ip=192.0.2.1 passwd=****\n \\\n op monitor on-fail=stop\n"
      "pcs stonith update f token=**** password=**** ****\ncrm resource param f set password "
      "****\n");
}

TEST(MaskedText, HidesWhatAVariableHolds) {
  EXPECT_EQ(mask_cib_or_text("port=1234\npcs stonith update f password=$port\n"),
            "port=****\npcs stonith update f password=****\n");
  EXPECT_EQ(mask_cib_or_text("for p in 1 2; do pcs stonith update f password=$p\ndone"),
            "for p in **** ****; do pcs stonith update f password=****\ndone");
}

TEST(MaskedText, HidesWhatOtherProgramsAreGiven) {
  for (const char* text :
       {"echo s3cret | passwd --stdin hacluster", "date;printf 'a:s3cret' > f",
        "cat > f <<EOF\ns3cret\nEOF", "pcs host auth a -u b << 'END'\nb\ns3cret\nEND",
        "pcs host auth a -ps3cret", "name=s3cret\npcs stonith update f password=$name",
        "set -e;for p in s3cret; do date; done", "pcs host auth a -p \\\n s3cret",
        "cat > f <<EOF\n# why\nuser a\npassword s3cret\nEOF", "passwd --stdin a <<< s3cret",
        "crm_resource -r a -p password -v s3cret", "# ipmitool -P s3cret",
        "cat > crm.pw <<EOF\ns3cret\nEOF", "pcs host auth a --password s3cret"}) {
    const std::string masked = mask_cib_or_text(concat({text, "\npcs node standby a\n"}));
    EXPECT_THAT(masked, Not(HasSubstr("s3cret")));
    EXPECT_THAT(masked, HasSubstr("pcs node standby a"));
  }
}

TEST(MaskedText, KeepsEveryCommand) {
  for (const char* text :
       {"crm resource <<EOF\nstop r\nEOF", "cat > f <<END-X\ngroup g a b\nEND-X\ncrm -f f",
        "cat <<\\EOF\ntext\nEOF", "# Use cat <<EOF here", "pcs resource disable echo r",
        "echo hi;pcs node standby b", "pcs node \\\n standby b"}) {
    const std::string script = concat({text, "\npcs node standby a\n"});
    EXPECT_EQ(commands_in(mask_cib_or_text(script)), commands_in(script));
  }
}

TEST(Transcript, QuotesNoPartOfAPassword) {
  for (const char* text :
       {"pcs stonith create f fence_x password=two s3cret",
        "pcs stonith create f fence_x\npassword=s3cret",
        "pcs stonith create f fence_x password=two -s3cret", "pcs password=s3cret",
        "primitive f stonith:x\ncrm resource param f set password two s3cret"}) {
    EXPECT_THAT(problem_of_text(text), Not(HasSubstr("s3cret"))) << text;
  }
}

TEST(Transcript, RefusesLinesThatEndInCrAlone) {
  EXPECT_THAT(problem_in("# Tonight\rpcs node standby a\r\n"), HasSubstr("CR alone"));
  EXPECT_EQ(commands_in("pcs node standby a\r"), "1:node|standby|a");
}

TEST(Transcript, RefusesAPushThatWouldUndoAnEarlierCommand) {
  const std::string edits =
      "pcs cluster cib f\ncp f g\npcs node standby a\npcs -f f node standby b\n";
  EXPECT_THAT(problem_in(edits + "pcs cluster cib-push f --config"), HasSubstr("before line 3"));
  EXPECT_EQ(commands_in(edits + "pcs cluster cib-push f diff-against=g"),
            "3:node|standby|a; 4:node|standby|b");
}

TEST(Transcript, TakesAPushAfterCommandsThatEditNothingOrOnlyPushedTheSameFile) {
  EXPECT_EQ(
      commands_in(
          "pcs cluster cib f\ncp f g\npcs cluster stop a\npcs -f f node standby a\n"
          "pcs cluster cib-push f diff-against=g\npcs -f f node standby b\npcs cluster cib-push f"),
      "3:cluster|stop|a; 4:node|standby|a; 6:node|standby|b");
}

TEST(Transcript, DoesNotTakeAProgramThatChangesTheClusterForOutput) {
  EXPECT_THAT(problem_in("$ pcs status\nsystemctl stop pacemaker\n"), HasSubstr("systemctl"));
  EXPECT_EQ(commands_in("$ pcs stonith history\nreboot of a successful\n$ pcs config backup x"),
            "");
}

TEST(Transcript, ReadsCommandsBehindEveryFormOfPrompt) {
  EXPECT_EQ(commands_in("$ pcs status\nall is well\n(venv) [root@a ~]# pcs node standby a\n"
                        "[root@a ~]#pcs node standby b\n$ sudo -i\n# pcs node standby c\n"),
            "3:node|standby|a; 4:node|standby|b; 6:node|standby|c");
}

TEST(Transcript, TakesTheBlanksOfAWebPageForBlanksEverywhere) {
  const auto from_web = [](const std::string& text) {
    return absl::StrReplaceAll(text, {{" ", "\u00A0"}});
  };
  EXPECT_EQ(commands_in(from_web("$ pcs status | grep a\n(venv) a:~ # pcs node standby a")),
            "2:node|standby|a");
  for (const std::string line : {"ssh b pcs node standby a", "sudo systemctl stop pacemaker"})
    EXPECT_THAT(problem_in(from_web("$ pcs status\n" + line)), HasSubstr("line 2: "));
  EXPECT_THAT(mask_cib_or_text(from_web("pcs stonith update f ip=192.0.2.1 password=s3cret")),
              Not(HasSubstr("s3cret")));
}

TEST(Transcript, TakesNoCallForOutput) {
  for (const char* line : {"(pcs node standby a)", "echo a | xargs -n1 pcs node standby",
                           "prod (main) >>> pcs node standby a"}) {
    EXPECT_NE(problem_in(concat({"$ pcs status\n", line})), "") << line;
    EXPECT_NE(problem_in(concat({"# pcs status\n", line})), "") << line;
  }
}

TEST(Transcript, RefusesAFileThatIsNeverPushedBesideCommandsThatAct) {
  EXPECT_THAT(problem_in("pcs -f f node standby a\npcs node standby b\n", Language::kPcs),
              HasSubstr("never pushed"));
}

TEST(Transcript, TakesNoCommandBehindAHashForProse) {
  for (const char* line :
       {"yes | crm resource stop r", "echo resource stop r | crm", "if pcs node standby a; then",
        "sudo systemctl stop pacemaker", "/usr/sbin/crm_resource -r r --ban", "ssh a reboot",
        "timeout 60 crm_resource -r r --ban"}) {
    for (const char* prompt : {"# ", ""})
      EXPECT_THAT(problem_in(concat({"# pcs status\n", prompt, line})), HasSubstr("line 2: "));
  }
  EXPECT_EQ(commands_in("# systemctl status pacemaker\nactive\n# pcs node standby a"),
            "3:node|standby|a");
}

TEST(Transcript, FollowsARootShell) {
  EXPECT_EQ(commands_in("sudo -i\npcs node standby a\nexit\nsudo pcs node standby b\n"),
            "2:node|standby|a; 4:node|standby|b");
  EXPECT_THAT(problem_in("su - <<EOF\npcs node standby a\nEOF\n"), HasSubstr("'su'"));
}

TEST(Transcript, RefusesWhatAShellWouldRunOtherwise) {
  for (const char* line :
       {"pcs status | grep -q FAILED && pcs node standby a", "exit | grep a",
        "sudo /bin/grep -q a f && pcs node standby a", "```pcs node standby a```"}) {
    EXPECT_THAT(problem_in(concat({"pcs status\n", line})), HasSubstr("line 2: ")) << line;
  }
}

TEST(Transcript, PushesOnlyAFileWhoseContentIsKnown) {
  const std::string edit = "pcs -f f node standby a\n";
  const std::string push = "pcs cluster cib-push f\n";
  EXPECT_EQ(commands_in("cibadmin -Q > f\n" + edit + push), "2:node|standby|a");
  EXPECT_THAT(problem_in("cibadmin -Q > f\npcs node standby b\n" + edit + push), HasSubstr("undo"));
  EXPECT_THAT(problem_in("cat old > f\n" + edit + push), HasSubstr("line 3: "));
  for (const char* line : {"cp f g\n", "pcs cluster cib f\n"})
    EXPECT_THAT(problem_in(concat({"pcs cluster cib f\n", edit, line})), HasSubstr("not pushed"));
}

TEST(Transcript, LimitsTheNumberOfCommands) {
  std::string words;
  for (int count = 0; count < 1000; ++count) words += "up\nstatus\n";
  std::string turns;
  for (int count = 0; count < 501; ++count) turns += " x";
  EXPECT_THAT(
      problem_in("cat > f <<EOF\n" + words + "EOF\nfor i in" + turns + "; do crm -f f; done"),
      HasSubstr("500,000"));
}

TEST(Transcript, PassesOverWhatOnlyWrapsOrShows) {
  EXPECT_EQ(commands_in("export LC_ALL=C\ncd /root\nprintf 'go\\n'\n"
                        "time LANG=C sudo timeout 60 pcs node standby a\n"
                        "pcs status | grep -i a | head -3\ntrue\n"),
            "4:node|standby|a");
  EXPECT_THAT(problem_in("pcs cluster cib f\ncd other\n"), HasSubstr("'cd'"));
  EXPECT_THAT(problem_in("export CIB_file=f\n"), HasSubstr("'export'"));
  EXPECT_THAT(problem_in("pcs status | sh\n"), HasSubstr("a pipe"));
}

}  // namespace
}  // namespace forebeat::shells
