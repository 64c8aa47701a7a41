#include "service/grpc/wire.h"

#include <fmt/core.h>
#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/wire_format.h>
#include <google/protobuf/wire_format_lite.h>
#include <grpcpp/impl/codegen/proto_utils.h>
#include <grpcpp/support/proto_buffer_reader.h>

#include <cstdint>

#include "engine/base/refusal.h"
#include "service/frame/fields.h"

namespace forebeat::service {
namespace {

using google::protobuf::Descriptor;
using google::protobuf::FieldDescriptor;
using google::protobuf::internal::WireFormat;
using google::protobuf::internal::WireFormatLite;
using google::protobuf::io::CodedInputStream;

// Walks a message, skipping its text. False if it is malformed.
bool check_fields(CodedInputStream& input, const Descriptor& type, ValueCounter& values) {
  while (const std::uint32_t tag = input.ReadTag()) {
    values.count();
    const FieldDescriptor* field = type.FindFieldByNumber(WireFormatLite::GetTagFieldNumber(tag));
    // To skip a newer client's event would be to answer another question.
    if (field == nullptr || tag != WireFormat::MakeTag(field)) {
      refuse_input("unknown-field", {}, "the request has a field that this release does not know");
    }
    if (field->message_type() == nullptr) {
      if (!WireFormatLite::SkipField(&input, tag)) return false;
      continue;
    }
    int length = 0;
    if (!input.ReadVarintSizeAsInt(&length)) return false;
    const auto [outer, depth_left] = input.IncrementRecursionDepthAndPushLimit(length);
    if (depth_left < 0 || !check_fields(input, *field->message_type(), values)) return false;
    input.DecrementRecursionDepthAndPopLimit(outer);
  }
  return input.ConsumedEntireMessage();
}

bool is_well_formed(grpc::ByteBuffer& bytes, const Descriptor& type) {
  grpc::ProtoBufferReader reader(&bytes);
  if (!reader.status().ok()) return false;
  CodedInputStream input(&reader);
  ValueCounter values;
  return check_fields(input, type, values);
}

}  // namespace

void parse_request(grpc::ByteBuffer& bytes, Message& request) {
  const Descriptor& type = *request.GetDescriptor();
  if (is_well_formed(bytes, type) &&
      grpc::SerializationTraits<Message>::Deserialize(&bytes, &request).ok()) {
    return;
  }
  refuse_input(
      "invalid-message", {},
      fmt::format(
          "the request is not a valid {}; a CIB that is not UTF-8 text belongs in cib_bytes",
          type.name()));
}

}  // namespace forebeat::service
