#include "engine/simulate/report/dot.h"

#include <string>
#include <vector>

#include "engine/base/printable.h"

namespace forebeat::simulate {
namespace {

using State = Diagram::State;

// Pacemaker does not escape names, so a quote in one would end it.
std::string quoted_name(const Diagram::Box& box, bool with_id) {
  std::string name = "\"";
  for (const char c : printable(box.name)) {
    if (c == '"' || c == '\\') name += '\\';
    name += c;
  }
  if (with_id) name += " (" + std::to_string(box.action_id) + ")";
  return name + '"';
}

void write_style(const Diagram::Box& box, Output& out) {
  std::string_view colour = "red";
  if (box.state == State::kInGraph) colour = "green";
  if (box.state == State::kOptional) colour = "blue";
  std::string_view font = box.pseudo ? "orange" : "black";
  if (box.state == State::kUnmanaged) font = "purple";
  out << " [ style=" << (box.state == State::kInGraph ? "bold" : "dashed") << " color=\"" << colour
      << "\" fontcolor=\"" << font << "\"]\n";
}

}  // namespace

void write_dot(const Diagram& diagram, Output& out, bool with_ids) {
  out << " digraph \"g\" {\n";
  std::vector<std::string> names;
  names.reserve(diagram.boxes.size());
  for (const Diagram::Box& box : diagram.boxes) {
    names.push_back(quoted_name(box, with_ids));
    if (box.drawn) write_style(box, out << names.back());
  }
  for (const Diagram::Arrow& arrow : diagram.arrows) {
    out << names[arrow.first] << " -> " << names[arrow.then]
        << (arrow.trigger ? " [ style = bold]\n" : " [ style = dashed]\n");
  }
  out << "}\n";
}

}  // namespace forebeat::simulate
