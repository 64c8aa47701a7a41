#include "service/methods/validate.h"

#include <gtest/gtest.h>

#include "engine/testing/test_cib.h"

namespace forebeat::service {
namespace {

v1::ValidateRequest request_for(const std::string& xml) {
  v1::ValidateRequest request;
  request.set_cib_bytes(xml);
  return request;
}

v1::ValidateResponse validated(const v1::ValidateRequest& request) {
  v1::ValidateResponse response;
  handle_validate({}, request, response);
  return response;
}

TEST(ValidateHandler, ARiskFailsOnlyWhenStrict) {
  v1::ValidateRequest request = request_for(TestCib().xml());
  EXPECT_TRUE(validated(request).passed());
  EXPECT_EQ(validated(request).risk_count(), 1);
  request.set_strict(true);
  EXPECT_FALSE(validated(request).passed());
}

TEST(ValidateHandler, TheTextLeadsWithTheAnswer) {
  v1::ValidateRequest request =
      request_for(TestCib({"a", "b", "c"}).fencing().option("maintenence-mode", "true").xml());
  request.set_format(v1::FORMAT_TEXT);
  EXPECT_EQ(validated(request).output(),
            "The CIB has no errors and 1 risk.\n\n"
            "risk [misspelled-name] line 5, nvpair-1\n"
            "  Pacemaker knows no cluster option called maintenence-mode; did you mean "
            "maintenance-mode?\n"
            "  Fix: Rename it to maintenance-mode.\n\n"
            "Answered as Pacemaker 3.0.1 (from crm_feature_set).\n");
}

TEST(ValidateHandler, MalformedXmlIsAFindingThatComesWithItsText) {
  v1::ValidateRequest request = request_for("<cib>\n<a b='\xE9'/></cib>");
  request.set_show_cib_text(true);
  const v1::ValidateResponse response = validated(request);
  EXPECT_FALSE(response.passed());
  EXPECT_EQ(response.findings(0).line(), 2);
  EXPECT_EQ(response.cib_text(), "<cib>\n<a b='?'/></cib>");
}

TEST(ValidateHandler, InputThatIsNoXmlHasNoAnswer) {
  v1::ValidateResponse response;
  EXPECT_THROW(handle_validate({}, request_for("Dear all, the cluster is down."), response),
               Refusal);
}

}  // namespace
}  // namespace forebeat::service
