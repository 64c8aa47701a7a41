#pragma once

#include <google/protobuf/descriptor.h>
#include <google/protobuf/message.h>

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "api/common.pb.h"
#include "service/frame/context.h"

namespace forebeat::service {

using Message = google::protobuf::Message;

// Takes the messages of a response in order, and may move from them. Calls must not overlap.
template <typename Response>
using Emit = std::function<void(Response&)>;

// One method of forebeat.v1.Scheduler. Its gRPC binding, HTTP route, OpenAPI entry and metrics all
// follow from this and from its messages, by these conventions:
//
//  - The request has `Format format`. For any format but JSON, the handler renders into the
//    response's `string output`. HTTP sends that alone, joined up if the response is a stream.
//  - A bare HTTP body goes to the request's `bytes cib_bytes`.
//  - A query parameter names a field of the request, or the nearest field of that name below it.
//    In a list of messages it fills the last, and the parameter `then` starts another.
//  - The messages of a stream, merged in order, make the whole answer. HTTP sends that as JSON
//    unless JSON Lines are asked for.
class Method {
 public:
  // Throws a Refusal if it cannot answer.
  using Handler = std::function<void(const CallContext&, const Message&, const Emit<Message>&)>;

  // `renderings` are the formats that the handler offers besides JSON.
  Method(std::string_view name, Handler handler, std::vector<v1::Format> renderings);

  // As in "Schedule".
  const std::string& name() const { return descriptor_->name(); }
  const google::protobuf::MethodDescriptor& descriptor() const { return *descriptor_; }
  bool streams() const { return descriptor_->server_streaming(); }
  std::span<const v1::Format> formats() const { return formats_; }
  std::string http_path() const;
  std::string grpc_path() const;

  const Handler& handler() const { return handler_; }
  // The same method, answered by another handler.
  Method with_handler(Handler handler) const;

  std::unique_ptr<Message> new_request() const;
  std::unique_ptr<Message> new_response() const;

  // Answers a request of this method's type. Emits exactly one message unless it fails or streams.
  // Thread-safe, and throws nothing: a Refusal from the handler becomes its status.
  absl::Status call(const CallContext& context, const Message& request,
                    const Emit<Message>& emit) const;

 private:
  const google::protobuf::MethodDescriptor* descriptor_;
  Handler handler_;
  std::vector<v1::Format> formats_;
};

template <typename Request, typename Response>
Method unary(std::string_view name, void (*handler)(const CallContext&, const Request&, Response&),
             std::vector<v1::Format> renderings) {
  auto erased = [handler](const CallContext& context, const Message& request,
                          const Emit<Message>& emit) {
    google::protobuf::Arena arena;
    Response& response = *google::protobuf::Arena::CreateMessage<Response>(&arena);
    handler(context, static_cast<const Request&>(request), response);
    emit(response);
  };
  return {name, erased, std::move(renderings)};
}

template <typename Request, typename Response>
Method streaming(std::string_view name,
                 void (*handler)(const CallContext&, const Request&, const Emit<Response>&),
                 std::vector<v1::Format> renderings) {
  auto erased = [handler](const CallContext& context, const Message& request,
                          const Emit<Message>& emit) {
    handler(context, static_cast<const Request&>(request), emit);
  };
  return {name, erased, std::move(renderings)};
}

// What the request's `format` field says, with JSON for the default.
v1::Format format_of(const Message& request);

// As in "text".
std::string format_name(v1::Format format);

}  // namespace forebeat::service
