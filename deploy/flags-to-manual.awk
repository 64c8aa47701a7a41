# Turns the flags in CLI11's --help into the paragraphs of a manual page.
{ gsub(/-/, "\\-") }
/^[A-Z].*:$/ { sub(/:$/, ""); print ".SS " $0 }
/^  \\-/ {
  split(substr($0, 3), columns, /   */)
  sub(/ \(Env:[A-Z_]*\)/, "", columns[1])
  print ".TP\n.B " columns[1]
  if (columns[2] != "") print columns[2]
}
/^    / { sub(/^ */, ""); print "\\&" $0 }
