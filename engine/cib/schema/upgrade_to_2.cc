// Schema 2.0 changed only the syntax of access control lists.

#include <string>

#include "engine/cib/schema/rewriter.h"
#include "engine/cib/schema/upgrades.h"

namespace forebeat {
namespace {

bool is_old_permission(const Element& element) {
  return is_one_of(element.name(), {"read", "write", "deny"});
}

// A user's own permissions become a role.
void upgrade_user(Rewriter& rewriter, Element& acls, Element& user) {
  rewriter.rename(user, "acl_target");
  for (Element* role : rewriter.children(&user, "role_ref")) rewriter.rename(*role, "role");
  const std::string role_id = concat({"auto-", user.id()});
  Element* role = nullptr;
  rewriter.remove_if(&user, [&](const Element& permission) {
    if (!is_old_permission(permission)) return false;
    if (role == nullptr) role = &rewriter.add(acls, "acl_role", {{"id", role_id}});
    rewriter.add_copy(*role, permission);
    return true;
  });
  if (role != nullptr) rewriter.add(user, "role", {{"id", role_id}});
}

}  // namespace

void upgrade_to_2(Document& document, Diagnostics& diagnostics) {
  Rewriter rewriter(document, diagnostics, "2.0");
  Element* const acls = rewriter.section("acls");
  for (Element* user : rewriter.children(acls, "acl_user")) upgrade_user(rewriter, *acls, *user);
  for (Element* permission : rewriter.descendants(acls)) {
    if (!is_old_permission(*permission)) continue;
    rewriter.set(*permission, "kind", permission->name());
    rewriter.rename(*permission, "acl_permission");
    rewriter.rename_attribute(*permission, "ref", "reference");
    rewriter.rename_attribute(*permission, "tag", "object-type");
  }
}

}  // namespace forebeat
