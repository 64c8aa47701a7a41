#pragma once

// A configuration while commands change it. Unlike a Document's elements, its items know their
// parents, are found by id and by what they refer to in constant time, and remember the line of the
// command that last changed them.

#include <deque>
#include <list>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "engine/base/budget.h"
#include "engine/cib/document.h"
#include "engine/shells/words.h"

namespace forebeat::shells {

// An element. Only its Draft changes it, and it lives as long as that, even once it is removed.
struct Item {
  MaybeText attribute(std::string_view wanted) const { return value_of(attributes, wanted); }
  std::string_view id() const { return attribute("id").value_or(""); }
  // The first of that name, or null.
  Item* child(std::string_view wanted) const;
  // A copy, so that a loop may remove or move them. An empty name matches any.
  std::vector<Item*> each(std::string_view wanted = {}) const;

  std::string name;
  Pairs attributes;
  Item* parent = nullptr;
  std::list<Item*> children;
  std::list<Item*>::iterator place;  // Among its parent's children.
  int line = 0;
  int batch = 0;  // That of the command that made it; 0 if the CIB had it.
  bool edited = false;
  bool removed = false;
  bool id_is_made = false;  // The text gave it none.
};

// By the id of each element that commands removed, the line of the command.
using Removals = std::map<std::string, int, std::less<>>;

class Draft {
 public:
  // `configuration` is null for an empty one.
  Draft(const Element* configuration, const WorkLimits& limits);
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;

  // What follows is the work of a command at this line. Commands that reach the cluster at once
  // share a batch, which is above 0.
  void begin_command(int line, int batch);
  int line() const { return line_; }
  int batch() const { return batch_; }
  Budget& budget() { return budget_; }

  Item& root() { return items_.front(); }
  // A child of <configuration>, which is added if need be.
  Item& section(std::string_view name) { return child_of(root(), name); }
  Item& child_of(Item& parent, std::string_view name);

  // These two give null if there is none.
  Item* find(std::string_view id) const;
  Item* find_node(std::string_view name) const;
  // The constraints, and members of sets and tags, that name this id or pattern.
  std::vector<Item*> referrers(std::string_view id);

  // A `line` of 0 is the command's.
  Item& add(Item& parent, std::string_view name, const Pairs& attributes = {}, int line = 0);
  // With the id given, which must be valid and unused, or else with one made from `stem`.
  Item& add_named(Item& parent, std::string_view name, MaybeText id, std::string_view stem,
                  int line = 0);
  Item& add_copy(Item& parent, const Element& original);
  void set(Item& item, std::string_view name, std::string_view value, int line = 0);
  void set_all(Item& item, const Pairs& attributes);
  void unset(Item& item, std::string_view name);
  // To the end, if `before` is null.
  void move(Item& item, Item& parent, Item* before = nullptr);
  void remove(Item& item);

  // Records that the command changes what `subject` stands for.
  void claim(std::string subject);
  // Whether a command has changed what one of an earlier batch had changed.
  bool contested() const { return contested_; }
  // Whether a command of an earlier batch has changed anything.
  bool has_earlier_changes() const { return first_change_ != 0 && first_change_ != batch_; }
  const Removals& removals() const { return removals_; }

  enum class Lines : bool { kOfText, kOfCibAlone };
  // A <cib> with these attributes, the configuration and an empty status.
  Document to_document(const Pairs& root_attributes, Lines lines) const;

 private:
  Item& attach(Item& parent, std::string_view name, int line);
  void index(Item& item, const Pair& attribute);
  void forget(Item& item);
  void note_change(Item& item, int line);
  std::string fresh_id(std::string_view stem);

  Budget budget_;
  std::deque<Item> items_;
  // Entries may be stale, so each is checked when it is looked up.
  std::unordered_map<std::string, Item*> ids_;
  std::unordered_map<std::string, Item*> nodes_;
  std::unordered_map<std::string, std::vector<Item*>> referrers_;
  std::unordered_map<std::string, int> serials_;
  std::unordered_map<std::string, int> claims_;
  Removals removals_;
  int line_ = 0;
  int batch_ = 0;
  int first_change_ = 0;
  bool contested_ = false;
};

bool is_resource(const Item& item);
bool is_constraint(const Item& item);
// Whether the attribute holds the id of a resource, template or tag, or a pattern for one.
bool is_reference(const Item& item, std::string_view attribute);

}  // namespace forebeat::shells
