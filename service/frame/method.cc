#include "service/frame/method.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "api/scheduler.pb.h"
#include "engine/base/refusal.h"
#include "engine/base/text.h"
#include "service/frame/errors.h"

namespace forebeat::service {
namespace {

const google::protobuf::ServiceDescriptor& scheduler_service() {
  // No message lives in the service's file, so nothing else would make the linker keep it.
  google::protobuf::internal::StrongReference(descriptor_table_api_2fscheduler_2eproto);
  return *google::protobuf::DescriptorPool::generated_pool()->FindServiceByName(
      "forebeat.v1.Scheduler");
}

std::unique_ptr<Message> new_message(const google::protobuf::Descriptor* type) {
  return std::unique_ptr<Message>(
      google::protobuf::MessageFactory::generated_factory()->GetPrototype(type)->New());
}

void check_format(const Method& method, v1::Format format) {
  if (std::ranges::find(method.formats(), format) != method.formats().end()) return;
  std::vector<std::string> offered;
  for (const v1::Format each : method.formats()) offered.push_back(format_name(each));
  refuse_input("unsupported-format", {},
               fmt::format("{} has no format {}; it offers {}", method.name(), format_name(format),
                           fmt::join(offered, ", ")));
}

// A request may have waited so long for its turn that nobody wants the answer.
void check_wanted(const CallContext& context) {
  const auto& interrupted = context.limits.work.interrupted;
  const std::optional<Refusal::Kind> reason = interrupted ? interrupted() : std::nullopt;
  if (!reason) return;
  if (reason == Refusal::Kind::kCancelled) {
    throw Refusal(*reason, {.code = "cancelled", .message = "the request was cancelled"});
  }
  throw Refusal(*reason, {.code = "deadline-exceeded",
                          .message = "the time limit passed before the work could start"});
}

}  // namespace

Method::Method(std::string_view name, Handler handler, std::vector<v1::Format> renderings)
    : descriptor_(scheduler_service().FindMethodByName(std::string(name))),
      handler_(std::move(handler)),
      formats_(std::move(renderings)) {
  formats_.insert(formats_.begin(), v1::FORMAT_JSON);
  if (streams()) formats_.push_back(v1::FORMAT_JSONL);
}

Method Method::with_handler(Handler handler) const {
  Method method = *this;
  method.handler_ = std::move(handler);
  return method;
}

std::string Method::http_path() const { return "/v1/" + lower_case(name()); }

std::string Method::grpc_path() const {
  return concat({"/", descriptor_->service()->full_name(), "/", name()});
}

std::unique_ptr<Message> Method::new_request() const {
  return new_message(descriptor_->input_type());
}

std::unique_ptr<Message> Method::new_response() const {
  return new_message(descriptor_->output_type());
}

absl::Status Method::call(const CallContext& context, const Message& request,
                          const Emit<Message>& emit) const {
  // Emitting must not throw, as handlers do it from threads of their own. So a response that has
  // outgrown its limit is dropped here, and the handler is left to finish.
  std::size_t bytes = 0;
  const std::size_t limit = context.limits.response_bytes;
  const Emit<Message> emit_within_limit = [&](Message& response) {
    bytes += response.ByteSizeLong();
    if (bytes <= limit) emit(response);
  };
  return guarded([&] {
    check_format(*this, format_of(request));
    check_wanted(context);
    handler_(context, request, emit_within_limit);
    if (bytes > limit) throw response_too_large(limit);
  });
}

v1::Format format_of(const Message& request) {
  const auto* field = request.GetDescriptor()->FindFieldByName("format");
  const int format = request.GetReflection()->GetEnumValue(request, field);
  return format == v1::FORMAT_UNSPECIFIED ? v1::FORMAT_JSON : static_cast<v1::Format>(format);
}

std::string format_name(v1::Format format) {
  if (!v1::Format_IsValid(format)) return std::to_string(format);
  return lower_case(v1::Format_Name(format)).substr(std::string_view("FORMAT_").size());
}

}  // namespace forebeat::service
