#include <cstdlib>

#include "engine/cib/writer.h"
#include "engine/scenario/edits.h"
#include "engine/scheduler/scheduler.h"
#include "engine/shells/configuration.h"
#include "engine/shells/masked_text.h"
#include "engine/shells/script.h"
#include "fuzz/targets.h"

namespace forebeat {
namespace {

constexpr std::string_view kCluster = R"(
node 1: node1
node 2: node2
primitive fence stonith:fence_x
primitive vip IPaddr2 params ip=192.0.2.1 op monitor interval=10s
primitive db Stateful
primitive fs Filesystem
primitive app apache
group web fs app
ms db-clone db
order o db-clone:promote web
colocation c inf: ( vip web ) db-clone:Promoted
fencing_topology fence
tag t vip web
)";

bool reads_whole(std::string_view text, const Document& current) {
  std::optional<Cib> cib;
  if (refusal_of([&] { cib = shells::read_cib_or_text(text); })) return false;
  if (cib->is_text && refusal_of([&] { read_cib(to_xml(cib->document)); })) std::abort();
  shells::lay_over(*cib, current);
  shells::mask_cib_or_text(text);
  return true;
}

bool applies(std::string_view text, shells::Language language, Document cib,
             const ClusterStatus& status) {
  return !refusal_of([&] {
    for (shells::Script script(text, language); !script.done();) {
      const shells::Stage stage = script.next({cib, status}, {}, shells::Draft::Lines::kOfText);
      scenario::replace_configuration(cib, *stage.step.proposal);
    }
  });
}

}  // namespace

bool fuzz_shells(std::string_view bytes) {
  static const Document kCib = shells::read_cib_or_text(kCluster).document;
  static const ClusterStatus kStatus = Run::load(kCib, {}).status();
  const bool is_whole = reads_whole(bytes, kCib);
  const bool is_pcs = applies(bytes, shells::Language::kPcs, kCib, kStatus);
  return applies(bytes, shells::Language::kCrm, kCib, kStatus) || is_pcs || is_whole;
}

}  // namespace forebeat
