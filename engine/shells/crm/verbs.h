#pragma once

// The rows of crm's table of commands, by subject, and what they share.

#include <span>

#include "engine/shells/session.h"

namespace forebeat::shells::crm {

std::span<const Verb> resource_verbs();
std::span<const Verb> constraint_verbs();
std::span<const Verb> cluster_verbs();
std::span<const Verb> editing_verbs();
std::span<const Verb> steering_verbs();

// One element that a command declares. If the command is loaded from a file and the CIB has the id,
// the element takes the old one's place and ids; in any other case a repeated id is refused.
class Declaration {
 public:
  Declaration(Session& session, const Command& command, std::string_view section,
              std::string_view kind, const std::string& id);

  Item& item() { return *item_; }
  bool is_new() const { return old_ == nullptr; }
  // Call it once the element is filled.
  void finish();

 private:
  Session& session_;
  Item* old_;
  Item* item_ = nullptr;
};

// "[$id=ID] [SCORE:] [rule ...] NAME=VALUE...", or "$id-ref=ID".
void read_set(Session& session, Item& owner, std::string_view kind, Words& words);
// Any number of "rule ...".
void read_rules(Session& session, Item& owner, Words& words);
// The next of "NAME=VALUE", "NAME", "$ID:NAME=VALUE" or "@ID[:NAME]".
void read_pair(Session& session, Item& set, Words& words);
// Takes a word that ends in a colon, and returns what stands before that.
std::optional<std::string> take_label(Words& words);

}  // namespace forebeat::shells::crm
