#include "engine/cib/secrets.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "engine/cib/masked_text.h"
#include "engine/testing/test_cib.h"

namespace forebeat {
namespace {

using Pairs = std::vector<std::pair<std::string_view, std::string_view>>;

TEST(SecretFilter, ShowsWhatCannotBeASecret) {
  const SecretFilter filter(TestCib().primitive("web").document());
  const Pairs shown = {{"port", "5432"},
                       {"delay", "15s"},
                       {"size", "1.5G"},
                       {"lanplus", "true"},
                       {"ip", "192.0.2.1"},
                       {"net", "2001:db8::1/64"},
                       {"mac", "52:54:00:aa:bb:cc"},
                       {"ipaddr", "ipmi1.example.com"},
                       {"config", "/etc/httpd/httpd.conf"},
                       {"device", "192.0.2.1:/srv"},
                       {"after", "web"},
                       {"password", ""},
                       {"pcmk_host_list", "node1 node2"},
                       {"pcmk_host_map", "node1:1;node2:2,3"},
                       {"ping_count", "3"}};
  for (const auto& [name, value] : shown) EXPECT_EQ(filter.parameter(name, value), value);
}

TEST(SecretFilter, HidesAllElse) {
  const SecretFilter filter(TestCib().primitive("web").document());
  const Pairs hidden = {{"psk", "1234"},
                        {"monitor_user_pw", "1234"},
                        {"PIN", "1234"},
                        {"auth", "Bearer abc"},
                        {"Passwd", "node1"},
                        {"args", "-pSECRET"},
                        {"anything", "hunter2"},
                        {"options", "username=a,password=b"},
                        {"server", "db://me:x@host"},
                        {"login", "admin:1234"},
                        {"blob", "/Kx9aQ7rTzLm2Pw8vB"},
                        {"serial", "1234567890123456"},
                        {"phrase", "correct.horse.battery"},
                        {"command", "/bin/db -pSECRET"}};
  for (const auto& [name, value] : hidden) EXPECT_EQ(filter.parameter(name, value), kMask) << name;
}

TEST(SecretFilter, HidesASettingOnlyIfItLooksSecret) {
  EXPECT_EQ(SecretFilter::setting("target-role", "Stopped"), "Stopped");
  EXPECT_EQ(SecretFilter::setting("ipmi_password", "x"), kMask);
  for (const char* value : {"https://me:x@host/", "a=1,token=x", "tool --api-key x", "Bearer x"}) {
    EXPECT_EQ(SecretFilter::setting("note", value), kMask) << value;
  }
}

TEST(IsMasked, KnowsWhatToolsLeaveAndNotEveryStar) {
  for (const char* mask : {"****", "xxxxxxxx", "*REMOVED*", "*REMOVED BY SUPPORTCONFIG*"}) {
    EXPECT_TRUE(is_masked("password", mask)) << mask;
  }
  EXPECT_FALSE(is_masked("password", "*s3cret*"));
  EXPECT_FALSE(is_masked("pattern", "*error*"));
  EXPECT_FALSE(is_masked("label", "xxx"));
  EXPECT_FALSE(is_masked("clients", "*"));
}

TEST(MaskSecrets, LeavesAllButTheSecrets) {
  const auto cib = [](std::string_view secret) {
    return concat(
        {R"(<node id="1" uname="n1"><instance_attributes><nvpair name="site" value="north"/>
      </instance_attributes></node><primitive id="a" description="Keystone API"><meta_attributes>
      <nvpair name="target-role" value="Stopped"/></meta_attributes><instance_attributes>
      <nvpair id="a-key" name="peer" value="n1"/><nvpair value=')",
         secret, R"(' name="site"/>
      </instance_attributes></primitive><podman image="db:1" replicas="3" options=")",
         secret, R"("/>)"});
  };
  EXPECT_EQ(mask_secrets(cib("-e A=b>c")), cib(kMask));
}

TEST(MaskSecrets, HidesThemInBrokenTextAndKeepsTheLines) {
  for (const std::string_view text : {
           R"(<nvpair name="password" value="hunter2")",
           R"(<nvpair name="password" value="hunter2)",
           R"(<nvpair name="password value="hunter2"/>)",
           R"(<nvpair name="password" value=hunter2/>)",
           R"(<nvpair name="password" value="a<hunter2"/>)",
           R"(<nvpair name="password" value="a"hunter2"/>)",
           R"(<nvpair name="password" vaule="hunter2"/>)",
           R"(<nvpari name="password" value="hunter2"/>)",
           "<nvpair value='a\nhunter2' name='x'/>\n",
           "<primitive id=\"a>\n<nvpair name='x' value='hunter2'/>",
           R"(<meta_attributes><primitive><nvpair name="x" value="hunter2"/>)",
           R"(<!-- <nvpair name="x" value="hunter2"/> -->)",
           "<!-- the old\npassword: hunter2 -->",
           R"(<output>&lt;nvpair name="x" value="hunter2"/&gt;</output>)",
           R"(<recipient id="r" value="https://chat.example.com/hunter2"/>)",
       }) {
    const std::string masked = mask_secrets(text);
    EXPECT_EQ(masked.find("hunter2"), std::string::npos) << text;
    EXPECT_EQ(std::ranges::count(masked, '\n'), std::ranges::count(text, '\n')) << text;
  }
}

}  // namespace
}  // namespace forebeat
