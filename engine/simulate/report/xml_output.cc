#include "engine/simulate/report/xml_output.h"

namespace forebeat::simulate {

void XmlOutput::close() {
  constexpr std::size_t kPieceBytes = std::size_t{64} << 10;
  writer_.close();
  if (--depth_ > 0 && (pending_.size() < kPieceBytes || is_keeping_)) return;
  out_ << pending_;
  pending_.clear();
}

}  // namespace forebeat::simulate
